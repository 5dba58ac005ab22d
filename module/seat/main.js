/** A seat: one user's page on a phone. It draws what the daemon sends, and names the controls that are pressed. */

import { deskControls } from "../rollwarden/scripts/foundry/desk.js";
import { pressOnce } from "../rollwarden/scripts/foundry/presses.js";
import { redraw } from "../rollwarden/scripts/foundry/redraw.js";
import { holdStill, isHeld, letGo } from "../rollwarden/scripts/foundry/still.js";
import { valuesIn } from "../rollwarden/scripts/foundry/values.js";
import { listenForATouch, stirForWhatIsNew } from "./attention.js";
import { ask, stayConnected } from "./connection.js";
import { drawSeat } from "./screens.js";
import { cardOf, nameOf, now, state, wanting } from "./state.js";
import { loadWords } from "./words.js";

const NOTICE_LASTS = 12_000;

const root = /** @type {HTMLElement} */ (document.querySelector(".seat"));
/** @type {string | undefined} That of the daemon which served this page. */
let version;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeTimer;

let isGoingBack = false;

await loadWords();
listenForATouch();
pressOnce(root);
holdStill(root);
root.addEventListener("click", ({ target }) => {
  const tap = /** @type {Element} */ (target).closest("[data-tap]")?.getAttribute("data-tap");
  if (tap) act(JSON.parse(tap));
});
root.addEventListener("submit", submit);
addEventListener("popstate", () => {
  const isOurs = isGoingBack;
  isGoingBack = false;
  isOurs ? draw() : act({ close: true });
});
stayConnected(hear);
draw();

function draw() {
  redraw(root, drawSeat());
  // An open panel is a step in the history, so that Back closes it. Closing it any other way takes that step away.
  if (isGoingBack || Boolean(state.panel) === Boolean(history.state)) return;
  isGoingBack = !state.panel;
  state.panel ? history.pushState("panel", "") : history.back();
}

function hasTyped() {
  return [...root.querySelectorAll("input")].some(
    ({ type, value, defaultValue }) => type === "text" && value !== defaultValue,
  );
}

/** @param {Wire.ToSeat | null} frame */
function hear(frame) {
  if (frame?.type === "screen") {
    version ??= frame.version;
    if (version !== frame.version) location.reload();
    const { calls = {}, ...parts } = frame.parts;
    const outdated = outdatesThePanel(frame.parts);
    Object.assign(state, parts);
    for (const [call, card] of Object.entries(calls)) card ? state.calls.set(call, card) : state.calls.delete(call);
    const asked = state.panel?.asking?.at.call;
    if (asked && !cardOf(asked) && !hasTyped()) state.panel = null;
    if (outdated) lookAgain();
  }
  for (const [call] of wanting()) state.lastWanted.set(call, now());
  const fresh = stirForWhatIsNew();
  const isIdle = !(state.pending.size || isHeld());
  if (fresh && isIdle) state.answered = null;
  draw();
  if (fresh && isIdle) root.querySelector(`main [data-call="${fresh}"]`)?.scrollIntoView({ block: "nearest" });
}

/** @param {Wire.Parts} parts  A tile shows the odds of the call that it would answer, so it follows those. */
function outdatesThePanel({ head, calls = {} }) {
  const { at, looked } = state.panel ?? {};
  if (!at || !looked || head) return Boolean(at && looked);
  const waits = Object.entries(calls).flatMap(([call, card]) =>
    [card, cardOf(call)].flatMap((one) => one?.waiting ?? []),
  );
  return at.call ? at.call in calls : waits.length > 0;
}

/** @param {Seat.Tap} tap */
function act(tap) {
  state.notice = null;
  if (!("press" in tap || "dismiss" in tap)) letGo();
  if ("tab" in tap) {
    Object.assign(state, { tab: tap.tab, panel: hasTyped() ? state.panel : null, answered: null });
    if (tap.tab === "roll" && state.head?.gm) turn({}); // the daemon lists the players' skills afresh
  } else if ("turn" in tap) {
    state.panel = null;
    turn(tap.turn);
  } else if ("close" in tap) state.panel = null;
  else if ("clock" in tap) state.openClock = state.openClock === tap.clock ? null : tap.clock;
  else if ("tickAll" in tap) tickAll(tap.tickAll);
  else if ("drawer" in tap && state.panel)
    state.panel.drawer = state.panel.drawer === tap.drawer ? undefined : tap.drawer;
  else if ("look" in tap) {
    state.panel = { at: tap.look };
    lookAgain();
  } else if ("press" in tap) choose(tap.at, tap.press);
  draw();
  if ("drawer" in tap) [...root.querySelectorAll(".within")].pop()?.scrollIntoView({ block: "nearest" });
}

