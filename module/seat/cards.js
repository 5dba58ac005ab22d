/** Drawing a card, in full or as one line. It has the same shape as in Foundry, less what is not for this user. */

import { button, el, grouped } from "./dom.js";
import { calls, nameOf, state } from "./state.js";
import { t, toText } from "./words.js";

/** A shape beside each colour, so that no result depends on colour. */
const MARKS = { good: "✓", bad: "✕", mixed: "◐", none: "" };
/** The ranks of controls and notes that are in view. */
const [TIGHT, ROOMY, OPEN] = [1, 2, 3];

/**
 * @param {Wire.View} card
 * @param {Wire.Where} at
 * @param {{classes?: string, opened?: boolean}} [how]
 */
export function drawCard(card, at, { classes = "plain", opened = false } = {}) {
  const { title, occasion, secrecy } = card.frame ?? {};
  const [controls, long] = [drawControls(card.actions, { call: at.call }), card.rows.length > 2];
  /** @param {Wire.RowView} row */
  const rankOf = ({ index }) => {
    const wanted = card.waiting.filter(({ counts }) => counts);
    if (opened && (card.rows.length === 1 || index === at.row)) return OPEN;
    const isWanted = wanted.some(({ row }) => row === index) && (card.audience === "gm" || wanted.length === 1);
    return card.rows.length === 1 || isWanted || isOnlyOneOfMine(card, index) ? ROOMY : TIGHT;
  };
  return el(
    `article.card.${classes}`,
    { "data-key": JSON.stringify(at), "data-call": at.call, "aria-label": toText(title) },
    drawHead(title, [occasion, secrecy]),
    long && controls, // where a thumb finds them without scrolling
    card.rows.map((row) => drawRow(row, { call: at.call, row: row.index }, rankOf(row))),
    notesOf(card).map((note) => el("p.aside", {}, toText(note))),
    !long && controls,
  );
}

/**
 * What a tile would roll.
 * @param {Wire.Panel} panel
 * @param {Wire.Where} at
 */
export function drawPreview({ title, notes: [odds, ...notes] = [], actions = [] }, at) {
  return el(
    "article.card.plain",
    { "data-key": JSON.stringify(at), "aria-label": toText(title) },
    drawHead(title, [odds]),
    notes.map((note) => el("p.aside", {}, toText(note))),
    drawControls(actions, at),
  );
}

/**
 * @param {Wire.View} card
 * @param {string} call
 */
export function drawLine(card, call) {
  const [{ title, secrecy } = {}, [lone]] = [card.frame, card.rows.length === 1 ? card.rows : []];
  return button(
    "line",
    { look: { call } },
    {},
    el(
      "span.who",
      {},
      lone && el("strong", {}, toText(lone.line?.name)),
      " ",
      toText(title),
      secrecy && ` · ${toText(secrecy)}`,
    ),
    lone ? drawUpshot(lone) : el("span.aside", {}, toText(notesOf(card)[0])),
  );
}

/**
 * @param {Wire.Action[] | undefined} controls
 * @param {Wire.Where} at
 */
export function drawControls(controls = [], at = {}) {
  return grouped(controls, ({ group }) => group?.id ?? "").map(([id, members]) => {
    const caption = toText(members[0]?.group?.label);
    return el(
      members[0]?.within ? "div.controls.within" : "div.controls",
      { "data-key": `group ${id}`, role: caption ? "group" : null, "aria-label": caption || null },
      caption && el("span.caption", {}, caption),
      members.map((control) => drawControl(control, at)),
    );
  });
}

/**
 * @param {Wire.Action} control
 * @param {Wire.Where} at
 */
function drawControl({ key = "", do: does, style, label, opens, tag, sign, ticked }, at) {
  if (opens)
    return button(style, { drawer: opens }, { "aria-expanded": `${state.panel?.drawer === opens}` }, toText(label));
  const busy = { "aria-busy": state.pending.has(nameOf(at, key)) && "true" };
  if (sign)
    return button("sign", { press: key, at }, { ...busy, "aria-label": toText(label), "data-repeats": true }, sign);
  if (ticked !== undefined) {
    const box = el("span", { "aria-hidden": "true" }, ticked ? "☑ " : "☐ ");
    return button(
      "link",
      { press: key, at },
      { ...busy, role: "checkbox", "aria-checked": `${ticked}` },
      box,
      toText(label),
    );
  }
  const said = { ...busy, "data-do": does, "aria-description": toText(tag) || null };
  return button(
    style,
    { press: key, at },
    said,
    toText(label),
    tag && el("span.tag", { "aria-hidden": "true" }, toText(tag)),
  );
}

