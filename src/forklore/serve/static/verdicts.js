// The buttons beside an entry. Each has a place of its own, so none comes to lie under the pointer.
import { $, $$, decide, fill, on, onKeys, onPress, say, words } from "./server.js";

export const seen = new Map(); // by key, the digest of the text that the owner was shown
const undoable = new Map(); // by key, its decisions on this page
const made = (selector) => $(selector, $("#buttons").content).cloneNode(true);
const boxes = () => $$(".decide[data-key]").filter((box) => !box.closest(".prose"));

// The entry that keys act on: the one that is open, or the only one on the page.
export const current = () => (boxes().length === 1 ? boxes()[0] : null);

export function boxOf(node) {
  const within = (node instanceof Element ? node : node.parentElement).closest("article");
  return boxes().find((box) => box.closest("article") === within);
}

export const pieces = (box) => $$(".piece input", box.closest("article"));

export function equip() {
  for (const box of boxes().filter((each) => !$("button", each))) {
    const { key, digest, status, sections } = box.dataset;
    if (!seen.has(key)) seen.set(key, digest);
    const refusal = ["unmarked", "declined"].includes(status) ? "decline" : "withdraw";
    const names = ["approve", refusal, "undo", ...(box.closest(".record") ? [] : ["hide", "cut"])];
    if (sections && refusal === "withdraw" && status !== "withdrawn") names.push("alone");
    box.replaceChildren(...names.map((name) => made(`[name=${name}]`)));
    const second = box.children[1];
    second.disabled = ["withdrawn", "declined"].includes(status);
    if (sections && refusal === "withdraw") second.textContent = fill(second.dataset.sections, +sections + 1);
    $("[name=undo]", box).disabled = !undoable.get(key)?.length;
    if (seen.get(key) !== digest) box.append(made(".changed"));
    for (const cut of $$("[data-cut]", box.parentElement)) cut.append(made("[name=restore]"));
    label(box);
  }
}

export function label(box) {
  const { key, digest, status, doubts, part, grown, choosing } = box.dataset;
  const button = $("[name=approve]", box);
  const ticked = pieces(box).filter((piece) => piece.checked).length;
  const same = pieces(box).every((piece) => piece.checked === piece.defaultChecked);
  const names = button.dataset;
  if (ticked) button.textContent = fill(names.sections, ticked);
  else if (part !== undefined && status !== "approved") button.textContent = names.part;
  else button.textContent = doubts === undefined ? made("[name=approve]").textContent : names.anyway;
  // Losing the last tick must not turn "these sections" into "everything".
  const emptied = !ticked && (!same || Boolean(choosing));
  const done = status === "approved" && same && !(ticked && grown !== undefined);
  button.disabled = !digest || seen.get(key) !== digest || emptied || done;
}

const fieldsOf = {
  approve(box) {
    const sections = pieces(box).filter((piece) => piece.checked).map((piece) => piece.value);
    return { digest: box.dataset.digest, sections };
  },
  decline: () => ({}),
  withdraw: () => ({}),
  undo: (box) => ({ decision: undoable.get(box.dataset.key).at(-1) }),
};

onPress(".decide button", async (button) => {
  const box = button.closest(".decide");
  const { key } = box.dataset;
  if (button.name === "alone") return decide("withdraw", { key, alone: true });
  if (!fieldsOf[button.name]) return;
  button.disabled = true;
  if (!(await decide(button.name, { key, ...fieldsOf[button.name](box) })).ok) button.disabled = false;
});
onPress("[name=restore]", (button) => {
  decide("restore", { key: boxOf(button).dataset.key, text: button.parentElement.dataset.cut });
});
onPress("[name=reread]", (button) => {
  const box = boxOf(button);
  seen.set(box.dataset.key, box.dataset.digest);
  button.parentElement.classList.add("read");
  button.disabled = true;
  label(box);
});

on("decided", ({ detail }) => {
  for (const key of Object.keys(detail.outcomes)) {
    const decisions = (undoable.get(key) ?? []).filter((each) => each !== detail.undone);
    undoable.set(key, detail.decision ? [...decisions, detail.decision] : decisions);
  }
});
on("swapped", equip);

const press = (name) => () => {
  const button = current() && $(`[name=${name}]`, current());
  if (!current() && $(".item[data-open]")) return say(words.not_shown, true);
  return button ? button.click() : false;
};
onKeys({ a: press("approve"), d: press("decline"), w: press("withdraw"), y: press("reread") });
equip();
