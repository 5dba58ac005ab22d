/** Word that something on screen may be out of date. Many changes in a row cost one redrawing. */

const GATHERING_MS = 50; // most replies come sooner, and should not wait behind a drawing that they outdate
/** @type {((isStale: (call: string) => boolean) => unknown)[]} */
const listeners = [];
/** @type {Set<string | undefined>} */
let pending = new Set();

/** @param {(isStale: (call: string) => boolean) => unknown} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {string} [call]  The one card that has changed, or "" for none. Without it, any may have. */
export function changed(call) {
  if (!pending.size) {
    setTimeout(() => {
      const calls = pending;
      pending = new Set();
      for (const listener of listeners) listener((id) => calls.has(id) || calls.has(undefined));
    }, GATHERING_MS);
  }
  pending.add(call);
}
