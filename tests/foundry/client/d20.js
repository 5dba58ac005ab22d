// Three systems that make their own rolls, with messages of the shapes that theirs have.

import { escapeHTML, getProperty } from "./core.js";
import { Roll, rollClasses } from "./dice.js";
import { Actor, ChatMessage, Item, sheetClasses } from "./documents.js";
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
function play(shape, hitPoints, bonusOf = () => 0) {
  Actor.prototype.rollTest = function ({ die = 1 + Math.floor(Math.random() * 20), bonus = 0, ...test }, more = {}) {
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return ChatMessage.create({
      speaker,
      ...shape({ die, bonus: bonus + bonusOf(this, test.kind), ...test }),
      ...more,
    });
  };
  sheetClasses.Actor = class extends ActorSheet {
    drawForm() {
      const tests = ABILITIES.map((name) => ({ name: `${name} check`, kind: "ability", target: 12, bonus: 2 }));
      tests.push({ name: "Longsword attack", kind: "attack", target: 15, bonus: 4 });
      const buttons = tests.map(({ name }) => `<button type="button">${escapeHTML(name)}</button>`);
      const line = (label, rest) => `<li class="attribute"><h4>${escapeHTML(label)}</h4>${rest}</li>`;
      const lines = [
        ...Object.entries(hitPoints).map(([label, path]) =>
          line(label, this.input(path, getProperty(this.actor, path))),
        ),
        ...this.actor.items.map(({ name, system }) => line(name, escapeHTML(system.quantity ?? ""))),
        ...this.actor.effects.map(({ name }) => (name ? line(name, "") : "")),
      ];
      const form = this.form(`${buttons.join("")}<ul class="attributes">${lines.join("")}</ul>`);
      for (const [index, test] of tests.entries()) form.elements[index].onclick = () => this.actor.rollTest(test);
      return form;
    }
  };
}

/** An item's properties are a Set, an unidentified one goes by its disguise, and the most hit points are worked out. */
function deriveDnD5e() {
  const stored = Object.getOwnPropertyDescriptor(Actor.prototype, "system").get;
  Object.defineProperty(Actor.prototype, "system", {
    get() {
      const system = stored.call(this);
      system.attributes.hp.effectiveMax = system.attributes.hp.max + (system.attributes.hp.tempmax ?? 0);
      return system;
    },
  });
  Object.defineProperties(Item.prototype, {
    name: {
      get() {
        return (!this.source.system.identified && this.source.system.unidentified?.name) || this.source.name;
      },
    },
    system: {
      get() {
        return { ...this.source.system, properties: new Set(this.source.system.properties) };
      },
    },
  });
}

export function playDnD5e() {
  rollClasses.D20Roll = class extends Roll {
    get isCritical() {
      return this.dice[0].total >= this.options.criticalSuccess;
    }
  };
  rollClasses.DamageRoll = Roll;
  deriveDnD5e();
  const bonuses = { attack: "mwak.attack", save: "abilities.save", death: "abilities.save", damage: "mwak.damage" };
  const bonusOf = (actor, kind) => {
    const formula = getProperty(actor.system.bonuses, bonuses[kind] ?? "abilities.check") ?? "";
    return formula.split(" + ").reduce((sum, term) => sum + Number(term), 0);
  };
  const hitPoints = { HP: "system.attributes.hp.value", Temporary: "system.attributes.hp.temp" };
  play(
    ({ name, kind, target, die, bonus }) => ({
      ...d20(kind === "damage" ? "DamageRoll" : "D20Roll", die, bonus, { target, criticalSuccess: 20 }),
      flavor: name,
      flags: { dnd5e: { messageType: "roll", roll: { type: kind } } },
    }),
    hitPoints,
    bonusOf,
  );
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
  play(
    ({ name, kind, target, die, bonus }) => ({
      ...d20("RollSD", die, bonus, {
        type: kind === "damage" ? kind : "main",
        dc: target,
        canCritical: kind === "attack",
      }),
      flavor: name,
    }),
    { HP: "system.attributes.hp.value" },
  );
}

export function playDragonbane() {
  rollClasses.DoDRoll = Roll;
  play(
    ({ name, kind, target, die }) => ({
      ...d20("DoDRoll", die, 0, {}),
      type: kind === "damage" ? "rollDamage" : "skillTest",
      system: {
        skillName: name,
        result: die,
        target,
        success: die <= target,
        isDragon: die === 1,
        isDemon: die === 20,
      },
    }),
    { HP: "system.hitPoints.value" },
  );
}
