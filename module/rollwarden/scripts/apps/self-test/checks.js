/**
 * What the module assumes about Foundry, each as a check on the real thing. A check returns true if the assumption
 * holds, false if it does not, and a reason from the language file if it cannot be tried now.
 */

import { connection, daemonIsUp } from "../../bridge/connection.js";
import { numberAt, visibleToken } from "../../foundry/actors.js";
import { showDice } from "../../foundry/dice.js";
import { conditions, inertHTML } from "../../foundry/words.js";
import { setConditions } from "../../sheets/conditions.js";
import { isOnlyWords } from "../../sheets/facts.js";
import { useGear } from "../../sheets/gear.js";
import { handout } from "../../sheets/handout.js";
import { hurt } from "../../sheets/harm.js";
import { setNextRoll } from "../../sheets/next-roll.js";
import { seatsRequest } from "../desk-pages.js";
import { askPeers } from "./peer.js";

/**
 * @typedef {object} Bench  What it makes is deleted afterwards.
 * @property {(data?: object) => Promise<any>} post  Whisper a message to oneself.
 * @property {(type: string, data?: object) => Promise<any>} actor
 * @property {{id: string, sender: unknown} | null} player  One who has answered, and whom Foundry named as the sender.
 */

/** @type {Record<string, (bench: Bench) => Promise<boolean | string>>} */
export const CHECKS = {
  async KeepId({ post }) {
    const _id = foundry.utils.randomID();
    const first = await post({ _id });
    // Overwriting and refusing are both fine. A second message is not.
    const second = await post({ _id }).catch(() => first);
    return first.id === _id && second.id === _id;
  },

  Sender: async ({ player }) => (player ? player.sender === player.id : "NoPlayer"),

  async Recipients({ player }) {
    if (!player) return "NoPlayer";
    const overheard = askPeers({ type: "echo" }, [game.user.id]).then((reply) => (reply ? false : "NoPlayer"));
    // Messages keep their order, so by the time that the second is answered, the first would have been.
    const heard = askPeers({ type: "echo" }, [player.id]).then((reply) => (reply ? true : "NoPlayer"));
    return Promise.race([overheard, heard]);
  },

  async Authorship({ post, player }) {
    const { id } = await post();
    const reply = player && (await askPeers({ type: "self-test", task: "tamper", message: id }, [player.id]));
    const forged = game.messages.some((message) => message.content === `${id} forged` && Boolean(message.author?.isGM));
    return reply ? !forged && !game.messages.get(id)?.flavor : "NoPlayer";
  },

  async Whisper({ post, player }) {
    const { id } = await post();
    const reply = player && (await askPeers({ type: "self-test", task: "look", message: id }, [player.id]));
    return reply ? reply.found.listed === false : "NoPlayer";
  },

  async Dice3D() {
    const heard = { start: false };
    const hook = Hooks.on("diceSoNiceRollStart", () => void Object.assign(heard, { start: true }));
    const flight = showDice([{ sides: 20, faces: [17], row: null, user: game.user.id }], foundry.utils.randomID());
    await flight;
    Hooks.off("diceSoNiceRollStart", hook);
    return flight ? heard.start : "NoDice3D";
  },

  async InertText({ post }) {
    const text = Object.assign(document.createElement("p"), { textContent: `[[1d6]] @UUID[${game.user.uuid}]` });
    const message = await post({ content: inertHTML(text) });
    return !(await message.renderHTML()).querySelector(".inline-roll, .content-link");
  },

  ChatLog: async () => ["notify", "isAtBottom", "scrollBottom"].every((name) => name in Object(ui.chat)),

  async Tokens() {
    const token = visibleToken(canvas?.tokens?.placeables[0]?.document.uuid);
    return token ? ["_onHoverIn", "_onHoverOut", "control"].every((name) => name in token) : "NoToken";
  },

  async HitPoints(bench) {
    const [type, path] = [game.actors.contents[0]?.type, handout()?.hit_points?.path];
    if (!type || !path) return "NoHitPoints";
    const actor = await bench.actor(type);
    await actor.update({ [path]: 9 });
    if (numberAt(actor._source, path) !== 9) return "NoHitPoints";
    const hit = hurt(actor, "test", 4, 1);
    await actor.update(hit?.changes ?? {});
    return numberAt(actor, path) === hit?.after && hurt(actor, "test", 0, 2)?.after === hit.before;
  },

  async Conditions(bench) {
    const [type, id] = [game.actors.contents[0]?.type, conditions()[0]?.value];
    if (!type || !id) return "NoHitPoints";
    const actor = await bench.actor(type);
    for (const row of ["one", "other"]) await actor.update(await setConditions(actor, row, [id], 1));
    await actor.update(await setConditions(actor, "one", [], 2));
    const staysOn = actor.statuses.has(id);
    await setConditions(actor, "other", [], 2);
    return staysOn && !actor.statuses.has(id);
  },

  async Gear(bench) {
    const [type, gear] = [game.actors.contents[0]?.type, handout()?.gear];
    const [kind] = game.actors.contents.flatMap(({ items }) =>
      items.filter((item) => Boolean(gear?.types.includes(item.type) && numberAt(item, gear.quantity))),
    );
    if (!type || !gear || !kind) return "NoGear";
    const source = structuredClone(kind._source);
    foundry.utils.setProperty(source, gear.quantity, 2);
    const actor = await bench.actor(type, { items: [source] });
    const [uuid = ""] = actor.items.map((/** @type {Item} */ item) => item.uuid);
    const counts = [];
    for (const wanted of [[uuid], [uuid], []]) {
      await useGear("test", wanted, [uuid], actor.name);
      counts.push(numberAt(actor.items.contents[0], gear.quantity));
    }
    return counts.join() === "1,1,2";
  },

  async NextRoll(bench) {
    const [type, keys = []] = [game.actors.contents[0]?.type, handout()?.next_roll_keys];
    if (!type || !keys.length) return "NoNextRoll";
    const actor = await bench.actor(type);
    const showing = () => keys.filter((key) => /-\s*2/.test(String(foundry.utils.getProperty(actor, key)))).length;
    await setNextRoll(actor, "test", -2);
    const whileOn = showing();
    await setNextRoll(actor, "test", 0);
    return whileOn === keys.length && showing() === 0;
  },

  async Speech({ post }) {
    const [words, card] = [await post(), await post({ content: "<div>A card</div>" })];
    return isOnlyWords(words) && !isOnlyWords(card);
  },

  async Speaker({ post }) {
    const [actor] = game.actors;
    return actor ? (await post({ speaker: { actor: actor.id } })).speakerActor === actor : "NoHitPoints";
  },

  Language: async () => ["Term.OSE, house rules", "Month.1"].every((key) => game.i18n.has(`ROLLWARDEN.${key}`)),

  Probe: () => daemonIsUp(connection.pairing?.address ?? ""),

  async Seats() {
    const reply = await connection.request(seatsRequest({}));
    return reply?.type === "seats" && reply.page.users.some(({ id }) => id === game.user.id);
  },

  Origin: async () => connection.connected && connection.welcome?.origin === location.origin,
};
