// The queue. A row never leaves or moves while the page is open, and new rows go last.
import { $, $$, announce, ask, decide, fill, on, onKeys, onPress, parsed, say, words } from "./server.js";
import { arrange, remember, restoreTicks, ticks } from "./sections.js";
import { current, equip, seen } from "./verdicts.js";

const list = $(".queue .rows");
const pane = $(".queue .item");
const rows = () => [...list.children];
const rowOf = (key) => rows().find((row) => row.dataset.id === key);
const ticked = () => rows().filter((row) => $("input", row).checked);
const outcomes = new Map(); // by key, what the last decision did, and the state that it left
const covering = matchMedia("(max-width: 50em)"); // the open entry then hides the list
let open = {};

function address(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(history.state, "", url);
}

async function choose(row) {
  if (!row) return;
  const key = row.dataset.id;
  $("[aria-current]", list)?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  if (covering.matches && !new URL(location.href).searchParams.has("open")) history.pushState("opened", "");
  open = { key };
  seen.delete(key); // now, since a refresh may show it before the answer below comes
  pane.replaceChildren(); // no key may act on the last entry, or on this one before it shows
  pane.dataset.open = key;
  pane.focus({ preventScroll: true });
  address({ open: key });
  const answer = await ask("look", {});
  if (!answer.ok) return say(answer.message, true);
  if (open.key !== key) return;
  show(answer.entries, [key]);
}

function close() {
  if (history.state === "opened") return history.back();
  delete pane.dataset.open;
  pane.replaceChildren();
  open = {};
  address({ open: "" });
}

function show(entries, asked, decided = false) {
  for (const key of asked.filter((each) => !entries[each])) showGone(key);
  const byKey = new Map(rows().map((row) => [row.dataset.id, row]));
  for (const [key, { row, item }] of Object.entries(entries)) {
    if (item && key === open.key) showItem(item, decided);
    const old = byKey.get(key);
    if (!old) continue;
    const fresh = parsed(row).firstElementChild;
    // A tick was for the text as it was then.
    $("input", fresh).checked = $("input", old).checked && fresh.dataset.digest === old.dataset.digest;
    const [outcome, state] = [outcomes.get(key), fresh.dataset.status + fresh.dataset.digest];
    if (outcome && (outcome.state ??= state) === state) $("small", fresh).textContent = outcome.text;
    if (old.innerHTML === fresh.innerHTML && old.dataset.digest === fresh.dataset.digest) continue;
    Object.assign(old.dataset, fresh.dataset);
    old.replaceChildren(...fresh.childNodes);
  }
  count();
}

function showGone(key) {
  const row = rowOf(key);
  row.dataset.status = "gone";
  Object.assign($("input", row), { checked: false, disabled: true });
  $("small", row).textContent = words.gone;
  if (key !== open.key) return;
  open = { key };
  const note = Object.assign(document.createElement("p"), { className: "notice", textContent: words.gone });
  pane.replaceChildren(note, $("#buttons").content.querySelector("[name=close]").cloneNode(true));
}

function showItem(html, decided) {
  const selecting = String(getSelection()) && pane.contains(getSelection().anchorNode);
  if (!decided && (html === open.html || selecting)) return;
  const restore = remember(pane);
  const unfolded = $$("details", pane).map((details) => details.open);
  open.html = html;
  pane.replaceChildren(parsed(html));
  $$("details", pane).forEach((details, n) => (details.open = unfolded[n] ?? false));
  if (current()) $("nav", pane).after(current());
  equip();
  markUnread();
  arrange(pane);
  restoreTicks();
  restore();
  announce("shown", pane);
}

function markUnread() {
  const blocks = $$(":is(p, li, td, pre, h1, h2, h3, h4, h5, h6):not(:has(p, li))", $(".prose", pane));
  if (!$(".changed", pane)) open.read = new Set(blocks.map((block) => block.textContent));
  for (const block of blocks) block.classList.toggle("unread", !open.read.has(block.textContent));
}

