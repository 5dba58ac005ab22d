/** Drawing the whole page: the header, the three tabs, and the panel that opens over the foot of any of them. */

import { inOrderOfArrival } from "../rollwarden/scripts/foundry/still.js";
import { drawCard, drawControls, drawLine, drawPreview } from "./cards.js";
import { drawClock } from "./clocks.js";
import { button, el, grouped } from "./dom.js";
import { drawForm } from "./forms.js";
import { calls, cardOf, nameOf, now, state, wanting } from "./state.js";
import { t, toText } from "./words.js";

const SECONDS_TO_LINGER = 6;
const inOrder = inOrderOfArrival();

export function drawSeat() {
  const { head, turnedAway, status, tab, notice } = state;
  const problem = toText(turnedAway) || (status === "unreachable" ? t("Seat.Unreachable") : toText(head?.problem));
  const [seated, count] = [head?.name ? head : null, wanting().length];
  const page = seated && { now: drawNow, roll: drawTiles, owed: drawDebts }[tab](seated);
  return el(
    "div.seat",
    {},
    el("header", {}, el("h1", {}, drawTitle()), !turnedAway && drawLight()),
    el(
      "main",
      { "data-key": tab },
      problem && el("p.problem", { role: "alert" }, problem),
      seated && drawHealth(),
      page,
    ),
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

function drawHealth() {
  const drawn = state.health.map(({ actor, words, is_down }) =>
    el(is_down ? "li.problem" : "li", { "data-key": actor }, toText(words)),
  );
  return drawn.length > 0 && el("ul.health", { "aria-live": "polite", "aria-label": t("Seat.HitPoints") }, drawn);
}

function drawTitle() {
  const { head, tab } = state;
  if (!head?.name || head.gm) return head?.gm ? t("Desk.Title") : "Rollwarden";
  const named = head.characters.filter(({ chosen }) => chosen || tab !== "roll");
  return named.map(({ label }) => toText(label)).join(", ") || head.name;
}

function drawLight() {
  const [connected, time] = [state.status === "connected", state.head?.as_of];
  const words = !connected ? t("Seat.Connecting") : time ? t("Seat.AsOf", { when: { time } }) : t("Seat.Connected");
  return el(`p.light.${!connected ? "off" : time ? "away" : "on"}`, { role: "status" }, words);
}

/** @param {Wire.Head} head */
function drawTabs({ gm }) {
  /** @type {[Seat.State["tab"], string, number][]} */
  const tabs = [
    ["now", t("Tab.now"), wanting().length + state.desk.clocks.filter(({ waits }) => waits).length],
    ["roll", t(gm ? "Desk.Call" : "Do.Roll"), 0],
    ["owed", t("Tab.owed"), state.counts?.unpaid ?? 0],
  ];
  const drawn = tabs
    .filter(([tab]) => tab !== "roll" || state.desk.makes_rolls)
    .map(([tab, label, count]) =>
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

/** @param {Wire.Head} head */
function drawNow({ as_of }) {
  const { controls: desk, clocks } = state.desk;
  const { older: olderCount = 0, older_until = 0 } = state.counts ?? {};
  const wanted = wanting().map(([call]) => call);
  // A phone cannot tell that a thumb is on its way, so a card that someone has just answered keeps its place.
  const lingers = (/** @type {string} */ call) =>
    call === state.answered || now() - (state.lastWanted.get(call) ?? 0) < SECONDS_TO_LINGER;
  /** @param {[string, Wire.View]} entry */
  const placeOf = ([call, { waiting, touched }]) => {
    if (waiting.length && touched !== undefined && touched <= older_until) return "older";
    return wanted.includes(call) || lingers(call) ? "first" : waiting.length ? "open" : "done";
  };
  const [first = [], open = [], older = [], done = []] = ["first", "open", "older", "done"].map((place) =>
    calls().filter((entry) => placeOf(entry) === place),
  );
  const order = inOrder(first.map(([call]) => call));
  first.sort(([one], [other]) => order.indexOf(one) - order.indexOf(other));
  /** @param {[string, Wire.View]} entry */
  const inFull = ([call, card]) => drawCard(card, { call }, { classes: wanted.includes(call) ? "wanted" : "plain" });
  return [
    [...first, ...open].map(inFull),
    !first.length && !open.length && el("p.empty", {}, t("Desk.NoPrompts")),
    olderCount > 0 && [
      el("details.older", {}, el("summary", {}, t("Desk.Older", { count: olderCount })), older.map(inFull)),
      el("div.clearing", {}, drawControls(desk.older)),
    ],
    drawPager("waiting"),
    clocks.length > 0 &&
      el("section.card", { "data-key": "clocks", "aria-label": t("Clock.Clocks") }, clocks.map(drawClock)),
    Boolean(desk.bargains?.length) &&
      el("details.bargains", {}, el("summary", {}, t("Deal.NoRoll")), drawControls(desk.bargains)),
    drawControls([...(desk.rolls ?? []), ...(desk.clocks ?? []), ...(desk.deck ?? [])]),
    done.length > 0 && el("h2.caption", {}, t("Seat.Earlier")),
    done.reverse().map((entry, place) => (place || entry[1].rows[2] ? drawLine(entry[1], entry[0]) : inFull(entry))),
    as_of && el("p.empty", { "data-key": "away" }, t("Seat.Away")),
  ];
}

/** @param {"waiting" | "debts"} list */
function drawPager(list) {
  const [total = 0, size = 1] = [state.counts?.[list], state.counts?.a_page];
  const start = Math.min(state.turned[list] ?? 0, Math.floor(Math.max(0, total - 1) / size) * size);
  const last = Math.min(total, start + size);
  return (
    total > size &&
    el(
      "div.controls.pager",
      { "data-key": "pager" },
      button(
        "chip",
        { turn: { [list]: Math.max(0, start - size) } },
        { disabled: !start, "data-repeats": true },
        t("Desk.Previous"),
      ),
      el("span.aside", {}, t("Desk.Page", { first: start + 1, last, total })),
      button("chip", { turn: { [list]: last } }, { disabled: last === total, "data-repeats": true }, t("Desk.Next")),
    )
  );
}

/** @param {Wire.Head} head */
function drawTiles({ characters, tiles }) {
  const chips = characters.map(({ value, label, chosen }) =>
    button("chip", { turn: { character: String(value) } }, { "aria-pressed": `${chosen}` }, toText(label)),
  );
  /** @param {Wire.Tile} tile */
  const drawTile = ({ at, name, number }) => {
    const chosen = JSON.stringify(state.panel?.at) === JSON.stringify(at);
    const shown = number !== null && el("strong", {}, number);
    return button("tile", { look: at }, { "aria-pressed": `${chosen}` }, shown, " ", toText(name));
  };
  return [
    chips.length > 1 && el("div.controls", { role: "group", "aria-label": t("History.Who") }, chips),
    drawControls(state.desk.controls.rolls),
    grouped(tiles, ({ heading }) => toText(heading)).map(([heading, members]) => [
      el("h2.caption", {}, heading),
      el("div.tiles", { "data-key": heading }, members.map(drawTile)),
    ]),
    !tiles.length && el("p.empty", {}, t("Seat.NoRolls")),
  ];
}

function drawDebts() {
  const debts = state.debts.map(({ call, row, id, name, words, why, actions }) =>
    el(
      "article.card",
      { "data-key": `${call} ${row} ${id}`, "data-call": call, "aria-label": toText(name) },
      el("h2", {}, t("Card.Pair", { name, text: words })),
      el("p.aside", {}, toText(why)),
      drawControls(actions, { call, row }),
    ),
  );
  return [
    drawPager("debts"),
    debts,
    !debts.length && el("p.empty", {}, t("Owed.None")),
    drawControls(state.desk.controls.debts),
  ];
}

function drawPanel() {
  const content = drawPanelContent();
  const close = button("close", { close: true }, { "aria-label": t("Seat.Close") }, "✕");
  return (
    content && el("section.panel", { "aria-label": t("Card.More") }, close, el("div.scroll", { tabindex: 0 }, content))
  );
}

function drawPanelContent() {
  const { at, looked, asking } = state.panel ?? {};
  if (asking) {
    const about = cardOf(asking.at.call)?.rows.find(({ index }) => index === asking.at.row)?.line?.name;
    return drawForm(asking.form, nameOf(asking.at, asking.control.key), toText(about));
  }
  const card = looked?.card ?? cardOf(at?.call);
  return at && (card ? drawCard(card, at, { opened: Boolean(looked) }) : looked && drawPreview(looked, at));
}
