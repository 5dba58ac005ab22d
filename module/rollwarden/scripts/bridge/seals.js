/** What Rollwarden has left in this world, by which the daemon tells it from a copy, or another world of its id. */

const MOST_SEALS = 200;
const CARDS_SHOWN = 20;

let refused = false;

export function traces() {
  const cards = game.messages.filter((message) =>
    Boolean(message.author?.isGM && message.getFlag("rollwarden", "table")),
  );
  return [...seals(), ...cards.slice(-CARDS_SHOWN).map(({ id }) => id)];
}

/** False once Foundry has refused, as it may an assistant. */
export function canSeal() {
  return !refused;
}

/** @param {string} seal  It is no secret, and opens nothing. */
export async function leaveSeal(seal) {
  await game.settings.set("rollwarden", "seals", { all: [...seals(), seal].slice(-MOST_SEALS) }).catch(() => {
    refused = true;
  });
}

function seals() {
  return game.settings.get("rollwarden", "seals").all ?? [];
}
