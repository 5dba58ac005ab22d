import { generic } from "./generic.js";
import { ose } from "./ose.js";

/** @returns {Rollwarden.System} The adapter for this world's game system. */
export function system() {
  return ["ose", "ose-dev"].includes(game.system.id) ? ose : generic;
}
