/** One call, one card. The daemon picks one connection to post; whatever it does not acknowledge comes again. */

import { within } from "../foundry/socket.js";
import { notify, t, toText } from "../foundry/words.js";
import { updateActors } from "../sheets/harm.js";
import { onCard } from "./cards.js";
import { connection } from "./connection.js";
import { reread } from "./forward.js";
import { audience, FORMAT, laterInChat, messageData, tableOf } from "./message.js";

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
    // Foundry never answers a request that was in flight when its own socket dropped.
    const done = await within(deliver(card, earlier), LONGEST_POST);
    if (done && connection.connected) connection.emit({ type: "posted", call, revision: card.revision, ...done });
  }
  working = false;
}

/**
 * A card that Foundry will not take is parked, and holds up no other. Its damage lands all the same.
 * @param {Wire.Card} card
 * @param {Wire.View} earlier
 */
async function deliver(card, earlier) {
  let parked = false;
  /** @param {unknown} error */
  const park = (error) => {
    console.error("Rollwarden could not post a card", error);
    if (!complainedOf.has(card.call)) notify("error", t("Notice.NotPosted", { title: toText(card.gm.frame?.title) }));
    complainedOf.add(card.call);
    parked = true;
  };
  // With the connection lost, another browser may be the scribe by now.
  if (!connection.connected) return null;
  // The daemon is being told what chat says, and will send the card again.
  if (laterInChat(card)) return { parked };
  await post(card, earlier).catch(park);
  const short = await updateActors(card).catch(park);
  if (short?.length) await reread(card.call, short);
  return { parked };
}

/**
 * @param {Wire.Card} card
 * @param {Wire.View} earlier  What the table knew before, which is no news if the card is being put back.
 */
async function post(card, earlier) {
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
