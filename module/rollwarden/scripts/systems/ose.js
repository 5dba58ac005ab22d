/** Where the Old-School Essentials system keeps its numbers. On its sheets, 0 means blank. */

import { numberAt } from "../actors.js";
import { takeOverButtons } from "./ose-buttons.js";

const SCORES = {
  str: "Strength",
  int: "Intelligence",
  wis: "Wisdom",
  dex: "Dexterity",
  con: "Constitution",
  cha: "Charisma",
};

/** @type {Rollwarden.System} */
export const ose = {
  needsMapping: false,
  listen: () => takeOverButtons(ose),
  attributes: () => Object.entries(SCORES).map(([key, name]) => ({ key, name })),
  skills: () => [],
  score: (actor, key) => filled(numberAt(actor, `system.scores.${key}.value`)),
  skill: () => null,
  talents: (actor) => actor.items.filter((item) => String(item.type) === "ability").map((item) => item.name),
  save: (actor, key) => filled(numberAt(actor, `system.saves.${key}.value`)),

  training(actor) {
    const name = foundry.utils.getProperty(actor, "system.details.class");
    return {
      class: (typeof name === "string" && name.trim().slice(0, 200)) || undefined,
      level: filled(numberAt(actor, "system.details.level")) ?? undefined,
      sheet_bonus: numberAt(actor, "system.details.magic.bonus") ?? undefined,
    };
  },

  hitPoints: () => "system.hp.value",

  party() {
    const characters = game.actors.filter((actor) => String(actor.type) === "character");
    const members = characters.filter((actor) => foundry.utils.getProperty(actor, `flags.${game.system.id}.party`));
    return members.length ? members : characters.filter((actor) => actor.hasPlayerOwner);
  },
};

/** @param {number | null} number */
function filled(number) {
  return number !== null && number > 0 ? number : null;
}