/**
 * @param {Wire.Words | undefined} title
 * @param {(Wire.Words | undefined)[]} beside
 */
function drawHead(title, beside) {
  const asides = beside.map(toText).filter(Boolean);
  return el("div.head", {}, el("h2", {}, toText(title)), asides.length > 0 && el("span.aside", {}, asides.join(" · ")));
}

/** @param {Wire.View} card */
function notesOf({ frame }) {
  return [...(frame?.notes ?? []), frame?.tally, frame?.damage, frame?.condition].filter(Boolean);
}

/**
 * @param {Wire.View} card
 * @param {number} index
 */
function isOnlyOneOfMine({ rows }, index) {
  const mine = rows.filter(({ actor }) => state.head?.characters.some(({ value }) => value === actor.uuid));
  return mine.length === 1 && mine[0]?.index === index;
}

/**
 * @param {Wire.RowView} row
 * @param {Wire.Where} at
 * @param {number} rank
 */
function drawRow(row, at, rank) {
  const line = /** @type {Wire.RowWording} */ (row.line);
  const [{ tone }, name, die, roomy] = [line, toText(line.name), dieOf(row), rank > TIGHT];
  const controls = row.actions.filter((one) => one.rank <= rank && (!one.within || one.within === state.panel?.drawer));
  const waiting = tone === "none" && die === null && controls.some(({ style }) => style === "main");
  const need = [line.need, tone === "none" && line.margin, line.veiled]
    .map((words) => toText(words || ""))
    .filter(Boolean);
  const harm = line.harm_state && t("Card.InTurn", { first: line.harm ?? "", rest: line.harm_state });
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
        el("strong", {}, drawMark(tone), " ", toText(line.status)),
        tone !== "none" && el("span", {}, toText(line.margin)),
      ),
    harm && el("p.note", {}, harm),
    line.notes
      .filter((note) => note.rank <= rank)
      .map(({ words, strong, aside }) =>
        el(
          strong ? "p.callout" : "p.note",
          {},
          toText(words),
          strong && [" ", el("strong", {}, toText(strong))],
          aside && el("span.aside", {}, toText(aside)),
        ),
      ),
    drawControls(controls, at),
    drawOwing(at.call ?? "", row),
    line.sum.map(({ label, amount }) =>
      el("p.part", {}, el("span", {}, toText(label)), el("span", {}, toText(amount))),
    ),
    Boolean(line.story?.length) &&
      el(
        "ol.story",
        {},
        line.story?.map(({ words }) => el("li", {}, toText(words))),
      ),
  );
}

/**
 * What a character owes stands under their latest roll. Only a GM's phone is told of it.
 * @param {string} call
 * @param {Wire.RowView} row
 */
function drawOwing(call, { actor }) {
  const owing = state.desk.owing[actor.uuid];
  /** @param {[string, Wire.View]} entry */
  const isTheirRoll = ([, { rows }]) => rows.some((row) => row.actor.uuid === actor.uuid && row.kind !== "debt");
  const isLatest = owing && calls().filter(isTheirRoll).pop()?.[0] === call;
  const debts = isLatest ? owing.oldest.filter(({ sources }) => !sources.includes(call)) : [];
  if (!owing || !debts.length) return null;
  const lines = debts.map(({ words, control }) =>
    el("p.owes", {}, el("span", {}, t("CallIn.Owes"), " ", el("strong", {}, toText(words))), drawControl(control, {})),
  );
  const more = owing.count - owing.oldest.length;
  return el(
    "div.owing",
    { "data-key": "owing" },
    lines,
    more > 0 && el("p.aside", {}, t("CallIn.More", { count: more })),
  );
}

/** @param {Wire.RowView} row */
function dieOf({ line, outcome }) {
  return line?.total ?? outcome?.die ?? null;
}

/** @param {Wire.RowView} row */
function drawUpshot(row) {
  const [{ tone = "none", status = "" } = {}, die] = [row.line, dieOf(row)];
  return el(
    `span.upshot.${tone}`,
    {},
    drawMark(tone),
    " ",
    toText(status),
    die !== null && [" ", el("strong", {}, die)],
  );
}

/** @param {Wire.RowWording["tone"]} tone */
function drawMark(tone) {
  return el("span", { "aria-hidden": "true" }, MARKS[tone]);
}
