/** Getting in: keeping the stamp by which the daemon knows this world, and telling it what the world holds. */

import { publish } from "../foundry/settings.js";
import { takingTurns } from "../foundry/socket.js";
import { notify, toText } from "../foundry/words.js";
import { connection, worldsStamp } from "./connection.js";
import { forward } from "./forward.js";
import { cardsInChat, FORMAT, revisionOf, secrecyChange } from "./message.js";
import { CARDS_A_FRAME, reportEverything } from "./sync.js";

let complainedOf = "";
const inTurn = takingTurns();

export function arriveWhenWelcome() {
  connection.on("stamp", async ({ stamp }) => {
    if (!(await publish("stamp", { stamp }))) connection.emit({ type: "stamped", ...worldsStamp(), can_stamp: false });
  });
  connection.on("rules", ({ rules }) => takeRules(rules));
  connection.on("desk", ({ open_clocks }) => inTurn(() => publish("clocks", { open: open_clocks })));
  connection.on("welcome", async () => {
    const frozen = await compareCards();
    const watched = frozen && (await describe()) && (await connection.request({ type: "watch" }));
    if (!frozen || !watched) return;
    if (watched.type === "watched") reportEverything(watched);
    await sendWhatWaited();
    connection.begin();
    await publish("frozen", { calls: frozen });
  });
}

export function reportStamp() {
  connection.emit({ type: "stamped", ...worldsStamp() });
}

/** Say what this Foundry runs. The daemon then sends the `rules`. */
export function describe() {
  const [mapping, { version }] = [game.settings.get("rollwarden", "mapping"), game.modules.get("rollwarden")];
  return connection.request({ type: "describe", system: game.system.id, version, language: game.i18n.lang, mapping });
}

/**
 * A card that was made private says so by its whisper. Once it is deleted, something else must say it.
 * @param {Rollwarden.Unsigned} command
 * @returns {Promise<boolean>} Whether it is kept for the next bridge that arrives.
 */
export function keepUntilConnected(command) {
  return publish("unsent", { commands: [...unsent(), command] });
}

function unsent() {
  return game.settings.get("rollwarden", "unsent").commands ?? [];
}

/** A GM may have changed who sees a card while the daemon was away, and the scribe must not change that back. */
async function sendWhatWaited() {
  for (const command of [...unsent(), ...game.messages.map(secrecyChange)]) {
    if (command && !(await forward(game.user, { ...command, id: foundry.utils.randomID() }))) return;
  }
  await publish("unsent", {});
}

/** @param {Wire.Rules} rules */
async function takeRules(rules) {
  const complaint = rules.alerts.map(({ words }) => toText(words)).join(" ");
  if (complaint && complaint !== complainedOf) notify("error", complaint);
  complainedOf = complaint;
  if (rules.handout) await publish("handout", rules.handout);
}

/** @returns {Promise<string[] | null>} The cards in chat that are newer than the record. */
async function compareCards() {
  const cards = cardsInChat();
  const frozen = [];
  do {
    const some = cards.splice(0, CARDS_A_FRAME);
    const revisions = Object.fromEntries(some.map((id) => [id, revisionOf(id)]));
    const reply = await connection.request({ type: "compare", revisions, whispers: whispersOfOlder(some) });
    if (reply?.type !== "compared") return null;
    frozen.push(...reply.frozen);
  } while (cards.length);
  return frozen;
}

/** @param {string[]} calls  For a card of an earlier format, its whisper is the only record of who may read it. */
function whispersOfOlder(calls) {
  const found = calls.flatMap((call) => game.messages.get(call) ?? []);
  const older = found.filter((one) => one.whisper.length > 0 && one.getFlag("rollwarden", "format") < FORMAT);
  /** @param {unknown} id */
  const isAPlayer = (id) => !game.users.get(String(id))?.isGM;
  return Object.fromEntries(older.map(({ id, whisper }) => [id, whisper.filter(isAPlayer).map(String)]));
}
