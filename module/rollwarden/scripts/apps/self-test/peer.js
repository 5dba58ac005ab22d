/** The other browsers' part in a GM's self-test. They take part only when a GM asks. */

import { CHANNEL, hear, tell, within } from "../../foundry/socket.js";

const WAIT_FOR_PEERS = 4000;

/** @type {Map<string, (reply: {found: Record<string, any>, sender: unknown}) => void>} */
const awaited = new Map();

export function listenForSelfTests() {
  hear("self-test", async ({ id, task, message }, sender) => {
    if (!sender.isGM) return;
    const found = task === "look" ? { listed: game.messages.get(message)?.visible } : await tamper(message, sender);
    tell({ type: "self-tested", id, found }, [sender.id]);
  });
  // An echo is heard even with no sender, since whether there is one is what it finds out.
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {unknown} */ sender) => {
    if (message?.type === "echo" && !game.user.isGM) tell({ type: "self-tested", id: message.id, found: {} });
    if (message?.type === "self-tested") awaited.get(message.id)?.({ found: message.found ?? {}, sender });
  });
}

/**
 * @param {{type: "echo"} | {type: "self-test", task: "look" | "tamper", message: string}} question
 * @param {string[]} recipients
 * @returns {Promise<{found: Record<string, any>, sender: unknown} | null>} The first reply, if any comes.
 */
export function askPeers(question, recipients) {
  const id = foundry.utils.randomID();
  tell({ id, ...question }, recipients);
  return within(new Promise((resolve) => awaited.set(id, resolve)), WAIT_FOR_PEERS);
}

/**
 * Try what a player must not be able to do. The GM judges by what the messages then say.
 * @param {string} id
 * @param {User.Stored} gm
 */
async function tamper(id, gm) {
  const message = game.messages.get(id);
  if (!message || game.user.isGM) return {};
  const forgery = { content: `${id} forged`, whisper: [gm.id], flags: { rollwarden: { selfTest: gm.id } } };
  await Promise.allSettled([message.update({ flavor: "tampered" }), ChatMessage.create({ ...forgery, author: gm.id })]);
  return {};
}
