// What a student does with a finished answer: open a citation, copy, vote and comment.
import { announce, find, words } from "./page.js";
import { request } from "./server.js";

export function openSource(citation) {
  const source = citation.closest(".reply").querySelectorAll(".source")[citation.dataset.source - 1];
  if (!source) return false; // still streaming: the link leads to the page itself
  source.open = true;
  source.closest(".more-sources")?.setAttribute("open", "");
  find("summary", source).focus({ preventScroll: true });
  source.scrollIntoView({ block: "nearest" });
  return true;
}

export async function copy(button) {
  const reply = button.closest(".reply");
  const prose = find(".prose", reply);
  const sources = [...reply.querySelectorAll(".source")].map(
    (source, index) => `[${index + 1}] ${find("strong", source).textContent} ${find(".passage > a", source)?.href.split("#:~:")[0] ?? ""}`,
  );
  await navigator.clipboard.writeText([prose.innerText.trim(), sources.join("\n")].join("\n\n").trim());
  announce(words("copied"));
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 2000);
}

async function send(reply, helpful, comment) {
  await request("/api/feedback", { body: { answer: reply.dataset.answer, helpful: helpful === "true", comment } });
}

export async function vote(form, fields) {
  const reply = form.closest(".reply");
  const helpful = fields.get("helpful");
  const commentForm = find(".comment", reply);
  const sent = commentForm.elements.comment.defaultValue;
  await send(reply, helpful, sent);
  for (const thumb of form.querySelectorAll("button")) thumb.setAttribute("aria-pressed", thumb.value === helpful);
  commentForm.elements.helpful.value = helpful;
  commentForm.hidden = false;
  commentForm.scrollIntoView({ block: "nearest" });
}

export async function comment(form, fields) {
  await send(form.closest(".reply"), fields.get("helpful"), fields.get("comment"));
  form.elements.comment.defaultValue = fields.get("comment");
  announce((find("label", form).textContent = words("commented")));
}
