/** The arithmetic of hits. Each leaves a marker on its actor, so that it can be revised. Nothing here touches Foundry. */

/**
 * @typedef {object} Sheet  In the units that are stored, which an effect may put below those that are shown.
 * @property {number} value
 * @property {number} temp  Temporary hit points, which damage takes first.
 * @property {number} floor  Where the sheet shows 0.
 * @property {number | null} max
 *
 * @typedef {Record<string, Rollwarden.Marker>} Markers
 * @typedef {{value: number, temp: number, markers: Markers}} Result  Its markers are those that have changed.
 */

/** @param {Rollwarden.Marker | undefined} hit  Its whole damage. */
export function damageOf(hit) {
  return (hit?.amount ?? 0) + (hit?.absorbed ?? 0);
}

/**
 * @param {Markers} markers
 * @param {Sheet} sheet
 * @param {string} key  The hit to add or revise.
 * @param {number} damage  Its whole damage. 0 undoes it.
 * @param {number} sequence
 * @returns {Result}
 */
export function withHit(markers, sheet, key, damage, sequence) {
  const [hit, fresh] = [markers[key], { sequence, amount: damage, absorbed: 0 }];
  if (!hit || !damageOf(hit)) {
    const order = Math.max(0, ...Object.values(markers).map((one) => one.order ?? 0)) + 1;
    return played([[key, { ...fresh, lost: 0, order, floor: sheet.floor, max: sheet.max }]], sheet.value, sheet.temp);
  }
  const run = unbrokenRun(markers, sheet);
  const place = run.findIndex(([one]) => one === key);
  if (place >= 0 && (hit.max ?? sheet.max) === sheet.max)
    return played([[key, { ...hit, ...fresh }], ...run.slice(place + 1)], hit.before ?? 0, hit.tempBefore ?? 0);
  // Something else has changed the sheet since. The hit points move by the difference in what the hit takes.
  const absorbed = Math.min(damage, (hit.absorbed ?? 0) + Math.min(sheet.temp, Math.max(0, damage - damageOf(hit))));
  const amount = damage - absorbed;
  const [left, unfelt] = [Math.max(0, sheet.value - sheet.floor), hit.unfelt ?? hit.amount - hit.lost];
  const takes = Math.max(amount - unfelt, Math.min(amount, (hit.before ?? hit.lost) - (hit.floor ?? 0)));
  const more = Math.min(takes - hit.lost, left, Math.max(0, amount - hit.amount));
  const most = Math.max(sheet.value, sheet.max ?? hit.before ?? sheet.value + hit.lost);
  return {
    value: Math.min(sheet.value - more, most),
    temp: sheet.temp + (hit.absorbed ?? 0) - absorbed,
    markers: { [key]: { ...hit, sequence, amount, absorbed, unfelt, lost: hit.lost + more } },
  };
}

/**
 * @param {[string, Rollwarden.Marker][]} hits
 * @param {number} value
 * @param {number} temp
 */
function played(hits, value, temp) {
  /** @type {Result} */
  const now = { value, temp, markers: {} };
  for (const [key, hit] of hits) {
    const absorbed = Math.max(0, Math.min(damageOf(hit), now.temp));
    const amount = damageOf(hit) - absorbed;
    const lost = Math.max(0, Math.min(amount, now.value - (hit.floor ?? 0)));
    now.markers[key] = {
      ...hit,
      before: now.value,
      tempBefore: now.temp,
      absorbed,
      amount,
      lost,
      unfelt: amount - lost,
    };
    now.value -= lost;
    now.temp -= absorbed;
  }
  return now;
}

/**
 * The latest hits, oldest first, for as far back as each began where the one before it ended.
 * @param {Markers} markers
 * @param {Sheet} sheet
 */
function unbrokenRun(markers, { value, temp }) {
  const hits = Object.entries(markers).filter(([, hit]) => damageOf(hit));
  hits.sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0));
  const last = hits.findLastIndex(([, { before = Number.NaN, tempBefore = 0, lost, absorbed = 0 }], index) => {
    const next = hits[index + 1]?.[1] ?? { before: value, tempBefore: temp };
    return before - lost !== next.before || tempBefore - absorbed !== (next.tempBefore ?? 0);
  });
  return hits.slice(last + 1);
}
