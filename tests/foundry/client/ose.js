// A system with OSE's markup, selectors and method names. Its own rolls skip the dialog and only say what fell.

import { quirk } from "./connection.js";
import { escapeHTML, witness } from "./core.js";
import { Actor, ChatMessage, sheetClasses } from "./documents.js";
import { ActorSheet } from "./sheets.js";

const SCORES = ["str", "int", "wis", "dex", "con", "cha"];
const SAVES = ["death", "wand", "paralysis", "breath", "spell"];

async function stockRoll(actor, what, key) {
  witness.stockRolls.push([actor.name, what, key]);
  const total = 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % 20);
  const content = `<div class="ose chat-card">The system's own ${what} (${key}): ${total}</div>`;
  await ChatMessage.create({ content, speaker: { alias: actor.name } });
  return { total };
}

function showItem(actor, item) {
  const content = `<div class="ose chat-card item-card" data-actor-id="${actor.id}" data-item-id="${item.id}">
    <h4>${escapeHTML(item.name)}</h4><div class="card-buttons">
    <button data-action="save" data-save="${item.system.save}">${item.system.save} - Save</button></div></div>`;
  return ChatMessage.create({ content, speaker: { alias: actor.name } });
}

class OseSheet extends ActorSheet {
  drawForm() {
    const { actor } = this;
    const { scores, saves, hp, retainer } = actor.system;
    const box = (classes, data, name, path, value) => `<li class="attribute ${classes}" ${data}>
      <h4 class="attribute-name"><a>${name.toUpperCase()}</a></h4>
      <div class="attribute-value">${this.input(path, value)}</div></li>`;
    const left = (actor.type === "character" ? SCORES : []).map((key) =>
      box("ability-score", `data-score="${key}"`, key, `system.scores.${key}.value`, scores?.[key].value),
    );
    if (retainer?.enabled)
      left.push(box("ability-score", 'data-stat="lr"', "lr", "system.retainer.loyalty", retainer.loyalty));
    const right = SAVES.map((key) =>
      box("saving-throw", `data-save="${key}"`, key, `system.saves.${key}.value`, saves?.[key].value),
    );
    right.push(box("", "", "hp", "system.hp.value", hp?.value));
    const items = actor.items.filter((item) => item.system.save);
    const cards = items.map(
      (item) => `<button type="button" data-item-id="${item.id}">${escapeHTML(item.name)}</button>`,
    );
    const form = this.form(`<div class="ose"><ul class="attributes">${left.join("")}</ul>
      <ul class="attributes">${right.join("")}</ul></div>${cards.join("")}`);

    // Bound to each anchor at every render, and reading its grandparent, as OSE does.
    for (const anchor of form.querySelectorAll(".ability-score .attribute-name a, .saving-throw .attribute-name a")) {
      const listener = (event) => {
        const { score, save } = anchor.parentElement.parentElement.dataset;
        if (anchor.contains(event.target)) {
          if (save) actor.rollSave(save, { event });
          else if (score) actor.rollCheck(score, { event });
          else stockRoll(actor, "loyalty", "lr");
        }
      };
      if (quirk("the sheet listens first")) form.addEventListener("click", listener, { capture: true });
      else anchor.addEventListener("click", listener);
    }
    for (const button of form.querySelectorAll("[data-item-id]")) {
      button.onclick = () => showItem(actor, actor.items.get(button.dataset.itemId));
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
  document.getElementById("chat").addEventListener("click", (event) => {
    const button = event.target.closest('.card-buttons button[data-action="save"]');
    if (!button) return;
    const actors = canvas.tokens?.controlled.map((token) => token.actor) ?? [];
    for (const actor of actors.length ? actors : [game.user.character]) actor?.rollSave(button.dataset.save, { event });
  });
}
