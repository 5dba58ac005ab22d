/** Reading what the daemon has asked for off actors and items. Nothing here knows what any of it means. */

import { actorAt, documentAt, playersOf, tokensOf, uuidsOf } from "../foundry/actors.js";

const LONGEST_HTML = 10_000;
/** As much of one character's as fits in a frame. */
const MOST_GEAR = 400;

/**
 * @param {Wire.Handout | null | undefined} asked
 * @param {unknown[]} uuids
 * @param {{item?: unknown, scene?: string | null, withItems?: boolean}} [more]  `scene` is one that a message names.
 * @returns {Wire.Facts}
 */
export function factsAbout(asked, uuids, { item: itemUuid, scene: named, withItems = true } = {}) {
  const found = [...new Set(uuids.map(actorAt))].flatMap((actor) => actor ?? []);
  const actors = found.map((actor) => ({
    ...actorFacts(actor, asked, named),
    ...(withItems && { items: itemsOf(actor, asked) }),
  }));
  const gone = uuids.flatMap((uuid) => (typeof uuid === "string" && uuid && !actorAt(uuid) ? uuid : []));
  const item = documentAt(itemUuid);
  // Players' navigation bar shows the active scene, by its navigation name if it has one.
  const { name, navName } = game.scenes.active ?? {};
  const scene = name ? { name, known_as: navName || name } : null;
  const namesakes = [...new Set(actors.flatMap(({ token }) => namesakesOf(token?.uuid)))].map(tokenFacts);
  return { actors, gone, namesakes, scene, item: item instanceof Item ? itemFacts(item, asked?.item_paths) : null };
}

/**
 * @param {Wire.Handout | null | undefined} asked
 * @param {string[]} uuids
 * @returns {Wire.Facts["gear"]} What the players' characters among them carry.
 */
export function gearOf(asked, uuids) {
  const { types = [], paths } = asked?.gear ?? {};
  const characters = uuids.flatMap((uuid) => actorAt(uuid) ?? []).filter((actor) => actor.hasPlayerOwner);
  /** @param {Actor} actor */
  const carried = (actor) => actor.items.filter(({ type }) => types.includes(type)).slice(0, MOST_GEAR);
  return Object.fromEntries(
    (types.length ? characters : []).map((one) => [one.uuid, carried(one).map((item) => itemFacts(item, paths))]),
  );
}

/**
 * @param {Actor} actor
 * @param {Wire.Handout | null | undefined} asked
 * @param {string | null} [scene]
 * @returns {Wire.ActorFacts}
 */
function actorFacts(actor, asked, scene) {
  // A player's character looks the same on any scene, and its facts should not depend on what brought them.
  const { token, others } = tokensOf(actor, actor.hasPlayerOwner ? null : scene);
  /** @param {TokenDocument} one */
  const pictured = (one) => ({ ...tokenFacts(one), img: one.texture.src ?? "" });
  return {
    uuid: String(actor.uuid),
    name: actor.name,
    img: actor.img ?? "",
    player_owned: actor.hasPlayerOwner,
    prototype: { name: actor.prototypeToken.name ?? "", img: actor.prototypeToken.texture.src ?? "" },
    token: token && pictured(token),
    other_tokens: others.map(pictured),
    values: valuesOf(actor, asked?.paths),
  };
}

/**
 * @param {Actor} actor
 * @param {Wire.Handout | null | undefined} asked
 */
function itemsOf(actor, asked) {
  const types = [...(asked?.items.map(({ type }) => type) ?? []), ...(asked?.talents ?? [])];
  return actor.items.filter(({ type }) => types.includes(type)).map((item) => itemFacts(item, asked?.item_paths));
}

/** @param {unknown} uuid  A token's. Players' linked tokens get no number, which would reveal a disguised copy. */
function namesakesOf(uuid) {
  const token = documentAt(uuid);
  const alike = token instanceof TokenDocument ? token.parent?.tokens.filter(({ name }) => name === token.name) : [];
  return alike?.filter(({ actorLink, actor }) => !(actorLink && actor?.hasPlayerOwner)) ?? [];
}

/** @param {TokenDocument} token */
function tokenFacts({ uuid, name, hidden }) {
  return { uuid, name, hidden };
}

/**
 * @param {Wire.Handout | null | undefined} asked
 * @param {string} id  A chat message's.
 * @param {unknown[]} [uuids]  Of any actors besides its speaker.
 * @returns {Wire.Facts}
 */
export function factsOfMessage(asked, id, uuids = []) {
  const found = game.messages.get(id);
  const message = found ? messageFacts(found, asked) : { id, deleted: true };
  const speaker = "speaker" in message ? message.speaker : null;
  return { ...factsAbout(asked, [...uuids, speaker], { scene: found?.speaker.scene }), message };
}

/**
 * @param {ChatMessage} message
 * @param {Wire.Handout | null | undefined} asked
 * @returns {Wire.MessageFacts}
 */
export function messageFacts(message, asked) {
  const [speaker = ""] = uuidsOf(message.speakerActor ? [message.speakerActor] : []);
  return {
    id: message.id ?? "",
    author: message.author?.id,
    speaker: speaker || null,
    alias: message.speaker.alias ?? "",
    owners: playersOf(speaker).map(({ id }) => id),
    gms: game.users.filter(({ isGM }) => isGM).map(({ id }) => id),
    whisper: message.whisper.map(String),
    blind: message.blind,
    is_a_card: Boolean(message.getFlag("rollwarden", "table")),
    only_words: isOnlyWords(message),
    flavor: (message.flavor ?? "").slice(0, LONGEST_HTML),
    content: message.content.slice(0, LONGEST_HTML),
    values: valuesOf(message, asked?.message_paths),
  };
}

/** @param {ChatMessage} message  What is typed into chat has no roll, and no element that could lay out a card. */
export function isOnlyWords({ rolls, flavor, content }) {
  return !(rolls.length || flavor || /<(div|section|article|header|table|h[1-6])\b/i.test(content));
}

/**
 * @param {Item} item
 * @param {string[] | undefined} paths
 * @returns {Wire.ItemFacts}
 */
function itemFacts(item, paths) {
  return { uuid: String(item.uuid), name: item.name, type: item.type, values: valuesOf(item, paths) };
}

/**
 * @param {object} document
 * @param {string[]} [paths]
 */
function valuesOf(document, paths = []) {
  return Object.fromEntries(paths.map((path) => [path, valueAt(document, path)]));
}

/**
 * @param {any} data
 * @param {string} path  `*` stands for each entry of a list or a set.
 * @returns {unknown} Only plain values, and no more of them than a number or a name needs.
 */
export function valueAt(data, path) {
  const [head = "", ...rest] = path.split(/\.\*\.?/);
  const value = head ? foundry.utils.getProperty(Object(data), head) : data;
  const list = Array.isArray(value) || value instanceof Set ? [...value] : [];
  if (rest.length) return list.slice(0, 50).map((one) => valueAt(one, rest.join(".*.")));
  return typeof value === "string" ? value.slice(0, 200) : Object(value) === value ? undefined : value;
}
