/**
 * A call written as text, for `@Rollwarden[...]` links. Every word in it is a key, so a link reads the same in every
 * language. Nothing here touches Foundry.
 *
 * @example @Rollwarden[save traits=poison damage=1d6 success=none modifier="Old venom:+2"]{Poison needle}
 */

const LONGEST = 2000;
export const LINK = /@Rollwarden\[([^\]]{0,2000})\](?:\{([^}]{0,500})\})?/g;

const TESTS = /** @type {const} */ (["check", "opposed", "save", "percentile"]);
// An editor may curl the quotes as they are typed.
const WORD = /\s*(?:([\w-]+)=)?(?:["“]((?:[^"”\\]|\\.)*)["”]|([^\s"“”=]+))(?=\s|$)/gy;

/** A link that cannot be read. `word` is the part to blame. */
export class NotationError extends Error {
  /** @param {string} word */
  constructor(word) {
    super(`Rollwarden cannot read "${word}" in a link`);
    this.word = word;
  }
}

/** @type {Map<string, (value: string, options: Rollwarden.Options) => Partial<Rollwarden.Options>>} */
const READERS = new Map(
  Object.entries({
    traits: (value) => ({ traits: value.split(",").map(fold).filter(Boolean) }),
    difficulty: (value) => ({ difficulty: fold(value) }),
    skill: (value) => ({ skill: fold(value) }),
    "skill-bonus": (value) => ({ skillBonus: bonus(value) }),
    modifier: (value, { modifiers = [] }) => {
      const colon = value.lastIndexOf(":");
      const label = value.slice(0, Math.max(colon, 0));
      return { modifiers: [...modifiers, { label, bonus: bonus(value.slice(colon + 1)) }] };
    },
    damage: (value) => ({ damage: value }),
    success: (value) => ({ onSuccess: oneOf(value, /** @type {const} */ (["half", "none"])) }),
    visibility: (value) => ({ visibility: oneOf(value, /** @type {const} */ (["public", "private", "blind"])) }),
    target: (value) => ({ hideTarget: oneOf(value, ["hidden", "shown"]) === "hidden" }),
    note: (value) => ({ note: value }),
  }),
);

/**
 * @param {string} text  What stands between the brackets.
 * @returns {Rollwarden.Options}
 * @throws {NotationError}
 */
export function parse(text) {
  if (text.length > LONGEST) throw new NotationError(`${text.slice(0, 20)}…`);
  const words = [...text.matchAll(WORD)];
  const unread = text.slice(words.reduce((length, [word]) => length + word.length, 0)).trim();
  if (unread) throw new NotationError(unread);
  const [first, ...rest] = words;
  /** @type {Rollwarden.Options} */
  const options = { test: oneOf(first?.[0] ?? "", TESTS) };
  for (const [index, [word, name, quoted, bare]] of rest.entries()) {
    const value = bare ?? unquote(quoted ?? "");
    const reader = name && READERS.get(fold(name));
    if (reader) Object.assign(options, reader(value, options));
    else if (!name && index === 0) options.key = fold(value);
    else throw new NotationError(word.trim());
  }
  if (!options.key && options.test !== "save") throw new NotationError(text.trim());
  return options;
}

/**
 * @param {Rollwarden.Options} options
 * @returns {string} A whole link, which `parse` reads back to the same options.
 */
export function format(options) {
  /** @type {[string, string | number | false | undefined][]} */
  const named = [
    ["traits", options.traits?.join(",")],
    ["difficulty", options.difficulty],
    ["skill", options.skill],
    ["skill-bonus", options.skillBonus],
    ...(options.modifiers ?? [])
      .filter(({ bonus }) => bonus)
      .map(
        ({ label, bonus }) => /** @type {[string, string]} */ (["modifier", label ? `${label}:${bonus}` : `${bonus}`]),
      ),
    ["damage", options.damage],
    ["success", options.onSuccess],
    ["visibility", options.visibility],
    ["target", options.hideTarget !== undefined && (options.hideTarget ? "hidden" : "shown")],
    ["note", options.note],
  ];
  const words = named.flatMap(([name, value]) => (value ? `${name}=${quote(String(value))}` : []));
  return `@Rollwarden[${[options.test, ...(options.key ? [quote(options.key)] : []), ...words].join(" ")}]`;
}

/**
 * Brackets and the like are escaped, so that neither the link's end nor Foundry's own enrichers are found inside it.
 * @param {string} value
 */
function quote(value) {
  if (/^[\p{L}\p{N},:+-]+$/u.test(value)) return value;
  /** @param {string} mark */
  const escaped = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[[\]@<>&“”/]/g, escaped);
}

/** @param {string} quoted */
function unquote(quoted) {
  try {
    return String(JSON.parse(`"${quoted}"`));
  } catch {
    throw new NotationError(quoted);
  }
}

/** @param {string} name */
export function fold(name) {
  return name.trim().toLowerCase().normalize();
}

/** @param {string} value */
function bonus(value) {
  const plain = value.trim().replace("\u2212", "-");
  if (!/^[+-]?\d{1,4}$/.test(plain)) throw new NotationError(value);
  return Number(plain);
}

/**
 * @template {string} T
 * @param {string} value
 * @param {readonly T[]} known
 */
function oneOf(value, known) {
  const found = known.find((name) => name === fold(value));
  if (!found) throw new NotationError(value.trim());
  return found;
}
