/** Word that something on screen may be out of date. Many changes in a row cost one redrawing. */

/** @type {((calls: Set<string | undefined>) => unknown)[]} */
const listeners = [];
/** @type {Set<string | undefined>} */
let pending = new Set();

/** @param {(calls: Set<string | undefined>) => unknown} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {string} [call]  Without one, anything may have changed. */
export function changed(call) {
  if (!pending.size) {
    setTimeout(() => {
      const calls = pending;
      pending = new Set();
      for (const listener of listeners) listener(calls);
    });
  }
  pending.add(call);
}
