/** Finding actors, their tokens and their players. An actor is known by its uuid, so each unlinked token is its own. */

/**
 * @param {unknown} uuid
 * @returns {unknown}
 */
export function documentAt(uuid) {
  try {
    return typeof uuid === "string" ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
  } catch {
    return null; // Foundry throws for the actor of a token that has since been linked
  }
}

/** @param {unknown} uuid */
export function actorAt(uuid) {
  const found = documentAt(uuid);
  return found instanceof Actor ? found : null;
}

/**
 * @param {unknown} uuid  A token's.
 * @returns {Token | null} Null unless it is on the scene in view, and this user can see it.
 */
export function visibleToken(uuid) {
  const found = documentAt(uuid);
  return found instanceof TokenDocument && found.object?.isVisible ? found.object : null;
}

/**
 * @param {User} user
 * @param {unknown} uuid
 */
export function owns(user, uuid) {
  return actorAt(uuid)?.testUserPermission(user, "OWNER") ?? false;
}

/** @param {string[]} [to]  Whom the daemon has addressed a thing to: users, the owners of actors, or everyone. */
export function isForMe(to = ["*"]) {
  return game.user.isGM || to.some((one) => one === "*" || one === game.user.id || owns(game.user, one));
}

/** @param {string} uuid */
export function playersOf(uuid) {
  return game.users.filter((user) => !user.isGM && owns(user, uuid));
}

/** @returns {Actor[]} The actors of the selected tokens. There may be no scene, or no canvas at all. */
export function selectedActors() {
  return [...new Set(canvas?.tokens?.controlled.flatMap((token) => token.actor ?? []) ?? [])];
}

/** @param {string[]} uuids  Those that are not on the scene in view are passed over. */
export function selectTokens(uuids) {
  canvas?.tokens?.activate(); // a token cannot be selected from another layer
  canvas?.tokens?.releaseAll();
  for (const uuid of uuids) visibleToken(uuid)?.control({ releaseOthers: false });
}

/** @param {(uuid: string) => unknown} listener  Told of an actor whose numbers, items or effects have changed. */
export function onSheetChange(listener) {
  Hooks.on("updateActor", ({ uuid }) => void listener(String(uuid)));
  const parts = /** @type {const} */ (["Item", "ActiveEffect"]);
  for (const change of /** @type {const} */ (["create", "update", "delete"])) {
    for (const part of parts) {
      Hooks.on(`${change}${part}`, (/** @type {{uuid: unknown}} */ { uuid }) => {
        listener(String(uuid).replace(/\.(Item|ActiveEffect)\..*/, ""));
      });
    }
  }
}

/**
 * @param {Actor} actor
 * @param {string | null} [sceneId]  That which a message names.
 * @returns {{token: TokenDocument | undefined, others: TokenDocument[]}} The one that stands for it now, if any does.
 */
export function tokensOf(actor, sceneId) {
  if (actor.token) return { token: actor.token, others: [] };
  /** @param {Scene | null | undefined} scene */
  const on = (scene) => scene?.tokens.filter(({ actorLink, actorId }) => actorLink && actorId === actor.id) ?? [];
  const [named, viewed] = [game.scenes.get(sceneId ?? ""), canvas?.scene];
  const selected = on(viewed).filter(({ object }) => object?.controlled);
  const found = [selected, on(named), on(game.scenes.active), on(viewed)].find(({ length }) => length) ?? [];
  const token = found.find(({ hidden }) => !hidden) ?? found[0];
  return { token, others: actor.hasPlayerOwner ? [] : game.scenes.contents.flatMap(on).filter((one) => one !== token) };
}

/** @param {Actor} actor  A player's character whose only token on the active scene is unlinked is that token. */
export function asPlayed(actor) {
  const [only, other] = game.scenes.active?.tokens.filter(({ actorId }) => actorId === actor.id) ?? [];
  return (actor.hasPlayerOwner && !actor.token && !other && only?.actor) || actor;
}

/** @param {Actor[]} actors */
export function uuidsOf(actors) {
  return actors.map((actor) => String(asPlayed(actor).uuid));
}

/**
 * Sheets are not validated, and some keep their numbers as text.
 * @param {object} document
 * @param {string | null | undefined} path
 * @returns {number | null}
 */
export function numberAt(document, path) {
  const value = path && foundry.utils.getProperty(document, path);
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? Math.floor(number) : null;
}
