/** What a character owes stands under their latest roll in chat, whether that is one of our cards or the system's. */

import { cards } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { changed } from "../foundry/changes.js";

/** How far back the log is looked through. */
const LATEST = 100;
/** @type {Map<string, string>} The speaker of each message that the daemon has said is one of the system's tests. */
export const systemsTests = new Map();
/** @type {Map<string, string>} Each debtor's latest roll, by the id of its message. */
let latest = new Map();

export function followLatestRolls() {
  connection.on("desk", findLatestRolls);
  connection.on("found", findLatestRolls);
  Hooks.on("createChatMessage", findLatestRolls);
  Hooks.on("deleteChatMessage", findLatestRolls);
}

export function findLatestRolls() {
  const [before, owing] = [latest, connection.desk?.owing ?? {}];
  latest = new Map();
  for (const { id } of connection.desk?.debts ? game.messages.contents.slice(-LATEST) : []) {
    const gm = cards.get(id)?.gm;
    const rolled = gm?.rows.filter(({ kind }) => kind !== "debt" && !gm.message).map(({ actor }) => actor.uuid);
    for (const actor of rolled ?? [systemsTests.get(id) ?? ""]) if (actor in owing) latest.set(actor, id);
  }
  for (const id of ["", ...before.values(), ...latest.values()]) changed(id);
}

/**
 * @param {string} id  A chat message's.
 * @param {string | undefined} actor
 */
export function owingUnder(id, actor = "") {
  const owing = latest.get(actor) === id ? connection.desk?.owing[actor] : null;
  const debts = owing?.oldest.filter(({ sources }) => !sources.includes(id)) ?? [];
  return owing && debts.length ? { debts, more: owing.count - owing.oldest.length } : null;
}
