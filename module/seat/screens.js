/** Drawing the whole page: the header, the three tabs, and the panel that opens over the foot of any of them. */

import { drawCard, drawControls, drawLine } from "./cards.js";
import { button, el, grouped } from "./dom.js";
import { drawForm } from "./forms.js";
import { callOf, now, state, unfinished, wanting } from "./state.js";
import { t, toText } from "./words.js";

const MOST_EARLIER = 12;
const SECONDS_TO_LINGER = 6;

export function drawSeat() {
  const { screen, turnedAway, status, tab, notice } = state;
  const problem = toText(turnedAway) || (status === "unreachable" ? t("Seat.Unreachable") : toText(screen?.problem));
  const [seated, count] = [screen?.name ? screen : null, wanting().length];
  const page = seated && { now: drawNow, roll: drawTiles, owed: drawDebts }[tab](seated);
  return el(
    "div.seat",
    {},
    el("header", {}, el("h1", {}, drawTitle()), !turnedAway && drawLight()),
    el("main", { "data-key": tab }, problem && el("p.problem", { role: "alert" }, problem), page),
    drawPanel(),
    el(
      "aside.notices",
      { "aria-live": "polite", "aria-label": t("Seat.Notices") },
      notice && button("notice", { dismiss: true }, {}, toText(notice)),
      count > 0 && tab !== "now" && button("beacon", { tab: "now" }, {}, t("Seat.New", { count })),
    ),
    seated && drawTabs(seated),
  );
}

function drawTitle() {
  const { screen, tab } = state;
  if (!screen?.name || screen.gm) return screen?.gm ? t("Desk.Title") : "Rollwarden";
  if (tab !== "roll" || screen.pages.length < 2) return screen.pages.map(({ name }) => name).join(", ") || screen.name;
  return shownPage(screen)?.name;
}

function drawLight() {
  const [connected, time] = [state.status === "connected", state.screen?.as_of];
  const words = !connected ? t("Seat.Connecting") : time ? t("Seat.AsOf", { when: { time } }) : t("Seat.Connected");
  return el(`p.light.${!connected ? "off" : time ? "away" : "on"}`, { role: "status" }, words);
}

/** @param {Wire.Screen} screen */
function drawTabs({ gm, calls }) {
  /** @type {[Seat.State["tab"], string, number][]} */
  const tabs = [
    ["now", t("Tab.now"), wanting().length],
    ["roll", t(gm ? "Desk.Call" : "Do.Roll"), 0],
    ["owed", t("Tab.owed"), calls.flatMap(({ debts }) => debts).length],
  ];
  const drawn = tabs.map(([tab, label, count]) =>
    button(
      "tab",
      { tab },
      { "aria-current": tab === state.tab && "page" },
      label,
      count > 0 && el("span.count", {}, count),
    ),
  );
  return el("nav", {}, drawn);
}

/** @param {Wire.Screen} screen */
function drawNow({ calls, quick_rolls, as_of }) {
  // A card that has just been answered keeps its place, or the next one's button would slide under a waiting thumb.
  const lingers = (/** @type {string} */ call) => now() - (state.lastWanted.get(call) ?? 0) < SECONDS_TO_LINGER;
  const first = calls.filter((one) => wanting().includes(one) || one.call === state.answered || lingers(one.call));
  const open = [...new Set([...first, ...unfinished()])];
  const earlier = calls.filter((one) => one.card && !open.includes(one)).reverse();
  return [
    open.map((one) => one.card && drawCard(one.card, { call: one.call }, wanting().includes(one) ? "wanted" : "plain")),
    !open.length && el("p.empty", {}, t("Desk.NoPrompts")),
    drawControls(quick_rolls, {}),
    earlier.length > 0 && el("h2.caption", {}, t("Seat.Earlier")),
    earlier
      .slice(0, MOST_EARLIER)
      .map(
        ({ card, call }, place) => card && (place || card.rows[2] ? drawLine(card, call) : drawCard(card, { call })),
      ),
    as_of && el("p.empty", { "data-key": "away" }, t("Seat.Away")),
  ];
}

/** @param {Wire.Screen} screen */
function shownPage({ pages }) {
  return pages.find(({ actor }) => actor === state.character) ?? pages[0];
}

/** @param {Wire.Screen} screen */
function drawTiles(screen) {
  const { actor = null, tiles = [] } = shownPage(screen) ?? {};
  const characters = screen.pages.map((page) =>
    button("chip", { character: page.actor }, { "aria-pressed": `${page.actor === actor}` }, page.name),
  );
  /** @param {Wire.Tile} tile */
  const drawTile = ({ key, name, number }) => {
    const chosen = state.panel?.at?.tile === key && state.panel.at.actor === actor;
    const shown = number !== null && el("strong", {}, number);
    return button("tile", { look: { actor, tile: key } }, { "aria-pressed": `${chosen}` }, shown, " ", toText(name));
  };
  return [
    characters.length > 1 && el("div.controls", { role: "group", "aria-label": t("History.Who") }, characters),
    drawControls(screen.quick_rolls, {}),
    grouped(tiles, ({ heading }) => toText(heading)).map(([heading, members]) => [
      el("h2.caption", {}, heading),
      el("div.tiles", { "data-key": heading }, members.map(drawTile)),
    ]),
    !tiles.length && el("p.empty", {}, t("Seat.NoRolls")),
  ];
}

/** @param {Wire.Screen} screen */
function drawDebts({ calls, debt_controls }) {
  const debts = calls.flatMap(({ call, debts }) =>
    debts.map(({ row, name, words, why, controls }) =>
      el(
        "article.card",
        { "data-key": `${call} ${row}`, "aria-label": toText(name) },
        el("h2", {}, t("Card.Pair", { name, text: words })),
        el("p.aside", {}, toText(why)),
        drawControls(controls, { call, row }),
      ),
    ),
  );
  return [debts, !debts.length && el("p.empty", {}, t("Owed.None")), drawControls(debt_controls, {})];
}

function drawPanel() {
  const { at, card = callOf(at?.call)?.card, asking } = state.panel ?? {};
  const about = callOf(asking?.at.call)?.card?.rows.find(({ index }) => index === asking?.at.row)?.name;
  const content = asking?.control.form
    ? drawForm(asking.control.form, asking.control.key, toText(about))
    : at && card && drawCard(card, at);
  const close = button("close", { close: true }, { "aria-label": t("Seat.Close") }, "✕");
  return (
    content && el("section.panel", { "aria-label": t("Card.More") }, close, el("div.scroll", { tabindex: 0 }, content))
  );
}
