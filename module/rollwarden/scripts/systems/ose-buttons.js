/**
 * Taking over OSE's ability and save buttons. A listener in the capture phase runs before OSE's own, and its
 * methods are left alone, so macros and other modules that call them get what they always did.
 */

import { actorAt, selectedActors } from "../actors.js";
import { link } from "../bridge/link.js";
import { draftOf, makeCall } from "../calls/draft.js";
import { askFirst } from "../card/dialogs.js";
import { send, sheetClick } from "../click.js";
import { notify, t } from "../words.js";
import { testFor, traitsOf } from "./rows.js";

/** @typedef {Record<"rollCheck" | "rollSave", (key: string, options: {event: Event}) => unknown>} OseActor */

/** @type {WeakSet<Element>} */
const taken = new WeakSet();

/** @param {Rollwarden.System} ose */
export function takeOverButtons(ose) {
  Hooks.on("renderActorSheet", ({ actor }, html) => {
    // Loyalty is an `.ability-score` too, but has no `data-score`.
    const boxes = html[0]?.querySelectorAll(".ability-score[data-score], .saving-throw[data-save]") ?? [];
    for (const box of /** @type {Iterable<HTMLElement>} */ (boxes)) {
      const { score, save = "" } = box.dataset;
      /** @type {Rollwarden.Subject} */
      const subject = score ? { kind: "score", key: score } : { kind: "save", key: save };
      capture(box, ".attribute-name a", (event) => {
        if (!actor.isOwner) return notify("warn", t("Refusal.not_yours"));
        return event.shiftKey ? askFirst(actor, subject) : roll(ose, actor, subject, event);
      });
    }
  });

  Hooks.on("renderChatMessageHTML", (_message, html) => {
    for (const card of /** @type {Iterable<HTMLElement>} */ (html.querySelectorAll(".ose.chat-card"))) {
      capture(card, 'button[data-action="save"]', async (event, button) => {
        const { character } = game.user;
        const actors = selectedActors().length || !character ? selectedActors() : [character];
        if (!actors.length) notify("warn", t("Notice.NobodySelected"));
        /** @type {Rollwarden.Subject} */
        const subject = { kind: "save", key: button.dataset.save ?? "" };
        // A GM's fireball is one call with a row for each token, not a card for each.
        const book = actors.length > 1 && link.connected && link.rules?.book;
        const test = book && testFor(book, subject);
        if (test) {
          const draft = draftOf({ test: "save", key: test.key, traits: traitsOf(book, itemOf(card)) }, actors);
          return makeCall(draft, { roll: true });
        }
        return Promise.all(actors.map((actor) => roll(ose, actor, subject, event, itemOf(card))));
      });
    }
  });
}

/**
 * @param {HTMLElement} element
 * @param {string} selector
 * @param {(event: MouseEvent, target: HTMLElement) => unknown} instead
 */
function capture(element, selector, instead) {
  if (taken.has(element)) return;
  taken.add(element);
  /** @param {MouseEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target).closest(selector);
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    instead(event, /** @type {HTMLElement} */ (target));
  };
  element.addEventListener("click", listener, { capture: true });
}

/**
 * @param {HTMLElement} card
 * @returns {string | undefined} The uuid of the item that a chat card is about.
 */
function itemOf({ dataset: { actorId, tokenId, itemId } }) {
  const [scene, token] = tokenId?.split(".") ?? [];
  const owner = actorAt(token ? `Scene.${scene}.Token.${token}.Actor.${actorId}` : `Actor.${actorId}`);
  return owner?.items.get(itemId ?? "")?.uuid ?? undefined;
}

/**
 * @param {Rollwarden.System} ose
 * @param {Actor} actor
 * @param {Rollwarden.Subject} subject
 * @param {MouseEvent} event
 * @param {string} [item]
 */
async function roll(ose, actor, subject, event, item) {
  const click = sheetClick(actor, subject, { item });
  const outcome = click && (await send(click));
  if (!outcome || outcome === "sent") return;
  const saving = subject.kind === "save";
  if (ose[saving ? "save" : "score"](actor, subject.key) === null) return notify("warn", t("Notice.Blank"));
  notify("info", t(outcome === "silence" ? "Notice.StockRoll" : "Notice.StockTest"));
  await /** @type {OseActor} */ (/** @type {unknown} */ (actor))[saving ? "rollSave" : "rollCheck"](subject.key, {
    event,
  });
}
