/** All that differs between Foundry's generations, and between its two frameworks for sheets. */

/** @returns {Rollwarden.Mode} The roll mode under this user's chat box. */
export function rollMode() {
  // The types know only v13's name for the setting, whose values end in "roll".
  const setting = /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
  const mode = String(game.settings.get("core", setting)).replace(/roll$/, "");
  return mode === "gm" || mode === "blind" || mode === "self" ? mode : "public";
}

/** @type {(label: string, icon: string, ...acts: ((html: HTMLElement) => unknown)[]) => object} */
export function menuEntry(label, icon, visible, callback) {
  if (game.release.generation < 14) return { name: label, icon, condition: visible, callback };
  return { label, icon, visible, onClick: (/** @type {Event} */ _event, /** @type {any} */ html) => callback?.(html) };
}

/** @param {(actor: Actor, element: HTMLElement) => unknown} listener */
export function onSheetDrawn(listener) {
  Hooks.on("renderActorSheet", ({ actor }, html) => void (html[0] && listener(actor, html[0])));
  Hooks.on("renderActorSheetV2", ({ actor }, element) => void listener(actor, element));
}

/**
 * Put a button in the header of actors' sheets.
 * @param {(actor: Actor) => boolean} suits
 * @param {(actor: Actor, sheet: Element | undefined) => unknown} open
 */
export function addSheetButton(suits, open) {
  const [label, icon] = ["ROLLWARDEN.Roller.Button", "fa-solid fa-dice-d20"];
  Hooks.on("getActorSheetHeaderButtons", (sheet, buttons) => {
    const onclick = () => void open(sheet.actor, sheet.element[0]);
    if (suits(sheet.actor)) buttons.unshift({ label, icon, class: "rollwarden-open", onclick });
  });
  Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
    const control = { label, icon, action: "rollwardenOpen", onClick: () => open(sheet.actor, sheet.element) };
    if (suits(sheet.actor)) /** @type {object[]} */ (/** @type {unknown} */ (controls)).push(control);
  });
}

/**
 * @param {string[]} keys
 * @param {number} amount
 * @returns {object} The part of an effect's data that adds the amount to each.
 */
export function addingEffect(keys, amount) {
  const changes = keys.map((key) => ({ key, value: `${amount}` }));
  if (game.release.generation >= 14) return { system: { changes: changes.map((one) => ({ ...one, type: "add" })) } };
  return { changes: changes.map((one) => ({ ...one, mode: CONST.ACTIVE_EFFECT_MODES.ADD })) };
}
