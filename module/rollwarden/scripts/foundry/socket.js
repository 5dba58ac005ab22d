/** Foundry's module socket, between the browsers at one table. */

export const CHANNEL = "module.rollwarden";

/**
 * @param {{type: string, id: string} & Record<string, unknown>} message
 * @param {string[]} [recipients]  By default, everyone.
 */
export function tell(message, recipients) {
  game.socket.emit(CHANNEL, message, ...(recipients ? [{ recipients }] : []));
}

/**
 * The sender is Foundry's word, and cannot be forged. Everything inside the message is only a claim.
 * @param {string} type
 * @param {(message: {id: string} & Record<string, any>, sender: User.Stored) => unknown} listener
 */
export function hear(type, listener) {
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {unknown} */ senderId) => {
    const sender = typeof senderId === "string" && game.users.get(senderId);
    if (sender && message?.type === type && typeof message.id === "string") listener(message, sender);
  });
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {number} milliseconds
 * @returns {Promise<T | null>} Null if the time ran out first.
 */
export function within(promise, milliseconds) {
  return Promise.race([promise, new Promise((resolve) => setTimeout(resolve, milliseconds, null))]);
}

/** @returns {<T>(work: () => Promise<T>) => Promise<T>} It runs each piece of work once the last has ended. */
export function takingTurns() {
  /** @type {Promise<any>} */
  let last = Promise.resolve();
  return (work) => {
    last = last.then(work, work);
    return last;
  };
}
