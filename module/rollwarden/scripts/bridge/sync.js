/**
 * Reporting what changes in Foundry: who owns what, the players' characters, and whatever the cards rest on. The
 * daemon decides on these reports, so that a phone's tap meets the same sheet as a click.
 */

import { asPlayed, onSheetChange, playersOf } from "../foundry/actors.js";
import { gathering } from "../foundry/changes.js";
import { conditions } from "../foundry/words.js";
import { factsAbout, factsOfMessage, gearOf, messageFacts } from "../sheets/facts.js";
import { onCard } from "./cards.js";
import { connection } from "./connection.js";

const MOST_CHARACTERS = 400;
/** As many of each as fit in a frame. */
export const [CARDS_A_FRAME, ACTORS_A_FRAME] = [1500, 50];

/** @type {Set<string>} The actors that the daemon knows of, and so must be told about. */
const actors = new Set();
/** @type {Set<string>} The same, of chat messages. */
const messages = new Set();
/** @type {Map<string, boolean>} The actors that have yet to be reported, and whether their items may have changed. */
const unreported = new Map();
/** @type {Set<string>} The daemon must also be told if one of these cards comes back. */
const reportedGone = new Set();
/** @type {Set<string>} The messages that were posted while this page was open. */
const fresh = new Set();

/** What the daemon has of the roster, and what it has asked to be read off a sheet, as JSON. */
const last = { roster: "", reading: "" };
let [hasArrived, anythingChanged] = [false, false];

const reportSoon = gathering(reportChanges, 50);

