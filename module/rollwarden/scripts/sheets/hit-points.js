/** The arithmetic of hits. Each leaves a marker on its actor, so that it can be revised. Nothing here touches Foundry. */

/**
 * @typedef {object} Sheet  In the units that are stored, which an effect may put below those that are shown.
 * @property {number} value
 * @property {number} floor  Where the sheet shows 0.
 * @property {number | null} max
 *
 * @typedef {Record<string, Rollwarden.Marker>} Markers
 */

/**
 * @param {Markers} markers
 * @param {Sheet} sheet
 * @param {string} key  The hit to add or revise.
 * @param {number} amount  Its whole damage. 0 undoes it.
 * @param {number} sequence
 * @returns {{value: number, markers: Markers}} The hit points, and the markers that have changed.
 */
export function withHit(markers, sheet, key, amount, sequence) {
  const hit = markers[key];
  if (!hit?.amount) {
    const order = Math.max(0, ...Object.values(markers).map((one) => one.order ?? 0)) + 1;
    return played([[key, { sequence, amount, lost: 0, order, floor: sheet.floor, max: sheet.max }]], sheet.value);
  }
  const [run, revised] = [unbrokenRun(markers, sheet.value), { ...hit, amount, sequence }];
  const place = run.findIndex(([one]) => one === key);
  if (place >= 0 && (hit.max ?? sheet.max) === sheet.max)
    return played([[key, revised], ...run.slice(place + 1)], hit.before ?? 0);
  // Something else has changed the sheet since. The hit points move by the difference in what the hit takes.
  const [left, unfelt] = [Math.max(0, sheet.value - sheet.floor), hit.unfelt ?? hit.amount - hit.lost];
  const takes = Math.max(amount - unfelt, Math.min(amount, (hit.before ?? hit.lost) - (hit.floor ?? 0)));
  const more = Math.min(takes - hit.lost, left, Math.max(0, amount - hit.amount));
  const most = Math.max(sheet.value, sheet.max ?? hit.before ?? sheet.value + hit.lost);
  return {
    value: Math.min(sheet.value - more, most),
    markers: { [key]: { ...revised, unfelt, lost: hit.lost + more } },
  };
}

/**
 * @param {[string, Rollwarden.Marker][]} hits
 * @param {number} start
 */
function played(hits, start) {
  const now = { value: start, markers: /** @type {Markers} */ ({}) };
  for (const [key, hit] of hits) {
    const lost = Math.max(0, Math.min(hit.amount, now.value - (hit.floor ?? 0)));
    now.markers[key] = { ...hit, before: now.value, lost, unfelt: hit.amount - lost };
    now.value -= lost;
  }
  return now;
}

/**
 * The latest hits, oldest first, for as far back as each began where the one before it ended.
 * @param {Markers} markers
 * @param {number} value
 */
function unbrokenRun(markers, value) {
  const hits = Object.entries(markers).filter(([, hit]) => hit.amount);
  hits.sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0));
  const last = hits.findLastIndex(
    ([, hit], index) => (hit.before ?? Number.NaN) - hit.lost !== (hits[index + 1]?.[1].before ?? value),
  );
  return hits.slice(last + 1);
}
