/** Finding actors and their players. An actor is known by its uuid, so each unlinked token is its own. */

/**
 * @param {unknown} uuid
 * @returns {Actor | null}
 */
export function actorAt(uuid) {
  const found = typeof uuid === "string" ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
  return found instanceof Actor ? found : null;
}

/**
 * @param {Actor} actor
 * @returns {Wire.ActorOutput}
 */
export function describe(actor) {
  // A GM's actor goes by its token's name, which may be a disguise.
  const name = actor.token?.name ?? ((!actor.hasPlayerOwner && actor.prototypeToken.name) || actor.name);
  return { uuid: String(actor.uuid), name, player_owned: actor.hasPlayerOwner };
}

/**
 * @param {User} user
 * @param {unknown} uuid
 */
export function owns(user, uuid) {
  return actorAt(uuid)?.testUserPermission(user, "OWNER") ?? false;
}

/** @param {string} uuid */
export function playersOf(uuid) {
  return game.users.filter((user) => !user.isGM && owns(user, uuid));
}

/** @returns {Actor[]} The actors of the selected tokens. There may be no scene, or no canvas at all. */
export function selectedActors() {
  return [...new Set(canvas?.tokens?.controlled.flatMap((token) => token.actor ?? []) ?? [])];
}

/**
 * Sheets are not validated, and some keep their numbers as text.
 * @param {object} document
 * @param {string} path
 * @returns {number | null}
 */
export function numberAt(document, path) {
  const value = foundry.utils.getProperty(document, path);
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? Math.floor(number) : null;
}