function count() {
  const [many, label] = [ticked().length, $(".many label span")];
  label.dataset.none ??= label.textContent;
  label.textContent = many ? fill(label.dataset.text, many) : label.dataset.none;
  $(".many input").checked = many > 0 && many === $$("input:enabled", list).length;
  for (const button of $$(".many button")) button.disabled = !many;
}

function tick(some, checked) {
  for (const row of some) $("input", row).checked = checked && !$("input", row).disabled;
  count();
}

async function decideMany(name) {
  const chosen = ticked();
  if (!chosen.length) return;
  // The server skips an entry whose digest is not its own: one that has changed since it was
  // read, or of which only some sections are wanted.
  const digest = ({ id, digest }) => (ticks.has(id) ? "" : (seen.get(id) ?? digest));
  const digests = Object.fromEntries(chosen.map(({ dataset }) => [dataset.id, digest(dataset)]));
  const unopened = chosen.filter((row) => !seen.has(row.dataset.id)).length;
  if (name === "approve" && unopened && !confirm(fill(words.unopened, unopened))) return;
  if ((await decide(name, { digests })).ok) tick(chosen, false);
}

function move(step) {
  const at = rows().indexOf($("[aria-current]", list));
  if (at + step >= rows().length - 1) $("[name=more]")?.click();
  choose(rows()[at + step]);
}

function filter() {
  address({ ...Object.fromEntries(new FormData($(".filters"))), rows: "" });
  list.dataset.anew = "true";
  announce("outdated");
}

if (list) {
  let lastTicked;
  list.addEventListener("click", (event) => {
    const row = event.target.closest("li");
    if (event.target.matches("input")) {
      const ends = [row, event.shiftKey && lastTicked ? lastTicked : row].map((each) => rows().indexOf(each));
      tick(rows().slice(Math.min(...ends), Math.max(...ends) + 1), event.target.checked);
      lastTicked = row;
    } else if (row && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      choose(row);
    }
  });
  $(".many input").addEventListener("change", ({ target }) => tick(rows(), target.checked));
  $(".filters").addEventListener("input", filter);
  $(".filters").addEventListener("submit", (event) => event.preventDefault());
  $(".filters").addEventListener("keydown", (event) => {
    if (["Enter", "Escape"].includes(event.key) && !event.isComposing) event.target.blur();
  });
  onPress(".many button", (button) => decideMany(button.name));
  onPress(".item [name=close]", close);
  addEventListener("popstate", () => new URL(location.href).searchParams.has("open") || close());
  onPress(".item [name=next]", () => move(1));
  onPress(".item [name=preview]", () => pane.classList.toggle("previewing"));
  onPress("[name=more]", (button) => {
    address({ rows: button.value });
    announce("outdated");
  });

  on("decided", ({ detail }) => {
    for (const [key, text] of Object.entries(detail.outcomes)) outcomes.set(key, { text });
    show(detail.entries, [], detail.name === "approve" || detail.name === "undo");
  });
  on("listed", async ({ detail: page }) => {
    if (list.dataset.anew) list.replaceChildren(), delete list.dataset.anew;
    const known = new Set(rows().map((row) => row.dataset.id));
    list.append(...$$(".rows > li", page).filter((row) => !known.has(row.dataset.id)));
    rowOf(open.key)?.setAttribute("aria-current", "true");
    const answer = await ask("look", { keys: [...known] });
    if (answer.ok) show(answer.entries, [...known].filter(rowOf));
  });

  const here = () => $("[aria-current]", list);
  onKeys({
    j: () => move(1),
    k: () => move(-1),
    x: () => here() && tick([here()], !$("input", here()).checked),
    "*": () => tick(rows(), !$(".many input").checked),
    A: () => decideMany("approve"),
    D: () => decideMany("decline"),
    W: () => decideMany("withdraw"),
    v: () => void pane.classList.toggle("previewing"),
    "/": () => $(".filters input").focus(),
    Escape: close,
  });
  const linked = rowOf(new URL(location.href).searchParams.get("open"));
  if (linked) choose(linked);
  else address({ open: "" });
}
