/** One click, one roll: the clicker's half. */

import { forward, handles } from "./bridge/forward.js";
import { link } from "./bridge/link.js";
import { rollMode } from "./generation.js";
import { hear, tell, within } from "./socket.js";
import { notify, notifyRefusal, t } from "./words.js";

const WAIT_FOR_YES = 1500;
const RETRY_AFTER = 2000;
/** Longer than the daemon accepts a stamp for, so a click that is given up on can no longer roll. */
const GIVE_UP_AFTER = 22_000;

/** @type {Map<string, (message: Record<string, any>) => void>} */
const awaited = new Map();

export function hearReplies() {
  for (const type of ["yes", "reply"]) {
    hear(type, (message, sender) => sender.isGM && awaited.get(`${type} ${message.id}`)?.(message));
  }
}

/**
 * Send a click to the daemon, through any GM's browser.
 * @param {Rollwarden.Click} click
 * @returns {Promise<"sent" | "silence" | "unknown">} After "sent" there must be no stock roll, whatever came of it.
 */
export async function send(click) {
  const id = foundry.utils.randomID();
  const subject = click.type === "open" ? click.subject : undefined;
  const yes = link.connected
    ? { stamp: link.now, handled: handles(subject) }
    : await askGMs({ type: "anyone", id, subject }, "yes", WAIT_FOR_YES);
  if (!yes) return "silence";
  if (!yes.handled) return "unknown";
  await insist(() =>
    link.connected
      ? forward(game.user, id, yes.stamp, click)
      : askGMs({ type: "click", id, stamp: yes.stamp, click }, "reply", RETRY_AFTER),
  );
  return "sent";
}

/**
 * For a button that only Rollwarden can serve.
 * @param {Rollwarden.Click} click
 */
export async function press(click) {
  const outcome = await send(click);
  if (outcome !== "sent") notify("warn", t(outcome === "silence" ? "Notice.Offline" : "Notice.NoSuchTest"));
}

/**
 * @param {Actor} actor
 * @param {Rollwarden.Subject} subject
 * @param {Partial<Rollwarden.SheetClick>} [more]
 * @returns {Rollwarden.SheetClick | null} Null if a hook has called it off.
 */
export function sheetClick(actor, subject, more) {
  /** `rollwarden.preRoll` fires in the clicker's browser before a sheet's roll. Returning false cancels it. */
  if (!Hooks.call("rollwarden.preRoll", actor, subject)) return null;
  return { type: "open", actor: String(actor.uuid), subject, visibility: rollMode(), ...more };
}

/**
 * Roll a sheet's number where the game system has no roll of its own to fall back on.
 * @param {Actor} actor
 * @param {Rollwarden.Subject} subject
 * @param {Partial<Rollwarden.SheetClick>} [more]
 */
export async function rollFromSheet(actor, subject, more) {
  const click = sheetClick(actor, subject, more);
  if (click) await press(click);
}

/**
 * A GM's own command, from a paired browser.
 * @param {Rollwarden.Unsigned} body
 * @returns {Promise<string | null>} The call's id, or null if the GM has been told why not.
 */
export async function command(body) {
  if (!link.connected) {
    notify("warn", t("Notice.Offline"));
    return null;
  }
  const signed = { ...body, id: foundry.utils.randomID(), by: { user: game.user.id, gm: true }, stamp: link.now };
  const reply = await insist(() => link.send(signed));
  return reply?.call ?? null;
}

/**
 * Try until there is a reply, and show it if it is a refusal. Every try has the same id, so only one counts.
 * @param {() => Promise<Record<string, any> | null>} attempt
 */
async function insist(attempt) {
  for (const end = Date.now() + GIVE_UP_AFTER; Date.now() < end; ) {
    const pause = new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    const reply = await within(attempt(), RETRY_AFTER);
    if (reply?.code) notifyRefusal(reply);
    if (reply) return reply;
    await pause;
  }
  notify("warn", t("Notice.NoAnswer"));
  return null;
}

/**
 * @param {{type: string, id: string} & Record<string, unknown>} message
 * @param {string} answer  The type of message that answers it.
 * @param {number} milliseconds
 * @returns {Promise<Record<string, any> | null>}
 */
async function askGMs(message, answer, milliseconds) {
  const gms = game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
  if (!gms.length) return null;
  const key = `${answer} ${message.id}`;
  const heard = new Promise((resolve) => awaited.set(key, resolve));
  tell(message, gms);
  const reply = await within(heard, milliseconds);
  awaited.delete(key);
  return reply;
}
