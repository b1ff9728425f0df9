// Talking to `forklore serve`, and showing what it says.
export const { build, frame, token } = document.querySelector("script[data-token]").dataset;
export const dock = document.querySelector(".dock");
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const fill = (text, n) => text.replace("{n}", n.toLocaleString("en"));
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => document.addEventListener(name, listener);

export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function say(message, failed = false) {
  $("#message").value = message;
  $("#message").classList.toggle("failed", failed);
}

export async function ask(name, fields) {
  try {
    const response = await fetch(`/_forklore/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Forklore-Token": token },
      body: JSON.stringify({ open: $(".item")?.dataset.open, ...fields }),
    });
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return { ok: false, message: dock.dataset.noAnswer };
  }
}

let last = Promise.resolve();

// Decisions go one at a time, in the order in which they were made.
export function decide(name, fields) {
  say(dock.dataset.working);
  last = last.then(async () => {
    const answer = await ask(name, fields);
    say(answer.message, !answer.ok);
    if (answer.ok) announce("decided", { name, fields, ...answer });
    return answer;
  });
  return last;
}

// The second half of a double click would act on whatever the first half brought.
export function onPress(selector, act) {
  on("click", (event) => {
    const button = event.target.closest(selector);
    if (button && event.detail < 2 && !button.closest(".prose")) act(button, event);
  });
}

export function onKeys(actions) {
  on("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
    if (typing || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.defaultPrevented || !Object.hasOwn(actions, event.key)) return;
    if (event.repeat && !"jknpNP".includes(event.key)) return;
    if (actions[event.key]() !== false) event.preventDefault();
  });
}
