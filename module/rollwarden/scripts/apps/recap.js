/** The evening's recap, to look over before it is written. The daemon has already left out whatever is secret. */

import { connection } from "../bridge/connection.js";
import { onChange } from "../foundry/changes.js";
import { draw, templatePath } from "../foundry/templates.js";
import { LiveWindow } from "../foundry/window.js";
import { inertHTML, t, when } from "../foundry/words.js";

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

  /** @type {Wire.Recapped | null} */
  #shown = null;
  /** @type {string | null} By default, the latest. */
  #evening = null;
  #secrets = false;
  #asked = "";
  /** @type {[Map<string, boolean>, Map<string, boolean>]} Whether the GM wants a call in the table's version, and in the GM's. */
  #choicesByVersion = [new Map(), new Map()];
  /** Counts presses of "Tick all", since a box keeps its tick until it is drawn afresh. */
  #edition = 0;
  #loading = Promise.resolve();

  static {
    onChange(() => {
      const window = foundry.applications.instances.get(RecapWindow.DEFAULT_OPTIONS.id);
      if (window instanceof RecapWindow) window.#reload();
    });
  }

  get #choices() {
    return this.#choicesByVersion[this.#secrets ? 1 : 0];
  }

  /** @override */
  context() {
    const { evenings = [], evening, account } = this.#shown ?? {};
    return {
      ...account,
      offline: !connection.connected,
      loaded: this.#shown !== null,
      secrets: this.#secrets,
      choosing: true,
      edition: `${this.#edition} ${this.#secrets}`,
      someKept: account?.calls.some(({ left_out }) => !left_out),
      someLeftOut: account?.calls.some(({ left_out }) => left_out),
      evenings: evenings.map(({ key, at, calls }) => ({
        key,
        label: t("Recap.Option", { when: when(at), calls }),
        chosen: key === evening,
      })),
    };
  }

  /** @override */
  async _onFirstRender() {
    this.element.addEventListener("change", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      if (name === "evening") this.#evening = value;
      else if (name === "secrets") this.#secrets = checked;
      else this.#choices.set(value, checked);
      this.#reload();
    });
    this.#reload();
  }

  /** Which calls an evening has is known only from a first answer, so leaving some out takes a second. */
  #reload() {
    const load = async () => {
      const request = { type: /** @type {const} */ ("recap"), evening: this.#evening, secrets: this.#secrets };
      let reply = await connection.request(request);
      if (reply?.type === "recapped") {
        const choices = this.#choices;
        for (const [call, kept] of entryOf(reply.account)?.getFlag("rollwarden", "choices") ?? []) {
          if (!choices.has(call)) choices.set(call, kept);
        }
        const leftOut = reply.account.calls.flatMap(({ call }) =>
          (choices.get(call) ?? game.messages.has(call)) ? [] : call,
        );
        if (leftOut.length)
          reply = await connection.request({ ...request, evening: reply.evening, leave_out: leftOut });
      }
      // While the daemon is down, what was shown stays, unless the GM has since asked for something else.
      const asked = `${this.#evening} ${this.#secrets}`;
      if (reply?.type === "recapped") [this.#shown, this.#asked] = [reply, asked];
      else if (asked !== this.#asked) this.#shown = null;
      await this.render();
    };
    this.#loading = this.#loading.then(load, load);
    return this.#loading;
  }

  /** @this {RecapWindow} */
  static #tickAll() {
    for (const { call } of this.#shown?.account.calls ?? []) this.#choices.set(call, true);
    this.#edition++;
    this.#reload();
  }

  /** @this {RecapWindow} */
  static async #write() {
    await this.#loading; // what is written is what has been shown
    const account = this.#shown?.account;
    const calls = account?.calls.filter(({ left_out }) => !left_out) ?? [];
    if (!account || !calls[0] || !this.rendered) return;
    const page = draw("recap", { ...account, calls });
    const name = t(this.#secrets ? "Recap.SecretTitle" : "Recap.Title", { when: when(calls[0].at) });
    const told = account.calls.map(({ call }) => call);
    const choices = [...this.#choices].filter(([call]) => told.includes(call));
    await this.close();
    if (this.#secrets) return saveAsFile(name, page);
    const text = { content: inertHTML(page) };
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const entry = entryOf(account) ?? (await JournalEntry.create({ name, ownership }));
    // A page that the GM has since added to is left as it is.
    const untouched = entry?.pages.find((one) => one.text.content === entry.getFlag("rollwarden", "written"));
    if (untouched) await untouched.update({ text });
    else await entry?.createEmbeddedDocuments("JournalEntryPage", [{ name, type: "text", text }]);
    const written = (untouched ?? entry?.pages.contents.at(-1))?.text.content;
    await entry?.update({ flags: { rollwarden: { told, choices, written } } });
    entry?.sheet?.render(true);
  }
}

/** @param {Wire.Account} account  Any one call tells its evening, since the first may since have been voided. */
function entryOf({ calls }) {
  return game.journal.find((entry) => {
    const told = entry.getFlag("rollwarden", "told") ?? [];
    return calls.some(({ call }) => told.includes(call));
  });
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
