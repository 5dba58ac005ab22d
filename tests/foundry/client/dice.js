// Rolls made from given faces, and as much of Dice So Nice as shows when it would animate.

import { quirk } from "./connection.js";
import { Hooks, only, Strict, witness } from "./core.js";

export class Roll extends Strict {
  static fromJSON(json) {
    const data = only("Roll", JSON.parse(json), ["class", "options", "dice", "formula", "terms", "total", "evaluated"]);
    const [die] = data.terms;
    if (data.class !== "Roll" || !data.evaluated || data.terms.length !== 1 || die.class !== "Die" || !die.evaluated) {
      throw new Error("The stand-in models only an evaluated roll of one Die term");
    }
    return Object.assign(new Roll(), { formula: data.formula, total: data.total, die });
  }

  async render() {
    const faces = this.die.results.map(({ result }) => `<li class="roll die d${this.die.faces}">${result}</li>`);
    const tooltip = `<div class="dice-tooltip"><ol class="dice-rolls">${faces.join("")}</ol></div>`;
    return `<div class="dice-roll" data-action="expandRoll"><div class="dice-result">
      <div class="dice-formula">${this.formula}</div>${quirk("no tooltip") ? "" : tooltip}
      <h4 class="dice-total">${this.total}</h4></div></div>`;
  }
}

/** A create animates every roll, even one that overwrites; an update, only those appended. */
export function animate(message, already) {
  if (quirk("no 3D dice") || !message.isContentVisible) return;
  for (const roll of message.rolls.slice(already)) {
    witness.animations.push([message.id, roll.formula, roll.total]);
    Hooks.callAll("diceSoNiceRollStart", message.id, { roll });
  }
}
