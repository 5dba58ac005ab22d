/** All that differs between Foundry's generations. */

/** @type {Record<string, Rollwarden.Visibility>} */
const VISIBILITY = {
  // The GM's browser posts every card, so a roll to oneself is shared with the GM.
  gmroll: "private",
  selfroll: "private",
  blindroll: "blind",
  gm: "private",
  self: "private",
  blind: "blind",
};

/** @returns {Rollwarden.Visibility} Who may see a roll, going by the mode chosen under this user's chat. */
export function rollMode() {
  // The types know only v13's name for the setting.
  const setting = /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
  return VISIBILITY[String(game.settings.get("core", setting))] ?? "public";
}

/**
 * Put a button in the header of every actor sheet that this user owns, whichever framework draws it.
 * @param {string} label
 * @param {string} icon
 * @param {(actor: Actor) => unknown} open
 */
export function addSheetButton(label, icon, open) {
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (actor.isOwner) buttons.unshift({ label, icon, class: "rollwarden-open", onclick: () => void open(actor) });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ actor }, controls) => {
    const control = { label, icon, action: "rollwardenOpen", onClick: () => open(actor) };
    if (actor.isOwner) /** @type {object[]} */ (/** @type {unknown} */ (controls)).push(control);
  });
}
