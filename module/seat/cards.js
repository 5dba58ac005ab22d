/** Drawing a card, in full or as one line. */

import { button, el, grouped } from "./dom.js";
import { state } from "./state.js";
import { t, toText } from "./words.js";

/** A shape beside each colour, so that no result depends on colour. */
const MARKS = { good: "✓", bad: "✕", mixed: "◐", none: "" };

/**
 * @param {Wire.SeatCard} card
 * @param {Wire.Where} at
 * @param {string} [classes]
 */
export function drawCard(card, at, classes = "plain") {
  const [title, controls] = [toText(card.title), drawControls(card.controls, { ...at, row: null })];
  const asides = [card.occasion, card.secrecy].map(toText).filter(Boolean);
  const long = card.rows.length > 2;
  return el(
    `article.card.${classes}`,
    { "data-key": JSON.stringify(at), "data-call": at.call, "aria-label": title },
    el("div.head", {}, el("h2", {}, title), asides.length > 0 && el("span.aside", {}, asides.join(" · "))),
    long && controls, // where a thumb finds them without scrolling
    card.rows.map((row) => drawRow(row, { ...at, row: row.index })),
    card.notes.map((note) => el("p.aside", {}, toText(note))),
    !long && controls,
  );
}

/**
 * @param {Wire.SeatCard} card
 * @param {string} call
 */
export function drawLine({ title, secrecy, rows, notes }, call) {
  const [lone] = rows.length === 1 ? rows : [];
  return button(
    "line",
    { look: { call } },
    {},
    el(
      "span.who",
      {},
      lone && el("strong", {}, toText(lone.name)),
      " ",
      toText(title),
      secrecy && ` · ${toText(secrecy)}`,
    ),
    lone ? drawUpshot(lone) : el("span.aside", {}, toText(notes[0])),
  );
}

/**
 * @param {Wire.SeatControl[]} controls
 * @param {Wire.Where} at
 */
export function drawControls(controls, at) {
  return grouped(controls, ({ group }) => toText(group)).map(([caption, members]) =>
    el(
      "div.controls",
      { "data-key": `group ${caption}`, role: caption ? "group" : null, "aria-label": caption || null },
      caption && el("span.caption", {}, caption),
      members.map(({ key, style, label }) =>
        button(style, { press: key, at }, { "aria-busy": state.pending.has(key) && "true" }, toText(label)),
      ),
    ),
  );
}

/**
 * @param {Wire.SeatRow} row
 * @param {Wire.Where} at
 */
function drawRow(row, at) {
  const [{ die, roomy, tone }, name] = [row, toText(row.name)];
  const waiting = tone === "none" && die === null && row.controls.some(({ style }) => style === "main");
  const need = [row.need, tone === "none" && row.margin].map((words) => toText(words || "")).filter(Boolean);
  return el(
    "div.row",
    { "data-key": row.index, role: "group", "aria-label": name },
    button(
      "opener",
      { look: at },
      { title: t("Card.More") },
      el(`span.portrait.hue${(name.codePointAt(0) ?? 0) % 5}`, { "aria-hidden": "true" }, [...name][0]),
      el("span.who", {}, el("strong", {}, name), el("span.aside", {}, need.join(" · "))),
      roomy ? die !== null && el("span.die", {}, die) : !waiting && drawUpshot(row),
    ),
    roomy &&
      !waiting &&
      el(
        `p.banner.${tone}`,
        {},
        el("strong", {}, drawMark(tone), " ", toText(row.status)),
        tone !== "none" && el("span", {}, toText(row.margin)),
      ),
    row.notes.map(({ words, strong }) =>
      el(strong ? "p.callout" : "p.note", {}, toText(words), strong && [" ", el("strong", {}, toText(strong))]),
    ),
    drawControls(row.controls, at),
    row.sum?.map(({ label, amount }) =>
      el("p.part", {}, el("span", {}, toText(label)), el("span", {}, toText(amount))),
    ),
    Boolean(row.story?.length) &&
      el(
        "ol.story",
        {},
        row.story?.map(({ words }) => el("li", {}, toText(words))),
      ),
  );
}

/** @param {Wire.SeatRow} row */
function drawUpshot({ tone, status, die }) {
  return el(
    `span.upshot.${tone}`,
    {},
    drawMark(tone),
    " ",
    toText(status),
    die !== null && [" ", el("strong", {}, die)],
  );
}

/** @param {Wire.SeatRow["tone"]} tone */
function drawMark(tone) {
  return el("span", { "aria-hidden": "true" }, MARKS[tone]);
}
