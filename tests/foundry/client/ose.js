// A system with OSE's markup, selectors and method names. Its own rolls skip the dialog and only say what fell.

import { escapeHTML, Hooks } from "./core.js";
import { Actor, ChatMessage, Item, sheetClasses } from "./documents.js";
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
  return ChatMessage.create({ content, speaker: { actor: actor.id, alias: actor.name } });
}

const useItem = (actor, item) => (item.system.roll ? item.rollFormula({ skipDialog: false }) : showItem(actor, item));

/** As in OSE, its message has a speaker and HTML, and neither rolls nor flavor. */
function attack(actor) {
  const total = 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % 20);
  const content = `<div class="ose chat-card item-card"><div class="chat-title"><h2>${escapeHTML(actor.name)} attacks!</h2></div>
    <div class="roll-result">Hits AC ${19 - total}!</div><b class="dice-total">${total}</b></div>`;
  return ChatMessage.create({
    content,
    speaker: ChatMessage.getSpeaker({ actor }),
    flags: { ose: { roll: "attack" } },
  });
}

class OseSheet extends ActorSheet {
  width = 340;

  drawForm() {
    const { actor } = this;
    const { scores, saves, hp, retainer, exploration, details } = actor.system;
    const box = (classes, data, label, path, value) => `<li class="attribute ${classes}" ${data}>
      <h4 class="attribute-name"><a>${label.toUpperCase()}</a></h4>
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
        <button type="button" class="item-show">${escapeHTML(item.name)}</button>
        ${item.type === "item" ? `<span class="quantity">${item.system.quantity.value}</span>` : ""}</li>`,
    );
    const form = this.form(`<div class="ose"><ul class="attributes">${left.join("")}</ul>
      <ul class="attributes">${middle.join("")}</ul>${right}</div><ol class="attributes">${items.join("")}</ol>
      <button type="button" class="attack">Attack</button>`);
    form.querySelector(".attack").onclick = () => attack(actor);

    // Bound to each anchor at every render, and reading its grandparent, as OSE does.
    const bind = (selector, listener) => {
      for (const anchor of form.querySelectorAll(selector)) {
        anchor.addEventListener("click", (event) => listener(anchor.parentElement.parentElement.dataset, { event }));
      }
    };
    bind(".ability-score a", ({ score }, how) => (score ? actor.rollCheck(score, how) : actor.rollLoyalty(score, how)));
    bind(".saving-throw a", ({ save }, how) => actor.rollSave(save, how));
    bind(".exploration a", ({ exploration: key }, how) => actor.rollExploration(key, how));
    bind(".morale-check a", (_data, how) => actor.rollMorale(how));
    bind(".reaction-check a", (_data, how) => actor.rollReaction(how));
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
    rollCheck(score, options = {}) {
      return this.type === "character" ? stockRoll(this, "check", score, options) : undefined;
    },
    rollSave(save, options = {}) {
      return stockRoll(this, "save", save, options);
    },
    rollExploration(key) {
      return this.type === "character" ? stockRoll(this, "exploration", key) : undefined;
    },
    rollLoyalty() {
      return stockRoll(this, "loyalty", "lr");
    },
    rollMorale() {
      return stockRoll(this, "morale", "");
    },
    rollReaction() {
      return stockRoll(this, "reaction", "");
    },
  });
  Item.prototype.rollFormula = function () {
    const save =
      this.system.save &&
      `<div class="card-buttons"><button data-action="save" data-save="${this.system.save}">${this.system.save} - Save</button></div>`;
    const card =
      save && `<div class="ose chat-card" data-actor-id="${this.parent.id}" data-item-id="${this.id}">${save}</div>`;
    return stockRoll(this.parent, "formula", this.name, { below: card || "" });
  };
  const selected = () => canvas.tokens?.controlled.map((token) => token.actor) ?? [];
  document.getElementById("chat").addEventListener("click", (event) => {
    const button = event.target.closest(".card-buttons button");
    if (!button) return;
    const { actorId, itemId } = button.closest(".chat-card").dataset;
    const owner = game.actors.get(actorId);
    if (button.dataset.action === "formula") owner.items.get(itemId).rollFormula({ event });
    else
      for (const actor of selected().length ? selected() : [game.user.character])
        actor?.rollSave(button.dataset.save, { event });
  });
  // It is offered on any message with a total, and takes the last one.
  const applyDamage = {
    name: "Apply Damage",
    condition: (element) => element.querySelector(".dice-total") !== null,
    callback(element) {
      const damage = Number([...element.querySelectorAll(".dice-total")].at(-1).textContent);
      return Promise.all(
        selected().map((actor) => actor.update({ "system.hp.value": actor.system.hp.value - damage })),
      );
    },
  };
  Hooks.on("getChatMessageContextOptions", (_log, entries) => entries.push(applyDamage));
}
