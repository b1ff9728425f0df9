// The dock's Undo takes back what was decided in this tab, and never what another decided.
import { $, decide, keep, kept, on, onKeys, onPress, say, server } from "./server.js";

const button = $(".dock .bar [name=undo]");
let made = kept("undo")?.token === server.token ? kept("undo").made : [];

function note(decisions) {
  made = decisions;
  keep("undo", { token: server.token, made });
  button.disabled = !made.length;
  button.title = made.at(-1)?.message ?? "";
}

async function undo() {
  let number;
  const answer = await decide("undo", () => (number = made.at(-1)?.decision) && { decision: number });
  // One that cannot be taken back must not bar the way to the earlier ones.
  if (answer?.refused) note(made.filter((each) => each.decision !== number));
}

on("decided", ({ detail: { decision, undone, message } }) => {
  note(decision ? [...made, { decision, message }] : made.filter((each) => each.decision !== undone));
});
onPress(".dock .bar [name=undo]", undo);
onKeys({ u: undo });
note(made);
say(button.title);
