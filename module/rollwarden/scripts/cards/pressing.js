/** What the buttons on a card do, wherever it is drawn. */

import { connection } from "../bridge/connection.js";
import { press } from "../bridge/send.js";
import { selectTokens, visibleToken } from "../foundry/actors.js";
import { changed } from "../foundry/changes.js";
import { deskControls } from "../foundry/desk.js";
import { pressOnce } from "../foundry/presses.js";
import { focusNear } from "../foundry/redraw.js";
import { holdStill, letGo } from "../foundry/still.js";
import { valuesIn } from "../foundry/values.js";
import { notify, t, toText } from "../foundry/words.js";
import { AskWindow } from "./ask.js";
import { inTurn, rollForSelected } from "./clicks.js";
import { drawers, opened, pressOf, viewOf } from "./context.js";

const TIME_TO_DRAW = 150;
let opening = false;

/** @type {Record<string, (event: MouseEvent, target: HTMLElement) => unknown>} By `data-action`. */
export const CARD_ACTIONS = {
  rwPress(event, button) {
    // After a press of the mouse, Space and the arrow keys belong to Foundry again.
    if (event.detail) button.blur();
    const [at, find] = [placeOf(button), finder(button)];
    const { control, row } = find();
    if (!control) return;
    if (control.selects) return selectTokens(control.selects);
    if (control.clicks) return rollForSelected(control.clicks.subject, control.clicks);
    if (control.repeats) return inTurn(() => press(pressOf(at, control)));
    if (!control.form) return press(pressOf(at, control));
    return AskWindow.show({
      at,
      key: control.key ?? "",
      about: toText(row?.line?.name),
      control: () => find().control,
      submit: (filled) => submit(at, find().control, filled),
    });
  },

  rwToggle(_event, button) {
    const [id, drawer] = [button.dataset.opens ?? "", button.dataset.drawer];
    if (drawer) drawers.get(id) === drawer ? drawers.delete(id) : drawers.set(id, drawer);
    else if (!opened.delete(id)) opened.add(id);
    else drawers.delete(id);
    changed(placeOf(button).call ?? "");
    showWhatOpens(button);
  },

  rwRestore: (_event, button) => connection.ask({ type: "repost", call: placeOf(button).call ?? "", restore: true }),
};

/**
 * For what is drawn in chat, where no window hands out the clicks.
 * @param {HTMLElement} element
 * @param {typeof CARD_ACTIONS} [more]
 */
export function listenForPresses(element, more) {
  element.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("[data-action]");
    ({ ...CARD_ACTIONS, ...more })[button?.getAttribute("data-action") ?? ""]?.(
      event,
      /** @type {HTMLElement} */ (button),
    );
  });
  pressOnce(element);
  listenToCards(element);
}

/**
 * For whatever on a card is not a click.
 * @param {HTMLElement} element  It holds cards, or is one.
 */
export function listenToCards(element) {
  element.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(".rw-entry")) return;
    event.preventDefault();
    if (!(await submit(placeOf(form), finder(form)().control, { values: valuesIn(form) }))) return;
    form.reset();
    focusNear(form); // or it would be kept, as a field that someone is in
    changed("");
  });
  holdStill(element);
  markTokensOnHover(element);
}

/** Whether a row has just been opened, and is about to be scrolled to. */
export function isOpening() {
  return opening;
}

/** @param {HTMLElement} button  As much of its row or card as fits comes into view, and the button itself stays there. */
function showWhatOpens(button) {
  letGo();
  opening = true;
  setTimeout(() => {
    for (const part of [button.closest(".rw-row, .rw-card"), button]) part?.scrollIntoView({ block: "nearest" });
    opening = false;
  }, TIME_TO_DRAW);
}

/** @param {HTMLElement} element */
export function markTokensOnHover(element) {
  /** @param {Event} event */
  const tokenUnder = ({ target }) => {
    const uuid = /** @type {Element} */ (target).closest("[data-token]")?.getAttribute("data-token");
    return /** @type {Rollwarden.Hoverable | null} */ (/** @type {unknown} */ (visibleToken(uuid)));
  };
  element.addEventListener("pointerover", (event) => tokenUnder(event)?._onHoverIn(event, { hoverOutOthers: true }));
  element.addEventListener("pointerout", (event) => tokenUnder(event)?._onHoverOut(event));
}

/**
 * @param {Wire.Where} at
 * @param {Wire.Action | undefined} control
 * @param {Pick<Wire.Press, "values" | "selected">} filled
 * @returns {Promise<boolean>} Whether it was done.
 */
async function submit(at, control, filled) {
  if (!control) notify("warn", t("Notice.NoLongerAsked"));
  return control ? !(await press({ ...pressOf(at, control), ...filled })).code : false;
}

/**
 * @param {HTMLElement} element  A control as it was drawn, on a card or else on the desk.
 * @returns A way to find that control as it is now, since a row may move on while someone types.
 */
function finder(element) {
  const [{ call, row: index }, { key }] = [placeOf(element), element.dataset];
  return () => {
    const view = call ? viewOf(call) : null;
    const row = view?.rows.find((one) => one.index === index);
    const actions = call ? (index === undefined ? view : row)?.actions : deskControls(connection.desk);
    return { control: actions?.find((action) => action.key === key), row };
  };
}

/**
 * @param {HTMLElement} element
 * @returns {{call?: string, row?: number}}
 */
function placeOf(element) {
  if (element.closest("[data-desk]")) return {};
  const [call, row] = ["data-call", "data-row"].map((name) => element.closest(`[${name}]`)?.getAttribute(name));
  return { ...(call && { call }), ...(row && { row: Number(row) }) };
}
