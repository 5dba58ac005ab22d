"""What a released daemon stored keeps opening. A sample in formats/ is never edited or made again."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness import OGRE, check


@pytest.mark.parametrize(
    "sample", sorted(Path(__file__).with_name("formats").glob("*.sql")), ids=lambda path: path.stem
)
def test_a_released_database_opens_whole(start_daemon, tmp_path, sample):
    (tmp_path / "daemon0" / "data").mkdir(parents=True)
    with closing(sqlite3.connect(tmp_path / "daemon0" / "data" / "rollwarden.sqlite3")) as db:
        db.executescript(sample.read_text(encoding="utf-8"))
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
