// One question on its way to an answer.
import { announce, element, find, fromTemplate, pause, prepare, words } from "./page.js";
import { Refusal, events, fetchPage, request } from "./server.js";

const LONGEST_PAUSE = 2000;

export class Turn {
  #leaving = new AbortController();
  #stopWanted = false;

  constructor(article) {
    this.article = article;
    this.id = this.reply.dataset.answer;
  }

  get reply() {
    return find(".reply", this.article);
  }

  /** Resolves when the answer, or the reason for none, is shown. Follow-up questions may come later. */
  ask(message, conversation, onConversation) {
    return new Promise((shown) => this.#listen(message, conversation, onConversation, shown).finally(shown));
  }

  async #listen(message, conversation, onConversation, shown) {
    let finished = false;
    try {
      const options = { body: { message, conversation: await conversation }, accept: "text/event-stream", signal: this.#leaving.signal };
      for await (const [name, data] of events(await request("/api/chat", options))) {
        if (name === "started") {
          this.id = data.id;
          find(".question", this.article).textContent = data.question; // as redacted
          if (data.conversation) onConversation(data.conversation);
          if (this.#stopWanted) this.stop();
        } else if (name === "waiting") {
          this.#wait(data.activity);
        } else if (name === "progress") {
          this.#progress(data.query ? `${data.activity}: ${data.query}` : data.activity);
        } else if (name === "sentence") {
          find(".prose", this.reply).innerHTML = data.html; // sanitised by the server
        } else if (name === "answer") {
          finished = true;
          await this.#finish(data);
          shown();
        } else if (name === "suggestions") {
          this.#suggest(data.suggestions);
        }
      }
    } catch (error) {
      if (error.status === 404) onConversation("");
      if (!this.id) return this.#fail(error);
    }
    if (!finished) await this.recover();
  }

  /** The server finishes an answer with nobody listening, so a lost one can be fetched. */
  async recover() {
    for (let wait = 250; !this.#leaving.signal.aborted; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
      try {
        const reply = await this.#fetchReply();
        if (reply.dataset.status !== "running") return this.#show(reply);
        this.#progress(words("working"));
        const [shown, stored] = [find(".prose", this.reply), find(".prose", reply)];
        if (stored.textContent.length > shown.textContent.length) shown.replaceWith(stored);
      } catch (error) {
        if (!this.id || error.status < 500) return this.#fail(error);
        this.#progress(words("disconnected"));
      }
      await pause(wait);
    }
  }

  async stop() {
    this.#stopWanted = true;
    if (!this.id) return;
    // Out of reach of the server, all that can be stopped is the waiting.
    await request(`/api/answers/${this.id}/stop`, { method: "POST" }).catch((error) => {
      this.#fail(error);
      this.leave();
    });
  }

  leave() {
    this.#leaving.abort();
  }

  async #fetchReply() {
    return find(".reply", await fetchPage(`/chat/answers/${this.id}`, this.#leaving.signal));
  }

  async #finish(answer) {
    // Shown at once from the event, which is all there is of an emergency answer that was not stored.
    const plain = this.reply;
    find(".progress", plain).remove();
    find(".prose", plain).innerHTML = answer.html;
    const full = await this.#fetchReply().catch(() => null);
    plain.dataset.status = answer.status;
    this.#show(full && full.dataset.status !== "running" ? full : plain);
  }

  #show(reply) {
    if (this.#leaving.signal.aborted) return;
    const hadFocus = this.reply.contains(document.activeElement);
    this.reply.replaceWith(prepare(reply));
    if (hadFocus) find(".question", this.article).focus({ preventScroll: true });
    announce([...reply.querySelectorAll(".message > :is(.verdict, .prose)")].map((part) => part.innerText.trim()).join(". "));
  }

  #fail(error) {
    const kind = !(error instanceof Refusal) ? "offline" : [429, 503].includes(error.status) ? "limited" : "refused";
    const reply = fromTemplate(`failed-${kind}`);
    if (error instanceof Refusal && error.message) find(".prose p", reply).textContent = error.message;
    this.#show(reply);
  }

  /** The place in line is shown until the work begins, and is read out only once. */
  #wait(text) {
    if (!find(".waiting", this.reply)) announce(text);
    this.#progress(text);
    find(".progress", this.reply)?.lastElementChild.classList.add("waiting");
  }

  #progress(text) {
    find(".waiting", this.reply)?.remove();
    const list = find(".progress", this.reply);
    if (list && list.lastElementChild.textContent !== text) list.append(element("li", { textContent: text }));
  }

  #suggest(questions) {
    const form = find(".suggestions", this.reply);
    if (!form || find("button", form)) return;
    form.append(...questions.slice(0, 3).map((value) => element("button", { name: "message", value, textContent: value })));
  }
}
