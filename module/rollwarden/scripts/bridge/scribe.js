/** One call, one card. The daemon picks one connection to post; whatever it does not acknowledge comes again. */

import { within } from "../foundry/socket.js";
import { notify, t, toText } from "../foundry/words.js";
import { agreesWithSheets, marksOf, updateActors } from "../sheets/harm.js";
import { onCard } from "./cards.js";
import { connection } from "./connection.js";
import { isInChatAs, messageData, revisionOf, tableOf } from "./message.js";

const LONGEST_POST = 8000;

/** @type {Map<string, {card: Wire.Card, earlier: Wire.View}>} Only the latest of each call is worth posting. */
const unposted = new Map();
/** @type {Set<string>} */
const complainedOf = new Set();
let working = false;

export function serveAsScribe() {
  connection.on("lost", () => unposted.clear());
  connection.on("status", work);
  onCard((card, earlier) => {
    if (card.post) unposted.set(card.call, { earlier: (earlier ?? card).table, ...unposted.get(card.call), card });
    work();
  });
  // Any bridge may notice that Foundry does not show what a card says. Only the scribe acts on it.
  connection.on("found", ({ cards }) => {
    for (const card of cards.filter(({ gm }) => !(gm.frozen || gm.held))) {
      const stale = (game.messages.has(card.call) && !isInChatAs(card)) || !agreesWithSheets(card);
      if (stale) connection.request({ type: "repost", call: card.call });
    }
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
 * A card that Foundry will not take holds up no other. Its sheets are updated all the same.
 * @param {Wire.Card} card
 * @param {Wire.View} earlier
 */
async function deliver(card, earlier) {
  let postFailed = false;
  /** @param {unknown} error */
  const complain = (error) => {
    console.error("Rollwarden could not post a card", error);
    if (!complainedOf.has(card.call)) notify("error", t("Notice.NotPosted", { title: toText(card.gm.frame?.title) }));
    complainedOf.add(card.call);
    postFailed = true;
  };
  // With the connection lost, another browser may be the scribe by now.
  if (!connection.connected) return null;
  const inFoundry = Math.max(revisionOf(card.call), ...(marksOf(card) ?? []).map(({ revision = 0 }) => revision));
  const frozen = card.gm.frozen || inFoundry > card.revision;
  await updateActors(card, { frozen });
  if (!frozen) await post(card, earlier).catch(complain);
  return { parked: postFailed, marks: marksOf(card) };
}

/**
 * @param {Wire.Card} card
 * @param {Wire.View} earlier  What the table knew before, which is no news if the card is being put back.
 */
async function post(card, earlier) {
  const data = messageData(card);
  // Creating with a used id would overwrite the message, so look first.
  const message = game.messages.get(card.call);
  if (!message) {
    if (!card.create) return; // it was posted once, so someone has deleted it
    if (card.restored) Object.assign(data.flags.rollwarden, { earlier: JSON.stringify(earlier) });
    if (await ChatMessage.create({ _id: card.call, ...data }, { keepId: true })) return;
  } else if (tableOf(message)) {
    if (isInChatAs(card) || (await message.update({ ...data, rolls: [] }))) return;
  } else if (await message.update({ ...data, rolls: [], author: game.user.id, blind: false })) return;
  throw new Error("Another module cancelled the chat message.");
}
