// Actor and journal sheets. An actor's is on the V1 framework, unless the quirk "V2 sheets" is on.

import { frame, raise } from "./applications.js";
import { quirk } from "./connection.js";
import { escapeHTML, fromHTML, Hooks, Strict, strict, witness } from "./core.js";
import { ChatMessage, sheetClasses } from "./documents.js";
import { enrichHTML } from "./text.js";

export async function stockRoll(actor, what, key, { chatMessage = true, below = "" } = {}) {
  witness.stockRolls.push([actor.name, what, key]);
  const total = 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % 20);
  const content = `<div class="chat-card">The system's own ${what} ${escapeHTML(key)}: <b class="dice-total">${total}</b></div>`;
  if (chatMessage) await ChatMessage.create({ content: content + below, speaker: ChatMessage.getSpeaker({ actor }) });
  return { total };
}

class Sheet extends Strict {
  root = null;

  constructor(document) {
    super();
    this.document = document;
  }

  get element() {
    return quirk("V2 sheets") ? this.root : strict("jQuery", { 0: this.root, length: 1 });
  }

  /** As in V1, it returns at once and draws a moment later. */
  render(force) {
    if (force || this.root) setTimeout(() => this.#draw(force));
    return this;
  }

  async close() {
    this.root?.remove();
    this.root = null;
  }

  async #draw(force) {
    const form = await this.drawForm();
    if (!force && !this.root) return;
    const first = !this.root;
    this.root ??= this.#open();
    this.root.querySelector(".window-content").replaceChildren(form);
    if (force) raise(this.root);
    this.rendered(first ? this.root : form);
  }

  #open() {
    const element = frame({
      classes: ["sheet"],
      title: this.document.name,
      width: this.width,
    });
    const close = element.querySelector('[data-action="close"]');
    close.onclick = () => this.close();
    for (const { label, press } of this.headerButtons()) {
      const button = fromHTML(`<button type="button" class="header-control">${game.i18n.localize(label)}</button>`);
      button.onclick = press;
      close.before(button);
    }
    return document.body.appendChild(element);
  }
}

export class ActorSheet extends Sheet {
  width = 280;

  constructor(actor) {
    super(actor);
    this.actor = actor;
    Hooks.on("updateActor", (updated) => updated === actor && this.render(false));
    for (const hook of ["updateItem", "createActiveEffect", "deleteActiveEffect"])
      Hooks.on(hook, ({ parent }) => parent === actor && this.render(false));
  }

  headerButtons() {
    const entries = [];
    Hooks.callAll(quirk("V2 sheets") ? "getHeaderControlsActorSheetV2" : "getActorSheetHeaderButtons", this, entries);
    return entries.map((entry) => ({ label: entry.label, press: quirk("V2 sheets") ? entry.onClick : entry.onclick }));
  }

  /** V1 hands over jQuery: the whole window the first time, and the form alone after that. */
  rendered(element) {
    if (quirk("V2 sheets")) Hooks.callAll("renderActorSheetV2", this, this.root, {}, {});
    else Hooks.callAll("renderActorSheet", this, strict("jQuery", { 0: element, length: 1 }), {});
  }

  input(path, value) {
    const disabled = this.actor.isOwner ? "" : "disabled";
    return `<input type="text" name="${path}" aria-label="${path}" value="${escapeHTML(value ?? 0)}" ${disabled}>`;
  }

  form(html) {
    const form = fromHTML(`<form>${html}</form>`);
    form.onsubmit = (event) => event.preventDefault();
    form.onchange = ({ target }) => this.actor.update({ [target.name]: Number(target.value) });
    return form;
  }

  drawForm() {
    const { health = {}, attributes = {} } = this.actor.system;
    const line = (key, path, { label, value }) =>
      `<li class="attribute" data-attribute="${key}"><h4>${escapeHTML(label)}</h4>${this.input(`${path}.value`, value)}</li>`;
    const lines = (entries, prefix) =>
      Object.entries(entries).flatMap(([key, entry]) =>
        "value" in entry ? line(prefix + key, `system.attributes.${prefix}${key}`, entry) : lines(entry, `${key}.`),
      );
    const all = [line("health", "system.health", { ...health, label: "Health" }), ...lines(attributes, "")];
    return this.form(`<ul class="attributes">${all.join("")}</ul>`);
  }
}

class JournalSheet extends Sheet {
  width = 440;
  #editing = false;

  constructor(entry) {
    super(entry);
    Hooks.on("updateJournalEntry", (updated) => updated === entry && this.render(false));
  }

  headerButtons() {
    const press = () => {
      this.#editing = true;
      this.render(false);
    };
    return this.document.isOwner ? [{ label: "Edit", press }] : [];
  }
  rendered() {}

  async drawForm() {
    const [page] = this.document.source.pages;
    if (!this.#editing) return fromHTML(`<div class="journal">${await enrichHTML(page.text.content)}</div>`);
    const form =
      fromHTML(`<form><textarea aria-label="The page, as HTML" rows="12">${escapeHTML(page.text.content)}</textarea>
      <button>Save the page</button></form>`);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#editing = false;
      this.document.update({ pages: [{ ...page, text: { content: form.elements[0].value } }] });
    };
    return form;
  }
}

Object.assign(sheetClasses, { Actor: ActorSheet, JournalEntry: JournalSheet });
