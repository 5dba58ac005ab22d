import assert from "node:assert/strict";
import test from "node:test";
import { withHit } from "../../module/rollwarden/scripts/sheets/hit-points.js";
import { chance } from "./chance.mjs";

function actor(value, max, markers = {}) {
  const sheet = { value, temp: 0, max, floor: 0, markers };
  sheet.hit = (key, amount) => {
    const now = withHit(sheet.markers, sheet, key, amount, 1);
    return Object.assign(sheet, { value: now.value, temp: now.temp, markers: { ...sheet.markers, ...now.markers } })
      .value;
  };
  return sheet;
}

test("revising an earlier hit lets a later one take what it could not", () => {
  const brand = actor(23, 23);
  assert.deepEqual([brand.hit("a", 20), brand.hit("b", 10), brand.hit("a", 10), brand.hit("a", 0)], [3, 0, 3, 13]);
});

test("applying after an undo is a new hit, on the sheet as it is now", () => {
  const mira = actor(6, 18);
  assert.deepEqual([mira.hit("a", 10), mira.hit("a", 0)], [0, 6]);
  mira.value = 12;
  assert.deepEqual([mira.hit("a", 10), mira.markers.a.before], [2, 12]);
});

test("undoing gives back what the hit took, up to the maximum, or else what the actor had before", () => {
  for (const [start, max, since, undone] of [
    [6, 6, 6, 6],
    [6, null, 6, 6],
    [6, 20, 5, 9],
    [23, 23, 15, 19],
    [3, 20, 10, 13],
    [6, 6, 9, 9],
  ]) {
    const one = actor(start, max);
    one.hit("a", 4);
    one.value = since;
    assert.equal(one.hit("a", 0), undone);
  }
});

test("after another change, a revision moves the hit points by its difference, and no lower than 0", () => {
  const brand = actor(23, 23);
  brand.hit("a", 5);
  brand.value = 3;
  assert.deepEqual([brand.hit("a", 3), brand.hit("a", 12), brand.hit("a", 0)], [5, 0, 8]);
});

test("a hit that stopped at 0 comes back to what it took, and an undo heeds a lowered maximum", () => {
  const mira = actor(6, 18);
  mira.hit("a", 10);
  mira.value = 12;
  assert.deepEqual([mira.hit("a", 5), mira.hit("a", 10), mira.hit("a", 12), mira.hit("a", 0)], [13, 12, 10, 18]);
  const brand = actor(23, 23);
  brand.hit("a", 10);
  brand.max = 15;
  assert.equal(brand.hit("a", 0), 15);
});

test("the markers of both earlier releases can still be revised and undone", () => {
  const first = { a: { sequence: 1, amount: 20, lost: 20 }, b: { sequence: 1, amount: 10, lost: 3 } };
  assert.deepEqual([actor(0, 23, first).hit("a", 10), actor(0, 23, first).hit("b", 5)], [10, 0]);
  assert.equal(actor(21, 23, { a: { sequence: 1, amount: 10, lost: 10 } }).hit("a", 0), 23);
  const hit = { sequence: 1, amount: 6, lost: 6, order: 1, before: 23, floor: 0, since: [{ by: -2, limit: 0 }] };
  assert.equal(actor(15, 23, { a: hit }).hit("a", 0), 21);
});

test("with no other change, hit points are what the standing hits leave, in any order of revisions", () => {
  const { below } = chance(3);
  for (let round = 0; round < 2000; round++) {
    const max = 1 + below(40);
    const [one, amounts] = [actor(max, max), {}];
    for (let step = 0; step < 14; step++) {
      const key = `hit${below(5)}`;
      amounts[key] = below(3) ? below(20) : 0;
      const left = Object.values(amounts).reduce((points, amount) => Math.max(0, points - amount), max);
      assert.equal(one.hit(key, amounts[key]), left);
    }
  }
});

test("among other changes, a hit stays in bounds, moves the right way, and is undone when it is the last", () => {
  const { below } = chance(4);
  for (let round = 0; round < 2000; round++) {
    const one = actor(30, 30);
    for (let step = 0; step < 14; step++) {
      if (below(2)) one.value = below(31);
      const [key, amount, before] = [`hit${below(4)}`, below(3) ? below(20) : 0, one.value];
      const was = one.markers[key]?.amount ?? 0;
      const after = one.hit(key, amount);
      assert.ok(after >= 0 && after <= 30 && Math.abs(after - before) <= Math.abs(amount - was));
      assert.ok((after - before) * (amount - was) <= 0);
      if (!was) assert.equal(actor(after, 30, one.markers).hit(key, 0), before);
    }
  }
});

test("temporary hit points go first, in any order of revisions", () => {
  const { below } = chance(5);
  for (let round = 0; round < 2000; round++) {
    const [max, temp] = [1 + below(30), below(12)];
    const [one, amounts] = [Object.assign(actor(max, max), { temp }), {}];
    for (let step = 0; step < 10; step++) {
      const key = `hit${below(4)}`;
      amounts[key] = below(3) ? below(12) : 0;
      one.hit(key, amounts[key]);
      const total = Object.values(amounts).reduce((sum, amount) => sum + amount, 0);
      assert.deepEqual(
        [one.temp, one.value],
        [Math.max(0, temp - total), Math.max(0, max - Math.max(0, total - temp))],
      );
    }
  }
});

test("after another change, an undo gives back the temporary hit points that the hit took, and no others", () => {
  const tamsin = Object.assign(actor(12, 12), { temp: 3 });
  assert.deepEqual([tamsin.hit("a", 5), tamsin.temp], [10, 0]);
  tamsin.value = 7;
  assert.deepEqual([tamsin.hit("a", 2), tamsin.temp, tamsin.hit("a", 0), tamsin.temp], [9, 1, 9, 3]);
});
