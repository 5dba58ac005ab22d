/** One call, one card. The daemon picks one connection to post; whatever it does not acknowledge comes again. */

import { within } from "../foundry/socket.js";
import { notify, t } from "../foundry/words.js";
import { updateActors } from "../sheets/harm.js";
import { onCard } from "./cards.js";
import { connection } from "./connection.js";
import { forward } from "./forward.js";
import { audience, FORMAT, messageData, tableOf } from "./message.js";

const LONGEST_POST = 8000;

/** @type {Map<string, {card: Wire.Card, earlier: Wire.View}>} Only the latest of each call is worth posting. */
const unposted = new Map();
/** @type {Set<string>} */
const complainedOf = new Set();
/** @type {Set<string>} Cards of an older format, which have been asked for afresh. */
const redrawn = new Set();
let working = false;

export function serveAsScribe() {
  connection.on("lost", () => unposted.clear());
  connection.on("status", work);
  onCard((card, earlier) => {
    const format = game.messages.get(card.call)?.getFlag("rollwarden", "format") ?? FORMAT;
    if (card.post) unposted.set(card.call, { earlier: (earlier ?? card).table, ...unposted.get(card.call), card });
    else if (format < FORMAT && connection.connected && !redrawn.has(card.call)) {
      redrawn.add(card.call);
      connection.request({ type: "repost", call: card.call });
    }
    work();
  });
}

/** One at a time, so that looking for a message and creating it cannot interleave. */
async function work() {
  if (working || !connection.connected) return;
  working = true;
  for (const [call, { card, earlier }] of unposted) {
    unposted.delete(call);
    try {
      // Foundry never answers a request that was in flight when its own socket dropped.
      const delivered = post(card, earlier).then(() => updateActors(card));
      const marks = await within(delivered, LONGEST_POST);
      if (!marks) throw new Error("Foundry did not answer.");
      if (marks.length) await forward(game.user, { type: "reread", id: foundry.utils.randomID(), call }, marks);
      if (connection.connected) connection.say({ type: "posted", call, revision: card.revision });
    } catch (error) {
      console.error("Rollwarden could not post a card", error);
      if (!complainedOf.has(call)) notify("error", t("Notice.NotPosted"));
      complainedOf.add(call);
    }
  }
  working = false;
}

/**
 * @param {Wire.Card} card
 * @param {Wire.View} earlier  What the table knew before, which is no news if the card is being put back.
 */
async function post(card, earlier) {
  if (!connection.connected) throw new Error("The connection was lost, and another browser may be the scribe by now.");
  const [data, whisper] = [messageData(card), audience(card.table)];
  // Creating with a used id would overwrite the message, so look first.
  const message = game.messages.get(card.call);
  const stored = tableOf(message);
  if (!message) {
    if (!card.create) return; // it was posted once, so someone has deleted it
    if (card.restored) Object.assign(data.flags.rollwarden, { earlier: JSON.stringify(earlier) });
    if (await ChatMessage.create({ _id: card.call, ...data, whisper }, { keepId: true })) return;
  } else if (stored) {
    const { table, revision } = data.flags.rollwarden;
    if (JSON.stringify(stored) === table && message.getFlag("rollwarden", "revision") === revision) return;
    // A GM may have made the message private, and that lasts until the call's own secrecy changes.
    if (await message.update({ ...data, rolls: [], ...(stored.whisper !== card.table.whisper && { whisper }) })) return;
  } else if (await message.update({ ...data, rolls: [], whisper, author: game.user.id, blind: false })) return;
  throw new Error("Another module cancelled the chat message.");
}
