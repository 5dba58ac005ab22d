// The page around the windows: chat, scene controls, tokens, directories, players and notifications.

import { ApplicationV2 } from "./applications.js";
import { quirk } from "./connection.js";
import { escapeHTML, fromHTML, Hooks, strict, witness } from "./core.js";
import { Actor, documents } from "./documents.js";
import { MODES, menus } from "./settings.js";

const byId = (id) => document.getElementById(id);

function button(label, onclick, classes = "") {
  return Object.assign(fromHTML(`<button type="button" class="${classes}">${escapeHTML(label)}</button>`), { onclick });
}

function notify(level, html) {
  const notice = byId("notifications").appendChild(fromHTML(`<li class="${level}">${html}</li>`));
  witness.notices.push(notice.textContent);
  setTimeout(() => notice.remove(), 6000);
}

export const notifications = strict(
  "ui.notifications",
  Object.fromEntries(["info", "warn", "error"].map((level) => [level, (html) => notify(level, html)])),
);

const controlled = [];
export const canvas = strict("canvas", { tokens: quirk("no canvas") ? undefined : strict("tokens", { controlled }) });

class SettingsWindow extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "settings", window: { title: "Configure Settings" } };

  async _renderHTML() {
    const open = (type) => this.close().then(() => new type().render(true));
    return menus
      .filter(({ restricted }) => game.user.isGM || !restricted)
      .flatMap(({ label, hint, type }) => [
        button(game.i18n.localize(label), () => open(type)),
        game.i18n.localize(hint),
      ]);
  }

  _replaceHTML(result, content) {
    content.replaceChildren(...result);
  }
}

function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const { title, visible, onChange } of Object.values(controls.tokens.tools)) {
    if (visible) byId("controls").append(button(game.i18n.localize(title), (event) => onChange(event, true)));
  }
}

function drawBoard() {
  if (!canvas.tokens) return;
  const actors = [...documents.values()].filter(
    (actor) => actor instanceof Actor && actor.isOwner && actor.uuid !== "Actor.goblin",
  );
  byId("board").append(fromHTML("<p>Tokens: click to select, double-click for the sheet.</p>"));
  for (const actor of actors) {
    const token = strict("token", { actor });
    const element = button(actor.token?.name ?? actor.name, () => {
      const selecting = !controlled.includes(token);
      if (selecting) controlled.push(token);
      else controlled.splice(controlled.indexOf(token), 1);
      element.ariaPressed = String(selecting);
    });
    element.ondblclick = () => actor.sheet.render(true);
    byId("board").append(element);
  }
}

function drawDirectory() {
  const readable = game.journal.filter((entry) => entry.testUserPermission(game.user, "OBSERVER"));
  const sheets = [...(game.user.character ? [game.user.character] : []), ...readable];
  byId("directory").replaceChildren(
    ...sheets.map((document) => button(document.name, () => document.sheet.render(true))),
    button("Configure Settings", () => new SettingsWindow().render(true)),
  );
}

/** Foundry redraws the list's own parts, and keeps the element that holds them. */
function drawPlayers() {
  const lines = game.users.map(
    ({ id, name, active }) =>
      `<li>${active ? "●" : "○"} <a href="?user=${id}" target="_blank">${escapeHTML(name)}</a>${id === game.user.id ? " (you)" : ""}</li>`,
  );
  byId("players").querySelector("ul")?.remove();
  byId("players").prepend(fromHTML(`<ul>${lines.join("")}</ul>`));
  Hooks.callAll("renderPlayers", strict("Players", {}), byId("players"), {}, {});
}

let chatTurn = Promise.resolve();

/** A change replaces the message's element. A create always adds one, even under an id that is already there. */
function showMessage(message, { replace }) {
  chatTurn = chatTurn
    .then(async () => {
      const html = game.messages.has(message.id) && message.visible && (await message.renderHTML());
      const old = replace ? [...byId("chat").querySelectorAll(`[data-message-id="${message.id}"]`)] : [];
      if (html && old.length) old[0].before(html);
      else if (html) byId("chat").append(html);
      for (const element of old) element.remove();
      if (html && !html.nextElementSibling) byId("chat").scrollTop = byId("chat").scrollHeight;
    })
    .catch(reportError);
  return chatTurn;
}

export async function drawShell() {
  for (const draw of [drawControls, drawBoard, drawDirectory, drawPlayers]) draw();
  Hooks.on("userConnected", drawPlayers);
  Hooks.on("createJournalEntry", drawDirectory);

  const mode = byId("mode");
  mode.append(...MODES.values.map((value) => new Option(value)));
  mode.value = game.settings.get("core", MODES.setting);
  mode.onchange = () => game.settings.set("core", MODES.setting, mode.value);

  Hooks.on("createChatMessage", (message) => showMessage(message, { replace: false }));
  Hooks.on("updateChatMessage", (message) => showMessage(message, { replace: true }));
  Hooks.on("deleteChatMessage", (message) => showMessage(message, { replace: true }));
  byId("chat").addEventListener("click", ({ target }) =>
    target.closest('[data-action="expandRoll"]')?.classList.toggle("expanded"),
  );
  for (const message of game.messages) await showMessage(message, { replace: false });
}
