// The chat page and the widget's frame. The server renders everything; this swaps its HTML in.
import { announce, find, fromTemplate, pause, prepare, showTrouble, takeLanguageOf, words } from "./page.js";
import { comment, copy, openSource, vote } from "./reading.js";
import { Refusal, fetchPage, inWidget, request, stored } from "./server.js";
import { Turn } from "./turn.js";

const DOUBLE_TAP = 600;
const CATCH_UP_EVERY = 60_000;
const box = find("#message");
const sidebar = find("#sidebar");
const addressOf = (token) => (token ? `/chat/${token}` : "/chat");
const inThisLanguage = (address) => `${address}?language=${document.documentElement.lang}`;
const current = () => find("#thread").dataset.conversation;
const running = new Set();
let askedAt = 0;
let opening = null;

function setCurrent(token, historyChange = "replaceState") {
  find("#thread").dataset.conversation = token;
  if (inWidget) stored("localStorage", "conversation", token);
  else if (location.pathname !== addressOf(token)) history[historyChange](null, "", addressOf(token));
}

async function refreshList() {
  find("#conversations").replaceWith(find("#conversations", await fetchPage(inThisLanguage("/chat"))));
  find(`#conversations [data-open="${current()}"]`)?.setAttribute("aria-current", "page");
}

/** The controls follow the language that the student writes in. */
async function speak(language) {
  if (!language || language === document.documentElement.lang) return;
  takeLanguageOf(await fetchPage(`${inWidget ? location.pathname : "/chat"}?language=${language}`));
  await refreshList();
}

async function open(token, historyChange = "pushState") {
  opening?.abort();
  opening = new AbortController();
  const page = await fetchPage(inThisLanguage(addressOf(token)), opening.signal);
  running.forEach((turn) => turn.leave());
  running.clear();
  showSendOrStop();
  for (const part of ["#thread", "#conversations", "#notices"]) find(part).replaceWith(find(part, page));
  setCurrent(token, historyChange);
  arrive();
  if (token) speak(page.documentElement.lang).catch(() => {});
}

/** Notices come and go, and staff reply, while the page stands open. */
async function catchUp() {
  if (document.hidden) return;
  const token = find("[data-request]") ? current() : "";
  const page = await fetchPage(inThisLanguage(addressOf(token)));
  if (find("#notices").innerHTML !== find("#notices", page).innerHTML) find("#notices").replaceWith(find("#notices", page));
  for (const reply of token === current() ? page.querySelectorAll("[data-staff]") : []) {
    if (document.getElementById(reply.id)) continue;
    find("#thread").append(reply);
    reply.scrollIntoView();
    announce(reply.innerText);
  }
}

function arrive() {
  const thread = prepare(find("#thread"));
  find(".scroller").scrollTop = 0;
  find(".turn:last-child", thread)?.scrollIntoView();
  for (const reply of thread.querySelectorAll("[data-status=running]")) {
    const turn = new Turn(reply.closest(".turn"));
    follow(turn, turn.recover());
  }
}

// A message can always be sent, even while an answer runs: it may be an emergency.
function showSendOrStop() {
  const [shown, gone] = running.size && !box.value.trim() ? [find("#stop"), find("#send")] : [find("#send"), find("#stop")];
  shown.hidden = false;
  if (document.activeElement === gone) shown.focus();
  gone.hidden = true;
}

async function follow(turn, shown) {
  running.add(turn);
  showSendOrStop();
  await shown;
  running.delete(turn);
  showSendOrStop();
  speak(turn.reply.lang).catch(() => {});
}

function ask(message) {
  opening?.abort();
  const article = fromTemplate("new-turn");
  const question = find(".question", article);
  question.textContent = message;
  find(".welcome")?.replaceWith(Object.assign(document.createElement("h1"), { className: "sr-only", textContent: words("conversation") }));
  find("#thread").append(article);
  if (!find("#composer").contains(document.activeElement)) question.focus({ preventScroll: true });
  article.scrollIntoView();
  const turn = new Turn(article);
  const started = (token) => {
    setCurrent(token);
    refreshList().catch(() => {}); // the answer matters more than the list
  };
  // An earlier message may be about to start the conversation that this one belongs in.
  const conversation = running.size && !current() ? pause(400).then(current) : current();
  askedAt = performance.now();
  follow(turn, turn.ask(message, conversation, started));
}

