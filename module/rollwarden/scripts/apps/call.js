/** The call window. The daemon draws up its form afresh at each change, so what is shown is what happens. */

import { connection } from "../bridge/connection.js";
import { press } from "../bridge/send.js";
import { fieldsToDraw } from "../cards/fields.js";
import { markTokensOnHover } from "../cards/pressing.js";
import { onSheetChange, selectedActors, uuidsOf } from "../foundry/actors.js";
import { rollMode } from "../foundry/generation.js";
import { takingTurns } from "../foundry/socket.js";
import { templatePath } from "../foundry/templates.js";
import { valuesIn } from "../foundry/values.js";
import { LiveWindow, shown } from "../foundry/window.js";
import { copy, toText } from "../foundry/words.js";
import { factsAbout } from "../sheets/facts.js";
import { callees, party } from "../sheets/handout.js";
import { MappingWindow } from "./mapping.js";

export class CallWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-call",
    tag: "form",
    window: { title: "ROLLWARDEN.Call.Title", icon: "fa-solid fa-bullhorn", resizable: true },
    position: { width: 660, height: 540 },
    form: { handler: CallWindow.#go },
    actions: {
      pick: CallWindow.#pick,
      who: CallWindow.#changeWho,
      go: CallWindow.#go,
      map: () => MappingWindow.open(),
    },
  };

  static PARTS = { form: { template: templatePath("call") } };

  /**
   * @param {Wire.CallOptions} [terms]  Without any, a window that is open keeps what it has.
   * @param {Rollwarden.Callees} [called]  By default those whom the terms name, the selected tokens, or else the party.
   */
  static async prepare(
    terms,
    called = terms?.sides?.length ? { who: terms.sides.map(({ actor }) => actor) } : callees(),
  ) {
    const window = await CallWindow.open();
    const keepsItsActors = !terms && window.#form && !selectedActors().length;
    await window.#redraft(keepsItsActors ? {} : { terms, called });
    window.focusOn(".rw-side [data-wanted]", ...(terms?.test ? ["[type=submit]", "[name=note]"] : []), "[type=search]");
  }

  /** For the selected tokens, or else for those whom it was made for. */
  static async repeat() {
    const last = await connection.ask({ type: "last_call", user: game.user.id });
    if (last?.type !== "prepared") return;
    await CallWindow.prepare(
      last.terms,
      selectedActors().length ? callees() : { who: last.who ?? [], party: last.party },
    );
  }

  /** @type {Rollwarden.Callees} */
  #called = { who: [] };
  /** @type {Wire.CallOptions | null} Terms from a link or a macro, until a form has been drawn from them. */
  #given = {};
  /** @type {Wire.CallForm | null} */
  #form = null;
  /** @type {Wire.Words | null} Why the form could not be drawn up. */
  #trouble = null;
  /** Counts fresh starts, each of which empties the fields. */
  #edition = 0;
  #search = "";
  #inTurn = takingTurns();
  #going = false;

  /** @override */
  context() {
    const form = this.#form;
    /** @param {Wire.FormField[][]} lines */
    const drawn = (lines = []) => lines.map((line) => ({ key: line[0]?.name, fields: fieldsToDraw(line) }));
    const sought = this.#search.toLowerCase();
    const menu = form?.menu.map(({ label, options }) => ({
      label,
      options: options.filter((option) => toText(option.label).toLowerCase().includes(sought)),
    }));
    return {
      ...form,
      edition: this.#edition,
      going: this.#going,
      problem: this.#trouble ?? form?.problem,
      menu: menu?.filter(({ options }) => options.length),
      sides: form?.sides.map((side) => ({ ...side, fields: fieldsToDraw(side.fields) })),
      lines: drawn(form?.lines),
      folded: drawn(form?.folded),
    };
  }

  /** @override */
  async _onFirstRender() {
    markTokensOnHover(this.element);
    this.element.addEventListener("input", ({ target }) => {
      const { type, value } = /** @type {HTMLInputElement} */ (target);
      if (type === "search") this.#search = value.trim();
      this.#redraft();
    });
    this.element.addEventListener("keydown", async (event) => {
      const { type } = /** @type {HTMLInputElement} */ (event.target);
      if (event.key !== "Enter" || !["search", "text"].includes(type)) return;
      event.preventDefault();
      await this.#inTurn(async () => {}); // until the last keystroke is answered, the button may not be there
      const wanted = type === "text" ? "[type=submit]" : this.#search && ".rw-menu [data-action=pick]";
      if (wanted) /** @type {HTMLElement | null} */ (this.element?.querySelector(wanted))?.click();
    });
  }

  static {
    /** @param {string} [actor]  By default, the form is out of date whoever is in it. */
    const afresh = (actor) => {
      const window = shown(CallWindow);
      if (window && (!actor || window.#called.who.includes(actor))) window.#redraft();
    };
    onSheetChange(afresh);
    for (const hook of /** @type {const} */ (["clientSettingChanged", "deleteToken"])) Hooks.on(hook, () => afresh());
    for (const frame of /** @type {const} */ (["rules", "status"])) connection.on(frame, () => afresh());
  }

  /**
   * One at a time, each from the fields as they then are.
   * @param {{terms?: Wire.CallOptions, called?: Rollwarden.Callees, pick?: string}} [change]
   */
  #redraft({ terms: given, called, pick } = {}) {
    return this.#inTurn(async () => {
      if (!this.isOpen) return;
      if (given) [this.#given, this.#form, this.#search] = [given, null, ""];
      this.#called = called ?? this.#called;
      const { picked = {}, kinds } = this.#form ?? {};
      const filled = this.#given ? { terms: this.#given } : { terms: picked, kinds, values: valuesIn(this.element) };
      const facts = factsAbout(connection.rules?.handout, this.#called.who);
      const reply = await connection.request({
        type: "draft",
        ...this.#called,
        ...filled,
        pick,
        mode: rollMode(),
        facts,
      });
      this.#trouble = reply?.type === "refused" ? reply.words : reply ? null : { key: "Notice.Offline" };
      if (reply?.type === "drafted") {
        this.#edition += Number(this.#given !== null);
        [this.#form, this.#given] = [reply.form, null];
      }
      await this.render();
    });
  }

  /**
   * @this {CallWindow}
   * @param {MouseEvent} _event
   * @param {HTMLElement} button
   */
  static async #pick(_event, button) {
    await this.#redraft({ pick: button.dataset.value });
    if (this.element?.querySelector("[type=text]:focus")) return; // a quick GM is already typing
    this.focusOn(".rw-side [data-wanted]", "[data-wanted]", "[name=note]");
  }

  /**
   * @this {CallWindow}
   * @param {MouseEvent} _event
   * @param {HTMLElement} button
   */
  static #changeWho(_event, { dataset: { add, remove } }) {
    const added = add ? uuidsOf(add === "party" ? party() : selectedActors()) : [];
    const kept = this.#form?.sides.map(({ actor }) => actor) ?? this.#called.who;
    this.#redraft({ called: { who: [...kept.filter((uuid) => uuid !== remove), ...added] } });
  }

  /**
   * The last keystroke may still be on its way, so the button is looked up in the form that answers it.
   * @this {CallWindow}
   * @param {Partial<SubmitEvent>} event
   * @param {HTMLElement} target  The button, or the form that its main button has submitted.
   */
  static async #go({ submitter }, target) {
    const { row, index } = (submitter ?? target).dataset;
    if (this.#going) return;
    this.#going = true;
    try {
      await Promise.all([this.render(), this.#redraft()]);
      const pressed = this.#form?.button_rows.find(({ label }) => toText(label) === row)?.buttons[Number(index)];
      if (!pressed || this.#trouble || !this.isOpen) return;
      const { terms, roll } = pressed;
      if (pressed.link) await copy(pressed.link, toText(pressed.notice));
      else if ((await press({ type: "call", ...this.#called, terms, roll })).call) await this.close();
    } finally {
      this.#going = false;
      this.render();
    }
  }
}
