"""The record tells the story of an evening, and only what its reader may know."""

from rollwarden.cli.page import campaign_page
from tests.harness import PLAYER
from tests.table.game import english, first

HOUR = 3600


def told(account):
    return [
        [english(call["title"]), english(call["occasion"])]
        + [" ".join(map(english, row)) for row in call["rows"]]
        + [english(words) for words in call["upshot"]]
        for call in account["calls"]
    ]


def test_a_call_is_told_with_its_occasion_and_its_damage_as_rolled(game):
    game.sheets["Scene.cave"] |= {"name": "Lich's antechamber", "navName": "The crypt"}
    game.load(2, 3, 4)
    card = game.call("alf", test="save", traits="poison", note="Gas from the clay statue", damage="2d6", roll=True)
    assert told(game.recap())[0][2] == "Alf rolled 2 against 12+: Failure."
    assert [*map(english, game.recap()["waiting"])] == ["Alf · Death save: Full damage: 7. Not yet applied."]
    game.press(card, "Apply damage", row=None)
    assert game.recap()["waiting"] == []
    assert told(game.recap()) == [
        [
            "Death save",
            "Gas from the clay statue",
            "Alf rolled 2 against 12+: Failure. Full damage: 7. Applied.",
            "2d6 = 7 damage, half on a pass",
        ]
    ]
    assert [game.recap(secrets=secrets)["calls"][0]["scene"] for secrets in (False, True)] == [
        "The crypt",
        "Lich's antechamber",
    ]


def test_a_tie_is_told_as_a_tie(game):
    game.load(10, 9)
    game.call("brand", "mira", test="opposed", key="str", roll=True)
    assert told(game.recap())[0][-1] == "Brand and Mira tie."


def test_a_tick_is_told_once(roofs):
    roofs.load(1, 2)
    for _ in range(2):
        roofs.call("ines", test="skill", key="acrobatics", roll=True)
    assert [english(tick) for tick in roofs.recap()["ticks"]] == ["Ines: Acrobatics"]


def test_secrets_are_only_in_the_gms_version_and_a_call_can_be_left_out(game):
    kept, dropped = (game.call("brand", test="check", key="str", note=note, roll=True) for note in ("Kept", "Oops"))
    game.call("brand", test="save", key="death", note="Needle", visibility="blind", roll=True)
    assert [call[1] for call in told(game.recap(secrets=True))] == ["Kept", "Oops", "Needle"]
    calls = game.recap(choices={dropped["call"]: False})["calls"]
    assert [(call["call"], call["left_out"]) for call in calls] == [(kept["call"], False), (dropped["call"], True)]


def test_neither_a_stray_call_nor_a_wrong_clock_hides_the_evening(game):
    def roll(note, after):
        game.now += after
        return game.call("brand", test="check", key="str", note=note, roll=True)

    last_week = roll("last week", 0)
    for note, after in ("a", 170 * HOUR), ("b", HOUR), ("wrong clock", 9000 * HOUR), ("c", -8999 * HOUR):
        roll(note, after)
    game.now += 12 * HOUR
    game.press(game.call("brand", test="check", key="str"), "Skip all who wait", row=None)
    roll("next morning", 0)
    assert [call[1] for call in told(game.recap())] == ["a", "b", "wrong clock", "c"]
    assert [call[1] for call in told(game.recap(evening=last_week["call"]))] == ["last week"]


def test_history_finds_words_and_a_character_by_any_of_its_names(game):
    gate = game.call("brand", test="check", key="str", note="The Größe gate", roll=True)["call"]
    miras = game.call("mira", test="check", key="str", roll=True)["call"]
    game.edit("Actor.brand", "name", "Sir Brandon")
    game.call("brand", test="check", key="dex", roll=True)
    assert game.search("GRÖSSE") == [gate]
    assert game.search("mira Strength check") == [miras]
    assert game.search("%") == []
    assert game.search("brandon gate") == [gate]
    assert len(game.search("brandon")) == 2


def test_the_campaigns_page_keeps_text_as_text_and_secrets_unless_asked(game):
    game.load(13)
    card = game.click(PLAYER, "brand", "score", "str")
    game.press(card, "Another cost…", cost={"text": "<script>alert(1)</script>"})
    assert first(game.press(card, "Take the cost", PLAYER))["owed"]
    game.call("ogre", test="save", key="death", note="Needle", visibility="gm", roll=True)
    table, gm = ("".join(campaign_page(game.db, "keep", "en", secrets=secrets)) for secrets in (False, True))
    assert "Brand owes: &lt;script&gt;" in table
    assert ("<script" in table + gm, "http" in table.replace("http-equiv", ""), "Brand, d20" in table) == (
        False,
        False,
        True,
    )
    assert ("Needle" in table, "Ogre" in table, "Needle" in gm) == (False, False, True)
