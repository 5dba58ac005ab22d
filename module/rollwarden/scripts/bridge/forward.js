/**
 * One click, one roll: the bridge's half. Every connected GM tab forwards every command, and the daemon counts one.
 * Who sent it comes from Foundry, and the sheets are read here and now, so no path can use an old number.
 */

import { owns } from "../foundry/actors.js";
import { hear, tell } from "../foundry/socket.js";
import { factsAbout, factsOfMessage } from "../sheets/facts.js";
import { cards, fetchCards } from "./cards.js";
import { connection } from "./connection.js";
import { reportChanges, watch } from "./sync.js";

const LONGEST_ID = 64;

export function forwardCommands() {
  hear("command", async ({ id, command }, sender) => {
    const outcome =
      connection.connected && id && id.length <= LONGEST_ID && (await forward(sender, { ...command, id }));
    if (outcome) tell({ type: "reply", id, outcome }, [sender.id]);
  });
}

/**
 * @param {User.Stored} user
 * @param {Rollwarden.Unsigned & {id: string}} claimed  It may be anything. The daemon refuses what a user may not send.
 * @returns {Promise<Rollwarden.Outcome | null>} Null if the daemon has not replied.
 */
export async function forward(user, claimed) {
  const at = Object(claimed.at);
  const call = String(claimed.call ?? at.call ?? "").slice(0, LONGEST_ID);
  if (call && !cards.has(call)) await fetchCards([call]);
  const [card, asked] = [cards.get(call), connection.rules?.handout];
  const adopted = claimed.type === "adopt" ? claimed.message : !(at.subject || at.call) && at.message;
  const message = adopted ? String(adopted).slice(0, LONGEST_ID) : card?.gm.message;
  const named = [claimed.who, claimed.helper, claimed.actor, claimed.selected, at.who, card?.gm.reads].flat();
  const item = claimed.item ?? at.item;
  const facts = message ? factsOfMessage(asked, message, named) : factsAbout(asked, named, { item });
  const uuids = facts.actors?.map(({ uuid }) => uuid) ?? [];
  const by = { user: user.id, gm: user.isGM, owns: user.isGM ? [] : uuids.filter((uuid) => owns(user, uuid)) };
  reportChanges();
  watch(uuids, message);
  const reply = await connection.send({ ...claimed, by, facts });
  // A refusal's message may name a secret, so only its words go on.
  if (reply?.type === "refused") return { code: reply.code, words: reply.words };
  if (reply?.type === "form") return { form: reply.form };
  return reply?.type === "done"
    ? { call: reply.call, words: reply.words, thrown: reply.thrown, clock: reply.clock }
    : null;
}
