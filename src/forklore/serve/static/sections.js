// Choosing among the sections of the open entry, and moving between them.
import { $, $$, on, onKeys } from "./server.js";
import { current, label } from "./verdicts.js";

const boxes = () => $$(".item .piece input");
const named = (anchor) => boxes().find((box) => box.value === anchor);
const level = (box) => +box.dataset.level;
const top = (element) => element.getBoundingClientRect().top;
const firstInView = () => boxes().find((box) => top(box) >= $(".item .decide").getBoundingClientRect().bottom);

// Each box goes to its heading. If any heading is in doubt, all stay in their list, by name.
export function arrange(pane) {
  if (!$(".pieces", pane)) return;
  current().append($(".jump", pane) ?? "");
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
export function remember(pane, withTicks) {
  const ticks = withTicks ? boxes().filter((box) => box.checked !== box.defaultChecked) : [];
  const focus = pane.contains(document.activeElement) && document.activeElement;
  const mark = pane.scrollTop && firstInView();
  const [scrolled, was] = [pane.scrollTop, mark && top(mark)];
  return () => {
    for (const old of ticks) Object.assign(named(old.value) ?? {}, { checked: old.checked });
    if (current()) label(current());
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
  for (const below of level(target) ? boxes().slice(boxes().indexOf(target) + 1) : []) {
    if (level(below) <= level(target)) break;
    below.checked = target.checked;
  }
  label(current());
});
onKeys({
  n: move(1),
  p: move(-1),
  N: move(1, true),
  P: move(-1, true),
  s: () => boxes().includes(document.activeElement) && document.activeElement.click(),
});
