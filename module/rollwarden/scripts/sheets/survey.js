/** Every number that some actor has, on itself or on its items, for the mapping window. */

import { numberAt } from "../foundry/actors.js";
import { valueAt } from "./facts.js";

const DEEPEST_PATH = 6;
const ITEMS_OF_EACH_TYPE = 5;

/** @returns {Wire.FoundNumber[]} Players' come first. */
export function numbersInTheWorld() {
  const actors = game.actors.contents.toSorted((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner));
  const itemsByType = Map.groupBy(
    actors.flatMap((actor) => actor.items.contents),
    ({ type }) => type,
  );
  /** @type {Map<string, Wire.FoundNumber>} */
  const found = new Map();
  for (const holder of [...actors, ...[...itemsByType.values()].flatMap((all) => all.slice(0, ITEMS_OF_EACH_TYPE))]) {
    for (const own of pathsIn(holder.system, "system")) {
      const [number, path] = [numberAt(holder, own), holder instanceof Item ? `items:${holder.type}:${own}` : own];
      const label = holder instanceof Item ? "" : valueAt(holder, own.replace(/(\.value)?$/, ".label"));
      if (number !== null && !found.has(path)) found.set(path, { path, value: `${number}`, label: `${label ?? ""}` });
    }
  }
  return [...found.values()];
}

/**
 * @param {any} data
 * @param {string} path
 * @returns {string[]}
 */
function pathsIn(data, path) {
  if (typeof data !== "object" || data === null) return [path];
  if (path.split(".").length > DEEPEST_PATH || data instanceof Actor || data instanceof Item) return [];
  // A system's data model may work a number out in a getter, which no list of keys has.
  const getters = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(data) ?? {}));
  const worked = getters.flatMap(([key, { get }]) => (get && givesNumber(get, data) ? `${path}.${key}` : []));
  return [...Object.entries(data).flatMap(([key, value]) => pathsIn(value, `${path}.${key}`)), ...worked];
}

/**
 * @param {() => unknown} getter
 * @param {object} data
 */
function givesNumber(getter, data) {
  try {
    return typeof getter.call(data) === "number";
  } catch {
    return false; // it is the system's own code, and may not expect to be asked now
  }
}
