/** One click, one roll: the clicker's half. Every command from every button goes through `send`. */

import { changed } from "../foundry/changes.js";
import { rollMode } from "../foundry/generation.js";
import { hear, tell, within } from "../foundry/socket.js";
import { notify, toText } from "../foundry/words.js";
import { connection } from "./connection.js";
import { forward } from "./forward.js";
import { daemonTime, gmsOnline } from "./presence.js";

const RETRY_AFTER = 2000;
/** Longer than the daemon accepts a click for, so a click that is given up on can no longer roll. */
const GIVE_UP_AFTER = 22_000;

/** @type {Set<string>} The commands that have no reply yet, as JSON. */
const pending = new Set();
/** @type {Map<string, (outcome: Rollwarden.Outcome) => void>} */
const awaited = new Map();

export function hearReplies() {
  hear("reply", ({ id, outcome }, sender) => sender.isGM && awaited.get(id)?.(outcome));
}

/** @param {Rollwarden.Unsigned} [command]  By default, any. */
export function isPending(command) {
  return command ? pending.has(JSON.stringify(command)) : pending.size > 0;
}

/**
 * Send a command to the daemon, through any GM's browser. The same one again, while it waits, is the same click.
 * @param {Rollwarden.Unsigned} command
 * @returns {Promise<Rollwarden.Outcome>} The code is "offline" only where nothing was sent.
 */
export async function send(command) {
  const [key, call] = [JSON.stringify(command), String(command.call ?? Object(command.at).call ?? "")];
  if (pending.has(key)) return { code: "pending" };
  pending.add(key);
  changed(call);
  try {
    return await relay(command);
  } finally {
    pending.delete(key);
    changed(call);
  }
}

/**
 * The same, for a question that changes nothing, and so is not shown as pending.
 * @param {Rollwarden.Unsigned} command
 * @returns {Promise<Rollwarden.Outcome>}
 */
export async function relay(command) {
  const mode = rollMode();
  const clickedAt = await daemonTime();
  if (clickedAt !== null) return insist({ ...command, id: foundry.utils.randomID(), stamp: clickedAt, mode });
  // A seat helps only a player whose GM is away, and cannot reach a roll that the system made.
  const aSeatWouldDo = !game.user.isGM && !gmsOnline().length && !isOnAMessage(command);
  return { code: "offline", words: { key: aSeatWouldDo ? "Notice.NoBridge" : "Notice.Offline" } };
}

/** @param {Rollwarden.Unsigned} command */
function isOnAMessage({ type, at }) {
  return type === "adopt" || (Object(at).message && !Object(at).subject);
}

/**
 * Send a command, and tell the user whatever there is to tell.
 * @param {Rollwarden.Unsigned} command
 */
export async function press(command) {
  return report(await send(command));
}

/** @param {Rollwarden.Outcome} outcome */
export function report(outcome) {
  if (outcome.words) notify(outcome.code ? "warn" : "info", toText(outcome.words));
  return outcome;
}

/**
 * Every try has the same id, so only one counts.
 * @param {Rollwarden.Unsigned & {id: string}} command
 * @returns {Promise<Rollwarden.Outcome>}
 */
async function insist(command) {
  /** @type {Promise<Rollwarden.Outcome>} */
  const replied = new Promise((resolve) => awaited.set(command.id, resolve));
  let outcome = null;
  for (const end = Date.now() + GIVE_UP_AFTER; !outcome && Date.now() < end; ) {
    if (connection.connected) forward(game.user, command).then((reply) => reply && awaited.get(command.id)?.(reply));
    else if (gmsOnline().length) tell({ type: "command", id: command.id, command }, gmsOnline());
    outcome = await within(replied, RETRY_AFTER);
  }
  awaited.delete(command.id);
  return outcome ?? { code: "silence", words: { key: "Notice.NoAnswer" } };
}
