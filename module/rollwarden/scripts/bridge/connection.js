/** The websocket from a GM's browser to the daemon. */

import { changed } from "../foundry/changes.js";
import { mayWriteSettings } from "../foundry/settings.js";
import { notify, t, toText } from "../foundry/words.js";

const [PROTOCOL, UPGRADE_REQUIRED] = [1, 426];
const LARGEST_FRAME = 256 * 1024;
/** @type {Omit<Wire.Refused, "id">} */
const TOO_BIG = { type: "refused", code: "too_big", message: "", words: { key: "Refusal.too_big" }, alert: null };
/** The daemon beats every two seconds, and replaces a scribe that has been quiet for this long. */
const DEAD_AFTER = 10_000;
/** Long enough to answer the browser's prompt about the local network. */
const PAIRING_TIME = 60_000;
const LONGEST_PAUSE = 3000;
/** Some proxies pass sockets but not `daemonIsUp`, so one try in this many skips it. That is too few to slow Firefox. */
const BLIND_EVERY = 50;

/** @typedef {"unpaired" | "connecting" | "asking" | "connected" | "unreachable" | "refused"} Status */

class Connection extends EventTarget {
  /** @type {Status} It is "connected" once the daemon has let it in, and said what to read off the sheets. */
  status = "connecting";
  /** @type {Wire.Welcome | null} */
  welcome = null;
  /** @type {Wire.Rules | null} */
  rules = null;
  /** @type {Wire.Desk | null} */
  desk = null;
  /** @type {Wire.Alert | null} Why the daemon last kept this browser out. */
  #refusal = null;
  /** @type {Wire.Trouble | null} */
  trouble = null;
  /** @type {Wire.Campaign[]} The record that this world is in or is asked about, and the others that it might be. */
  campaigns = [];
  /** @type {string[]} The users who have their seats open. */
  seated = [];
  /** A call that was last touched by then has waited since before this evening. */
  olderUntil = 0;

  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #heard = 0;
  /** How far the daemon's clock is ahead of this one, in seconds. */
  #ahead = 0;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Map<string, PromiseWithResolvers<Rollwarden.Reply | null>>} A command that is sent again shares its reply. */
  #awaited = new Map();

  get connected() {
    return this.status === "connected" && Date.now() - this.#heard < DEAD_AFTER;
  }

