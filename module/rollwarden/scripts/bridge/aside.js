/** Deleting a card closes nothing. One that still waits for a player is kept in a world setting, for their light. */

import { gathering } from "../foundry/changes.js";
import { publish } from "../foundry/settings.js";
import { takingTurns } from "../foundry/socket.js";
import { cards, fetchCards, onCard } from "./cards.js";
import { connection } from "./connection.js";
import { setAside } from "./message.js";

const inTurn = takingTurns();

export function keepDeletedCardsThatWait() {
  onCard(({ call, create }) => (!create || call in setAside()) && review(call));
  /** @param {ChatMessage} message */
  const cameOrWent = ({ id }) => void (id && cards.has(id) && review(id));
  Hooks.on("createChatMessage", cameOrWent);
  Hooks.on("deleteChatMessage", cameOrWent);
  connection.on("status", async () => {
    const kept = Object.keys(setAside());
    await fetchCards(connection.connected ? kept : []);
    if (connection.connected) kept.forEach(review);
  });
}

/** @type {(call: string) => void} Only these entries are changed, since another bridge may know of others. */
const review = gathering((calls) =>
  inTurn(() => {
    const kept = { ...setAside() };
    for (const call of calls) {
      const card = cards.get(call);
      const waits = card && !card.gm.frozen && card.table.waiting.some(({ counts }) => counts);
      if (waits && !game.messages.has(call)) kept[call] = card.table;
      else delete kept[call];
    }
    return publish("aside", kept);
  }),
);
