/**
 * Watching cards change in chat. Foundry announces only a new message, so this throws the dice, tells whoever is
 * concerned, tells other modules of results, and has a tampered card put right.
 */

import { keepUntilConnected } from "../bridge/arrival.js";
import { onCard } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { ownView, secrecyChange, tableOf } from "../bridge/message.js";
import { report, send } from "../bridge/send.js";
import { throwNew } from "../cards/throws.js";
import { isForMe, playersOf } from "../foundry/actors.js";
import { changed } from "../foundry/changes.js";
import { notify, t, toText } from "../foundry/words.js";
import { chatLog, isInView } from "./log.js";

/** Long enough for Foundry to have drawn a message, and scrolled to it. */
const TIME_TO_DRAW = 300;

/** @type {Map<string, {revision: number, table: Wire.View}>} How each genuine card last stood. */
const seen = new Map();

export function watchMessages() {
  for (const message of game.messages) remember(message, ownView(tableOf(message)));
  Hooks.on("createChatMessage", (message) => look(message, { isNew: true }));
  Hooks.on("updateChatMessage", (message) => look(message, { isNew: false }));
  Hooks.on("updateChatMessage", async (message, _changes, _options, user) => {
    const command = user === game.user.id && secrecyChange(message);
    const outcome = command && (await send(command));
    if (outcome) report(outcome.code === "offline" ? { words: { key: "Notice.CountsLater" } } : outcome);
  });
  Hooks.on("deleteChatMessage", async (message, _options, user) => {
    changed(message.id ?? "");
    const command = user === game.user.id && !connection.connected && secrecyChange(message);
    if (command && !(await keepUntilConnected(command))) notify("warn", t("Notice.DidNotCount"));
  });
  connection.on("status", () => connection.connected && game.messages.filter(forged).forEach(repost));
  // A GM hears from the daemon first, and must not see a result before its dice.
  onCard(({ call, table, create, restored, quiet }) => {
    if (game.messages.has(call) || (create && !restored)) throwNew(call, table, { silently: quiet });
  });
}

/**
 * @param {ChatMessage} message
 * @param {{isNew: boolean}} how
 */
async function look(message, { isNew }) {
  const [call, table] = [message.id ?? "", ownView(tableOf(message))];
  if (!seen.has(call)) remember(message, ownView(tableOf(message, "earlier")));
  const before = seen.get(call);
  if (forged(message) || (before && message.getFlag("rollwarden", "revision") < before.revision)) {
    // Reset, so that the repaired card is not taken for another rollback.
    if (before) before.revision = 0;
    return repost(message);
  }
  changed(call);
  if (!table) return;
  const quiet = message.getFlag("rollwarden", "quiet");
  const landed = throwNew(call, table, { silently: quiet || !message.isContentVisible });
  remember(message, table);
  if (!message.isContentVisible) return;
  const pairs = table.rows.map((row) => ({ row, old: rowIn(before?.table, row.index) }));
  for (const { row, old } of pairs) announce(call, row, old);
  const news = new Set(
    pairs.flatMap(({ row, old }) => (isMine(row, table) && newsOf(row, old, [table, before?.table])) || []),
  );
  if (!news.size || quiet) return;
  await Promise.all([landed, new Promise((resolve) => setTimeout(resolve, TIME_TO_DRAW))]);
  if (isInView(call)) return;
  if (!isNew) chatLog()?.notify(message, { newMessage: true });
  notify("info", [...news].join(" "));
}

/**
 * @param {ChatMessage} message
 * @param {Wire.View | null} table
 */
function remember(message, table) {
  if (!table || !message.id) return;
  seen.set(message.id, { revision: message.getFlag("rollwarden", "revision"), table });
  throwNew(message.id, table, { silently: true });
}

/**
 * @param {Wire.View | undefined} table
 * @param {number} index  In a card of format 1, a row's place is its index.
 */
function rowIn(table, index) {
  return table?.rows.find((row, place) => (row.index ?? place) === index);
}

/**
 * A GM owns everything, and is told only of dice that the GM asked for.
 * @param {Wire.RowView} row
 * @param {Wire.View} table
 */
function isMine({ actor, index }, { dice }) {
  return (
    playersOf(actor.uuid).includes(game.user) || dice.some(({ row, user }) => row === index && user === game.user.id)
  );
}

/**
 * @param {Wire.RowView} row
 * @param {Wire.RowView | undefined} old
 * @param {(Wire.View | undefined)[]} views  Now, and before.
 */
function newsOf({ index, line, state, result }, old, views) {
  const [notice, earlier] = views.map((view) =>
    toText(view?.waiting?.find(({ row, to, notice }) => row === index && notice && isForMe(to))?.notice),
  );
  if (notice) return notice !== earlier && notice;
  const moved = state !== "waiting" && (state !== old?.state || result !== old.result);
  return moved && t("Cue.Settled", { name: toText(line?.name), status: toText(line?.status) });
}

/**
 * `rollwarden.settled` fires in each browser that may see a row, when its result, degree or cost is set or revised.
 * @param {string} call
 * @param {Wire.RowView} row
 * @param {Wire.RowView | undefined} old
 */
function announce(call, { index, actor, kind, label, result, cost, tick = false, degree }, old) {
  const previous = old?.result ?? null;
  const same =
    JSON.stringify([result, cost, degree?.name]) === JSON.stringify([previous, old?.cost, old?.degree?.name]);
  if (same) return;
  const row = { call, row: index, actor: actor.uuid, kind, label, result, previous, cost: cost ?? null, tick };
  Hooks.callAll("rollwarden.settled", { ...row, degree: degree?.name ?? null });
}

/** @param {ChatMessage} message */
function forged(message) {
  return !message.author?.isGM && (seen.has(message.id ?? "") || Boolean(message.getFlag("rollwarden", "table")));
}

/** @param {ChatMessage} message */
function repost({ id }) {
  if (id) connection.request({ type: "repost", call: id });
}
