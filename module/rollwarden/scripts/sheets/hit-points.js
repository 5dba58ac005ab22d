/**
 * Hit points end as if the GM's last word on each hit had been the first. Each hit leaves a marker on its actor, with
 * what else has changed since, so revising one plays it and all that followed again. Nothing here touches Foundry.
 */

/**
 * @typedef {object} Sheet  In the units that are stored, which an effect may put below those that are shown.
 * @property {number} value
 * @property {number} floor  Where the sheet shows 0.
 * @property {number | null} max
 *
 * @typedef {Required<Rollwarden.Marker>} Hit
 */

/**
 * @param {Record<string, Rollwarden.Marker>} markers
 * @param {Sheet} sheet
 * @param {string} key  The hit to add or revise.
 * @param {number} amount  Its whole damage. 0 undoes it.
 * @param {number} sequence
 * @returns {{value: number, markers: Record<string, Hit>}}
 */
export function withHit(markers, sheet, key, amount, sequence) {
  const hits = inOrder(markers, sheet);
  const last = hits.at(-1)?.[1];
  if (last) noteChange(last, sheet, hits);
  if (!(key in markers)) {
    const [order, before] = [(last?.order ?? 0) + 1, sheet.value];
    hits.push([key, { sequence, amount, order, before, floor: sheet.floor, lost: 0, since: [] }]);
  }
  const replayed = hits.slice(hits.findIndex(([one]) => one === key));
  let value = replayed[0]?.[1].before ?? sheet.value;
  for (const [one, hit] of replayed) {
    if (one === key) Object.assign(hit, { amount, sequence });
    hit.before = value;
    hit.lost = Math.max(0, Math.min(hit.amount, value - hit.floor));
    value = after(hit);
  }
  return { value, markers: Object.fromEntries(hits) };
}

/**
 * The latest hit's account of what has come since, if the sheet has changed without its knowing.
 * @param {Record<string, Rollwarden.Marker>} markers
 * @param {Sheet} sheet
 * @returns {{key: string, since: Hit["since"]} | null}
 */
export function unnoted(markers, sheet) {
  const hits = inOrder(markers, sheet);
  const [key, last] = hits.at(-1) ?? [];
  if (!key || !last || after(last) === sheet.value) return null;
  noteChange(last, sheet, hits);
  return { key, since: last.since };
}

/** @param {Hit} hit  The hit points after it, and after whatever came between it and the next. */
function after({ before, lost, since }) {
  return since.reduce(
    (value, { by, limit }) =>
      by > 0 ? Math.min(value + by, Math.max(limit, value)) : Math.max(value + by, Math.min(limit, value)),
    before - lost,
  );
}

/**
 * Healing, or harm from elsewhere. With no known maximum, the most that the actor has been seen with serves.
 * @param {Hit} last
 * @param {Sheet} sheet
 * @param {[string, Hit][]} hits
 */
function noteChange(last, { value, floor, max }, hits) {
  const by = value - after(last);
  const ceiling = max ?? Math.max(...hits.map(([, hit]) => hit.before));
  if (by) last.since.push({ by, limit: by > 0 ? Math.max(value, ceiling) : Math.min(value, floor) });
}

/**
 * Copies, oldest first. A marker of format 1 says only what was lost, so its place is worked back from the sheet.
 * @param {Record<string, Rollwarden.Marker>} markers
 * @param {Sheet} sheet
 * @returns {[string, Hit][]}
 */
function inOrder(markers, sheet) {
  const hits = /** @type {[string, Hit][]} */ (Object.entries(structuredClone(markers)));
  let next = sheet.value;
  for (const [index, [, hit]] of [...hits.entries()].reverse()) {
    if (hit.order !== undefined) continue;
    const least = sheet.floor + hit.lost;
    const most = hit.lost < hit.amount ? least : Math.max(sheet.max ?? Number.POSITIVE_INFINITY, next, least);
    const before = Math.max(least, Math.min(next + hit.lost, most));
    Object.assign(hit, { order: index - hits.length, before, floor: sheet.floor, since: [] });
    noteChange(hit, { ...sheet, value: next }, [["", hit]]);
    next = before;
  }
  return hits.sort(([, a], [, b]) => a.order - b.order);
}
