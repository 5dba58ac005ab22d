/** Where the module meets Foundry's life cycle. */

import { api } from "./api.js";
import { CallWindow } from "./apps/call.js";
import { ConnectionWindow } from "./apps/connection.js";
import { showLight } from "./apps/light.js";
import { MappingWindow } from "./apps/mapping.js";
import { RecapWindow } from "./apps/recap.js";
import { RollerWindow } from "./apps/roller.js";
import { listenForSelfTests } from "./apps/self-test/peer.js";
import { clearUpSelfTest } from "./apps/self-test/run.js";
import { arriveWhenWelcome, describe, reportStamp } from "./bridge/arrival.js";
import { keepDeletedCardsThatWait } from "./bridge/aside.js";
import { keepCards } from "./bridge/cards.js";
import { connection } from "./bridge/connection.js";
import { forwardCommands } from "./bridge/forward.js";
import { announceThisBridge, hearBridges } from "./bridge/presence.js";
import { serveAsScribe } from "./bridge/scribe.js";
import { hearReplies } from "./bridge/send.js";
import { reportWhatChanges } from "./bridge/sync.js";
import { followLatestRolls } from "./cards/owing.js";
import { offerAdoption } from "./chat/adoption.js";
import { drawBesideMessages } from "./chat/beside.js";
import { takeOverButtons } from "./chat/buttons.js";
import { registerLinks } from "./chat/links.js";
import { drawCardsInChat } from "./chat/log.js";
import { takeOverMethods } from "./chat/methods.js";
import { watchMessages } from "./chat/watch.js";
import { changed } from "./foundry/changes.js";
import { addSheetButton } from "./foundry/generation.js";
import { loadTemplates } from "./foundry/templates.js";

/** @type {Promise<void> | undefined} */
let templatesLoaded;

Hooks.once("init", () => {
  const hidden = { config: false, type: Object, default: {} };
  // Every player can read a world setting, so the token stays in this browser.
  game.settings.register("rollwarden", "pairings", { ...hidden, scope: "client" });
  game.settings.register("rollwarden", "handout", { ...hidden, scope: "world", onChange: followHandout });
  game.settings.register("rollwarden", "mapping", { ...hidden, scope: "world", onChange: describe });
  game.settings.register("rollwarden", "frozen", { ...hidden, scope: "world", onChange: () => changed() });
  game.settings.register("rollwarden", "aside", { ...hidden, scope: "world", onChange: () => changed("") });
  game.settings.register("rollwarden", "clocks", { ...hidden, scope: "world", onChange: () => changed("") });
  game.settings.register("rollwarden", "unsent", { ...hidden, scope: "world" });
  game.settings.register("rollwarden", "stamp", { ...hidden, scope: "world", onChange: reportStamp });
  game.settings.register("rollwarden", "seals", { ...hidden, scope: "world" }); // what 0.2.0 had in place of a stamp
  for (const [key, type] of Object.entries({ Connection: ConnectionWindow, Mapping: MappingWindow })) {
    const [name, hint, { icon }] = [`ROLLWARDEN.${key}.Name`, `ROLLWARDEN.${key}.Hint`, type.DEFAULT_OPTIONS.window];
    game.settings.registerMenu("rollwarden", key.toLowerCase(), {
      name,
      label: name,
      hint,
      icon,
      type,
      restricted: true,
    });
  }
  Object.assign(game.modules.get("rollwarden"), { api });

  templatesLoaded = loadTemplates();
  registerLinks();
  drawCardsInChat();
  takeOverButtons();
  offerAdoption();
  drawBesideMessages();
  showLight();
  addSheetButton(RollerWindow.suits, (actor, sheet) => new RollerWindow(actor, sheet).render({ force: true }));
});

Hooks.once("setup", takeOverMethods);

Hooks.once("ready", async () => {
  hearBridges();
  hearReplies();
  listenForSelfTests();
  watchMessages();
  if (!game.user.isGM) return;
  arriveWhenWelcome();
  keepCards();
  reportWhatChanges();
  keepDeletedCardsThatWait();
  followLatestRolls();
  serveAsScribe();
  forwardCommands();
  announceThisBridge();
  await templatesLoaded;
  connection.connect();
  await clearUpSelfTest();
});

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools || !game.user.isGM) return;
  /** @type {[string, string, () => unknown][]} */
  const ours = [
    ["Call", "fa-solid fa-bullhorn", () => CallWindow.prepare()],
    ["Repeat", "fa-solid fa-repeat", () => CallWindow.repeat()],
    ["Recap", "fa-solid fa-scroll", () => RecapWindow.open()],
  ];
  for (const [key, icon, onChange] of ours) {
    const name = `rollwarden${key}`;
    const order = Object.keys(tools).length;
    tools[name] = { name, title: `ROLLWARDEN.Tool.${key}`, icon, order, button: true, visible: true, onChange };
  }
});

function followHandout() {
  takeOverMethods();
  changed("");
}
