/** A view, made ready for the templates. This adds only what a browser alone knows: who is here, and what is open. */

import { cards } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { FORMAT, isFrozen, ownView, revisionOf, setAside, tableOf } from "../bridge/message.js";
import { isPending } from "../bridge/send.js";
import { actorAt, isForMe, playersOf } from "../foundry/actors.js";
import { t } from "../foundry/words.js";
import { hurt, marker, tollKey } from "../sheets/harm.js";
import { damageOf } from "../sheets/hit-points.js";
import { fieldsToDraw } from "./fields.js";
import { owingUnder } from "./owing.js";
import { inTheAir } from "./throws.js";

/** The ranks of controls and notes that are in view. */
const [TIGHT, ROOMY, OPEN] = [1, 2, 3];

/** @type {Set<string>} The rows and cards that this user has opened, in each place. */
export const opened = new Set();
/** @type {Map<string, string>} The one drawer that is open in each of those rows. */
export const drawers = new Map();

/**
 * @param {string} call
 * @returns {Wire.View | null} The GM's view in a paired browser, and otherwise the table's.
 */
export function viewOf(call) {
  const [card, message] = [cards.get(call), game.messages.get(call)];
  // While this browser's connection is down, another GM's may have moved the card on.
  if (card && card.revision >= revisionOf(call)) return card.gm;
  const table = message ? drawableIn(message) : ownView(setAside()[call]);
  if (!table || !isFrozen(call)) return table;
  const rows = table.rows.map((row) => ({ ...row, actions: card?.gm.rows[row.index]?.actions ?? [] }));
  return { ...table, frozen: true, actions: [], waiting: [], rows };
}

/** @param {ChatMessage} message  A card of format 2 can be read, and gets its controls when a bridge posts it again. */
function drawableIn(message) {
  const [table, format] = [message.isContentVisible ? tableOf(message) : null, message.getFlag("rollwarden", "format")];
  if (!table || format !== 2) return format === FORMAT ? ownView(table) : null;
  return { ...table, actions: [], waiting: [], rows: table.rows.map((row) => ({ ...row, actions: [] })) };
}

/** @param {Wire.View | null} view  What waits on this very user, and holds someone up. */
export function waitingForMe(view) {
  return view?.waiting.filter(({ counts, to }) => counts && isForMe(to)) ?? [];
}

/**
 * @param {Wire.Where} at
 * @param {Wire.Action} control
 * @returns {Rollwarden.Unsigned}
 */
export function pressOf(at, { key, seen }) {
  return { type: "press", at, control: key, seen };
}

/**
 * @param {string} call
 * @param {Wire.View} view
 * @param {"chat" | "desk" | "history" | "mine"} place
 * @param {{brief?: boolean}} [how]  A brief card is one line until it is opened.
 */
export function cardToDraw(call, view, place, { brief = false } = {}) {
  const id = `${place} ${call}`;
  const [open, folded] = [opened.has(`${id} more`), brief && !opened.has(id)];
  const rows = folded ? [] : view.rows.map((row) => rowToDraw(call, view, row, place));
  const rolling = inTheAir(call).size > 0;
  const actions = rolling ? [] : view.actions.filter(({ style }) => !folded || style === "main");
  const controls = controlsToDraw(actions, open ? OPEN : ROOMY, place, { call });
  const frame = rolling ? { ...view.frame, tally: "", damage: "", condition: "", notes: [] } : view.frame;
  const gone = place !== "chat" && !folded && !(view.frozen || view.held) && game.user.isGM && !game.messages.has(call);
  const [time, { frozen }] = [place === "history" && view.opened, view];
  const layout = { lone: view.rows.length === 1, hurts: rows.some((row) => "harm_brief" in row), brief, folded, open };
  return { ...frame, ...controls, ...layout, call, id, rows, gone, time, frozen };
}

/**
 * @param {string} call
 * @param {Wire.View} view
 * @param {Wire.RowView} row
 * @param {string} place
 */
