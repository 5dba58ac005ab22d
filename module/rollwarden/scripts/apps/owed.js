/** The desk's list of costs owed, by character. */

import { cards } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { actorAt } from "../foundry/actors.js";
import { toText } from "../foundry/words.js";
import { debtsOfMine } from "./mine.js";

/** A stray is on a player's list, but not in the daemon's record: that was restored, or this world is a copy. */
export function debts() {
  const owed = [...cards.values()].flatMap(({ call, gm }) =>
    gm.rows.flatMap((row) =>
      (row.line?.debts ?? [])
        .filter(({ until = Number.POSITIVE_INFINITY }) => until > connection.now)
        .map((debt) => ({ call, row, debt, at: gm.opened })),
    ),
  );
  const [known, listed] = [new Set(owed.map(({ row }) => row.debt_key)), connection.connected ? debtsOfMine() : []];
  const names = new Map([
    ...owed.map(({ row }) => /** @type {const} */ ([row.actor.uuid, toText(row.line?.name)])),
    ...listed.map(({ uuid, name }) => /** @type {const} */ ([uuid, name])),
  ]);
  const recorded = owed.map(({ call, row: { actor, index, actions }, debt, at }) => {
    const controls = actions
      .filter((one) => one.debt === debt.id)
      .map((one) => ({ ...one, label: one.brief ?? one.label }));
    return { uuid: actor.uuid, call, index, at, ...debt, groups: [{ key: "", controls }] };
  });
  // A debt that has just been paid is no stray, while the scribe has yet to take it off.
  const strays = listed.flatMap(({ uuid, debts }) =>
    debts
      .filter(({ key }) => !known.has(key) && !cards.get(key.split("-")[0] ?? "")?.post)
      .map((debt) => ({ ...debt, uuid, at: Number.MAX_VALUE, stray: true })),
  );
  return [...recorded, ...strays]
    .map((debt) => ({ ...debt, name: names.get(debt.uuid) ?? "" }))
    .sort((a, b) => a.name.localeCompare(b.name) || a.uuid.localeCompare(b.uuid) || a.at - b.at);
}

/** @param {ReturnType<typeof debts>} listed */
export function byDebtor(listed) {
  return [...Map.groupBy(listed, ({ uuid }) => uuid)].map(([uuid, own]) => ({ uuid, name: own[0]?.name, debts: own }));
}

/**
 * @param {MouseEvent} _event
 * @param {HTMLButtonElement} button
 */
export function clearStrayDebt(_event, { dataset, value }) {
  const actor = actorAt(dataset.actor);
  const owed = actor?.getFlag("rollwarden", "owed").filter(({ key }) => key !== value);
  return actor?.update({ flags: { rollwarden: { owed } } });
}
