// Added to a page that has no desk. A build that ends while the page is loading, or a restart of
// the server, sends it no reload.
const { build } = document.querySelector("script[data-build]").dataset;

document.addEventListener("LiveReloadConnect", async () => {
  if ((await (await fetch("/_forklore/build")).json()).build !== build) location.reload();
});
