"""What a released daemon stored keeps opening. A sample in tests/formats is never edited or made again."""

import json
import sqlite3
from contextlib import closing

from rollwarden.store import ledger
from rollwarden.store.database import open_database
from tests.harness import BRAND, OGRE, SAMPLES, check, load_sample
from tests.table.game import english, seen_by


def test_what_a_script_stored_with_the_first_release_opens_whole(start_daemon, tmp_path):
    load_sample("0.1.0/wire.sql", tmp_path / "daemon0" / "data")
    bridge = start_daemon().bridge()
    contest, percentile, save, bargain = (card["gm"] for card in bridge.request("history")["cards"])
    rows = [row for view in (bargain, save, percentile, contest) for row in view["rows"]]
    assert [(row["outcome"]["die"], row["outcome"]["target"], row["result"]) for row in rows] == [
        (19, 15, "success_at_cost"),
        (9, 10, "failure"),
        (40, 75, "success"),
        (12, 18, "success"),
        (9, 13, "success"),
    ]
    assert (rows[0]["cost"]["text"], rows[0]["owed"], rows[0]["harm"]["applied"]) == ("Zoë's ferryman", True, 3)
    assert (save["damage_total"], contest["verdict"]) == (11, "shared")
    assert bridge.open(check(None, OGRE))["gm"]["rows"][0]["outcome"]["target"] == 18


def test_an_evening_of_the_second_release_opens_whole(start_daemon, tmp_path):
    load_sample("0.2.0/evening.sql", tmp_path / "daemon0" / "data")
    bridge = start_daemon().bridge()
    views = [card["gm"] for card in reversed(bridge.request("history")["cards"])]
    ring, locks, morale, ledge, debt, void = (view["rows"][0] for view in views)
    assert (views[0]["item"], ring["result"], ring["mended"]) == ("Hold Person", "success", ["overturned"])
    assert (locks["earlier"], locks["debt"], morale["degree"]["name"]) == ([80], "A pick snaps", "Breaks")
    assert (ledge["harm"]["applied"], ledge["harm"]["applied_conditions"]) == (4, ["prone"])
    assert (debt["debt"], void["state"]) == ("Ten crowns", "void")
    save = {"actor": BRAND, "test": {"kind": "save", "category": "death", "saves": {"death": 10}}}
    assert bridge.open(save)["gm"]["rows"][0]["outcome"]["target"] == 9


def test_an_evening_of_the_third_release_stands_as_it_did_and_no_card_is_more_open(start_daemon, tmp_path):
    """The JSON has what 0.3.0 showed the GM and each player."""
    was = json.loads((SAMPLES / "0.3.0" / "simulated.json").read_text())
    load_sample("0.3.0/simulated.sql", tmp_path / "daemon0" / "data")
    bridge = start_daemon().bridge()
    bridge.request("compare", revisions={}, whispers=was["whispers"])
    cards = {card["call"]: card for card in bridge.request("fetch", calls=[*was["rows"]])["cards"]}

    def standing(row):
        debts = [(english(debt["words"]), debt["paid"] is not None) for debt in row.get("debts", ())]
        owed, paid = ([words for words, is_paid in debts if is_paid == wanted] for wanted in (False, True))
        return {"state": row["state"], "result": row["result"], "owed": owed, "paid": paid}

    assert {call: [*map(standing, card["gm"]["rows"])] for call, card in cards.items()} == was["rows"]
    with closing(open_database(tmp_path / "daemon0" / "data")) as db:
        bonuses = [[actor, one.label, one.bonus, one.scope] for actor, _, one in ledger.all_standing(db, "keep")]
    assert sorted(bonuses) == was["bonuses"]
    shown = [
        (player["dice"].get(call, {}), row)
        for user, player in was["players"].items()
        for call in was["in_chat"]
        for row in (seen_by(cards[call], {"user": user, "gm": False, "owns": player["owns"]}) or {"rows": ()})["rows"]
    ]
    assert len(shown) > 20
    for dice, row in shown:
        assert str(row["index"]) in dice
        assert not (row["outcome"] and dice[str(row["index"])] is None)


def test_a_bonus_that_no_call_accounts_for_is_kept_and_one_that_was_forgotten_stays_so(tmp_path):
    load_sample("0.3.0/simulated.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "rollwarden.sqlite3")) as db, db:
        db.execute("DELETE FROM bonuses")
        db.execute("INSERT INTO bonuses VALUES ('keep', 'Actor.brand', 'Brand', 1, 'Amulet', 3, 'always')")
    with closing(open_database(tmp_path)) as db:
        assert [(actor, one.label, one.bonus) for actor, _, one in ledger.all_standing(db, "keep")] == [
            ("Actor.brand", "Amulet", 3)
        ]