export function reportWhatChanges() {
  connection.on("lost", () => {
    hasArrived = false;
  });
  connection.on("rules", () => last.reading !== reading() && note([...actors], { withItems: true }));
  onCard(({ gm }) => watch(gm.reads ?? [], gm.message));
  // An unlinked token's actor also changes with the actor that it is a copy of.
  onSheetChange((uuid) => note([uuid, ...copiesOf(uuid)], { withItems: true }));
  for (const change of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${change}Token`, (/** @type {TokenDocument} */ { uuid, actorId }) => {
      note([`Actor.${actorId}`, `${uuid}.Actor.${actorId}`]);
    });
    for (const kind of /** @type {const} */ (["Scene", "User"])) Hooks.on(`${change}${kind}`, () => note([...actors]));
  }
  Hooks.on("createActor", () => note([]));
  Hooks.on("deleteActor", ({ uuid }) => note([String(uuid), ...copiesOf(String(uuid))]));
  Hooks.on("updateChatMessage", ({ id }) => id && messages.has(id) && reportMessage(id));
  Hooks.on("createChatMessage", ({ id }) => id && reportedGone.has(id) && reportPresence(id));
  Hooks.on("createChatMessage", ({ id }) => void fresh.add(id ?? ""));
  // Some modules post an item's card first, and add its roll afterwards.
  for (const change of /** @type {const} */ (["create", "update"])) Hooks.on(`${change}ChatMessage`, reportRoll);
  Hooks.on("deleteChatMessage", ({ id }) => id && (messages.has(id) ? reportMessage(id) : reportPresence(id)));
}

/** @param {Wire.Watched} wanted  Anything may have changed while no bridge was there to see it. */
export function reportEverything(wanted) {
  [hasArrived, last.roster] = [true, ""];
  actors.clear();
  watch(wanted.actors);
  note(wanted.actors, { withItems: true });
  reportChanges();
  for (const id of wanted.messages) messages.add(id);
  for (const id of wanted.messages) reportMessage(id);
  for (const call of wanted.cards) reportPresence(call);
}

/**
 * @param {string[]} uuids  Of actors whose facts the daemon now has.
 * @param {string} [message]  The same, of a chat message.
 */
export function watch(uuids, message) {
  for (const uuid of uuids) actors.add(uuid);
  if (message) messages.add(message);
}

/** Reporting also comes ahead of each command, which must not overtake a change that it rests on. */
export function reportChanges() {
  if (!(hasArrived && anythingChanged)) return;
  const roster = rosterNow();
  const newcomers = roster.characters.map(({ actor }) => actor).filter((uuid) => !actors.has(uuid));
  watch(newcomers);
  note(newcomers, { withItems: true });
  const { true: whole = [], false: placed = [] } = Object.groupBy(unreported.keys(), (one) => `${unreported.get(one)}`);
  [anythingChanged, last.reading] = [false, reading()];
  unreported.clear();
  for (const uuid of whole) reportSheets([uuid], { withItems: true });
  do reportSheets(placed.splice(0, ACTORS_A_FRAME), { withItems: false });
  while (placed.length);
  if (last.roster !== JSON.stringify(roster)) connection.request({ type: "roster", roster });
  last.roster = JSON.stringify(roster);
}

/** @param {string[]} uuids  Whichever of these are watched. Even with none, the roster or the scene may have changed. */
function note(uuids, { withItems = false } = {}) {
  for (const uuid of uuids) if (actors.has(uuid)) unreported.set(uuid, withItems || Boolean(unreported.get(uuid)));
  anythingChanged = true;
  reportSoon(undefined);
}

/** @param {string} uuid */
function copiesOf(uuid) {
  return [...actors].filter((one) => one.endsWith(`.${uuid}`));
}

/** While the sheet file is broken there is nothing to read, and the daemon takes no sheets. */
function reading() {
  const { paths, item_paths, items, talents, gear } = connection.rules?.handout ?? {};
  return JSON.stringify([paths, item_paths, items, talents, gear]);
}

/**
 * @param {string[]} uuids
 * @param {{withItems: boolean}} how
 */
function reportSheets(uuids, how) {
  const asked = connection.rules?.handout;
  const gear = how.withItems ? gearOf(asked, uuids) : {};
  connection.request({ type: "sheet", facts: { ...factsAbout(asked, uuids, how), gear } });
}

/** @param {ChatMessage} message  If it is new, it may be the roll that a penalty was waiting for. */
function reportRoll(message) {
  const facts =
    hasArrived && fresh.has(message.id ?? "") && message.speakerActor
      ? messageFacts(message, connection.rules?.handout)
      : null;
  if (facts && !facts.is_a_card) connection.request({ type: "rolled", facts: { message: { ...facts, content: "" } } });
}

/** @param {string} id */
function reportMessage(id) {
  if (hasArrived) connection.request({ type: "sheet", facts: factsOfMessage(connection.rules?.handout, id) });
}

/** @type {(call: string) => void} */
const reportPresence = gathering((calls) => {
  const all = [...calls].map((call) => /** @type {const} */ ([call, game.messages.has(call)]));
  for (const [call, isInChat] of all) if (!isInChat) reportedGone.add(call);
  while (all.length)
    connection.request({ type: "presence", in_chat: Object.fromEntries(all.splice(0, CARDS_A_FRAME)) });
});

function rosterNow() {
  const owned = game.actors.filter((actor) => actor.hasPlayerOwner);
  const placed = game.scenes.active?.tokens.filter(({ actor }) => Boolean(actor?.hasPlayerOwner)) ?? [];
  const played = [...new Set([...owned, ...placed.flatMap(({ actor }) => actor ?? [])])].slice(0, MOST_CHARACTERS);
  const characters = played.map((one) => {
    const actor = String(one.uuid);
    return { actor, owners: playersOf(actor).map(({ id }) => id), played: asPlayed(one) === one };
  });
  const users = game.users
    .filter(({ role }) => role > 0)
    .map(({ id, name, isGM, character }) => ({ id, name, gm: isGM, character: character?.uuid }));
  const named = Object.fromEntries(conditions().map(({ value, label }) => [value, label]));
  return { users, characters, conditions: named, language: game.i18n.lang };
}
