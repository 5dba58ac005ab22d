/** Any other system, by the data paths that the GM has mapped. Here 0 is a number like any other. */

import { numberAt } from "../actors.js";

const DEEPEST_PATH = 6;

/** @type {Rollwarden.System} */
export const generic = {
  needsMapping: true,
  listen() {},
  attributes: () => mapped(false),
  skills: () => mapped(true),
  score: (actor, key) => read(actor, key, false),
  skill: (actor, key) => read(actor, key, true),
  talents: (actor) => mapped(true).flatMap(({ key, name }) => (read(actor, key, true) === null ? [] : name)),
  save: () => null,
  training: () => ({}),
  hitPoints: () => game.settings.get("rollwarden", "mapping").hitPoints,
  party: () => game.actors.filter((actor) => actor.hasPlayerOwner),
};

/** @param {boolean} skill */
function mapped(skill) {
  return game.settings.get("rollwarden", "mapping").paths.filter((entry) => entry.skill === skill);
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {boolean} skill
 */
function read(actor, key, skill) {
  const entry = mapped(skill).find((candidate) => candidate.key === key);
  const number = entry ? numberAt(actor, entry.path) : null;
  return number === null ? null : Math.max(0, number);
}

/**
 * Every number that an actor really has, with a key and a name guessed from its path.
 * @param {Actor} actor
 * @returns {(Rollwarden.Named & {path: string, value: number})[]}
 */
export function numbersOf(actor) {
  return pathsIn(actor.system, "system").flatMap((path) => {
    const value = numberAt(actor, path);
    const holder = path.replace(/\.value$/, "");
    const key = holder.slice(holder.lastIndexOf(".") + 1);
    const label = foundry.utils.getProperty(actor, `${holder}.label`);
    const name = typeof label === "string" && label.trim() ? label : key.charAt(0).toUpperCase() + key.slice(1);
    return value === null ? [] : { key: key.toLowerCase(), name, path, value };
  });
}

/**
 * @param {unknown} data
 * @param {string} path
 * @returns {string[]}
 */
function pathsIn(data, path) {
  if (typeof data !== "object" || data === null) return [path];
  if (path.split(".").length > DEEPEST_PATH || data instanceof Actor) return [];
  return Object.entries(data).flatMap(([key, value]) => pathsIn(value, `${path}.${key}`));
}

/**
 * The preset for Simple Worldbuilding: every numeric attribute, and as skills those in a group named for skills.
 * @param {Actor[]} actors
 * @returns {Rollwarden.Mapping}
 */
export function worldbuildingPreset(actors) {
  const found = actors.flatMap(numbersOf).filter(({ path }) => /^system\.attributes\..*\.value$/.test(path));
  const paths = [...new Map(found.map((number) => [number.path, number])).values()].map(({ key, name, path }) => ({
    key,
    name,
    path,
    skill: /^system\.attributes\.[^.]*skill[^.]*\.[^.]+\.value$/i.test(path),
  }));
  return { paths, hitPoints: "system.health.value" };
}
