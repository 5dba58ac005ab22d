/** Watching cards change in chat: to tell other modules of results, and to have a tampered card put right. */

import { playersOf } from "../actors.js";
import { link } from "../bridge/link.js";
import { changed } from "../changes.js";
import { costText, notify, t } from "../words.js";
import { tableOf } from "./message.js";

/** @type {Map<string, {revision: number, rows: Wire.RowView[]}>} How each genuine card last stood. */
const seen = new Map();

export function watchMessages() {
  for (const message of game.messages) remember(message);
  Hooks.on("createChatMessage", look);
  Hooks.on("updateChatMessage", look);
  Hooks.on("deleteChatMessage", (message) => changed(message.id ?? undefined));
  link.on("welcome", () => game.messages.filter(forged).forEach(repost));
}

/** @param {ChatMessage} message */
function look(message) {
  const before = seen.get(message.id ?? "");
  const table = remember(message);
  if (forged(message) || (before && message.getFlag("rollwarden", "revision") < before.revision)) {
    repost(message);
    // What it falls back to is old news, and so is its repair.
    if (before) seen.set(message.id ?? "", { ...before, revision: 0 });
    return;
  }
  if (!table || !message.id) return;
  changed(message.id);
  if (!message.isContentVisible) return;
  for (const [index, row] of table.rows.entries()) {
    // Foundry does not announce a change to a message, and its chat log may be out of sight.
    const offer = row.question?.offer && row.question.cost;
    if (
      offer &&
      row.question?.seen !== before?.rows[index]?.question?.seen &&
      playersOf(row.actor.uuid).includes(game.user)
    ) {
      notify("info", t("Notice.Offer", { name: row.actor.name, cost: costText(offer) }));
    }
    if (standing(before?.rows[index]) === standing(row)) continue;
    const previous = before?.rows[index]?.result ?? null;
    const { kind, label, result, cost = null, tick = false } = row;
    /** `rollwarden.settled` fires in each browser that may see a row, when its result or cost is set or revised. */
    Hooks.callAll("rollwarden.settled", {
      call: message.id,
      row: index,
      actor: row.actor.uuid,
      kind,
      label,
      result,
      previous,
      cost,
      tick,
    });
  }
}

/** @param {ChatMessage} message */
function remember(message) {
  const table = tableOf(message);
  const revision = message.getFlag("rollwarden", "revision");
  if (table && message.id) seen.set(message.id, { revision, rows: table.rows });
  return table;
}

/** @param {Wire.RowView | undefined} row */
function standing(row) {
  return JSON.stringify([row?.result ?? null, row?.cost ?? null]);
}

/** @param {ChatMessage} message */
function forged(message) {
  return !message.author?.isGM && (seen.has(message.id ?? "") || Boolean(message.getFlag("rollwarden", "table")));
}

/** @param {ChatMessage} message */
function repost({ id }) {
  if (id) link.request({ type: "repost", call: id });
}
