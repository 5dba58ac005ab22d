// A system with OSE's markup, selectors and method names. Its own rolls skip the dialog and only say what fell.

import { contextEntries } from "./chat.js";
import { quirk } from "./connection.js";
import { escapeHTML } from "./core.js";
import { Actor, ChatMessage, sheetClasses } from "./documents.js";
import { ActorSheet, stockRoll } from "./sheets.js";

const SCORES = ["str", "int", "wis", "dex", "con", "cha"];
const SAVES = ["death", "wand", "paralysis", "breath", "spell"];
const EXPLORATION = { ld: "Listen", od: "Open", sd: "Secret", ft: "Traps" };

function showItem(actor, item) {
  const { save, roll } = item.system;
  const token = actor.token ? `data-token-id="cave.${actor.token.id}"` : "";
  const content = `<div class="ose chat-card item-card" data-actor-id="${actor.id}" data-item-id="${item.id}" ${token}>
    <h4>${escapeHTML(item.name)}</h4><div class="card-buttons">
    ${save ? `<button data-action="save" data-save="${save}">${save} - Save</button>` : ""}
    ${roll ? `<button data-action="formula">Roll ${escapeHTML(roll)}</button>` : ""}</div></div>`;
  return ChatMessage.create({ content, speaker: { alias: actor.name } });
}

const useItem = (actor, item) => (item.system.roll ? stockRoll(actor, "formula", item.name) : showItem(actor, item));

class OseSheet extends ActorSheet {
  width = 340;

  drawForm() {
    const { actor } = this;
    const { scores, saves, hp, retainer, exploration, details } = actor.system;
    const name = quirk("another sheet") ? "label" : "attribute-name";
    const box = (classes, data, label, path, value) => `<li class="attribute ${classes}" ${data}>
      <h4 class="${name}"><a>${label.toUpperCase()}</a></h4>
      <div class="attribute-value">${this.input(path, value)}</div></li>`;
    const character = actor.type === "character";
    const left = (character ? SCORES : []).map((key) =>
      box("ability-score", `data-score="${key}"`, key, `system.scores.${key}.value`, scores?.[key].value),
    );
    if (retainer?.enabled) {
      left.push(box("ability-score", 'data-stat="lr"', "lr", "system.retainer.loyalty", retainer.loyalty));
    }
    const middle = SAVES.map((key) =>
      box("saving-throw", `data-save="${key}"`, key, `system.saves.${key}.value`, saves?.[key].value),
    );
    middle.push(box("", "", "hp", "system.hp.value", hp?.value));
    const right = character
      ? `<ul class="attributes exploration">${Object.entries(EXPLORATION)
          .map(([key, label]) =>
            box("", `data-exploration="${key}"`, label, `system.exploration.${key}`, exploration?.[key]),
          )
          .join("")}</ul>`
      : `<div><div class="attribute check morale-check"><a>MORALE</a>${this.input("system.details.morale", details?.morale)}</div>
        <div class="attribute check reaction-check"><a>REACTION</a></div></div>`;
    const items = actor.items.map(
      (item) => `<li class="item-entry attribute" data-item-id="${item.id}">
        <div class="item-rollable"><a class="item-image fa-solid fa-dice-d20" title="Use ${escapeHTML(item.name)}"></a></div>
        <button type="button" class="item-show">${escapeHTML(item.name)}</button></li>`,
    );
    const form = this.form(`<div class="ose"><ul class="attributes">${left.join("")}</ul>
      <ul class="attributes">${middle.join("")}</ul>${right}</div><ol class="attributes">${items.join("")}</ol>`);

    // Bound to each anchor at every render, and reading its grandparent, as OSE does.
    const bind = (selector, listener) => {
      for (const anchor of form.querySelectorAll(selector)) {
        anchor.addEventListener("click", () => listener(anchor.parentElement.parentElement.dataset));
      }
    };
    bind(".ability-score a", ({ score }) => (score ? actor.rollCheck(score) : stockRoll(actor, "loyalty", "lr")));
    bind(".saving-throw a", ({ save }) => actor.rollSave(save));
    bind(".exploration a", ({ exploration: key }) => stockRoll(actor, "exploration", key));
    bind(".morale-check a", () => stockRoll(actor, "morale", ""));
    bind(".reaction-check a", () => stockRoll(actor, "reaction", ""));
    bind(".item-rollable .item-image", ({ itemId }) => useItem(actor, actor.items.get(itemId)));
    for (const button of form.querySelectorAll(".item-show")) {
      button.onclick = () => showItem(actor, actor.items.get(button.parentElement.dataset.itemId));
    }
    return form;
  }
}

export function playOSE() {
  sheetClasses.Actor = OseSheet;
  Object.assign(Actor.prototype, {
    rollCheck(score) {
      return this.type === "character" ? stockRoll(this, "check", score) : undefined;
    },
    rollSave(save) {
      return stockRoll(this, "save", save);
    },
  });
  if (quirk("the sheet listens first")) {
    const takeFirst = (event) => event.target.closest(".attribute-name a") && event.stopPropagation();
    document.addEventListener("click", takeFirst, { capture: true });
  }
  const selected = () => canvas.tokens?.controlled.map((token) => token.actor) ?? [];
  document.getElementById("chat").addEventListener("click", (event) => {
    const button = event.target.closest(".card-buttons button");
    if (!button) return;
    const { actorId, itemId } = button.closest(".chat-card").dataset;
    const owner = game.actors.get(actorId);
    if (button.dataset.action === "formula") useItem(owner, owner.items.get(itemId));
    else
      for (const actor of selected().length ? selected() : [game.user.character]) actor?.rollSave(button.dataset.save);
  });
  // It is offered on any message with a total, and takes the last one.
  contextEntries.push({
    name: "Apply Damage",
    condition: (_message, element) => element.querySelector(".dice-total") !== null,
    callback(_message, element) {
      const damage = Number([...element.querySelectorAll(".dice-total")].at(-1).textContent);
      return Promise.all(
        selected().map((actor) => actor.update({ "system.hp.value": actor.system.hp.value - damage })),
      );
    },
  });
}
