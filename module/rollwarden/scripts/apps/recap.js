/** The evening's recap, to look over before it is written. The daemon has already left out whatever is secret. */

import { connection } from "../bridge/connection.js";
import { cardsInChat } from "../bridge/message.js";
import { onChange } from "../foundry/changes.js";
import { draw, templatePath } from "../foundry/templates.js";
import { LiveWindow, shown } from "../foundry/window.js";
import { inertHTML, notify, t, toText } from "../foundry/words.js";
import { Page } from "./page.js";

/** As many ids as fit in a frame. */
const MOST_CARDS = 8000;

export class RecapWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-recap",
    tag: "form",
    window: { title: "ROLLWARDEN.Recap.Window", icon: "fa-solid fa-scroll", resizable: true },
    position: { width: 520, height: 600 },
    form: { handler: RecapWindow.#write },
    actions: { all: RecapWindow.#tickAll },
  };

  static PARTS = { form: { template: templatePath("recap-window") } };

  /** @type {Page<Wire.Recapped>} */
  #page = new Page(({ asked: { evening, secrets, plain_rolls = false } }) => {
    const written = secrets
      ? []
      : game.journal.contents.flatMap((entry) => entry.getFlag("rollwarden", "choices") ?? []);
    const choices = Object.fromEntries([...written, ...this.#choices]);
    return { type: "recap", evening, secrets, plain_rolls, choices, in_chat: cardsInChat().slice(-MOST_CARDS) };
  });
  /** @type {[Map<string, boolean>, Map<string, boolean>]} Whether the GM wants a call in the table's version, and in the GM's. */
  #choicesByVersion = [new Map(), new Map()];
  /** Counts presses of "Tick all", since a box keeps its tick until it is drawn afresh. */
  #edition = 0;

  static {
    onChange(() => shown(RecapWindow)?.reload());
  }

  get #choices() {
    return this.#choicesByVersion[this.#page.asked.secrets ? 1 : 0];
  }

  /** @override */
  context() {
    const account = this.#page.shown?.account;
    return {
      ...account,
      ...inTwoParts(account?.calls ?? []),
      hasAnything: account && (account.some_kept || account.calls.length > 0),
      offline: !connection.connected,
      mayWrite: this.#page.shown?.account.some_kept || (!this.#page.asked.secrets && Boolean(this.#earlier())),
      loaded: this.#page.shown !== null,
      secrets: this.#page.asked.secrets,
      choosing: true,
      edition: `${this.#edition} ${this.#page.asked.secrets}`,
      evenings: this.#page.shown?.evenings,
    };
  }

  /** @override */
  async _onFirstRender() {
    this.element.addEventListener("change", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      if (!name) this.#choices.set(value, checked);
      this.reload(name ? { [name]: name === "evening" ? value : checked } : {});
    });
    this.reload();
  }

  /** @param {object} [change] */
  async reload(change) {
    await this.#page.refresh(change);
    await this.render();
  }

  /** The journal entry that this evening has already. */
  #earlier() {
    const calls = new Set(this.#page.shown?.entry?.evening);
    return game.journal.find((one) => one.getFlag("rollwarden", "told")?.some((call) => calls.has(call)));
  }

  /** @this {RecapWindow} */
  static #tickAll() {
    for (const { call } of this.#page.shown?.account.calls ?? []) this.#choices.set(call, true);
    this.#edition++;
    this.reload();
  }

  /** @this {RecapWindow} */
  static async #write() {
    await this.reload(); // the last tick may still be on its way
    const { account, entry: about } = this.#page.shown ?? {};
    if (!this.#page.isCurrent) return notify("warn", t("Recap.NotWritten"));
    if (!account || !about || !this.isOpen) return;
    const page = draw("recap", { ...account, ...inTwoParts(account.calls.filter(({ left_out }) => !left_out)) });
    const [{ told, choices }, name] = [about, toText(about.name)];
    await this.close();
    if (this.#page.asked.secrets) return saveAsFile(name, page);
    const text = { content: inertHTML(page) };
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const entry = this.#earlier() ?? (await JournalEntry.create({ name, ownership }));
    // A page that the GM has since added to is left as it is.
    const untouched = entry?.pages.find((one) => one.text.content === entry.getFlag("rollwarden", "written"));
    if (entry?.pages.some((one) => one.text.content !== untouched?.text.content)) notify("warn", t("Recap.EditedPage"));
    if (untouched) await untouched.update({ text });
    else await entry?.createEmbeddedDocuments("JournalEntryPage", [{ name, type: "text", text }]);
    const written = (untouched ?? entry?.pages.contents.at(-1))?.text.content;
    await entry?.update({
      flags: {
        rollwarden: {
          told: [...new Set([...(entry.getFlag("rollwarden", "told") ?? []), ...told])],
          choices: /** @type {any} */ (choices),
          written,
        },
      },
    });
    entry?.sheet?.render(true);
  }
}

/** @param {Wire.CallAccount[]} calls */
function inTwoParts(calls) {
  return Object.groupBy(calls, ({ is_a_bargain }) => (is_a_bargain ? "bargains" : "rolls"));
}

/**
 * Every player's browser receives the whole journal, so the secrets cannot go there.
 * @param {string} name
 * @param {HTMLElement} page
 */
function saveAsFile(name, page) {
  const title = foundry.utils.escapeHTML(name);
  const html = `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${page.outerHTML}`;
  foundry.utils.saveDataToFile(html, "text/html", `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.html`);
}
