/** All that the page is drawn from. */

/** @type {Seat.State} */
export const state = {
  status: "connecting",
  turnedAway: null,
  head: null,
  desk: { controls: {}, makes_rolls: true, suggestions: {}, clocks: [], owing: {}, debts: 0 },
  health: [],
  counts: null,
  debts: [],
  calls: new Map(),
  turned: { character: null, waiting: 0, debts: 0 },
  ahead: 0,
  tab: "now",
  panel: null,
  openClock: null,
  answered: null,
  lastWanted: new Map(),
  pending: new Set(),
  notice: null,
};

/** The daemon's time. A phone's own clock may be wrong. */
export function now() {
  return Date.now() / 1000 + state.ahead;
}

/** @returns {[string, Wire.View][]} Oldest first. */
export function calls() {
  return [...state.calls].sort(([, a], [, b]) => a.opened - b.opened);
}

/** The calls that wait for this very user. */
export function wanting() {
  return calls().filter(([, { waiting }]) => waiting.some(({ stirs }) => stirs));
}

/** @param {string | null | undefined} call */
export function cardOf(call) {
  return state.calls.get(call ?? "");
}

/**
 * @param {Wire.Where} at
 * @param {string | undefined} key
 * @returns {string} What a control goes by on this page, since its key is its own only within its row or card.
 */
export function nameOf({ call, row }, key) {
  return `${call} ${row ?? ""} ${key}`;
}
