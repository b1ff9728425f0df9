// Added to each page by `forklore serve`: the review site's buttons.
"use strict";
{
  const { build, token } = document.currentScript.dataset;

  // A build that ends while this page is loading, or a restart of the server, sends it no reload.
  document.addEventListener("LiveReloadConnect", async () => {
    const latest = await (await fetch("/_forklore/build")).json();
    if (latest.build !== build) location.reload();
  });

  const press = async (box, action, fields) => {
    const output = box.querySelector("output");
    box.setAttribute("aria-busy", "true");
    output.value = "…";
    try {
      const response = await fetch(`/_forklore/${action}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Forklore-Token": token },
        body: JSON.stringify(fields),
      });
      output.value = (await response.json()).message;
    } catch {
      output.value = "The server did not answer. Is `forklore serve` still running?";
    }
    box.removeAttribute("aria-busy");
  };

  const button = (box, action, onClick) => {
    const element = document.createElement("button");
    element.type = "button";
    element.name = action;
    element.textContent = box.dataset[action];
    element.addEventListener("click", onClick);
    return element;
  };

  // Hides the selected text. With no selection, it opens a field to type the word in.
  const hider = (box) => {
    const input = document.createElement("input");
    input.hidden = true;
    input.setAttribute("aria-label", box.dataset.hide);
    const submit = () => {
      const word = input.value.trim() || String(getSelection()).trim();
      if (word) return press(box, "hide", { word });
      input.hidden = false;
      input.focus();
    };
    input.addEventListener("keydown", (event) => {
      // Enter also ends a conversion in a Japanese input method.
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) submit();
    });
    const opener = button(box, "hide", submit);
    opener.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
    return [opener, input];
  };

  for (const box of token ? document.querySelectorAll(".decide[data-key]") : []) {
    if (box.closest(".prose")) continue; // an entry's own HTML must not make a button
    const { key, digest, status } = box.dataset;
    const controls = [];
    if (digest && status !== "approved") {
      controls.push(button(box, "approve", () => press(box, "approve", { key, digest })));
    }
    if (box.dataset.public === "true" || ["held", "waiting", "edited"].includes(status)) {
      controls.push(button(box, "withdraw", () => press(box, "withdraw", { key })));
    }
    controls.push(...hider(box), document.createElement("output"));
    box.querySelector("code")?.remove();
    box.append(...controls);
  }
}
