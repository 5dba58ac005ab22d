"""After either side is restored, nothing is rebuilt, and no sheet changes until the GM presses something."""

import pytest

from rollwarden.store import backups, restoring
from tests.harness import PLAYER, check

UNTOUCHED = {"row": 0, "sequence": 0, "damage": 0}


def harm(card):
    return card["gm"]["rows"][0]["harm"]


def report(bridge, card, **mark):
    """Acknowledge a card, as a scribe that has read the sheet does. Returns the card as it then is."""
    bridge.say(type="posted", call=card["call"], revision=card["revision"], marks=[UNTOUCHED | mark])
    return bridge.fetch(card["call"])


@pytest.fixture
def scribe(server):
    server.faces = [20]
    return server.bridge(acknowledge=False)


@pytest.fixture
def restore(server, scribe):
    """Takes a backup when it is first called. Called again, it restores that, and returns a new bridge."""
    file = server.data / "mine"

    def restore():
        if not file.exists():
            return backups.back_up(server.data, file)
        server.stop()
        restoring.restore(server.data, file)
        server.start()
        return server.bridge(token=scribe.token)

    return restore


def test_a_call_that_is_newer_in_chat_is_frozen_and_only_its_debt_can_be_cleared(scribe, restore):
    call = scribe.open(check(), check(), roll=False)["call"]
    before = scribe.do("rule", call=call, row=1, result="success_at_cost", cost={"text": "A tooth"})
    restore()
    newer, lost = scribe.do("roll", call=call)["revision"], scribe.open()["call"]
    bridge = restore()
    assert bridge.request("compare", revisions={call: newer, lost: 1})["frozen"] == [call, lost]
    frozen = bridge.fetch(call)
    assert (frozen["table"], frozen["gm"]["frozen"], frozen["gm"]["waiting"]) == (before["table"], True, [])
    assert [action["do"] for one in [frozen["gm"], *frozen["gm"]["rows"]] for action in one["actions"]] == ["pay"]
    assert bridge.command("roll", PLAYER, call=call)["code"] == bridge.command("cancel", call=call)["code"] == "frozen"
    paid = bridge.do("pay", call=call, row=1)
    assert (paid["gm"]["rows"][1]["paid"], paid["revision"]) == (True, before["revision"])


def test_a_frozen_call_thaws_once_foundry_is_restored_to_match(scribe):
    call = scribe.open(roll=False)["call"]
    assert [scribe.request("compare", revisions={call: one})["frozen"] for one in (2, 2, 1)] == [[call], [call], []]
    assert scribe.command("roll", call=call)["type"] == "done"


def test_a_marker_that_is_newer_than_the_record_freezes_its_call(scribe):
    card = report(scribe, scribe.open(damage={"formula": 6}), sequence=1, damage=6)
    assert (card["gm"]["frozen"], harm(card)["applied"]) == (True, 0)


def test_a_card_that_is_older_in_chat_is_posted_again_and_its_damage_is_unapplied(scribe):
    call = scribe.open(damage={"formula": 6})["call"]
    ordered = scribe.do("apply", call=call)
    assert (
        harm(ordered)["awaiting_sheet_update"],
        "awaiting_sheet_update" in harm(report(scribe, ordered, sequence=1, damage=6)),
    ) == (True, False)
    scribe.request("compare", revisions={call: 1})
    again = scribe.hear("card", where=lambda card: card["post"])
    assert "awaiting_sheet_update" not in harm(again)
    unapplied = report(scribe, again)
    assert (harm(unapplied)["applied"], unapplied["gm"]["waiting"] != []) == (0, True)
    assert "awaiting_sheet_update" not in harm(scribe.do("rule", call=call, row=0, result="partial_success"))
    assert (harm(scribe.do("apply", call=call))["sequence"]) == 2


def test_damage_that_was_on_its_way_when_the_daemon_stopped_still_lands(server, scribe):
    scribe.do("apply", call=scribe.open(damage={"formula": 6})["call"])
    server.start()
    assert harm(server.bridge().hear("card"))["awaiting_sheet_update"]


def test_a_visit_to_an_older_copy_loses_no_damage(scribe):
    card = scribe.do("apply", call=scribe.open(damage={"formula": 6})["call"])
    in_the_copy = report(scribe, report(scribe, card, sequence=1, damage=6))
    back = report(scribe, in_the_copy, sequence=1, damage=6)
    assert (harm(back)["applied"], back["gm"]["waiting"], "frozen" in back["gm"]) == (6, [], False)


def test_what_was_played_since_a_restored_worlds_stamp_is_looked_over_again(foundries):
    world = foundries.world()
    bridge, snapshot = world.open().client, world.copy()
    call = bridge.open()["call"]
    bridge.settle()
    world.open()
    world.close()
    card = snapshot.open(until="asked").answer("keep").client.hear("card", where=lambda card: card["post"])
    assert (card["call"], card["create"], card["restored"]) == (call, True, True)


def test_damage_that_the_sheet_refused_can_be_applied_again(scribe):
    refused = report(scribe, scribe.do("apply", call=scribe.open(damage={"formula": 6})["call"]))
    again = scribe.do("apply", call=refused["call"])
    assert (harm(refused)["applied"], harm(again)["applied"], harm(again)["awaiting_sheet_update"]) == (0, 6, True)


def test_a_cost_that_a_sheet_paid_after_the_backup_is_not_paid_again_or_given_back(scribe, restore):
    call = scribe.open()["call"]
    offered = scribe.do("rule", call=call, row=0, result="success_at_cost", cost={"damage": "3", "clock": "Alarm"})
    restore()
    toll = scribe.do("answer", PLAYER, call=call, row=0, accept=True)["gm"]["rows"][0]["toll"]
    bridge = restore()
    assert bridge.command("clock", name="Alarm")["clock"]["value"] == 0
    card = report(bridge, offered, toll=toll["on_the_sheet"] | {"sequence": toll["sequence"]})
    assert (card["gm"]["frozen"], "toll" in card["gm"]["rows"][0]) == (True, False)
    assert bridge.command("answer", PLAYER, call=call, row=0, accept=True)["code"] == "frozen"