  /** @returns {Wire.Alert[]} What the GM must put right, with whatever stops play first. */
  get alerts() {
    const all = this.status === "connected" ? [this.trouble?.alert, this.rules?.alerts] : [this.#refusal];
    return all.flatMap((alert) => alert ?? []).sort((a, b) => Number(b.stops) - Number(a.stops));
  }

  /** The daemon's time. */
  get now() {
    return Date.now() / 1000 + this.#ahead;
  }

  /** @returns {Rollwarden.Pairing | undefined} Client settings are shared by every world on one origin. */
  get pairing() {
    return game.settings.get("rollwarden", "pairings")[game.world.id];
  }

  /**
   * @template {Wire.Outgoing["type"] | "lost" | "status"} T
   * @param {T} type
   * @param {(frame: Extract<Wire.Outgoing, {type: T}>) => unknown} listener
   */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Start afresh. From here on it reconnects by itself, for ever. */
  async connect() {
    this.#hangUp();
    const [pairing, timer] = [this.pairing, this.#expectWord()];
    const isBlind = !navigator.userAgent.includes("Firefox") || this.#failures % BLIND_EVERY === 0;
    const isUp = pairing && (isBlind || (await daemonIsUp(pairing.address)));
    if (timer !== this.#timer) return; // a later try has begun
    const socket = isUp && dial(pairing.address);
    if (!socket) return this.#lose(pairing ? "unreachable" : "unpaired");
    this.#socket = socket;
    socket.onopen = () =>
      this.emit({ type: "hello", ...greeting(), token: pairing.token, can_stamp: mayWriteSettings() });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose("unreachable");
  }

  /** A hidden tab's timers may run only once a minute, so a player's click is also a cue to try again. */
  nudge() {
    if (!this.#socket) this.connect();
  }

  /**
   * Spend a code, or with none, keep the token and change the address. A failure leaves the old pairing alone.
   * @param {string} address
   * @param {string} code
   * @returns {Promise<Wire.Words | "unreachable" | null>} What went wrong.
   */
  async pair(address, code) {
    const token = this.pairing?.token ?? "";
    if (!code && !token) return { key: "Refusal.bad_code" };
    // With no stamp, a hello only tries the token, and is not taken for this world's arrival.
    const frame = code
      ? { type: "pair", code, name: game.user.name }
      : { type: "hello", token, stamp: null, traces: null };
    const reply = await tryOnce(address, { ...greeting(), ...frame });
    if (!reply) return "unreachable";
    if (reply.type === "refused") return reply.alert?.words ?? reply.words;
    const pairings = { ...game.settings.get("rollwarden", "pairings") };
    pairings[game.world.id] = { address, token: reply.type === "paired" ? reply.token : token };
    await game.settings.set("rollwarden", "pairings", pairings);
    this.#failures = 0;
    this.#show("connecting");
    this.connect();
    return null;
  }

  /** The daemon knows all that it needs to of this Foundry, so play can begin. */
  begin() {
    if (!this.#welcomed) return;
    this.#failures = 0;
    this.#show("connected");
  }

  /** @param {Wire.Incoming} frame */
  emit(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /**
   * @param {{id: string} & Record<string, unknown>} frame
   * @returns {Promise<Rollwarden.Reply | null>} Null if the connection was lost first.
   */
  async send(frame) {
    if (!this.#welcomed) return null;
    // A frame that is far too big, or that the daemon cannot read an id from, would get no reply.
    const text = JSON.stringify(frame, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    if (new TextEncoder().encode(text).length > LARGEST_FRAME) return { ...TOO_BIG, id: frame.id };
    this.#socket?.send(text);
    if (!this.#awaited.has(frame.id)) this.#awaited.set(frame.id, Promise.withResolvers());
    return this.#awaited.get(frame.id)?.promise ?? null;
  }

  /** @param {Rollwarden.Without<Rollwarden.Request, "id">} request */
  request(request) {
    return this.send({ ...request, id: foundry.utils.randomID() });
  }

  /**
   * A request that the GM made on purpose, and so is told about if it fails.
   * @param {Rollwarden.Without<Rollwarden.Request, "id">} request
   */
  async ask(request) {
    const reply = await this.request(request);
    if (!reply) notify("warn", t("Notice.Offline"));
    else if (reply.type === "refused") notify("warn", toText(reply.words));
    return reply;
  }

  /** @param {Wire.Outgoing} frame */
  #receive(frame) {
    // A tab that was frozen wakes to frames that are long out of date, and another may be the scribe by now.
    if (this.status === "connected" && !this.connected) return this.#lose("unreachable");
    this.#expectWord();
    if ("now" in frame) this.#ahead = frame.now - Date.now() / 1000;
    if ("campaigns" in frame) this.campaigns = frame.campaigns;
    if (
      frame.type === "heartbeat" &&
      `${[frame.trouble?.cause, frame.seated, frame.older_until]}` !==
        `${[this.trouble?.cause, this.seated, this.olderUntil]}`
    ) {
      [this.trouble, this.seated, this.olderUntil] = [frame.trouble, frame.seated, frame.older_until];
      changed();
    }
    if (frame.type === "welcome") {
      [this.welcome, this.trouble, this.#welcomed] = [frame, frame.trouble, true];
    } else if (frame.type === "question") {
      this.#show("asking");
      changed("");
    } else if (frame.type === "notice") {
      notify("error", toText(frame.words));
    } else if (frame.type === "desk") {
      this.desk = frame.desk;
    } else if (frame.type === "rules") {
      this.rules = frame.rules;
      changed();
    } else if (
      frame.type === "refused" &&
      (frame.code === "revoked" || (!this.connected && (frame.alert || !frame.id)))
    ) {
      return this.#lose("refused", frame.alert ?? { words: frame.words ?? "", light: null, cause: null, stops: true });
    } else if ("id" in frame && frame.id) {
      if (frame.type === "refused") console.warn("Rollwarden:", frame.message);
      this.#awaited.get(frame.id)?.resolve(frame);
      this.#awaited.delete(frame.id);
    }
    this.dispatchEvent(new CustomEvent(frame.type, { detail: frame }));
  }

  #expectWord() {
    this.#heard = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose("unreachable"), DEAD_AFTER);
    return this.#timer;
  }

  /** @type {(status: Status, refusal?: Wire.Alert | null) => void} */
  #lose(status, refusal = null) {
    this.#hangUp();
    this.#refusal = refusal;
    this.#show(status);
    // Even when unpaired or refused: another tab may pair, or the right daemon may come back.
    this.#timer = setTimeout(() => this.connect(), Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#welcomed] = [null, false];
    for (const { resolve } of this.#awaited.values()) resolve(null);
    this.#awaited.clear();
    this.dispatchEvent(new Event("lost"));
  }

  /** @param {Status} status */
  #show(status) {
    if (status === this.status) return;
    this.status = status;
    this.dispatchEvent(new Event("status"));
    changed();
  }
}

export function worldsStamp() {
  return { stamp: game.settings.get("rollwarden", "stamp").stamp ?? "" };
}

function greeting() {
  const traces = game.settings.get("rollwarden", "seals").all;
  return { protocol: PROTOCOL, world: game.world.id, ...worldsStamp(), traces };
}

/** @param {string} address  Firefox delays a socket that has failed before by up to a minute, so this is asked first. */
export async function daemonIsUp(address) {
  const reply = await fetch(address.replace(/^ws/i, "http"), { method: "HEAD" }).catch(() => null);
  return reply?.status === UPGRADE_REQUIRED;
}

/**
 * The address is used as typed: `ws://localhost` is right even on an https page.
 * @param {string} address
 */
function dial(address) {
  try {
    return new WebSocket(address);
  } catch {
    return null; // the address is malformed, or the browser blocks it as mixed content
  }
}

/**
 * @param {string} address
 * @param {object} frame
 * @returns {Promise<Wire.Outgoing | null>} The first reply.
 */
function tryOnce(address, frame) {
  const socket = dial(address);
  return new Promise((resolve) => {
    if (!socket) return resolve(null);
    socket.onopen = () => socket.send(JSON.stringify(frame));
    socket.onmessage = ({ data }) => resolve(JSON.parse(data));
    socket.onclose = () => resolve(null);
    setTimeout(resolve, PAIRING_TIME, null);
  }).finally(() => socket?.close());
}

export const connection = new Connection();
