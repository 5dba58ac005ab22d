// Four systems that make their own rolls, with messages of the shapes that theirs have.

import { drawAgain } from "./chat.js";
import { escapeHTML, fromHTML, getProperty, Hooks } from "./core.js";
import { Roll, rollClasses } from "./dice.js";
import { Actor, ChatMessage, Item, sheetClasses } from "./documents.js";
import { ActorSheet } from "./sheets.js";

const TESTS = [
  ...["Strength", "Dexterity", "Wisdom"].map((name) => ({
    name: `${name} check`,
    kind: "ability",
    target: 12,
    bonus: 2,
  })),
  { name: "Longsword attack", kind: "attack", target: 15, bonus: 4 },
];

/** Most of D&D's checks have no DC but the one in the GM's head. */
const DND_TESTS = [
  ...TESTS,
  { name: "Charisma (Persuasion) Check", kind: "skill", bonus: 3, keys: { skillId: "per" } },
  { name: "Dexterity (Stealth) Check", kind: "skill", bonus: 3, keys: { skillId: "ste" } },
  { name: "Intelligence (Arcana) Check", kind: "skill", bonus: 1, keys: { skillId: "arc" } },
  { name: "Thieves' Tools Check", kind: "tool", bonus: 4, keys: { toolId: "thief" } },
  { name: "Constitution Saving Throw", kind: "save", target: 13, bonus: 2, keys: { ability: "con" } },
  { name: "Fire Bolt - Attack Roll", kind: "attack", target: 14, bonus: 5, item: "spell" },
  { name: "Death Saving Throw", kind: "death", target: 10 },
];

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
function play(shape, hitPoints, bonusOf = () => 0, tests = TESTS) {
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
      // A new actor has the fields of its data model.
      system.attributes ??= { hp: { value: 0, max: 0 } };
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
    ({ name, kind, target, die, bonus, keys, item, within }) => ({
      ...d20(kind === "damage" ? "DamageRoll" : "D20Roll", die, bonus, { target, criticalSuccess: 20 }),
      flavor: name,
      flags: {
        dnd5e: {
          messageType: "roll",
          roll: { type: kind, ...keys },
          ...(item && { item: { type: item }, activity: { type: "attack" } }),
          ...(within && { originatingMessage: within }),
        },
      },
    }),
    hitPoints,
    bonusOf,
    DND_TESTS,
  );
  drawSavesInsideTheirSpell();
}

/** Version 6 hides such a save's own message, and fills the spell's card in after Foundry's hook, at each new save. */
function drawSavesInsideTheirSpell() {
  const { renderHTML } = ChatMessage.prototype;
  const spellOf = (message) => game.messages.get(message.getFlag("dnd5e", "originatingMessage"));
  ChatMessage.prototype.renderHTML = async function () {
    const html = await renderHTML.call(this);
    html.hidden = Boolean(spellOf(this));
    for (const { id, speaker, rolls } of game.messages.filter((one) => spellOf(one) === this)) {
      const line = `${escapeHTML(speaker.alias)}: ${rolls[0].total}`;
      html.lastElementChild.before(fromHTML(`<div class="card-summary" data-message-id="${id}">${line}</div>`));
    }
    return html;
  };
  Hooks.on("createChatMessage", (message) => spellOf(message) && drawAgain(spellOf(message)));
}

/** It keeps its own word on the outcome, and starts a heading with a letter in an icon font. */
export function playPathfinder() {
  rollClasses.CheckRoll = Roll;
  const types = { attack: "attack-roll", save: "saving-throw", damage: "damage-roll" };
  play(
    ({ name, kind, target, die, bonus }) => {
      const margin = die + bonus - target;
      const degree = [-9, 0, 10].filter((least) => margin >= least).length + (die === 20) - (die === 1);
      const outcome = ["criticalFailure", "failure", "success", "criticalSuccess"][Math.max(0, Math.min(3, degree))];
      const context = { type: types[kind] ?? "skill-check", ...(target && { dc: { value: target }, outcome }) };
      return {
        ...d20("CheckRoll", die, bonus, {}),
        flavor: `<h4 class="action"><span class="pf2-icon">A</span> ${escapeHTML(name)}</h4>`,
        flags: { pf2e: { context } },
      };
    },
    { HP: "system.attributes.hp.value" },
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
