// Talking to `forklore serve`, and showing what it says.
export const server = { ...document.querySelector("script[data-token]").dataset };
export const words = document.querySelector(".dock").dataset;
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

// What a tab keeps from page to page.
export const kept = (name) => JSON.parse(sessionStorage.getItem(`forklore ${name}`));
export const keep = (name, value) => sessionStorage.setItem(`forklore ${name}`, JSON.stringify(value));

export function say(message, failed = false) {
  $("#message").value = message;
  $("#message").classList.toggle("failed", failed);
}

export async function ask(name, fields) {
  try {
    const response = await fetch(`/_forklore/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Forklore-Token": server.token },
      body: JSON.stringify({ open: $(".item")?.dataset.open, ...fields }),
    });
    if (response.status === 403) return announce("outdated"), { ok: false, message: words.restarted };
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return { ok: false, message: words.no_answer };
  }
}

let last = Promise.resolve();

// Decisions go one at a time, in the order in which they were made. `fields` may be a function,
// to be asked when its turn comes.
export function decide(name, fields) {
  say(words.working);
  last = last.then(async () => {
    const given = typeof fields === "function" ? fields() : fields;
    if (!given) return say("");
    const answer = await ask(name, given);
    say(answer.message, !answer.ok);
    if (answer.ok) announce("decided", { name, ...answer });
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
