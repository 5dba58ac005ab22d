"""What is translated, what never is, and finding a card in the language that it is read in."""

import re

import pytest

from rollwarden.cli.page import campaign_page
from rollwarden.language import Reader, languages, words_of
from tests.harness import PLAYER
from tests.table.game import first

german, TERMS = Reader("de").text, words_of("de")["Term"]


def test_a_preset_is_translated_and_the_same_words_typed_are_not(game):
    game.load(13, 13)
    cards = [game.click(PLAYER, "brand", "score", "str") for _ in range(2)]
    offers = game.press(cards[0], "It makes noise"), game.press(cards[1], "Another cost…", cost={"text": "Nothing"})
    said = [german(first(card)["line"]["notes"][0]["strong"]) for card in offers]
    assert said == [TERMS["It makes noise"], "Nothing"]


def test_a_rulebooks_bonus_is_translated_and_a_gms_reason_is_not(game):
    card = game.call("mira", test="save", key="death", against="plain", modifiers=[{"label": "poison", "bonus": 1}])
    assert [german(part["label"]) for part in first(card)["line"]["sum"]] == [TERMS["Death"], "Charisma", "poison"]
    card = game.call("dunna", test="save", key="death", against="poison")
    assert TERMS["Against magic and poison"] in [german(part["label"]) for part in first(card)["line"]["sum"]]


def test_a_mapped_attribute_and_an_item_keep_the_names_that_the_table_gave_them(game, roofs):
    game.edit("Actor.mira", "items", [{**game.sheets["Actor.mira"]["items"][1], "name": "Surprise"}])
    cards = game.call("mira", test="skill", key="surprise"), roofs.call("ines", test="percentile", key="strength")
    assert [
        "Surprise" in german(cards[0]["gm"]["frame"]["title"]),
        "Strength" in german(cards[1]["gm"]["frame"]["title"]),
    ] == [True] * 2


@pytest.mark.parametrize("language", languages())
def test_history_finds_a_card_by_each_thing_that_it_shows_its_reader_and_no_other_card(game, language):
    game.load(2, 3, 4, 5)
    card = game.call("brand", test="save", key="breath", against="plain", damage="2d6", roll=True)
    other, read = game.call("mira", test="check", key="dex")["call"], Reader(language).text
    frame, line = card["gm"]["frame"], first(card, "gm")["line"]
    for words in frame["title"], frame["damage"], line["status"], line["harm"]:
        assert game.search(read(words), language=language) == [card["call"]], read(words)
    assert game.search(words_of(language)["Term"]["Dexterity"].upper(), language=language) == [other]


def test_history_finds_a_cards_words_without_their_accents(game):
    game.load(20)
    failed = game.call("brand", test="check", key="str", roll=True)["call"]
    assert game.search("echec", language="fr") == game.search("starke", language="de") == [failed]


def test_the_campaigns_page_is_in_the_language_asked_for(game):
    game.now = 1_772_712_000  # in March
    game.call("brand", test="check", key="str", roll=True, note="Listen")
    page = "".join(campaign_page(game.db, "keep", "de", secrets=False))
    text = re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    assert ['lang="de"' in page, "März" in text, TERMS["Strength"] in text, "Listen" in text] == [True] * 4
    assert re.findall(r"\b(?:the|and|rolled|check|Strength|d20)\b", text) == []
