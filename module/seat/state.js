/** All that the page is drawn from. */

/** @type {Seat.State} */
export const state = {
  status: "connecting",
  turnedAway: null,
  screen: null,
  ahead: 0,
  tab: "now",
  character: null,
  panel: null,
  answered: null,
  lastWanted: new Map(),
  pending: new Set(),
  notice: null,
};

/** The daemon's time. A phone's own clock may be wrong. */
export function now() {
  return Date.now() / 1000 + state.ahead;
}

export function unfinished() {
  return state.screen?.calls.filter(({ until }) => until > now()) ?? [];
}

/** The calls that wait for this very user. */
export function wanting() {
  return unfinished().filter(({ wants }) => wants.length);
}

/** @param {string | null | undefined} id */
export function callOf(id) {
  return state.screen?.calls.find(({ call }) => call === id);
}
