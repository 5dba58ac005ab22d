/**
 * A call written as text, for `@Rollwarden[...]` links. This is syntax alone: the daemon judges the words.
 *
 * @example @Rollwarden[save traits=poison damage=1d6 success=none modifier="Old venom:+2"]{Poison needle}
 */

export const LINK = /@Rollwarden\[([^\]]{0,20000})\](?:\{([^}]{0,500})\})?/g;

// An editor may curl the quotes as they are typed.
const WORD = /\s*(?:([\w-]+)=)?(?:["“]((?:[^"”\\]|\\.)*)["”]|([<>]=|[^\s"“”=]+))(?=\s|$)/gy;

/** A link that cannot be read. `word` is the part to blame. */
export class NotationError extends Error {
  /** @param {string} word */
  constructor(word) {
    super(`Rollwarden cannot read "${word}" in a link`);
    this.word = word;
  }
}

/** @typedef {{read: (text: string) => unknown, write: (value: any) => string, repeats?: true}} Form */

/** @type {Form} */
const TEXT = { read: (text) => text, write: String };
/** @type {Form} */
const NUMBER = { read: whole, write: String };
/** @type {Form} */
const LIST = { read: (text) => split(text).filter((name) => name.trim()), write: (names) => joined([names].flat()) };
/** @type {Form} */
const MODIFIER = {
  repeats: true,
  read(text) {
    const colon = text.lastIndexOf(":");
    return { label: text.slice(0, Math.max(colon, 0)), bonus: whole(text.slice(colon + 1)) };
  },
  write: ({ label, bonus }) => (label ? `${label}:${bonus}` : `${bonus}`),
};
/** @type {Form} */
const SIDE = {
  repeats: true,
  read(text) {
    const [actor, key, bonus, number, ...rest] = split(text);
    if (!actor || rest.length) throw new NotationError(text);
    return {
      actor,
      ...(key && { key }),
      ...(bonus && { bonus: whole(bonus) }),
      ...(number && { number: whole(number) }),
    };
  },
  write: ({ actor, key, bonus, number }) => joined([actor, key, bonus, number]).replace(/(?<!\\),+$/, ""),
};

/** @type {[word: string, term: string, form: Form][]} */
const OPTIONS = [
  ["traits", "traits", LIST],
  ["against", "against", TEXT],
  ["difficulty", "difficulty", TEXT],
  ["skill", "skill", LIST],
  ["skill-bonus", "skillBonus", NUMBER],
  ["dice", "dice", TEXT],
  ["score", "score", NUMBER],
  ["passes", "passes", oneOf({ "or-under": "<=", under: "<", "or-over": ">=" })],
  ["advantage", "advantage", NUMBER],
  ["contest", "contest", oneOf({ yes: true, no: false })],
  ["modifier", "modifiers", MODIFIER],
  ["damage", "damage", TEXT],
  ["success", "onSuccess", oneOf({ half: "half", none: "none" })],
  ["each", "damageEach", oneOf({ yes: true, no: false })],
  ["condition", "condition", TEXT],
  ["visibility", "visibility", oneOf({ public: "public", private: "private", blind: "blind", gm: "gm" })],
  ["target", "hideTarget", oneOf({ hidden: true, shown: false })],
  ["note", "note", TEXT],
  ["side", "sides", SIDE],
];

/**
 * @param {string} text  What stands between the brackets.
 * @returns {Wire.CallOptions}
 * @throws {NotationError}
 */
export function parse(text) {
  const words = [...text.matchAll(WORD)];
  const unread = text.slice(words.reduce((length, [word]) => length + word.length, 0)).trim();
  const [first, ...rest] = words;
  if (unread || !first?.[3] || first[1]) throw new NotationError(unread || text.trim());
  /** @type {Record<string, any>} */
  const terms = { test: first[3].toLowerCase() };
  for (const [index, [word, name, quoted, bare]] of rest.entries()) {
    const value = bare ?? unquote(quoted ?? "");
    const [, term, form] = OPTIONS.find(([known]) => known === name?.toLowerCase()) ?? [];
    if (term && form) terms[term] = form.repeats ? [...(terms[term] ?? []), form.read(value)] : form.read(value);
    else if (!name && index === 0) terms.key = value;
    else throw new NotationError(word.trim());
  }
  return terms;
}

/**
 * @param {Record<string, any>} terms
 * @returns {string} A whole link, which `parse` reads back to the same terms.
 * @throws {NotationError} For a term that links cannot toText, rather than leaving it out.
 */
export function format({ test, key, ...terms }) {
  const words = Object.entries(terms).flatMap(([term, value]) => {
    const [word, , form] = OPTIONS.find(([, known]) => known === term) ?? [];
    if (!form) throw new NotationError(term);
    return (form.repeats ? value : [value]).map((/** @type {unknown} */ one) => `${word}=${quote(form.write(one))}`);
  });
  return `@Rollwarden[${[test, ...(key ? [quote(key)] : []), ...words].join(" ")}]`;
}

/**
 * Brackets and the like are escaped, so that neither the link's end nor Foundry's own enrichers are found inside it.
 * @param {string} value
 */
function quote(value) {
  if (/^[\p{L}\p{N},.:+-]+$/u.test(value)) return value;
  /** @param {string} mark */
  const escaped = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[[\]@<>&“”/]/g, escaped);
}

/** @param {unknown[]} parts  A comma within one gets a backslash. */
function joined(parts) {
  return parts.map((part) => `${part ?? ""}`.replaceAll(",", "\\,")).join();
}

/** @param {string} text */
function split(text) {
  return text.split(/(?<!\\),/).map((part) => part.replaceAll("\\,", ","));
}

/** @param {string} quoted */
function unquote(quoted) {
  try {
    return String(JSON.parse(`"${quoted}"`));
  } catch {
    throw new NotationError(quoted);
  }
}

/** @param {string} text */
function whole(text) {
  const plain = text.trim().replace("\u2212", "-");
  if (!/^[+-]?\d{1,5}$/.test(plain)) throw new NotationError(text);
  return Number(plain);
}

/**
 * @param {Record<string, unknown>} meanings
 * @returns {Form}
 */
function oneOf(meanings) {
  return {
    read(text) {
      if (Object.values(meanings).includes(text)) return text;
      if (!Object.hasOwn(meanings, text.toLowerCase())) throw new NotationError(text);
      return meanings[text.toLowerCase()];
    },
    write: (value) => Object.keys(meanings).find((word) => meanings[word] === value) ?? "",
  };
}
