/** A card as Foundry stores it. Only the table view gets here: every browser receives every message in full. */

import { actorAt, playersOf } from "../actors.js";
import { h } from "../dom.js";
import { inertHTML, t } from "../words.js";
import { headline, resultText } from "./phrases.js";

const FORMAT = 1;

/** @param {Wire.Card} card */
export async function messageData({ revision, table }) {
  const rolls = table.dice.map(rollJSON);
  const rendered = await Promise.all(rolls.map((roll) => Roll.fromJSON(roll).render()));
  const [lone] = table.rows.length === 1 ? table.rows : [];
  const audience = [
    ...game.users.filter((user) => user.isGM),
    ...table.rows.flatMap((row) => playersOf(row.actor.uuid)),
  ];
  return {
    rolls,
    content: `<div class="rollwarden rw-message">${summary(table)}${dice(rendered)}</div>`,
    speaker: { actor: actorAt(lone?.actor.uuid)?.id ?? null, alias: lone?.actor.name ?? t("Card.Referee") },
    whisper: table.whisper ? [...new Set(audience.map((user) => user.id))] : [],
    // As text, because Foundry merges objects on update and would keep keys that the view has dropped.
    flags: { rollwarden: { format: FORMAT, revision, table: JSON.stringify(table) } },
  };
}

/**
 * @param {ChatMessage} message
 * @returns {Wire.View | null} Null unless a GM wrote it: anyone can put these flags on a message of their own.
 */
export function tableOf(message) {
  const table = message.author?.isGM && message.getFlag("rollwarden", "table");
  return table ? JSON.parse(table) : null;
}

/**
 * What the message says if the module is ever turned off. With it on, the card is drawn over this.
 * @param {Wire.View} table
 */
function summary(table) {
  const lines = table.rows.map((row) => h("li", {}, t("Card.Pair", { name: row.actor.name, text: resultText(row) })));
  return inertHTML(h("div.rw-card", {}, h("strong", {}, headline(table)), h("ul", {}, lines)));
}

/** @param {string[]} rendered */
function dice(rendered) {
  if (rendered.length <= 1) return rendered.join("");
  return `<details class="rw-dice">${h("summary", {}, t("Card.Dice")).outerHTML}${rendered.join("")}</details>`;
}

/**
 * Bare dice with no modifiers, so that Foundry's total is the number on the card.
 * @param {Wire.Throw} thrown
 */
export function rollJSON({ sides, faces }) {
  const results = faces.map((result) => ({ result, active: true }));
  const die = {
    class: "Die",
    options: {},
    evaluated: true,
    number: faces.length,
    faces: sides,
    modifiers: [],
    results,
  };
  const total = faces.reduce((sum, face) => sum + face, 0);
  const formula = `${faces.length}d${sides}`;
  return JSON.stringify({ class: "Roll", options: {}, dice: [], formula, terms: [die], total, evaluated: true });
}
