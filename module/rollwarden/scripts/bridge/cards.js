/** The cards that a paired browser has been sent. Their GM views live here only, and never in Foundry. */

import { changed } from "../changes.js";
import { link } from "./link.js";

const FETCH_AT_ONCE = 50;

/** @type {Map<string, Wire.Card>} */
export const cards = new Map();
/** @type {Set<string>} Calls that are drawn somewhere in this browser. */
const wanted = new Set();
/** @type {string[]} */
let unfetched = [];

export function keepCards() {
  link.on("card", keep);
  link.on("found", (found) => found.cards.forEach(keep));
  // Anything may have changed while the link was down.
  link.on("welcome", () => fetchCards([...new Set([...wanted, ...cards.keys()])]));
}

/**
 * Have a call's GM view fetched, along with any others that are drawn at the same moment.
 * @param {string} call
 */
export function want(call) {
  if (wanted.has(call)) return;
  wanted.add(call);
  if (cards.has(call)) return;
  if (!unfetched.length) {
    setTimeout(() => {
      fetchCards(unfetched);
      unfetched = [];
    });
  }
  unfetched.push(call);
}

/** @param {string[]} calls */
export async function fetchCards(calls) {
  for (let start = 0; start < calls.length; start += FETCH_AT_ONCE) {
    const batch = calls.slice(start, start + FETCH_AT_ONCE);
    const reply = await link.request({ type: "fetch", calls: batch });
    if (reply?.type !== "found") return;
    for (const call of batch) {
      // The daemon has none such: its world was forgotten, or restored from a backup.
      if (!reply.cards.some((card) => card.call === call) && cards.delete(call)) changed(call);
    }
  }
}

/** @param {Wire.Card} card */
function keep(card) {
  cards.set(card.call, card);
  changed(card.call);
}
