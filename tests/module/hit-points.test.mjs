import assert from "node:assert/strict";
import test from "node:test";
import { unnoted, withHit } from "../../module/rollwarden/scripts/sheets/hit-points.js";
import { chance } from "./chance.mjs";

function actor(value, max, markers = {}) {
  const sheet = { value, max, floor: 0, markers };
  sheet.hit = (key, amount) => Object.assign(sheet, withHit(sheet.markers, sheet, key, amount, 1)).value;
  sheet.edit = (points) => {
    const earlier = unnoted(sheet.markers, sheet);
    if (earlier) sheet.markers[earlier.key].since = earlier.since;
    sheet.value = points;
  };
  return sheet;
}

test("revising an earlier hit lets a later one take what it could not", () => {
  const brand = actor(23, 23);
  assert.deepEqual([brand.hit("a", 20), brand.hit("b", 10), brand.hit("a", 10), brand.hit("a", 0)], [3, 0, 3, 13]);
});

test("undoing never passes the maximum, or what the actor had before if that was more", () => {
  for (const [start, max, healed, undone] of [
    [6, 6, 6, 6],
    [6, null, 6, 6],
    [9, 6, 6, 9],
    [6, 20, 5, 9],
  ]) {
    const one = actor(start, max);
    one.hit("a", 4);
    one.edit(healed);
    assert.equal(one.hit("a", 0), undone);
  }
});

test("a marker of format 1 can still be revised and undone", () => {
  const old = { a: { sequence: 1, amount: 20, lost: 20 }, b: { sequence: 1, amount: 10, lost: 3 } };
  assert.equal(actor(0, 23, old).hit("a", 10), 3);
  assert.equal(actor(21, 23, { a: { sequence: 1, amount: 10, lost: 10 } }).hit("a", 0), 23);
});

test("in any order, hit points end as if the last word on each hit had been the first", () => {
  const { below } = chance(3);
  for (let round = 0; round < 2000; round++) {
    const max = 1 + below(30);
    const [one, events, lastWord] = [actor(max, max), [], {}];
    for (let step = 0; step < 14; step++) {
      const key = `hit${below(5)}`;
      if (below(2)) {
        const value = below(max + 1);
        events.push(value - one.value);
        one.edit(value);
      } else {
        if (!(key in lastWord)) events.push(key);
        lastWord[key] = below(3) ? below(20) : 0;
        one.hit(key, lastWord[key]);
      }
      const play = (points, event) =>
        Math.max(0, Math.min(max, points + (event in lastWord ? -lastWord[event] : event)));
      assert.equal(one.value, events.reduce(play, max), JSON.stringify({ max, events, lastWord }));
    }
  }
});
