/** Where the module meets Foundry's life cycle. */

import { api } from "./api.js";
import { keepCards } from "./bridge/cards.js";
import { forwardClicks } from "./bridge/forward.js";
import { link } from "./bridge/link.js";
import { serveAsScribe } from "./bridge/scribe.js";
import { registerLinks } from "./calls/enricher.js";
import { drawCardsInChat } from "./card/chat.js";
import { watchMessages } from "./card/watch.js";
import { hearReplies } from "./click.js";
import { addSheetButton } from "./generation.js";
import { answerSelfTests } from "./self-test/peer.js";
import { system } from "./systems/system.js";
import { CallWindow } from "./windows/call.js";
import { ConnectionWindow } from "./windows/connection.js";
import { showLight } from "./windows/light.js";
import { MappingWindow } from "./windows/mapping.js";
import { writeRecap } from "./windows/recap.js";
import { RollerWindow } from "./windows/roller.js";

Hooks.once("init", () => {
  // Every player can read a world setting, so the token and the GM's last call stay in this browser.
  game.settings.register("rollwarden", "pairings", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("rollwarden", "lastCalls", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("rollwarden", "mapping", {
    scope: "world",
    config: false,
    type: Object,
    default: { paths: [], hitPoints: "" },
  });
  addMenu("Connection", "fa-solid fa-plug", ConnectionWindow);
  if (system().needsMapping) addMenu("Mapping", "fa-solid fa-list", MappingWindow);
  Object.assign(game.modules.get("rollwarden"), { api });

  registerLinks();
  drawCardsInChat();
  showLight();
  system().listen();
  addSheetButton("ROLLWARDEN.Roller.Button", "fa-solid fa-dice-d20", (actor) =>
    new RollerWindow(actor).render({ force: true }),
  );
});

Hooks.once("ready", () => {
  hearReplies();
  answerSelfTests();
  watchMessages();
  if (!game.user.isGM) return;
  keepCards();
  serveAsScribe();
  forwardClicks();
  link.connect();
});

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools || !game.user.isGM) return;
  /** @type {[string, string, () => unknown][]} */
  const ours = [
    ["Call", "fa-solid fa-bullhorn", () => CallWindow.open()],
    ["Repeat", "fa-solid fa-repeat", () => CallWindow.repeat()],
    ["Recap", "fa-solid fa-scroll", writeRecap],
  ];
  for (const [key, icon, onChange] of ours) {
    const name = `rollwarden${key}`;
    const order = Object.keys(tools).length;
    tools[name] = { name, title: `ROLLWARDEN.Tool.${key}`, icon, order, button: true, visible: true, onChange };
  }
});

/**
 * @param {string} key
 * @param {string} icon
 * @param {typeof ConnectionWindow | typeof MappingWindow} type
 */
function addMenu(key, icon, type) {
  const words = `ROLLWARDEN.${key}`;
  game.settings.registerMenu("rollwarden", key.toLowerCase(), {
    name: `${words}.Name`,
    label: `${words}.Name`,
    hint: `${words}.Hint`,
    icon,
    type,
    restricted: true,
  });
}
