"""Each reads their own language, and no word comes from anywhere but the language files and the table itself."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from rollwarden.language import words_of
from tests.browser.phone import tap
from tests.browser.table import Table, opened, press
from tests.browser.tour import LONG, tour
from tests.foundry.worlds import PARTY, ose_world

MARK = "\u00ad"
"""A soft hyphen ends each word of the pseudo-language. Playwright passes over it, so the tour finds its buttons."""

NAMES = "Rollwarden Gamemaster Assistant Player Ogre Mage Goblin Ines Tomas Watchman Tamsin Oswin keep localhost http"
TYPED = [
    LONG,
    "I owe the ferryman a favour, Hold Person, A bench as a ram, I take the other end, Dragon breath, The cave, Ring",
    "Arm-wrestling for the last keg in the cellar of the Drowned Rat, Ten crowns to the ferryman, Longsword attack",
    "Open locks, Hear noise, Blacksmith, Agility Will Perception Acrobatics Stealth Value Min Max, lots, sideways",
    "Torch, Rope, Rations, Oil flask, Iron spikes, Sword, Dagger, Longsword, Arrows, Leather armour, Chain Shirt",
]
FOUNDRYS_OWN = "Dead Asleep Prone Paralyzed Poisoned, Simple Worldbuilding"
ALLOWED = set(re.findall(r"[A-Za-z]+", " ".join([NAMES, FOUNDRYS_OWN, *PARTY, *TYPED])))

SAID = """place => [place, ...place.querySelectorAll('*')]
    .filter(one => !one.closest('code, pre, .window-header, .message-header, .dice-roll, .flavor-text'))
    .filter(one => !one.closest('.failed'))  // the daemon words that itself, for a page whose words have not loaded
    .flatMap(one => [
        ...[...one.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data),
        ...['aria-label', 'title', 'placeholder', 'alt'].map(name => one.getAttribute(name) ?? ''),
    ].filter(text => text !== one.dataset.path)).join(' ')"""


def pseudo_language():
    """It passes for Japanese, whose lists and dates have no Latin letters."""

    def marked(text):
        return re.sub(r"\{\w+\}|[A-Za-z]+", lambda found: found[0] + MARK * (found[0][0] != "{"), text)

    sections = {name: {key: marked(text) for key, text in texts.items()} for name, texts in words_of("en").items()}
    sections["Language"]["Code"] = "ja"
    return sections


class InAPseudoLanguage:
    """A browser, as far as a table needs one."""

    def __init__(self, browser):
        self.browser = browser

    def new_context(self, **options):
        context, words = self.browser.new_context(**options), pseudo_language()
        context.route("**/lang/en.json", lambda route: route.fulfill(json={"ROLLWARDEN": words}))
        context.route("**/words.json", lambda route: route.fulfill(json=words))
        context.add_init_script(
            "location.search.includes('user=') && history.replaceState(0, '', `${location}&lang=ja`)"
        )
        return context


def unmarked(text):
    return {word for word in re.findall(f"[A-Za-z]{{2,}}{MARK}?", text) if not word.endswith(MARK)} - ALLOWED


@pytest.mark.timeout(600)
def test_no_screen_has_a_word_that_is_not_from_the_language_file(browser, daemon):
    found = {}
    for name, place in tour(lambda *world: closing(Table(InAPseudoLanguage(browser), daemon, *world))):
        notices = "" if name.startswith("seat-") else " ".join(place.page.evaluate("witness.notices"))
        mapped = {"Strength"} if name in ("percentile", "roller", "mapping") else set()
        found[name] = unmarked(f"{place.evaluate(SAID)} {notices}") - mapped
    assert len(found) > 40
    assert {screen: words for screen, words in found.items() if words} == {}


def test_no_refusal_has_one_either(browser, daemon):
    with closing(Table(InAPseudoLanguage(browser), daemon, ose_world())) as table:
        gm = table.join("gm")
        gm.call("Actor.brand", test="check", key="str")
        press(opened(gm.card), "Enter a real die…")
        for typed in "21", "lots", "1 2":
            gm.asking.get_by_role("textbox").fill(typed)
            count = len(gm.witness("notices"))
            gm.page.keyboard.press("Enter")
            gm.page.wait_for_function("count => witness.notices.length > count", arg=count)
        for options in {"damage": "lots"}, {"advantage": 1}, {"passes": "sideways"}, {"test": "roll", "dice": "1d1"}:
            call = {"test": "check", "key": "str", **options}
            assert gm.page.evaluate("call => game.modules.get('rollwarden').api.call(call)", call) is None
        assert unmarked(" ".join(gm.witness("notices"))) == set()


@pytest.mark.usefixtures("plain_costs")
def test_two_players_and_a_phone_each_read_their_own_language(table, gm):
    players = {
        language: table.join(user, language=language) for user, language in [("player1", "de"), ("player2", "es")]
    }
    phone = table.seat(gm, "player1", locale="fr-CA")
    table.daemon.load(13)
    gm.call("Actor.brand", test="check", key="str", roll=True, note="Listen")
    press(gm.card, "It takes a turn")
    for language, card in {"fr": phone.card, **{language: one.card for language, one in players.items()}}.items():
        for words in words_of(language)["Term"]["Strength"], words_of(language)["Term"]["It takes a turn"], "Listen":
            expect(card).to_contain_text(words)
    tap(phone.card, words_of("fr")["Do"]["Accept"])
    expect(gm.card).to_contain_text("Success at a cost")
    table.daemon.load(1)
    gm.call("Actor.brand", test="save", key="death", against="plain", condition="prone", roll=True)
    expect(phone.main).to_contain_text(words_of("fr")["Condition"]["prone"])


def test_history_a_link_and_the_export_follow_the_gms_language(table):
    gm, words = table.join("gm", language="pt-BR"), words_of("pt-BR")
    gm.call("Actor.brand", test="check", key="dex", roll=True)
    press(gm.page, "Adventure")
    gm.select("Brand")
    gm.page.get_by_role("button", name="heaved up").click()
    press(gm.caller, words["Call"]["RollNow"])
    history = gm.open_desk("history")
    expect(history.locator(".rw-card")).to_have_count(2)
    history.get_by_role("searchbox").fill(words["Term"]["Strength"])
    expect(history.locator(".rw-card")).to_have_count(1)
    assert words["Term"]["Strength"] in table.daemon.run("export", "--format", "html").stdout
    assert "Strength" in table.daemon.run("export", "--format", "html", "--language", "en").stdout
    assert json.loads(table.daemon.run("export", "--format", "jsonl").stdout.splitlines()[1])["title"] == "Strength"
