// Documents and their collections. Each browser holds all of them, whoever they are meant for.

import { onFrame, quirk, request, userId, world } from "./connection.js";
import { escapeHTML, expandObject, fromHTML, getProperty, Hooks, only, Strict, setProperty, strict } from "./core.js";
import { animate, Roll } from "./dice.js";
import { enrichHTML } from "./text.js";

const ADD = 2;
export const CONST = strict("CONST", {
  DOCUMENT_OWNERSHIP_LEVELS: strict("levels", { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 }),
  ACTIVE_EFFECT_MODES: strict("modes", { ADD }),
});

export const documents = new Map();
export const active = new Set(world.active);
/** Filled in by whatever draws them. */
export const sheetClasses = {};
export const placed = new Map();

export class Collection extends Strict {
  constructor(list) {
    super();
    this.list = list;
  }
  get contents() {
    return this.list();
  }
  get(id) {
    return this.find((document) => document.id === id);
  }
  has(id) {
    return this.get(id) !== undefined;
  }
  find(test) {
    return this.contents.find(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  [Symbol.iterator]() {
    return this.contents.values();
  }
}

export const collection = (type) =>
  new Collection(() => [...documents.values()].filter(({ uuid, id }) => uuid === `${type}.${id}`));

const hookName = (document) => document.constructor.name.replace("Document", "");

class Document extends Strict {
  #sheet;

  static async create(data, operation = {}) {
    const source = { ...this.defaults(), ...only(this.name, data, ["_id", ...Object.keys(this.defaults())]) };
    const { keepId = false, parent } = only("create options", operation, ["keepId", "parent"]);
    const type = parent ? `${parent.uuid}.${this.name}` : this.name;
    if (keepId && source._id && !/^[A-Za-z0-9]{16}$/.test(source._id)) throw new Error("_id must be a valid id");
    if (!Hooks.call(`preCreate${this.name}`, new this(`${type}.`, source))) return undefined;
    return documents.get(await request({ kind: "create", type, data: source, keepId }));
  }

  constructor(uuid, source) {
    super();
    Object.assign(this, { uuid, source });
  }
  get id() {
    return this.source._id;
  }
  get name() {
    return this.source.name;
  }
  get _source() {
    return this.source;
  }
  get flags() {
    return this.source.flags ?? {};
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get sheet() {
    this.#sheet ??= new sheetClasses[this.constructor.name](this);
    return this.#sheet;
  }
  getFlag(scope, key) {
    return getProperty(this.flags, `${scope}.${key}`);
  }
  updateSource(changes) {
    const merge = (into, from) => {
      for (const [key, value] of Object.entries(from)) {
        if (value?.constructor === Object && into[key]) merge(into[key], value);
        else into[key] = value;
      }
    };
    merge(this.source, expandObject(changes));
  }
  testUserPermission(user, level) {
    const { ownership = {} } = this.source;
    return user.isGM || (ownership[user.id] ?? ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS[level];
  }
  /** A hook gets the changes with their paths expanded, and may add to them. */
  async update(data, operation = {}) {
    const [changes, { recursive = true }] = [expandObject(data), only("update options", operation, ["recursive"])];
    if (!Hooks.call(`preUpdate${this.constructor.name}`, this, changes, { recursive }, userId)) return undefined;
    await request({ kind: "update", uuid: this.uuid, changes, recursive });
    return this;
  }
  async delete() {
    await request({ kind: "delete", uuid: this.uuid });
    return this;
  }
}

export class User extends Document {
  get role() {
    return this.source.role;
  }
  get isGM() {
    return this.source.role >= 3;
  }
  can(permission) {
    if (permission !== "SETTINGS_MODIFY") throw new Error(`The stand-in does not model the permission ${permission}`);
    return this.source.role >= (quirk("assistants may not write settings") ? 4 : 3);
  }
  get active() {
    return active.has(this.id);
  }
  get character() {
    return documents.get(`Actor.${this.source.character}`) ?? null;
  }
}

export class Item extends Document {
  get type() {
    return this.source.type;
  }
  get system() {
    return this.source.system;
  }
  get parent() {
    return documents.get(this.uuid.split(".Item.")[0]);
  }
  /** An item is stored in its actor, but its hook is its own. */
  async update(changes) {
    const { uuid, source } = this.parent;
    const items = structuredClone(source.items);
    const own = items.find(({ _id }) => _id === this.id);
    for (const [path, value] of Object.entries(changes)) setProperty(own, path, value);
    if (!Hooks.call("preUpdateItem", this, expandObject(changes), {}, userId)) return undefined;
    await request({ kind: "update", uuid, changes: { items } });
    return this;
  }
}

export class ActiveEffect extends Document {
  /** In v14 its changes have moved into `system`, and have a `type` in place of a `mode`. */
  static defaults = () => ({
    name: "",
    img: null,
    statuses: [],
    flags: {},
    ...(world.generation < 14 ? { changes: [] } : { system: { changes: [] } }),
  });

  get additions() {
    const changes = this.source.changes ?? this.source.system.changes;
    if (changes.some(({ mode, type }) => (world.generation < 14 ? mode !== ADD : type !== "add")))
      throw new Error("The stand-in models only effects that add");
    return changes;
  }

  get parent() {
    return documents.get(this.uuid.split(".ActiveEffect.")[0]);
  }
  get statuses() {
    return new Set(this.source.statuses);
  }
}

export class Actor extends Document {
  static defaults = () => ({ name: "", type: "", system: {}, items: [], flags: {} });

  get type() {
    return this.source.type;
  }
  get img() {
    return this.source.img ?? null;
  }
  /** What is shown: the stored data, with what its effects add. */
  get system() {
    const shown = { system: structuredClone(this.source.system) };
    for (const { key, value } of this.effects.contents.flatMap(({ additions }) => additions)) {
      const was = getProperty(shown, key);
      // D&D's bonuses are formulas, to which a term is added.
      setProperty(shown, key, typeof was !== "number" ? [was, value].filter(Boolean).join(" + ") : was + Number(value));
    }
    return shown.system;
  }
  get effects() {
    return collection(`${this.uuid}.ActiveEffect`);
  }
  get statuses() {
    return new Set(this.effects.contents.flatMap(({ statuses }) => [...statuses]));
  }
  async toggleStatusEffect(id, options) {
    if (!CONFIG.statusEffects.some((status) => status.id === id)) throw new Error(`Invalid status ID "${id}"`);
    const { active = !this.statuses.has(id), overlay } = only("status options", options, ["active", "overlay"]);
    const existing = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(id));
    if (!active) await Promise.all(existing.map((effect) => effect.delete()));
    else if (!existing.length)
      await ActiveEffect.create({ statuses: [id], flags: overlay ? { core: { overlay } } : {} }, { parent: this });
  }
  get items() {
    return new Collection(() =>
      (this.source.items ?? []).map((item) => new Item(`${this.uuid}.Item.${item._id}`, item)),
    );
  }
  /** Only an unlinked token's actor has one. It shares its id with every other token of its kind. */
  get token() {
    return documents.get(this.uuid.match(/^(Scene\..*)\.Actor\./)?.[1]) ?? null;
  }
  get prototypeToken() {
    return { name: this.name, texture: { src: this.img }, ...this.source.prototypeToken };
  }
  get hasPlayerOwner() {
    return game.users.contents.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}

export class Scene extends Document {
  get navName() {
    return this.source.navName ?? "";
  }
  get active() {
    return this.source.active ?? false;
  }
  get tokens() {
    return collection(`${this.uuid}.Token`);
  }
}

class Scenes extends Collection {
  get active() {
    return (!quirk("no canvas") && this.find(({ active }) => active)) || null;
  }
}

export const scenes = new Scenes(collection("Scene").list);

export class TokenDocument extends Document {
  get hidden() {
    return this.source.hidden ?? false;
  }
  get actorId() {
    return this.source.actorId;
  }
  get actorLink() {
    return this.source.actorLink;
  }
  get parent() {
    return documents.get(this.uuid.split(".Token.")[0]);
  }
  get texture() {
    return this.source.texture;
  }
  get actor() {
    const base = `Actor.${this.source.actorId}`;
    return documents.get(this.source.actorLink ? base : `${this.uuid}.${base}`) ?? null;
  }
  get object() {
    return placed.get(this.uuid) ?? null;
  }
}

export class JournalEntry extends Document {
  static defaults = () => ({ name: "", pages: [], ownership: {}, flags: {} });

  get pages() {
    const rewrite = (index) => (changes) => {
      const pages = structuredClone(this.source.pages);
      for (const [path, value] of Object.entries(changes)) setProperty(pages[index], path, value);
      return this.update({ pages });
    };
    const page = (index) => {
      const textOf = () => this.source.pages[index].text;
      return strict("page", {
        update: rewrite(index),
        get text() {
          return textOf();
        },
      });
    };
    return new Collection(() => this.source.pages.map((_, index) => page(index)));
  }
  async createEmbeddedDocuments(type, pages) {
    if (type !== "JournalEntryPage") throw new Error(`A journal entry holds no ${type}`);
    await this.update({ pages: [...this.source.pages, ...pages] });
  }
}

export class Setting extends Document {
  static defaults = () => ({ key: "", value: "" });
}

export class ChatMessage extends Document {
  static defaults = () => ({
    type: "base",
    system: {},
    author: userId,
    timestamp: Date.now(),
    content: "",
    flavor: "",
    speaker: {},
    rolls: [],
    whisper: [],
    blind: false,
    flags: {},
  });

  static getSpeaker({ actor }) {
    return { scene: "cave", token: actor.token?.id ?? null, actor: actor.id, alias: actor.token?.name ?? actor.name };
  }

  get author() {
    return game.users.get(this.source.author);
  }
  get content() {
    return this.source.content;
  }
  get timestamp() {
    return this.source.timestamp;
  }
  get whisper() {
    return this.source.whisper;
  }
  get speaker() {
    return this.source.speaker;
  }
  get flavor() {
    return this.source.flavor;
  }
  get blind() {
    return this.source.blind;
  }
  get type() {
    return this.source.type;
  }
  get system() {
    return this.source.system;
  }
  get isRoll() {
    return this.source.rolls.length > 0;
  }
  get speakerActor() {
    const { scene, token, actor } = this.source.speaker;
    return documents.get(`Scene.${scene}.Token.${token}`)?.actor ?? documents.get(`Actor.${actor}`) ?? null;
  }
  get rolls() {
    return this.source.rolls.map(Roll.fromJSON);
  }
  get isContentVisible() {
    const { whisper, blind, author } = this.source;
    return !whisper.length || whisper.includes(userId) || (author === userId && !blind) || quirk("shows whispers");
  }
  /** A whisper with rolls is listed for everyone, as a stub. */
  get visible() {
    return this.isContentVisible || this.source.rolls.length > 0;
  }

  async renderHTML() {
    const { speaker, whisper, content, flavor } = this.source;
    const readable = this.isContentVisible;
    const sender = (readable && speaker.alias) || this.author.name;
    const html =
      fromHTML(`<li class="chat-message message ${whisper.length ? "whisper" : ""}" data-message-id="${this.id}">
      <header class="message-header"><h4 class="message-sender">${escapeHTML(sender)}</h4>
      ${readable && flavor ? `<span class="flavor-text">${flavor}</span>` : ""}</header>
      <div class="message-content">${readable ? await enrichHTML(content) : "privately rolled some dice: ???"}</div></li>`);
    Hooks.callAll("renderChatMessageHTML", this, html, {});
    return html;
  }
}

export function fromUuidSync(uuid, options = {}) {
  only("fromUuidSync options", options, ["strict"]);
  const [parent, item] = uuid.split(".Item.");
  const [, token] = parent.match(/^(Scene\..*)\.Actor\./) ?? [];
  if (token && !documents.has(token)) return null;
  if (token && documents.get(token).source.actorLink) throw new Error("Actor is not a valid embedded Document");
  return (item ? documents.get(parent)?.items.get(item) : documents.get(uuid)) ?? null;
}

export function keep(uuid, source) {
  const Type = { User, Actor, ActiveEffect, Scene, Token: TokenDocument, JournalEntry, Setting, ChatMessage }[
    uuid.split(".").at(-2)
  ];
  documents.set(uuid, new Type(uuid, source));
  return documents.get(uuid);
}

for (const [uuid, source] of Object.entries(world.documents)) keep(uuid, source);

onFrame("create", ({ uuid, source, user }) => {
  const document = keep(uuid, source);
  if (document instanceof ChatMessage) animate(document, 0);
  Hooks.callAll(`create${hookName(document)}`, document, {}, user);
});

onFrame("update", ({ uuid, source, user }) => {
  const document = documents.get(uuid);
  const [rolled, items] = [document.source.rolls?.length, document.source.items ?? []];
  document.source = source;
  const edited = source.items?.find((item, index) => JSON.stringify(item) !== JSON.stringify(items[index]));
  if (edited) return Hooks.callAll("updateItem", document.items.get(edited._id), {}, {}, user);
  if (document instanceof ChatMessage) animate(document, rolled);
  Hooks.callAll(`update${hookName(document)}`, document, {}, {}, user);
});

onFrame("delete", ({ uuid, user }) => {
  const document = documents.get(uuid);
  documents.delete(uuid);
  Hooks.callAll(`delete${hookName(document)}`, document, {}, user);
});

onFrame("presence", ({ user, connected }) => {
  active[connected ? "add" : "delete"](user);
  Hooks.callAll("userConnected", game.users.get(user), connected);
});
