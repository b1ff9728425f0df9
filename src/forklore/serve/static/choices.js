// The lists of names and of masks. A decided row stays, says what happened, and offers undo.
import { dialog } from "./selection.js";
import { $, $$, decide, on, onKeys, onPress } from "./server.js";

const rows = () => $$(".choices > li");
const here = () => document.activeElement.closest(".choices > li");

function mark(row, decision, message) {
  row.dataset.decision = decision;
  $("output", row).value = message;
  row.focus({ preventScroll: true }); // or the focus would be lost with its button
  for (const button of $$("button", row)) button.disabled = (button.name === "undo") !== Boolean(decision);
}

onPress(".choices button", async (button) => {
  const row = button.closest(".choices > li");
  if (button.name === "undo") return decide("undo", { decision: +row.dataset.decision });
  const texts = JSON.parse(button.dataset.texts ?? row.dataset.texts);
  const fields = { texts, keys: $$("a[data-key]", row).map((link) => link.dataset.key) };
  const asked = button.name === "replace" ? dialog("hide", fields, texts.join(", ")) : decide(button.name, fields);
  const answer = await asked;
  if (answer?.ok) mark(row, answer.decision || "", answer.message);
});

on("decided", ({ detail }) => {
  const row = detail.undone && $(`.choices > [data-decision="${detail.undone}"]`);
  if (row) mark(row, "", "");
});

on("listed", ({ detail: page }) => {
  const known = new Set(rows().map((row) => row.dataset.id));
  const listed = new Set($$(".choices > li", page).map((row) => row.dataset.id));
  for (const row of rows()) row.classList.toggle("gone", !listed.has(row.dataset.id));
  for (const fresh of $$(".choices", page)) {
    const own = $$(".choices").find((list) => list.dataset.id === fresh.dataset.id);
    if (own) own.append(...[...fresh.children].filter((row) => !known.has(row.dataset.id)));
    else $("main").append(fresh.closest("section"));
  }
});

if ($(".choices")) {
  const move = (step) => () => rows()[rows().indexOf(here()) + step]?.focus();
  const press = (name) => () => {
    const button = !String(getSelection()) && here() && $(`[name=${name}]`, here());
    return button ? button.click() : false;
  };
  onKeys({ j: move(1), k: move(-1), h: press("hide"), r: press("replace"), e: press("keep"), a: press("allow") });
}