const isSecondTap = () => running.size && performance.now() - askedAt < DOUBLE_TAP;
const tokenOf = (form) => form.closest("[data-conversation]").dataset.conversation;

const forms = {
  vote,
  comment,
  ask(form, fields) {
    const message = fields.get("message").trim();
    if (!message || (form.id !== "composer" && isSecondTap())) return;
    if (form.id === "composer") box.value = "";
    fitBox();
    ask(message);
  },
  retry(form) {
    const article = form.closest(".turn");
    article.remove();
    ask(find(".question", article).textContent);
  },
  async handoff(form, fields) {
    const body = { ...Object.fromEntries(fields), conversation: current() };
    const { id, emergency } = await (await request("/api/handoffs", { body })).json();
    showTrouble(emergency);
    await open(current(), "replaceState");
    // After a message that was an emergency, the contacts stand just above the request.
    const sent = find(`#request-${id}`);
    const shown = emergency ? sent.previousElementSibling : sent;
    shown.scrollIntoView();
    find(".question", shown)?.focus({ preventScroll: true });
    announce(shown.lastElementChild.innerText);
  },
  async rename(form, fields) {
    await request(`/api/conversations/${tokenOf(form)}`, { method: "PATCH", body: { title: fields.get("title") } });
    await refreshList();
    find(`[data-open="${tokenOf(form)}"]`).focus();
  },
  async delete(form) {
    await request(`/api/conversations/${tokenOf(form)}`, { method: "DELETE" });
    await (tokenOf(form) === current() ? open("", "replaceState") : refreshList());
    find('[data-open=""]').focus();
    announce(words("deleted"));
  },
};

const actions = {
  copy,
  stop: () => isSecondTap() || running.forEach((turn) => turn.stop()), // Stop takes the place of Send
  close: () => parent.postMessage("close", "*"),
};

async function attempt(action, control) {
  showTrouble("");
  try {
    await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    showTrouble((error instanceof Refusal && error.message) || words("failed"), control);
  }
}

function fitBox() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => forms[event.target.dataset.form](event.target, new FormData(event.target, event.submitter)), event.target);
});

addEventListener("click", (event) => {
  const target = event.target.closest("[data-action], [data-open], [data-source]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.dataset.source && !openSource(target)) return;
  event.preventDefault();
  if (target.dataset.action) attempt(() => actions[target.dataset.action](target));
  if ("open" in target.dataset) {
    attempt(async () => {
      await open(target.dataset.open);
      sidebar.hidePopover?.();
      (target.dataset.open ? find(".turn:last-child .question") ?? box : box).focus({ preventScroll: true });
    }, target);
  }
});

box.addEventListener("input", fitBox);
box.addEventListener("input", showSendOrStop);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// The open list covers the chat on a phone, so focus must not go on behind it.
find("#main").addEventListener("focusin", () => sidebar.hidePopover?.());

const catchUpQuietly = () => catchUp().catch(() => {});
setInterval(catchUpQuietly, CATCH_UP_EVERY);
document.addEventListener("visibilitychange", catchUpQuietly);

const showConnection = () => (find("#offline").hidden = navigator.onLine);
addEventListener("online", showConnection);
addEventListener("offline", showConnection);
showConnection();

if (inWidget) {
  addEventListener("message", (event) => event.source === parent && event.data === "opened" && box.focus());
  addEventListener("keydown", (event) => event.key === "Escape" && !find(":popover-open") && actions.close());
  parent.postMessage("ready", "*");
  const last = stored("localStorage", "conversation") ?? "";
  attempt(() => open(last).catch((error) => (error.status === 404 ? open("") : Promise.reject(error))));
} else {
  addEventListener("popstate", () => {
    const token = location.pathname.split("/")[2] ?? "";
    if (token !== current()) attempt(() => open(token, "replaceState"));
  });
  arrive();
  const fromHomePage = stored("sessionStorage", "question");
  stored("sessionStorage", "question", "");
  if (fromHomePage?.trim()) ask(fromHomePage);
}
