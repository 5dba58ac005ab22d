/** A seat: one user's page on a phone. It draws what the daemon sends, and names the controls that are pressed. */

import { pressOnce } from "../rollwarden/scripts/foundry/presses.js";
import { redraw } from "../rollwarden/scripts/foundry/redraw.js";
import { listenForATouch, stirForWhatIsNew } from "./attention.js";
import { ask, stayConnected } from "./connection.js";
import { readForm } from "./forms.js";
import { drawSeat } from "./screens.js";
import { callOf, now, state, wanting } from "./state.js";
import { loadWords } from "./words.js";

const NOTICE_LASTS = 12_000;

const root = /** @type {HTMLElement} */ (document.querySelector(".seat"));
/** @type {string | undefined} That of the daemon which served this page. */
let version;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeTimer;

await loadWords();
listenForATouch();
pressOnce(root);
root.addEventListener("click", ({ target }) => {
  const tap = /** @type {Element} */ (target).closest("[data-tap]")?.getAttribute("data-tap");
  if (tap) act(JSON.parse(tap));
});
root.addEventListener("submit", submit);
addEventListener("popstate", () => act({ close: true }));
stayConnected(hear);
draw();

function draw() {
  redraw(root, drawSeat());
  if (state.panel && !history.state) history.pushState("panel", ""); // so that Back closes it, and not the seat
}

function hasTyped() {
  return [...root.querySelectorAll("input")].some(
    ({ type, value, defaultValue }) => type === "text" && value !== defaultValue,
  );
}

/** @param {Wire.ToSeat | null} frame */
function hear(frame) {
  const outdated = outdatesThePanel(frame);
  if (frame?.type === "screen") {
    version ??= frame.version;
    if (version !== frame.version) location.reload();
    state.screen = frame.screen;
  } else if (frame?.type === "call" && state.screen) {
    const others = state.screen.calls.filter(({ call }) => call !== frame.call);
    state.screen.calls = [...others, ...(frame.shown ? [frame.shown] : [])].sort((a, b) => a.opened - b.opened);
  }
  const asked = state.panel?.asking?.at.call;
  if (asked && !callOf(asked)) state.panel = null;
  if (outdated) lookAgain();
  for (const { call } of wanting()) state.lastWanted.set(call, now());
  const isNew = stirForWhatIsNew();
  if (isNew && !state.pending.size) state.answered = null;
  draw();
  if (isNew && !state.pending.size) root.querySelector(".wanted")?.scrollIntoView({ block: "nearest" });
}

/** @param {Wire.ToSeat | null} frame  A tile shows the odds of the call that it would answer, so it follows those. */
function outdatesThePanel(frame) {
  const { at, card } = state.panel ?? {};
  if (!at || !card) return false;
  if (frame?.type !== "call") return frame?.type === "screen";
  return at.actor ? [frame.shown, callOf(frame.call)].some((one) => one?.wants.length) : frame.call === at.call;
}

/** @param {Seat.Tap} tap */
function act(tap) {
  state.notice = null;
  if ("tab" in tap) Object.assign(state, { tab: tap.tab, panel: hasTyped() ? state.panel : null, answered: null });
  else if ("character" in tap) Object.assign(state, { character: tap.character, panel: null });
  else if ("close" in tap) state.panel = null;
  else if ("tickAll" in tap) tickAll(tap.tickAll);
  else if ("look" in tap) {
    state.panel = { at: tap.look };
    lookAgain();
  } else if ("press" in tap) choose(tap.at, tap.press);
  draw();
}

async function lookAgain() {
  const panel = state.panel;
  const answer = panel?.at && (await ask({ type: "look", at: panel.at }));
  if (!panel?.at || panel !== state.panel) return;
  if (answer?.card) {
    const [only, other] = answer.card.controls;
    if (panel.at.tile && only?.form && !other) panel.asking = { at: panel.at, control: only };
    panel.card = answer.card;
  } else {
    if (!panel.card) tell(answer);
    state.panel = null;
  }
  draw();
}

/**
 * @param {Wire.Where} at
 * @param {string} key
 */
function choose(at, key) {
  const control = controlOf(at, key);
  if (!control?.form) return control && press(at, control, {});
  const isInThePanel = state.panel?.at && state.panel.at.call === at.call;
  state.panel = Object.assign((isInThePanel && state.panel) || {}, { asking: { at, control } });
  draw();
  /** @type {HTMLElement | null} */ (root.querySelector("[data-wanted]"))?.focus();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const { at, control } = state.panel?.asking ?? {};
  if (!at || !control?.form) return;
  // The row may have moved on while they typed, and the card above the form shows how.
  await press(at, controlOf(at, control.key) ?? control, readForm(/** @type {any} */ (event.target), control.form));
}

/**
 * @param {Wire.Where} at
 * @param {Wire.SeatControl} control
 * @param {Wire.Press["answers"]} answers
 */
async function press(at, { key, seen, then }, answers) {
  if (state.pending.has(key)) return;
  const panel = state.panel;
  state.pending.add(key);
  state.answered = at.call ?? null;
  draw();
  const answer = await ask({ type: "press", at, control: key, seen, answers });
  state.pending.delete(key);
  tell(answer);
  if (answer && !answer.code && panel === state.panel) {
    if (!at.call) state.panel = answer.call ? { at: { call: answer.call } } : null;
    else if (panel?.asking?.control.key === key) panel.asking = undefined;
    const row = callOf(answer.call)?.card?.rows.find(({ controls }) => controls.some((one) => one.do === then));
    const next = row?.controls.find((one) => one.do === then);
    if (next) choose({ call: answer.call, row: row?.index }, next.key);
  } else if (answer?.code === "moved" && panel === state.panel && panel?.asking && at.call && !controlOf(at, key)) {
    state.panel = { at }; // the form can never be sent, so its card takes its place
    lookAgain();
  }
  draw();
}

/**
 * @param {Wire.Where} at
 * @param {string} key
 */
function controlOf(at, key) {
  const [call, looked] = [callOf(at.call), state.panel?.card];
  const rows = [call?.card, looked].flatMap((card) => card?.rows ?? []);
  const holders = [call?.card, looked, ...rows, ...(call?.debts ?? [])];
  const loose = [...(state.screen?.quick_rolls ?? []), ...(state.screen?.debt_controls ?? [])];
  return [...holders.flatMap((holder) => holder?.controls ?? []), ...loose].find((control) => control.key === key);
}

/** @param {Wire.Answered | null | undefined} answer */
function tell(answer) {
  state.notice = answer ? answer.words : { key: "Seat.NoAnswer" };
  clearTimeout(noticeTimer);
  // That a tap went unanswered must still be there for someone who has looked away.
  if (answer) noticeTimer = setTimeout(() => act({ dismiss: true }), NOTICE_LASTS);
}

/** @param {string} name */
function tickAll(name) {
  const boxes = [...root.querySelectorAll("input")].filter((input) => input.name === name);
  const some = boxes.some(({ checked }) => !checked);
  for (const box of boxes) box.checked = some;
}
