/** The cards that a paired browser has been sent. Their GM views live here only, and never in Foundry. */

import { changed, gathering } from "../foundry/changes.js";
import { connection } from "./connection.js";

const FETCH_AT_ONCE = 50;

/** @type {Map<string, Wire.Card>} */
export const cards = new Map();
/** @type {Set<string>} Calls that are drawn somewhere in this browser. */
const wanted = new Set();
/** @type {(call: string) => void} */
const fetchSoon = gathering(fetchCards);
/** @type {((card: Wire.Card, earlier: Wire.Card | undefined) => unknown)[]} */
const listeners = [];

export function keepCards() {
  connection.on("card", keep);
  connection.on("found", (found) => found.cards.forEach(keep));
  // Anything may have changed while the connection was down.
  connection.on("status", () => connection.connected && fetchCards(new Set([...wanted, ...cards.keys()])));
}

/** @param {(card: Wire.Card, earlier: Wire.Card | undefined) => unknown} listener */
export function onCard(listener) {
  listeners.push(listener);
}

/**
 * Have a call's GM view fetched, along with any others that are drawn at the same moment.
 * @param {string} call
 */
export function want(call) {
  if (!wanted.has(call) && !cards.has(call)) fetchSoon(call);
  wanted.add(call);
}

/** @param {Iterable<string>} calls */
export async function fetchCards(calls) {
  for (const rest = [...calls]; rest.length; ) {
    const batch = rest.slice(0, FETCH_AT_ONCE);
    const reply = await connection.request({ type: "fetch", calls: batch });
    if (reply?.type !== "found") return;
    const covered = reply.more ? batch.indexOf(reply.cards.at(-1)?.call ?? "") + 1 : batch.length;
    for (const call of rest.splice(0, covered || batch.length)) {
      // The daemon has none such: its world was forgotten, or restored from a backup.
      if (!reply.cards.some((card) => card.call === call) && cards.delete(call)) changed(call);
    }
  }
}

/** @param {Wire.Card} card */
function keep(card) {
  const earlier = cards.get(card.call);
  cards.set(card.call, card);
  for (const listener of listeners) listener(card, earlier);
  changed(card.call);
}
