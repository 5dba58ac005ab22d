// The page around the windows: the theme, scene controls, directories, players and notifications.

import { ApplicationV2 } from "./applications.js";
import { drawChat } from "./chat.js";
import { escapeHTML, fromHTML, Hooks, strict, witness } from "./core.js";
import { MODES, menus } from "./settings.js";
import { drawTokens } from "./tokens.js";

const byId = (id) => document.getElementById(id);

function button(label, onclick, icon) {
  const html = icon
    ? `<button type="button" class="${icon}" aria-label="${escapeHTML(label)}" title="${escapeHTML(label)}"></button>`
    : `<button type="button">${escapeHTML(label)}</button>`;
  return Object.assign(fromHTML(html), { onclick });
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

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => {
    document.body.className = dark.matches ? "theme-dark" : "theme-light";
  };
  dark.onchange();
}

/** With no scene, the tools do nothing. */
function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const { title, icon, visible, onChange } of Object.values(controls.tokens.tools)) {
    const use = (event) => canvas.scene && onChange(event, true);
    if (visible) byId("controls").append(button(game.i18n.localize(title), use, icon));
  }
}

function drawDirectory() {
  const readable = game.journal.filter((entry) => entry.testUserPermission(game.user, "OBSERVER"));
  const sheets = [...(game.user.character ? [game.user.character] : []), ...readable];
  byId("directory").replaceChildren(
    ...sheets.map((document) => button(document.name, () => document.sheet.render(true))),
    button("Configure Settings", () => new SettingsWindow().render(true), "fa-solid fa-gears"),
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

export async function drawShell() {
  for (const draw of [followTheme, drawControls, drawTokens, drawDirectory, drawPlayers]) draw();
  Hooks.on("userConnected", drawPlayers);
  for (const change of ["create", "update", "delete"]) Hooks.on(`${change}JournalEntry`, drawDirectory);

  const mode = byId("mode");
  const names = ["Public roll", "Roll to the GM", "Blind roll", "Roll to oneself", "In character"];
  mode.append(...MODES.values.map((value, index) => new Option(names[index], value)));
  mode.value = game.settings.get("core", MODES.setting);
  mode.onchange = () => game.settings.set("core", MODES.setting, mode.value);
  await drawChat();
}
