"""What a released daemon stored keeps opening. A sample in tests/formats is never edited or made again."""

from tests.harness import BRAND, OGRE, check, load_sample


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
