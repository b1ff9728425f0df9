// Choosing among the sections of the open entry, and moving between them.
import { $, $$, fill, keep, kept, on, onKeys, say, words } from "./server.js";
import { current, label } from "./verdicts.js";

const boxes = () => $$(".item .piece input");
const named = (anchor) => boxes().find((box) => box.value === anchor);
const level = (box) => +box.dataset.level;
const top = (element) => element.getBoundingClientRect().top;
const firstInView = () => boxes().find((box) => top(box) >= $(".item .decide").getBoundingClientRect().bottom);

const subsections = (box) => {
  const later = level(box) ? boxes().slice(boxes().indexOf(box) + 1) : [];
  const end = later.findIndex((each) => level(each) <= level(box));
  return end < 0 ? later : later.slice(0, end);
};

// By key, the sections that the owner has ticked. Each is known by its text, since an edit can
// give its heading to another.
export const ticks = new Map(kept("ticks"));

function identities() {
  const counts = {};
  return boxes().map(({ dataset: { likeness } }) => `${likeness} ${(counts[likeness] = (counts[likeness] ?? 0) + 1)}`);
}

function noteTicks(choosing) {
  const [all, { key }] = [boxes(), current().dataset];
  if (choosing) ticks.set(key, identities().filter((_, n) => all[n].checked));
  else ticks.delete(key);
  keep("ticks", [...ticks]);
  current().dataset.choosing = choosing || "";
  label(current());
}

export function restoreTicks() {
  const [all, ticked] = [boxes(), ticks.get(current()?.dataset.key)];
  if (!ticked) return;
  identities().forEach((identity, n) => (all[n].checked = ticked.includes(identity)));
  if (all.filter((box) => box.checked).length < ticked.length) say(words.ticks_lost, true);
  noteTicks(all.length > 0 || ticked.length > 0);
}

// Each box goes to its heading. If any heading is in doubt, all stay in their list, by name.
export function arrange(pane) {
  if (!$(".pieces", pane)) return;
  $("[name=cut]", current()).after($(".jump", pane) ?? "");
  for (const box of boxes()) {
    const { length } = subsections(box);
    if (length) box.nextElementSibling.textContent = fill(words.publish_sections, length);
  }
  const letters = (element) => element.textContent.replace(/[^\p{L}\p{N}]/gu, "");
  const gap = `.withheld[data-label="${$(".pieces", pane).dataset.gap}"] > .part`;
  const heading = ":is(h1, h2, h3, h4, h5, h6)";
  const headings = $$(`:scope > ${heading}, :scope > ${gap} > ${heading}`, $(".prose", pane));
  const labels = boxes().filter(level).map((box) => box.parentElement);
  if (labels.length === headings.length + 1) labels.shift(); // it became the title
  const fits = (each, n) => letters(headings[n]) === letters($("b", each));
  if (labels.length !== headings.length || !labels.every(fits)) return;
  labels.forEach((each, n) => {
    each.parentElement.remove();
    headings[n].before(each);
  });
}

// Gives the function that puts the reader back in the same place, once the text is replaced.
export function remember(pane) {
  const focus = pane.contains(document.activeElement) && document.activeElement;
  const mark = pane.scrollTop && firstInView();
  const [scrolled, was] = [pane.scrollTop, mark && top(mark)];
  return () => {
    pane.scrollTop = scrolled;
    if (mark && named(mark.value)) pane.scrollTop += top(named(mark.value)) - was;
    if (focus) ((focus.type === "checkbox" && named(focus.value)) || pane).focus({ preventScroll: true });
  };
}

function go(box) {
  box?.focus({ preventScroll: true });
  box?.parentElement.scrollIntoView({ block: "start" });
}

const move = (step, overSubsections) => () => {
  const [all, here] = [boxes(), document.activeElement];
  if (!all.includes(here)) return go(firstInView());
  const onward = step > 0 ? all.slice(all.indexOf(here) + 1) : all.slice(0, all.indexOf(here)).reverse();
  go(onward.find((box) => !overSubsections || level(box) <= Math.max(level(here), 2)));
};

on("change", ({ target }) => {
  if (target.matches(".jump")) go(named(target.value)), (target.value = "");
  if (!target.matches(".piece input")) return;
  for (const box of subsections(target)) box.checked = target.checked;
  noteTicks(boxes().some((box) => box.checked !== box.defaultChecked));
});
onKeys({
  n: move(1),
  p: move(-1),
  N: move(1, true),
  P: move(-1, true),
  s: () => boxes().includes(document.activeElement) && document.activeElement.click(),
});
