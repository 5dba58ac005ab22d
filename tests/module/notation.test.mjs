import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { format, LINK, NotationError, parse } from "../../module/rollwarden/scripts/foundry/notation.js";
import { chance } from "./chance.mjs";

const WORDS = ['a"b', "[[1d6]]", "x]y", "\\", "“q”", "a: b", "@UUID[x]", "Ёж 🎲", "{name}", "<b>&amp;", "line\nbreak"];
const KEYS = ["str", "chaos-magic", "sang froid", "éclat", "größe", "art (song, dance)"];

test("a copied link reads back to the same terms, each side's included", () => {
  const { below, pick } = chance(1);
  for (let round = 0; round < 500; round++) {
    const optional = {
      traits: [pick(KEYS), pick(KEYS)],
      skill: [pick(KEYS)],
      skillBonus: below(99) - 50,
      contest: true,
      modifiers: [{ label: pick(WORDS), bonus: below(99) - 50 }],
      damage: "2d6 + 1",
      hideTarget: pick([true, false]),
      note: pick(WORDS),
      sides: [
        { actor: "Scene.a.Token.b.Actor.c", key: pick(KEYS), bonus: -1 - below(9) },
        { actor: "Actor.d", number: 18 },
      ],
    };
    const terms = {
      test: "check",
      key: pick(KEYS),
      ...Object.fromEntries(Object.entries(optional).filter(() => below(2))),
    };
    const [, inside] = format(terms).match(/^@Rollwarden\[([^[\]@<&]*)\]$/);
    assert.deepEqual(parse(inside), terms);
  }
});

test("a term that links cannot say is refused, not dropped", () => {
  assert.throws(() => format({ test: "check", weather: "rain" }), NotationError);
});

test("any text is read, or blamed on a word", () => {
  const { below, pick } = chance(2);
  const parts = ["save", " ", " ", "=", '"', "\\", "note", "modifier", "constructor", ":", "-2", "target", "side", ","];
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: below(9) }, () => pick(parts)).join("");
    try {
      assert.ok(text.includes(parse(text).test));
    } catch (error) {
      assert.ok(error instanceof NotationError, text);
    }
  }
  assert.throws(() => parse("save damge=1d6"), { word: "damge=1d6" });
  assert.throws(() => parse("save target=constructor"), { word: "constructor" });
});

test("an editor's curled quotes and hard spaces read as plain ones", () => {
  assert.deepEqual(parse(" SAVE\u00a0Breath note=“Duck!” "), { test: "save", key: "Breath", note: "Duck!" });
});

test("the manual's links can be read", () => {
  const manual = readFileSync(new URL("../../docs/links-and-macros.md", import.meta.url), "utf8");
  const links = [...manual.matchAll(LINK)];
  assert.ok(links.length >= 6);
  for (const [, inside] of links) assert.ok(parse(inside).test);
});
