import assert from "node:assert/strict";
import test from "node:test";
import { setConditions } from "../../module/rollwarden/scripts/sheets/conditions.js";

function actor(...statuses) {
  let markers;
  const one = {
    statuses: new Set(statuses),
    getFlag: () => markers,
    toggleStatusEffect: async (id, { active }) => one.statuses[active ? "add" : "delete"](id),
    async set(key, ...wanted) {
      markers = (await setConditions(one, key, wanted, 1))["flags.rollwarden.conditions"] ?? markers;
      return [...one.statuses].join();
    },
  };
  return one;
}

test("undoing never lifts a condition that was there before", async () => {
  const brand = actor("prone");
  assert.deepEqual([await brand.set("a", "prone", "poison"), await brand.set("a")], ["prone,poison", "prone"]);
});

test("a condition stays until the last row that put it on is undone", async () => {
  const brand = actor();
  await brand.set("a", "prone");
  await brand.set("b", "prone");
  assert.deepEqual([await brand.set("a"), await brand.set("b")], ["prone", ""]);
});

test("one that has worn off is not put on again, and its old row does not keep a new one on", async () => {
  const brand = actor();
  await brand.set("a", "prone");
  brand.statuses.clear();
  assert.deepEqual(
    [await brand.set("a", "prone"), await brand.set("b", "prone"), await brand.set("b")],
    ["", "prone", ""],
  );
});
