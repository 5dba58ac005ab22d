/** One call, one card. The daemon picks one connection to post; whatever it does not acknowledge comes again. */

import { messageData } from "../card/message.js";
import { within } from "../socket.js";
import { notify, t } from "../words.js";
import { settleActors } from "./costs.js";
import { link } from "./link.js";

const LONGEST_POST = 8000;

/** @type {Map<string, Wire.Card>} Only the latest of each call is worth posting. */
const unposted = new Map();
/** @type {Set<string>} */
const complainedOf = new Set();
let working = false;

export function serveAsScribe() {
  link.on("lost", () => unposted.clear());
  link.on("card", (card) => {
    if (!card.post) return;
    unposted.set(card.call, card);
    if (!working) work();
  });
}

/** One at a time, so that looking for a message and creating it cannot interleave. */
async function work() {
  working = true;
  for (const [call, card] of unposted) {
    unposted.delete(call);
    try {
      // Foundry never answers a request that was in flight when its own socket dropped.
      if ((await within(deliver(card), LONGEST_POST)) === null) throw new Error("Foundry did not answer.");
      if (link.connected) link.say({ type: "posted", call, revision: card.revision });
    } catch (error) {
      console.error("Rollwarden could not post a card", error);
      if (!complainedOf.has(call)) notify("error", t("Notice.NotPosted"));
      complainedOf.add(call);
    }
  }
  working = false;
}

/** @param {Wire.Card} card */
async function deliver(card) {
  await post(card);
  await settleActors(card.call, card.table);
}

/** @param {Wire.Card} card */
async function post(card) {
  const { rolls, ...data } = await messageData(card);
  if (!link.connected) throw new Error("The link was lost, and another browser may be the scribe by now.");
  // Creating with a used id would overwrite the message and throw its dice again, so look first.
  const message = game.messages.get(card.call);
  if (!message) {
    if (!card.create) return; // it was posted once, so someone has deleted it
    if (await ChatMessage.create({ _id: card.call, rolls, ...data }, { keepId: true })) return;
  } else {
    const genuine = message.author?.isGM;
    if (genuine && message.getFlag("rollwarden", "table") === data.flags.rollwarden.table) {
      if (message.getFlag("rollwarden", "revision") === card.revision) return;
    }
    // Dice So Nice animates what an update appends to the rolls.
    const dice = genuine && message.rolls.length === rolls.length ? {} : { rolls };
    if (await message.update({ ...data, ...dice, ...(genuine ? {} : { author: game.user.id, blind: false }) })) return;
  }
  throw new Error("Another module cancelled the chat message.");
}
