// Requests to the server, and who the visitor is.

export const inWidget = document.body.classList.contains("widget");

/** Web storage that does nothing where the browser forbids it. */
export function stored(area, key, value) {
  try {
    if (value === undefined) return window[area].getItem(key);
    window[area].setItem(key, value);
  } catch {}
  return value;
}

// A frame on another site must not use cookies, so the widget keeps its own key and sends it as a header.
const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
const visitor = inWidget && (stored("localStorage", "visitor") || stored("localStorage", "visitor", newKey()));
const office = inWidget && encodeURIComponent(new URLSearchParams(location.search).get("office") ?? "");

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Throws a Refusal if the server says no, and another error if it cannot be reached. */
export async function request(path, { body, method = body ? "POST" : "GET", accept = "*/*", signal } = {}) {
  const response = await fetch(path, {
    method,
    signal,
    body: body && JSON.stringify(body),
    credentials: inWidget ? "omit" : "same-origin",
    headers: { Accept: accept, "Content-Type": "application/json", ...(visitor && { "X-Visitor": visitor }), ...(office && { "X-Office": office }) },
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Refusal(response.status, refusal.reason ?? refusal.detail); // the page has the emergency numbers, as links
}

export async function fetchPage(path, signal) {
  return new DOMParser().parseFromString(await (await request(path, { signal })).text(), "text/html");
}

/** The [name, data] of each server-sent event. */
export async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name) yield [name, JSON.parse(data)];
    }
  }
}
