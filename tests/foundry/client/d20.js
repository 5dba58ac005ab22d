// Three systems that make their own rolls, with messages of the shapes that theirs have.

import { escapeHTML } from "./core.js";
import { Roll, rollClasses } from "./dice.js";
import { Actor, ChatMessage, sheetClasses } from "./documents.js";
import { ActorSheet } from "./sheets.js";

const ABILITIES = ["Strength", "Dexterity", "Wisdom"];

function d20(type, die, bonus, options) {
  const shared = { options: {}, evaluated: true };
  const terms = [
    { ...shared, class: "Die", number: 1, faces: 20, modifiers: [], results: [{ result: die, active: true }] },
    { ...shared, class: "OperatorTerm", operator: "+" },
    { ...shared, class: "NumericTerm", number: bonus },
  ];
  const roll = { ...shared, class: type, options, dice: [], formula: `1d20 + ${bonus}`, terms, total: die + bonus };
  return {
    rolls: [JSON.stringify(roll)],
    content: `<div class="dice-roll"><h4 class="dice-total">${roll.total}</h4></div>`,
  };
}

/** `actor.rollTest({name, kind, target, die, bonus}, more)` stands in for each system's dialogs. */
function play(shape) {
  Actor.prototype.rollTest = function ({ die = 1 + Math.floor(Math.random() * 20), bonus = 0, ...test }, more = {}) {
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return ChatMessage.create({ speaker, ...shape({ die, bonus, ...test }), ...more });
  };
  sheetClasses.Actor = class extends ActorSheet {
    drawForm() {
      const tests = ABILITIES.map((name) => ({ name: `${name} check`, kind: "ability", target: 12, bonus: 2 }));
      tests.push({ name: "Longsword attack", kind: "attack", target: 15, bonus: 4 });
      const form = this.form(tests.map(({ name }) => `<button type="button">${escapeHTML(name)}</button>`).join(""));
      for (const [index, test] of tests.entries()) form.elements[index].onclick = () => this.actor.rollTest(test);
      return form;
    }
  };
}

export function playDnD5e() {
  rollClasses.D20Roll = class extends Roll {
    get isCritical() {
      return this.dice[0].total >= this.options.criticalSuccess;
    }
  };
  rollClasses.DamageRoll = Roll;
  play(({ name, kind, target, die, bonus }) => ({
    ...d20(kind === "damage" ? "DamageRoll" : "D20Roll", die, bonus, { target, criticalSuccess: 20 }),
    flavor: name,
    flags: { dnd5e: { messageType: "roll", roll: { type: kind } } },
  }));
}

export function playShadowdark() {
  rollClasses.RollSD = class extends Roll {
    get criticalSuccess() {
      return this.options.canCritical ? this.dice[0].total >= 20 : null;
    }
    get criticalFailure() {
      return this.options.canCritical ? this.dice[0].total <= 1 : null;
    }
  };
  play(({ name, kind, target, die, bonus }) => ({
    ...d20("RollSD", die, bonus, {
      type: kind === "damage" ? kind : "main",
      dc: target,
      canCritical: kind === "attack",
    }),
    flavor: name,
  }));
}

export function playDragonbane() {
  rollClasses.DoDRoll = Roll;
  play(({ name, kind, target, die }) => ({
    ...d20("DoDRoll", die, 0, {}),
    type: kind === "damage" ? "rollDamage" : "skillTest",
    system: { skillName: name, result: die, target, success: die <= target, isDragon: die === 1, isDemon: die === 20 },
  }));
}
