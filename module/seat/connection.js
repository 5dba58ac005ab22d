/** The socket to the daemon. It comes back by itself, and a request is sent again until it has its one answer. */

import { now, state } from "./state.js";

/** The daemon beats every two seconds. */
const DEAD_AFTER = 6000;
const LONGEST_PAUSE = 3000;
/** Longer than the daemon accepts a tap for, so one that is given up on can no longer count. */
const GIVE_UP_AFTER = 22_000;

const storage = ownStorage();
/** @type {WebSocket | null} */
let socket = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let [heard, failures, attempt] = [0, 0, 0];
/** @type {Map<string, {frame: string, resolve: (reply: Wire.Replied | null) => void}>} */
const awaited = new Map();
/** @type {(frame: Wire.ToSeat | null) => void} */
let listener = () => {};

/** @param {typeof listener} onNews  Told of each frame, and with null, of a change of status. */
export function stayConnected(onNews) {
  listener = onNews;
  // A phone that has slept, or changed network, holds a socket that will never say anything again.
  const wake = () => !document.hidden && !state.turnedAway && Date.now() - heard > DEAD_AFTER / 2 && connect();
  document.addEventListener("visibilitychange", wake);
  for (const event of ["online", "pageshow"]) addEventListener(event, wake);
  addEventListener("hashchange", () => location.reload());
  connect();
}

/**
 * @param {Rollwarden.Without<Exclude<Wire.FromSeat, Wire.Sit>, "id" | "clicked_at">} request
 * @returns {Promise<Wire.Replied | null>} Null if there was no answer in time.
 */
export function ask(request) {
  const id = randomWord();
  const frame = JSON.stringify({ ...request, id, ...(request.type === "press" && { clicked_at: now() }) });
  if (state.status === "connected") socket?.send(frame);
  return new Promise((resolve) => {
    awaited.set(id, { frame, resolve });
    setTimeout(resolve, GIVE_UP_AFTER, null);
  }).finally(() => awaited.delete(id));
}

async function connect() {
  hangUp();
  const own = ++attempt;
  expectWord();
  // Firefox delays a socket that has failed before by up to a minute, so none is opened until the daemon answers.
  const isUp =
    !failures ||
    (await fetch("icon.svg", { cache: "no-store" }).then(
      ({ ok }) => ok,
      () => false,
    ));
  if (own !== attempt) return;
  if (!isUp) return lose();
  socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  socket.onopen = () => socket?.send(JSON.stringify({ type: "sit", ...credentials(), turned: state.turned }));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = lose;
}

/**
 * A link's code is also the name under which its token is kept. So a link that is opened again on the phone that
 * took it still works, and one phone can have seats at several tables.
 */
function credentials() {
  const code = location.hash.match(/[0-9a-f]{32}/)?.[0] ?? (location.hash ? "" : (storage["rollwarden.seat"] ?? ""));
  storage[`rollwarden.seat.${code}`] ??= randomWord() + randomWord();
  return { code, token: storage[`rollwarden.seat.${code}`] };
}

/** @param {Wire.ToSeat} frame */
function receive(frame) {
  expectWord();
  if ("now" in frame) state.ahead = frame.now - Date.now() / 1000;
  if (frame.type === "screen" && state.status !== "connected") {
    [state.status, failures] = ["connected", 0];
    state.calls.clear(); // a connection's first screen is whole
    storage["rollwarden.seat"] = credentials().code;
    for (const { frame } of awaited.values()) socket?.send(frame);
  } else if (frame.type === "replied" && (frame.code === "bad_code" || frame.code === "revoked")) {
    [state.turnedAway, state.head, state.panel] = [frame.words, null, null];
    hangUp();
  } else if (frame.type === "replied") awaited.get(frame.id ?? "")?.resolve(frame);
  listener(frame);
}

function expectWord() {
  heard = Date.now();
  clearTimeout(timer);
  timer = setTimeout(lose, DEAD_AFTER);
}

function lose() {
  hangUp();
  attempt++;
  timer = setTimeout(connect, Math.min(LONGEST_PAUSE, 250 * 2 ** failures++));
  if (failures > 3) state.status = "unreachable";
  listener(null);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  if (state.status === "connected") state.status = "connecting";
}

/** A plain-http page has no `crypto.randomUUID`. */
function randomWord() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Record<string, any>} Where the browser blocks all storage, the seat lasts until the page is closed. */
function ownStorage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}
