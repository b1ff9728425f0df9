// Hiding and cutting text: by buttons beside the selection, or typed into a dialog.
import { $, $$, decide, on, onKeys, onPress } from "./server.js";
import { boxOf, current } from "./verdicts.js";

const SENTENCES_SHOWN = 50;
const menu = $(".dock .selection");

function selected() {
  const selection = getSelection();
  const text = String(selection).trim();
  return text && $("main")?.contains(selection.anchorNode) ? { text, box: boxOf(selection.anchorNode) } : null;
}

function place() {
  const choice = selected();
  menu.hidden = !choice;
  if (!choice) return;
  $("[name=cut]", menu).hidden = !choice.box;
  const { left, bottom } = [...getSelection().getRangeAt(0).getClientRects()].at(-1);
  const floor = $(".dock").getBoundingClientRect().top - menu.offsetHeight;
  menu.style.left = `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
  // Below it, and clear of the handles that a phone draws there.
  menu.style.top = `${Math.max(0, Math.min(bottom + (matchMedia("(hover: none)").matches ? 28 : 6), floor))}px`;
}

// Gives the server's answer, or null if the owner closed the dialog.
export function dialog(name, fields, text = "") {
  const element = $(`dialog#${name}`);
  const form = $("form", element);
  form.reset();
  form.text.value = text;
  form.text.readOnly = Boolean(fields.texts);
  const keep = $("[name=keep]", form);
  if (keep) keep.hidden = !fields.texts;
  element.showModal();
  (text && form.replacement ? form.replacement : form.text).focus();
  return new Promise((resolve) => {
    element.onclose = () => element.open || resolve(null);
    const send = (action) => async (event) => {
      event.preventDefault();
      const answer = await decide(action, { ...Object.fromEntries(new FormData(form)), ...fields });
      $("output", form).value = answer.ok ? "" : answer.message;
      if (answer.ok) resolve(answer), element.close();
    };
    form.onsubmit = send(name);
    if (keep) keep.onclick = send("keep");
  });
}

// Without a mouse, a passage is chosen from the entry's sentences.
function offerSentences(box) {
  const prose = $(".prose", box.closest("article")).cloneNode(true);
  $$(".withheld, .piece", prose).forEach((each) => each.remove());
  const blocks = $$("p, li, td, h2, h3, h4, pre", prose).filter((block) => !$("p, li", block));
  const segmenter = new Intl.Segmenter(prose.lang || undefined, { granularity: "sentence" });
  const sentences = blocks
    .flatMap((block) => [...segmenter.segment(block.textContent.replace(/\s+/g, " "))])
    .map(({ segment }) => segment.trim())
    .filter(Boolean);
  const form = $("#cut form");
  form.text.oninput = () => {
    const typed = form.text.value.toLowerCase();
    const offers = sentences.filter((each) => each.toLowerCase().includes(typed)).slice(0, SENTENCES_SHOWN);
    $(".sentences", form).replaceChildren(
      ...offers.map((textContent) => Object.assign(document.createElement("button"), { type: "button", textContent })),
    );
  };
  form.text.oninput();
}

function act(name, box = current()) {
  const choice = selected();
  const key = (choice?.box ?? box)?.dataset.key;
  if (name === "cut" && !key) return false;
  getSelection().removeAllRanges();
  if (choice && name !== "replace") return decide(name, { key, text: choice.text });
  dialog(name === "cut" ? "cut" : "hide", { key }, choice?.text);
  if (name === "cut") offerSentences(box);
}

on("selectionchange", place);
document.addEventListener("scroll", place, true);
on("mousedown", (event) => {
  if (event.target.closest(".selection, .decide button")) event.preventDefault(); // keeps the selection
});
onPress(".selection button", (button) => act(button.name));
onPress(".decide :is([name=hide], [name=cut])", (button) => act(button.name, button.closest(".decide")));
onPress(".sentences button", (button) => {
  button.form.text.value = button.textContent;
  button.form.requestSubmit();
});
$("#cut").addEventListener("keydown", (event) => {
  const stops = $$("[name=text], .sentences button", event.currentTarget);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
});
const unlessListed = (name) => () => (!selected() && $(".choices") ? false : act(name));
onKeys({ h: unlessListed("hide"), r: unlessListed("replace"), c: () => act("cut") });
