// Documents and their collections. Each browser holds all of them, whoever they are meant for.

import { onFrame, quirk, request, userId, world } from "./connection.js";
import { escapeHTML, fromHTML, getProperty, Hooks, only, Strict } from "./core.js";
import { animate, Roll } from "./dice.js";
import { enrichHTML } from "./text.js";

export const documents = new Map();
export const active = new Set(world.active);
/** Filled in by whatever draws them. */
export const sheetClasses = {};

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
  new Collection(() => [...documents.values()].filter(({ uuid }) => uuid.startsWith(`${type}.`)));

class Document extends Strict {
  #sheet;

  static async create(data, operation = {}) {
    const source = { ...this.defaults(), ...only(this.name, data, ["_id", ...Object.keys(this.defaults())]) };
    const { keepId = false } = only("create options", operation, ["keepId"]);
    if (keepId && source._id && !/^[A-Za-z0-9]{16}$/.test(source._id)) throw new Error("_id must be a valid id");
    if (!Hooks.call(`preCreate${this.name}`, new this("", source))) return undefined;
    return documents.get(await request({ kind: "create", type: this.name, data: source, keepId }));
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
  testUserPermission(user, level) {
    const { ownership = {} } = this.source;
    return user.isGM || (ownership[user.id] ?? ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS[level];
  }
  async update(changes) {
    if (!Hooks.call(`preUpdate${this.constructor.name}`, this, changes)) return undefined;
    await request({ kind: "update", uuid: this.uuid, changes });
    return this;
  }
  async delete() {
    await request({ kind: "delete", uuid: this.uuid });
    return this;
  }
}

export class User extends Document {
  get isGM() {
    return this.source.role >= 3;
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
}

export class Actor extends Document {
  static defaults = () => ({ name: "", type: "", system: {} });

  get type() {
    return this.source.type;
  }
  get system() {
    return this.source.system;
  }
  get items() {
    return new Collection(() =>
      (this.source.items ?? []).map((item) => new Item(`${this.uuid}.Item.${item._id}`, item)),
    );
  }
  /** Only an unlinked token's actor has one. It shares its id with every other token of its kind. */
  get token() {
    return this.source.token ? { name: this.source.token } : null;
  }
  get prototypeToken() {
    return this.source.prototypeToken ?? { name: this.name };
  }
  get hasPlayerOwner() {
    return game.users.contents.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}

export class JournalEntry extends Document {
  static defaults = () => ({ name: "", pages: [], ownership: {} });
}

export class Setting extends Document {
  static defaults = () => ({ key: "", value: "" });
}

export class ChatMessage extends Document {
  static defaults = () => ({
    author: userId,
    content: "",
    flavor: "",
    speaker: {},
    rolls: [],
    whisper: [],
    blind: false,
    flags: {},
  });

  get author() {
    return game.users.get(this.source.author);
  }
  get content() {
    return this.source.content;
  }
  get flavor() {
    return this.source.flavor;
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
    const { speaker, whisper, content } = this.source;
    const readable = this.isContentVisible;
    const sender = (readable && speaker.alias) || this.author.name;
    const html =
      fromHTML(`<li class="chat-message message ${whisper.length ? "whisper" : ""}" data-message-id="${this.id}">
      <header class="message-header"><h4 class="message-sender">${escapeHTML(sender)}</h4></header>
      <div class="message-content">${readable ? await enrichHTML(content) : "privately rolled some dice: ???"}</div></li>`);
    Hooks.callAll("renderChatMessageHTML", this, html, {});
    return html;
  }
}

export function fromUuidSync(uuid, options = {}) {
  only("fromUuidSync options", options, ["strict"]);
  const [parent, item] = uuid.split(".Item.");
  return (item ? documents.get(parent)?.items.get(item) : documents.get(uuid)) ?? null;
}

function keep(uuid, source) {
  const Type = { User, Actor, JournalEntry, Setting, ChatMessage }[uuid.split(".").at(-2)];
  documents.set(uuid, new Type(uuid, source));
  return documents.get(uuid);
}

for (const [uuid, source] of Object.entries(world.documents)) keep(uuid, source);

onFrame("create", ({ uuid, source, user }) => {
  const document = keep(uuid, source);
  if (document instanceof ChatMessage) animate(document, 0);
  Hooks.callAll(`create${document.constructor.name}`, document, {}, user);
});

onFrame("update", ({ uuid, source, user }) => {
  const document = documents.get(uuid);
  const rolled = document.source.rolls?.length;
  document.source = source;
  if (document instanceof ChatMessage) animate(document, rolled);
  Hooks.callAll(`update${document.constructor.name}`, document, {}, {}, user);
});

onFrame("delete", ({ uuid, user }) => {
  const document = documents.get(uuid);
  documents.delete(uuid);
  Hooks.callAll(`delete${document.constructor.name}`, document, {}, user);
});

onFrame("presence", ({ user, connected }) => {
  active[connected ? "add" : "delete"](user);
  Hooks.callAll("userConnected", game.users.get(user), connected);
});