/** @param {Wire.Turned} change */
function turn(change) {
  state.turned = { ...state.turned, ...change };
  ask({ type: "turn", turned: state.turned });
}

async function lookAgain() {
  const panel = state.panel;
  const reply = panel?.at && (await ask({ type: "look", at: panel.at }));
  if (!panel?.at || panel !== state.panel) return;
  if (reply?.panel) {
    const [only] = reply.panel.actions ?? [];
    const isFirstLook = !panel.looked;
    panel.looked = reply.panel;
    if (isFirstLook && panel.at.test && only) return choose(panel.at, only.key ?? "");
  } else {
    if (!panel.looked) tell(reply);
    if (!hasTyped()) state.panel = null;
  }
  draw();
}

/**
 * @param {Wire.Where} at
 * @param {string} key
 */
async function choose(at, key) {
  const [control, panel] = [controlOf(at, key), state.panel];
  if (!control?.form) return control && press(at, control, {});
  const isListed = control.form.fields.every(({ source }) => !source);
  const reply = isListed ? null : await ask({ type: "form", at, control: key });
  const form = isListed ? control.form : reply?.form;
  if (panel !== state.panel) return;
  letGo();
  const isInThePanel = panel?.at && panel.at.call === at.call;
  if (form) state.panel = Object.assign((isInThePanel && panel) || {}, { asking: { at, control, form } });
  else tell(reply);
  draw();
  /** @type {HTMLElement | null} */ (root.querySelector("[data-wanted]"))?.focus();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const { at, control } = state.panel?.asking ?? {};
  // The row may have moved on while they typed, and the card above the form shows how.
  if (at && control)
    await press(at, controlOf(at, control.key) ?? control, valuesIn(/** @type {any} */ (event.target)));
}

/**
 * @param {Wire.Where} at
 * @param {Wire.Action} control
 * @param {Wire.Tap["values"]} values
 */
async function press(at, { key = "", seen }, values) {
  const [name, panel] = [nameOf(at, key), state.panel];
  if (state.pending.has(name)) return;
  state.pending.add(name);
  state.answered = at.call ?? null;
  draw();
  const reply = await ask({ type: "press", at, control: key, seen, values });
  state.pending.delete(name);
  tell(reply);
  if (reply && !reply.code && panel === state.panel) {
    if (!at.call) state.panel = reply.call ? { at: { call: reply.call } } : null;
    else if (panel?.asking?.control.key === key) panel.asking = undefined;
  } else if (
    reply?.code === "moved" &&
    panel === state.panel &&
    panel?.asking &&
    at.call &&
    !controlOf(at, key) &&
    !hasTyped()
  ) {
    state.panel = { at }; // the form can never be sent, so its card takes its place
    lookAgain();
  }
  draw();
}

/**
 * @param {Wire.Where} at
 * @param {string | undefined} key
 */
function controlOf({ call, row, subject, test }, key) {
  const { at, looked } = state.panel ?? {};
  const cards = [cardOf(call), at?.call === call ? looked?.card : undefined];
  const rows = cards.map((card) => card?.rows.find(({ index }) => index === row));
  const debts = state.debts.filter((debt) => debt.call === call && debt.row === row);
  const desk = { actions: deskControls(state.desk) };
  const holders = !call ? [subject || test ? looked : desk] : row === undefined ? cards : [...rows, ...debts];
  return holders.flatMap((holder) => holder?.actions ?? []).find((control) => control.key === key);
}

/** @param {Wire.Replied | null | undefined} reply */
function tell(reply) {
  state.notice = reply ? reply.words : { key: "Seat.NoAnswer" };
  clearTimeout(noticeTimer);
  // That a tap went unanswered must still be there for someone who has looked away.
  if (reply) noticeTimer = setTimeout(() => act({ dismiss: true }), NOTICE_LASTS);
}

/** @param {string} name */
function tickAll(name) {
  const boxes = [...root.querySelectorAll("input")].filter((input) => input.name === name);
  const some = boxes.some(({ checked }) => !checked);
  for (const box of boxes) box.checked = some;
}
