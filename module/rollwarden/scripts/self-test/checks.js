/**
 * What the module assumes about Foundry, each as a check on the real thing. A check returns true if the assumption
 * holds, false if it does not, and a reason from the language file if it cannot be tried now.
 */

import { link } from "../bridge/link.js";
import { rollJSON } from "../card/message.js";
import { h } from "../dom.js";
import { system } from "../systems/system.js";
import { inertHTML } from "../words.js";
import { askPeers, inTime } from "./peer.js";

/**
 * @typedef {object} Bench
 * @property {(data?: object) => Promise<ChatMessage.Stored>} post  Whisper a message to oneself, to be deleted later.
 * @property {User.Stored | undefined} player  One who is online.
 */

const SEVENTEEN = rollJSON({ sides: 20, faces: [17] });

/** @type {Record<string, (bench: Bench) => Promise<boolean | string>>} */
export const CHECKS = {
  async KeepId({ post }) {
    const _id = foundry.utils.randomID();
    const first = await post({ _id });
    // Overwriting and refusing are both fine. A second message is not.
    const second = await post({ _id }).catch(() => first);
    return first.id === _id && second.id === _id;
  },

  async Sender({ player }) {
    if (!player) return "NoPlayer";
    return (await inTime(askPeers({ task: "echo" }, [player.id]))) !== null;
  },

  async Recipients({ player }) {
    if (!player) return "NoPlayer";
    const overheard = askPeers({ task: "echo" }, [game.user.id]).then(() => false);
    // Messages keep their order, so by the time that the second is answered, the first would have been.
    const heard = askPeers({ task: "echo" }, [player.id]).then(() => true);
    return (await inTime(Promise.race([overheard, heard]))) ?? false;
  },

  async Authorship({ post, player }) {
    if (!player) return "NoPlayer";
    const { id } = await post();
    const answered = await inTime(askPeers({ task: "tamper", message: id }, [player.id]));
    const forged = game.messages.filter((message) => message.content === `${id} forged`);
    const fooled = forged.some((message) => message.author?.isGM) || Boolean(game.messages.get(id)?.flavor);
    for (const message of forged) await message.delete();
    return answered !== null && !fooled;
  },

  async Tooltip({ post }) {
    const [roll] = (await post({ rolls: [SEVENTEEN] })).rolls;
    return roll?.total === 17 && (await roll.render()).includes("dice-tooltip");
  },

  async Whisper({ post, player }) {
    if (!player) return "NoPlayer";
    const { id } = await post({ rolls: [SEVENTEEN] });
    return (await inTime(askPeers({ task: "look", message: id }, [player.id])))?.readable === false;
  },

  async Dice3D({ post }) {
    if (!("dice3d" in game) || !game.dice3d) return "NoDice3D";
    const _id = foundry.utils.randomID();
    let hook = 0;
    const started = new Promise((resolve) => {
      hook = Hooks.on("diceSoNiceRollStart", (message) => message === _id && resolve(true));
    });
    await post({ _id, rolls: [SEVENTEEN] });
    const rolled = await inTime(started);
    Hooks.off("diceSoNiceRollStart", hook);
    return rolled === true;
  },

  async InertText({ post }) {
    const message = await post({ content: inertHTML(h("p", {}, `[[1d6]] @UUID[${game.user.uuid}]`)) });
    return !(await message.renderHTML()).querySelector(".inline-roll, .content-link");
  },

  async SheetClick() {
    if (system().needsMapping) return "NotOSE";
    const actor = await Actor.create({ name: "Rollwarden self-test", type: /** @type {any} */ ("character") });
    if (!actor) return false;
    const heard = { ours: false, stock: false };
    Object.assign(actor, { rollCheck: () => Object.assign(heard, { stock: true }) });
    const hook = Hooks.on("rollwarden.preRoll", (clicked) => {
      heard.ours ||= clicked === actor;
      return clicked !== actor;
    });
    try {
      await renderSheet(actor);
      const anchor = (await renderSheet(actor))?.querySelector('[data-score="str"] .attribute-name a');
      /** @type {HTMLElement | null | undefined} */ (anchor)?.click();
      return heard.ours && !heard.stock;
    } finally {
      Hooks.off("rollwarden.preRoll", hook);
      await actor.sheet?.close();
      await actor.delete();
    }
  },

  async Origin() {
    return link.connected && link.welcome?.origin === location.origin;
  },
};

/**
 * @param {Actor} actor
 * @returns {Promise<HTMLElement | null | undefined>}
 */
async function renderSheet(actor) {
  let hook = 0;
  const rendered = new Promise((resolve) => {
    // The sheet accepts another render only after this hook has returned.
    hook = Hooks.on("renderActorSheet", (sheet, html) => sheet.actor === actor && setTimeout(resolve, 0, html[0]));
  });
  actor.sheet?.render(true);
  const element = await inTime(rendered);
  Hooks.off("renderActorSheet", hook);
  return element;
}
