/** World settings. Every player can read them, and a GM may have been forbidden to write them. */

export function mayWriteSettings() {
  return game.user.can("SETTINGS_MODIFY");
}

/**
 * @param {"handout" | "mapping" | "stamp" | "frozen" | "aside" | "unsent" | "clocks"} key
 * @param {any} value
 * @returns {Promise<boolean>} Whether the world now holds it.
 */
export async function publish(key, value) {
  const holds = () => JSON.stringify(game.settings.get("rollwarden", key)) === JSON.stringify(value);
  if (!holds() && mayWriteSettings()) await game.settings.set("rollwarden", key, value).catch(console.warn);
  return holds();
}
