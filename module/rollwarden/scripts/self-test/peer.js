/** The other browsers' part in a GM's self-test. They take part only when a GM asks. */

import { hear, tell, within } from "../socket.js";

const WAIT_FOR_PEERS = 4000;

/** @type {Map<string, (found: Record<string, any>) => void>} */
const awaited = new Map();

export function answerSelfTests() {
  hear("self-test", async ({ id, task, message }, sender) => {
    if (!sender.isGM) return;
    const found = task === "look" ? look(message) : task === "tamper" && (await tamper(message, sender));
    tell({ type: "self-tested", id, found }, [sender.id]);
  });
  hear("self-tested", ({ id, found }, sender) => sender.id !== game.user.id && awaited.get(id)?.(found || {}));
}

/**
 * @param {{task: "echo" | "look" | "tamper", message?: string}} question
 * @param {string[]} recipients
 * @returns {Promise<Record<string, any>>} The first answer from another user, if any comes.
 */
export function askPeers(question, recipients) {
  const id = foundry.utils.randomID();
  tell({ type: "self-test", id, ...question }, recipients);
  return new Promise((resolve) => awaited.set(id, resolve));
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
export function inTime(answer) {
  return within(answer, WAIT_FOR_PEERS);
}

/** @param {string} id */
function look(id) {
  return { readable: game.messages.get(id)?.isContentVisible };
}

/**
 * Try what a player must not be able to do. The GM judges by what the messages then say.
 * @param {string} id
 * @param {User.Stored} gm
 */
async function tamper(id, gm) {
  const message = game.messages.get(id);
  if (!message || game.user.isGM) return {};
  const quietly = { content: `${id} forged`, whisper: [gm.id] };
  await Promise.allSettled([message.update({ flavor: "tampered" }), ChatMessage.create({ ...quietly, author: gm.id })]);
  return {};
}
