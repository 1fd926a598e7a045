// Small helpers for the parts of the chat page.

export const find = (selector, within = document) => within.querySelector(selector);
export const fromTemplate = (id) => document.importNode(find(`#${id}`).content.firstElementChild, true);
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const words = (name) => find(`[data-for=${name}]`, find("#words").content).textContent;

/** Puts the controls into the language of a freshly fetched page, and keeps what the student has typed. */
export function takeLanguageOf(page) {
  if (page.documentElement.lang === document.documentElement.lang) return;
  document.documentElement.lang = page.documentElement.lang;
  const pairs = (selector) => [...document.querySelectorAll(selector)].map((shown, n) => [shown, page.querySelectorAll(selector)[n]]);
  for (const [shown, fresh] of pairs("[data-worded]")) shown.innerHTML = fresh.innerHTML;
  for (const [shown, fresh] of pairs("[data-labelled]")) {
    for (const name of ["aria-label", "placeholder"]) if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
  }
}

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
