/**
 * One click, one roll: the bridge's half. Every connected GM tab forwards every click, and the daemon counts one.
 * Who clicked comes from Foundry, and the numbers from the actor; of the click itself, only named fields are copied.
 */

import { actorAt, describe, owns } from "../actors.js";
import { hear, tell } from "../socket.js";
import { clickedRow, helperScore, secrecy, sheetsNow, testFor } from "../systems/rows.js";
import { cards, fetchCards } from "./cards.js";
import { link } from "./link.js";

const LONGEST_ID = 64;

export function forwardClicks() {
  hear("anyone", ({ id, subject }, sender) => {
    link.nudge();
    if (link.connected) tell({ type: "yes", id, stamp: link.now, handled: handles(subject) }, [sender.id]);
  });
  hear("click", async ({ id, stamp, click }, sender) => {
    if (!link.connected || !id || id.length > LONGEST_ID) return;
    const reply = await forward(sender, id, stamp, click);
    // A refusal's message may name a secret, so the player gets the code alone.
    if (reply) tell({ type: "reply", id, code: reply.code ?? null }, [sender.id]);
  });
}

/**
 * Whether the world's rulebook has a test for a number on a sheet. A broken one is left for the daemon to refuse,
 * since the system's own roll would be other rules.
 * @param {Rollwarden.Subject | undefined} subject
 */
export function handles(subject) {
  const book = link.rules?.book;
  return !subject || !book || testFor(book, subject) !== null;
}

/**
 * @param {User.Stored} user
 * @param {string} id
 * @param {unknown} stamp
 * @param {Rollwarden.Click} click  As the player's browser claims; it may be anything.
 * @returns {Promise<{code?: string, message?: string} | null>} With no code, it was done; null means no reply.
 */
export async function forward(user, id, stamp, click) {
  if (click?.type === "open" && !link.rules?.book) {
    return { code: "rulebook", message: link.rules?.problem ?? "" };
  }
  const call = click?.type === "open" ? "" : text(click?.call).slice(0, LONGEST_ID);
  if (call && !cards.has(call)) await fetchCards([call]);
  if (!link.connected) return null;
  const view = cards.get(call)?.gm;
  if (call && !view) return { code: "unknown_call" };
  const body = click?.type === "open" ? opening(click) : view && onCall(click, call, view);
  if (!body) return { code: "invalid" };
  const actors = [...(view?.rows.map((row) => row.actor.uuid) ?? []), ...named(body)];
  const by = { user: user.id, gm: user.isGM, owns: [...new Set(actors)].filter((uuid) => owns(user, uuid)) };
  const reply = await link.send({ ...body, id, by, stamp: whole(stamp) });
  if (reply?.type !== "done") return reply?.type === "refused" ? reply : null;
  return click.type === "open" && reply.call && cards.has(reply.call) ? afterAnswering(reply.call, click.actor) : {};
}

/**
 * A sheet click that has answered an earlier call must not vanish into it, if its card was deleted or is far up the log.
 * @param {string} call
 * @param {string} actor
 */
async function afterAnswering(call, actor) {
  if (!game.messages.has(call)) link.request({ type: "repost", call, restore: true });
  await fetchCards([call]);
  const waiting = cards.get(call)?.gm.rows.some((row) => row.actor.uuid === actor && row.state === "waiting");
  return waiting ? { code: "waiting" } : {};
}

/**
 * @param {Rollwarden.SheetClick} click
 * @returns {Rollwarden.Unsigned | null}
 */
function opening({ actor: uuid, subject, item, plan, visibility }) {
  const actor = actorAt(uuid);
  const row = actor && link.rules?.book && clickedRow(link.rules.book, actor, subject, item);
  if (!row) return null;
  const proposal = { label: text(plan?.text), bonus: whole(plan?.bonus) };
  const proposing = Boolean(proposal.label || proposal.bonus);
  if (proposing) row.test.modifiers = [proposal];
  return {
    type: "open",
    rows: [row],
    roll: proposing || !plan,
    visibility: visibility === "private" || visibility === "blind" ? visibility : "public",
    ...secrecy(row.test.kind, visibility),
  };
}

/**
 * @param {Exclude<Rollwarden.Click, Rollwarden.SheetClick>} click
 * @param {string} call
 * @param {Wire.View} view
 * @returns {Rollwarden.Unsigned | null}
 */
function onCall(click, call, view) {
  const row = whole(click.row);
  switch (click.type) {
    case "roll": {
      const rows = click.row === undefined ? null : [row];
      const sheets = sheetsNow(link.rules?.book, view).filter((sheet) => rows?.includes(sheet.row) ?? true);
      return { type: "roll", call, rows, sheets, skill: click.skill === true, against: text(click.against) || null };
    }
    case "propose":
      return { type: "propose", call, row, text: text(click.text), bonus: whole(click.bonus) };
    case "help": {
      const helper = actorAt(click.actor);
      const score = helper && helperScore(link.rules?.book, helper, view.rows[row]);
      return helper && { type: "help", call, row, helper: describe(helper), text: text(click.text), score };
    }
    case "ask":
      return { type: "ask", call, row, cost: text(click.text) ? { text: text(click.text) } : null };
    case "answer":
      return { type: "answer", call, row, accept: click.accept === true, seen: whole(click.seen) };
    default:
      return null;
  }
}

/**
 * @param {Rollwarden.Unsigned} body
 * @returns {string[]} The actors that a command brings in.
 */
function named(body) {
  if (body.type === "help") return [body.helper.uuid];
  return body.type === "open" ? body.rows.map((row) => row.actor.uuid) : [];
}

/** @param {unknown} value */
function text(value) {
  return typeof value === "string" ? value.trim() : "";
}

/** @param {unknown} value */
function whole(value) {
  return typeof value === "number" && Number.isFinite(value) ? Math.trunc(value) : 0;
}
