/** A card as Foundry stores it. Only the table view gets here: every browser receives every message in full. */

import { actorAt, isForMe } from "../foundry/actors.js";
import { draw } from "../foundry/templates.js";
import { inertHTML } from "../foundry/words.js";

export const FORMAT = 3;

/** @type {WeakMap<ChatMessage, {text: string, view: Wire.View}>} */
const parsed = new WeakMap();

/** @param {Wire.Card} card */
export function messageData({ revision, table, quiet }) {
  const [lone] = table.rows.length === 1 && !table.apart ? table.rows : [];
  const [, scene = null, , token = null] = lone?.line?.token?.split(".") ?? [];
  const alias = typeof lone?.line?.name === "string" ? lone.line.name : "Rollwarden"; // it is read in every language
  return {
    // What the message says if the module is ever turned off. With it on, the card is drawn over this.
    content: inertHTML(draw("summary", table.apart ? { frame: table.frame } : table)),
    // Other modules draw the speaker's portrait, and the actor behind a GM's token may be a secret.
    speaker: { scene, token, actor: (lone?.actor.player_owned && actorAt(lone.actor.uuid)?.id) || null, alias },
    whisper: audience(table),
    // As text, because Foundry merges objects on update and would keep keys that the view has dropped.
    flags: { rollwarden: { format: FORMAT, revision, quiet, table: JSON.stringify(table) } },
  };
}

/** @param {string} call  That of its card in chat, or 0 if it has none. */
export function revisionOf(call) {
  const message = game.messages.get(call);
  return (tableOf(message) && message?.getFlag("rollwarden", "revision")) || 0;
}

/** @returns {string[]} Their calls' ids, oldest first. */
export function cardsInChat() {
  return game.messages.filter((message) => Boolean(tableOf(message))).map(({ id }) => id);
}

/** @param {Wire.Card} card  Whether its message says just what it does. */
export function isInChatAs({ call, table }) {
  const message = game.messages.get(call);
  return message?.getFlag("rollwarden", "table") === JSON.stringify(table) && !secrecyChange(message);
}

/**
 * Foundry's own Make Private and Reveal To Everyone change whom a message is whispered to.
 * @param {ChatMessage} message
 * @returns {Rollwarden.Unsigned | null} The command that says the same to the daemon.
 */
export function secrecyChange(message) {
  const [table, whispered] = [tableOf(message), message.whisper.length > 0];
  return table?.whisper === !whispered ? { type: whispered ? "conceal" : "reveal", call: message.id } : null;
}

/** @param {string} call  Whether chat has a later card than the daemon's record, as a bridge last found. */
export function isFrozen(call) {
  return game.settings.get("rollwarden", "frozen").calls?.includes(call) ?? false;
}

/** @returns {Record<string, Wire.View>} The cards that were deleted, and still wait for a player. */
export function setAside() {
  return game.settings.get("rollwarden", "aside");
}

/**
 * @param {Wire.View | null | undefined} table
 * @returns {Wire.View | null} The part of it that is addressed to this user.
 */
export function ownView(table) {
  return (game.user.isGM ? table : table && (table.apart ?? [table]).find(({ to }) => isForMe(to))) ?? null;
}

/** @param {Wire.View} table */
function audience({ whisper, readers = [] }) {
  return whisper ? [...new Set([...game.users.filter(({ isGM }) => isGM).map(({ id }) => id), ...readers])] : [];
}

/**
 * @param {ChatMessage | undefined} message
 * @param {"table" | "earlier"} [flag]
 * @returns {Wire.View | null} Null unless a GM wrote it: anyone can put these flags on a message of their own.
 */
export function tableOf(message, flag = "table") {
  const table = message?.author?.isGM && message.getFlag("rollwarden", flag);
  if (!table) return null;
  // The whole log is looked through at each change, so it must not be parsed each time.
  if (parsed.get(message)?.text !== table) parsed.set(message, { text: table, view: JSON.parse(table) });
  return parsed.get(message)?.view ?? null;
}
