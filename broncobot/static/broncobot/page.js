// Small helpers for the parts of the chat page.

export const find = (selector, within = document) => within.querySelector(selector);
export const fromTemplate = (id) => document.importNode(find(`#${id}`).content.firstElementChild, true);
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The page's one live region. The thread is not one, so a streaming answer is not read out in pieces. */
export function announce(text) {
  find("#announcer").replaceChildren(element("p", { textContent: text }));
}

/** Beside the control that caused it, since on a phone the list of conversations covers the chat. */
export function showTrouble(text, control) {
  const wanted = find(control?.closest("#sidebar") ? "#list-trouble" : "#trouble");
  for (const notice of [find("#trouble"), find("#list-trouble")]) notice.hidden = !text || notice !== wanted;
  find("span", wanted).textContent = text;
}

/** A table that scrolls sideways must be reachable by keyboard. */
export function prepare(part) {
  for (const wide of part.querySelectorAll(".prose :is(table, pre)")) wide.tabIndex = 0;
  for (const copy of part.querySelectorAll(".script-only")) copy.classList.remove("script-only");
  return part;
}
