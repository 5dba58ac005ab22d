/** All that differs between Foundry's generations, and between its two frameworks for sheets. */

/** @returns {Rollwarden.Mode} The roll mode under this user's chat box. */
export function rollMode() {
  // The types know only v13's name for the setting, whose values end in "roll".
  const setting = /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
  const mode = String(game.settings.get("core", setting)).replace(/roll$/, "");
  return mode === "gm" || mode === "blind" || mode === "self" ? mode : "public";
}

/** @param {(actor: Actor, element: HTMLElement) => unknown} listener */
export function onSheetDrawn(listener) {
  Hooks.on("renderActorSheet", ({ actor }, html) => void (html[0] && listener(actor, html[0])));
  Hooks.on("renderActorSheetV2", ({ actor }, element) => void listener(actor, element));
}

/**
 * Put a button in the header of every actor sheet that this user owns.
 * @param {string} label
 * @param {string} icon
 * @param {(actor: Actor, sheet: Element | undefined) => unknown} open
 */
export function addSheetButton(label, icon, open) {
  Hooks.on("getActorSheetHeaderButtons", (sheet, buttons) => {
    const onclick = () => void open(sheet.actor, sheet.element[0]);
    if (sheet.actor.isOwner) buttons.unshift({ label, icon, class: "rollwarden-open", onclick });
  });
  Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
    const control = { label, icon, action: "rollwardenOpen", onClick: () => open(sheet.actor, sheet.element) };
    if (sheet.actor.isOwner) /** @type {object[]} */ (/** @type {unknown} */ (controls)).push(control);
  });
}
