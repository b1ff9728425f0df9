// Changes to long-lived state. A dialog, so that no key decides on an entry beneath it.
import { $, announce, decide, onPress } from "./server.js";

const digest = () => $("#lasting-changes [name=digest]").value;
let opened; // a change that comes in while the owner reads must not be marked with the rest

onPress("[name=lasting]", () => {
  opened = digest();
  $("dialog.lasting output").value = "";
  $("dialog.lasting").showModal();
});

onPress("dialog.lasting [name=seen]", async () => {
  const answer = await decide("seen", { digest: opened });
  if (answer.ok) return $("dialog.lasting").close();
  $("dialog.lasting output").value = answer.message;
  $("#lasting-changes").scrollTo(0, 0);
  opened = digest();
  announce("outdated");
});
