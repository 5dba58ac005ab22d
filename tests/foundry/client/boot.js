// Sets up Foundry's globals, loads the module from its manifest, and runs init, setup and ready.

import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./applications.js";
import { chat } from "./chat.js";
import { moduleSocket, quirk, startListening, userId, world } from "./connection.js";
import { escapeHTML, fromHTML, getProperty, Hooks, randomID, setProperty, strict, witness } from "./core.js";
import { playDnD5e, playDragonbane, playPathfinder, playShadowdark } from "./d20.js";
import { dice3d, Roll } from "./dice.js";
import {
  ActiveEffect,
  Actor,
  ChatMessage,
  CONST,
  collection,
  fromUuidSync,
  Item,
  JournalEntry,
  scenes,
  TokenDocument,
} from "./documents.js";
import { playCairn, playCoC7 } from "./examples.js";
import { loadTemplates } from "./handlebars.js";
import { playLibWrapper } from "./lib-wrapper.js";
import { playOSE } from "./ose.js";
import { i18n, settings, words } from "./settings.js";
import { drawShell, notifications } from "./shell.js";
import { enrichers } from "./text.js";
import { canvas } from "./tokens.js";

const STATUSES = { dead: "Dead", sleep: "Asleep", prone: "Prone", paralysis: "Paralyzed", poison: "Poisoned" };
const MODULE = "modules/rollwarden/";
const json = async (path) => (await fetch(MODULE + path)).json();
const manifest = await json("module.json");

const { clipboard } = navigator;
async function copyPlainText(text) {
  witness.clipboard = text;
  await clipboard?.writeText(text).catch(console.warn);
}

function saveDataToFile(data, type, download) {
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([data], { type })),
    download,
  }).click();
}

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
  dice3d,
  clipboard: strict("game.clipboard", { copyPlainText }),
};

Object.assign(globalThis, {
  ActiveEffect,
  Actor,
  ChatMessage,
  Hooks,
  Item,
  JournalEntry,
  Roll,
  TokenDocument,
  canvas,
  witness,
  game: strict("game", game),
  ui: strict("ui", { notifications: undefined, chat: undefined }),
  CONFIG: strict("CONFIG", {
    TextEditor: strict("CONFIG.TextEditor", { enrichers }),
    Actor: strict("CONFIG.Actor", { documentClass: Actor }),
    Item: strict("CONFIG.Item", { documentClass: Item }),
    specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
    sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
    statusEffects: Object.keys(STATUSES).map((id) => ({ id, name: `EFFECT.${id}` })),
  }),
  CONST,
  foundry: strict("foundry", {
    utils: strict("foundry.utils", { escapeHTML, fromUuidSync, getProperty, randomID, saveDataToFile, setProperty }),
    audio: strict("foundry.audio", {
      AudioHelper: strict("AudioHelper", { play: ({ src }) => witness.sounds.push(src) }),
    }),
    applications: strict("foundry.applications", {
      instances,
      api: strict("applications.api", { ApplicationV2, HandlebarsApplicationMixin }),
      handlebars: strict("applications.handlebars", { loadTemplates }),
    }),
  }),
});

const systems = { ose: playOSE, "ose-dev": playOSE, cairn: playCairn, CoC7: playCoC7 };
({ ...systems, dnd5e: playDnD5e, dragonbane: playDragonbane, shadowdark: playShadowdark, pf2e: playPathfinder })[
  world.system.id
]?.();
if (quirk("libWrapper")) playLibWrapper();
for (const path of manifest.styles) document.head.append(fromHTML(`<link rel="stylesheet" href="${MODULE}${path}">`));
for (const path of manifest.esmodules) await import(`./${MODULE}${path}`);

// As in Foundry, neither words nor documents are there yet during init.
Hooks.callAll("init");
// As in Foundry, English stands in for whatever the user's language lacks.
i18n.lang = new URLSearchParams(location.search).get("lang") ?? "en";
words.EFFECT = STATUSES;
for (const { path } of ["en", i18n.lang].flatMap((one) => manifest.languages.filter(({ lang }) => lang === one))) {
  words.ROLLWARDEN ??= {};
  for (const [section, entries] of Object.entries((await json(path)).ROLLWARDEN)) {
    words.ROLLWARDEN[section] = { ...words.ROLLWARDEN[section], ...entries };
  }
}
Object.assign(game, {
  i18n,
  users: collection("User"),
  actors: collection("Actor"),
  messages: collection("ChatMessage"),
  scenes,
  journal: collection("JournalEntry"),
  user: collection("User").get(userId),
});
Hooks.callAll("setup");
// As in Foundry, all of `ui` is made after setup.
Object.assign(ui, { notifications, chat });
await drawShell();
startListening();
Hooks.callAll("ready");
document.title = `${game.user.name}: ${document.title}`;
document.body.dataset.ready = "true";
