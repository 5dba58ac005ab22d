// Sets up Foundry's globals, loads the module from its manifest, and runs init, setup and ready.

import { ApplicationV2, DialogV2 } from "./applications.js";
import { moduleSocket, quirk, startListening, userId, world } from "./connection.js";
import { escapeHTML, fromHTML, getProperty, Hooks, randomID, strict, witness } from "./core.js";
import { Roll } from "./dice.js";
import { Actor, ChatMessage, collection, fromUuidSync, Item, JournalEntry } from "./documents.js";
import { playOSE } from "./ose.js";
import { i18n, settings, words } from "./settings.js";
import { canvas, drawShell, notifications } from "./shell.js";
import { enrichers } from "./text.js";

const MODULE = "modules/rollwarden/";
const json = async (path) => (await fetch(MODULE + path)).json();
const manifest = await json("module.json");

// A hosted table is often plain http, where these are missing.
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;

const game = {
  release: strict("game.release", { generation: world.generation }),
  version: `${world.generation} (stand-in)`,
  world: strict("game.world", { id: world.id }),
  system: strict("game.system", world.system),
  modules: new Map([[manifest.id, strict("module", { id: manifest.id, version: manifest.version })]]),
  settings,
  socket: manifest.socket ? moduleSocket : undefined,
  dice3d: {},
  clipboard: strict("game.clipboard", { copyPlainText: async (text) => Object.assign(witness, { clipboard: text }) }),
};

Object.assign(globalThis, {
  Actor,
  ChatMessage,
  Hooks,
  Item,
  JournalEntry,
  Roll,
  canvas,
  witness,
  game: strict("game", game),
  ui: strict("ui", { notifications }),
  CONFIG: strict("CONFIG", { TextEditor: strict("CONFIG.TextEditor", { enrichers }) }),
  CONST: strict("CONST", {
    DOCUMENT_OWNERSHIP_LEVELS: strict("levels", { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 }),
  }),
  foundry: strict("foundry", {
    utils: strict("foundry.utils", { escapeHTML, fromUuidSync, getProperty, randomID }),
    applications: strict("foundry.applications", { api: strict("applications.api", { ApplicationV2, DialogV2 }) }),
  }),
});

if (world.system.id.startsWith("ose")) playOSE();
for (const path of manifest.styles) document.head.append(fromHTML(`<link rel="stylesheet" href="${MODULE}${path}">`));
for (const path of manifest.esmodules) await import(`./${MODULE}${path}`);

// As in Foundry, neither words nor documents are there yet during init.
Hooks.callAll("init");
Object.assign(words, await json(manifest.languages[0].path));
if (quirk("another language")) translate(words);
Object.assign(game, {
  i18n,
  users: collection("User"),
  actors: collection("Actor"),
  messages: collection("ChatMessage"),
  journal: collection("JournalEntry"),
  user: collection("User").get(userId),
});
Hooks.callAll("setup");
await drawShell();
startListening();
Hooks.callAll("ready");
document.title = `${game.user.name}: ${document.title}`;
document.body.dataset.ready = "true";

/** Every word from the language file is marked, so that one from anywhere else stands out. */
function translate(section) {
  for (const [key, value] of Object.entries(section)) {
    if (typeof value === "string") section[key] = `«${value}»`;
    else translate(value);
  }
}
