/** The few words that a control asks for. The window is not modal, and keeps them until they have been taken. */

import { relay, report } from "../bridge/send.js";
import { selectedActors, uuidsOf } from "../foundry/actors.js";
import { rollMode } from "../foundry/generation.js";
import { templatePath } from "../foundry/templates.js";
import { valuesIn } from "../foundry/values.js";
import { LiveWindow } from "../foundry/window.js";
import { toText } from "../foundry/words.js";
import { party } from "../sheets/handout.js";
import { fieldsToDraw } from "./fields.js";

/**
 * @typedef {object} Question
 * @property {Wire.Where} at
 * @property {string} key  Its control's.
 * @property {string} [about]
 * @property {() => {form?: Wire.Form, seen?: number} | undefined} control  As it is now, if it still applies.
 * @property {(filled: Pick<Wire.Press, "values" | "selected">) => Promise<boolean>} submit
 */

/** @type {Map<string, AskWindow>} */
const asked = new Map();

export class AskWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    classes: ["rw-ask"],
    tag: "form",
    position: { width: 380 },
    form: { handler: AskWindow.#submit },
  };

  static PARTS = { form: { template: templatePath("ask") } };

  /** @param {Question} question  Asking the same again brings up the window that is open. */
  static async show(question) {
    const [id, listing] = [JSON.stringify([question.at, question.key]), new Listing(question)];
    if (!asked.get(id)?.isOpen && !report(await listing.refresh()).form) return;
    const open = asked.get(id);
    const window = open?.isOpen ? open : new AskWindow(question, listing);
    asked.set(id, window);
    await window.render({ force: true });
    window.focusOn("[data-wanted]", "input, select");
  }

  /** @type {Question} */
  #question;
  /** @type {Listing} */
  #listing;

  /**
   * @param {Question} question
   * @param {Listing} listing
   */
  constructor(question, listing) {
    super({ window: { title: toText(listing.form?.title) } });
    [this.#question, this.#listing] = [question, listing];
  }

  /** @override */
  async context() {
    await this.#listing.refresh();
    const { form } = this.#listing;
    return {
      ...form,
      about: this.#question.about,
      fields: fieldsToDraw(form?.fields ?? []),
      gone: !this.#question.control(),
    };
  }

  /** @this {AskWindow} */
  static async #submit() {
    const filled = { values: valuesIn(this.element), selected: [...this.#listing.selected] };
    if (await this.#question.submit(filled)) await this.close();
  }
}

/** A form with its choices. The daemon lists those, and is asked again when anything that they rest on has changed. */
class Listing {
  /** @type {Wire.Form | undefined} */
  form;
  /** @type {Set<string>} Nobody leaves this list or moves in it, since that would change who is chosen. */
  selected = new Set();
  #restsOn = "";
  #question;

  /** @param {Question} question */
  constructor(question) {
    this.#question = question;
  }

  /** @returns {Promise<Rollwarden.Outcome>} */
  async refresh() {
    const { at, key, control } = this.#question;
    const now = control();
    if (now?.form?.fields.every(({ source }) => !source)) this.form = now.form;
    else if (now) {
      const mayName = now.form?.fields.some(({ source }) => source === "actors");
      for (const uuid of mayName ? uuidsOf([...selectedActors(), ...(game.user.isGM ? party() : [])]) : [])
        this.selected.add(uuid);
      const restsOn = JSON.stringify([now, rollMode(), [...this.selected]]);
      if (restsOn === this.#restsOn) return { form: this.form };
      this.#restsOn = restsOn;
      const outcome = await relay({ type: "form", at, control: key, selected: [...this.selected] });
      this.form = outcome.form ?? this.form;
      return outcome;
    }
    return { form: this.form };
  }
}