function rowToDraw(call, view, row, place) {
  const [id, line] = [`${place} ${call} ${row.index}`, /** @type {Wire.RowWording} */ (row.line)];
  const [open, lone] = [opened.has(id), view.rows.length === 1];
  const roomy = lone || (place === "desk" && waitingForMe(view).some((one) => one.row === row.index));
  const { name, numbered, img, figure, token, veiled, need, target } = line;
  const base = { id, index: row.index, roomy, open, name, numbered, img, figure, token, veiled };
  if (inTheAir(call).has(row.index))
    return { ...base, ...(!line.total && { need, target }), rolling: true, tone: "none" };
  const rank = open ? OPEN : roomy ? ROOMY : TIGHT;
  const inView = row.actions.filter(({ within }) => !within || within === drawers.get(id));
  const actions = inView.map((one) => (one.opens ? { ...one, row: id, isOpen: one.opens === drawers.get(id) } : one));
  const { groups } = controlsToDraw(actions, rank, place, { call, row: row.index });
  // On a tight row, a lone first control stands in the line, where the die will fall.
  const inline = !roomy && !row.outcome && groups[0]?.key === "" && groups[0].controls[0]?.inline;
  const players = row.waits && !row.waits.requested ? playersOf(row.actor.uuid) : [];
  const isHere = players.some(({ active, id }) => active || connection.seated.includes(id));
  const offline = players.length > 0 && !isHere && t("State.Offline");
  return {
    ...line,
    ...base,
    ...(offline && { status: offline, remark: offline }),
    ...(inTheAir(call).has(null) ? { harm_state: "", harm_brief: "" } : harmToDraw(view, row)),
    offline,
    toll: tollToDraw(row),
    spelt: roomy || open,
    die: line.total ?? row.outcome?.die,
    notes: line.notes.filter((note) => note.rank <= rank),
    inline: inline ? [{ key: "", controls: groups[0]?.controls.splice(0, 1) }] : null,
    groups: groups.filter(({ controls }) => controls.length),
    owing: place !== "history" && view.audience === "gm" && owingUnder(call, row.actor.uuid),
    scene: view.scene,
    rulebook: { term: view.rulebook.title },
  };
}

/**
 * @param {Wire.Action[]} actions
 * @param {number} rank
 * @param {string} place
 * @param {Wire.Where} [at]
 */
export function controlsToDraw(actions, rank, place, at = {}) {
  const mine = actions.filter(({ to }) => isForMe(to));
  const controls = mine
    .filter((action) => action.rank <= rank)
    .map((action) => ({
      ...action,
      inline: action.rank === TIGHT && !action.form,
      pending: isPending(pressOf(at, action)),
      // Foundry redraws a chat message whenever it changes, so nothing is typed there.
      fields: action.style === "entry" && place !== "chat" && fieldsToDraw(action.form?.fields.filter(isOften) ?? []),
      isTick: "ticked" in action,
      hasMore: !action.form?.fields.every(isOften),
    }));
  const grouped = [...Map.groupBy(controls, ({ group }) => group?.id ?? "")];
  const groups = grouped.map(([key, members]) => ({
    key,
    ...members[0]?.group,
    within: members[0]?.within,
    controls: members,
  }));
  return { groups, more: mine.some((action) => action.rank === OPEN) };
}

/** @param {Wire.FormField} field */
function isOften({ folded }) {
  return !folded;
}

/** @param {Wire.ClockView} clock */
export function clockToDraw(clock) {
  const id = `clock ${clock.key}`;
  const { groups } = controlsToDraw(
    clock.actions.filter(({ sign }) => !sign),
    opened.has(id) ? OPEN : TIGHT,
    "desk",
  );
  const signs = controlsToDraw(
    clock.actions.filter(({ sign }) => sign),
    TIGHT,
    "desk",
  ).groups;
  return { ...clock, id, open: opened.has(id), groups, signs };
}

/**
 * What a row's costs have done to the hit points, for the GM.
 * @param {Wire.RowView} row
 */
function tollToDraw(row) {
  const points = row.toll && pointsOf(marker(actorAt(row.actor.uuid), tollKey(row)));
  return points && t("Toll.Points", points);
}

/** @param {Rollwarden.Marker} hit  Temporary hit points are counted in. */
function pointsOf(hit) {
  const { before, tempBefore = 0, floor = 0, lost, absorbed = 0 } = hit;
  if (!damageOf(hit) || before === undefined) return null;
  return { before: before - floor + tempBefore, after: Math.max(0, before - floor + tempBefore - lost - absorbed) };
}

/**
 * The GM also sees what a row's damage has done to the hit points, or would do.
 * @param {Wire.View} view
 * @param {Wire.RowView} row
 */
function harmToDraw({ audience }, row) {
  const [actor, key, due] = [actorAt(row.actor.uuid), row.marker ?? "", row.harm?.due ?? 0];
  if (audience !== "gm" || !row.line?.harm_state) return {};
  if (!actor) return { harm_state: t("Harm.Gone") };
  const amount = damageOf(marker(actor, key));
  const points = amount === due ? pointsOf(marker(actor, key)) : hurt(actor, key, due);
  if (!points) return amount === due ? {} : { harm_state: t("Harm.NoHitPoints") };
  const change = t("Harm.Points", { before: points.before, after: points.after });
  const settled = row.harm?.undone || row.harm?.waived;
  return settled ? {} : { change, harm_brief: row.line.landed ? change : t("HarmBrief.NotApplied", { harm: change }) };
}
