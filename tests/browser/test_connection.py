"""Pairing from the settings, what the window says when it fails, and the self-test."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.table import opened, press
from tests.foundry.server import MODULE
from tests.foundry.worlds import d20_world
from tests.harness import free_port, until


def test_pairing_then_choosing_a_rulebook_then_rolling(lay_table):
    table = lay_table(rulebook=None)
    gm, player = table.join("gm"), table.join("player1")
    expect(gm.light).to_have_text("Rollwarden: not paired")
    command = gm.open_connection().locator("code").first.text_content()
    assert command == "rollwarden pair --world keep"
    status = gm.connection.get_by_role("status")

    gm.pair(table.daemon.url, "WRONG")
    expect(status).to_contain_text("wrong, used or expired")
    gm.pair(f"ws://127.0.0.1:{free_port()}", "WRONG")
    expect(gm.connection).to_contain_text("The daemon is not running")
    gm.pair("localhost:30020", "WRONG")
    expect(gm.connection).to_contain_text("must begin with ws://")
    gm.pair(table.daemon.url, table.daemon.run(*command.split()[1:]).stdout)
    expect(status).to_have_text("Connected.")

    expect(gm.connection).to_contain_text("Now choose this world's rulebook")
    expect(gm.connection).to_contain_text("Unlike stock OSE")
    press(gm.connection, "OSE, as published")
    expect(gm.connection.get_by_role("button", name="OSE, as published")).to_have_attribute("aria-pressed", "true")
    gm.reload()
    gm.wait_until_connected()
    player.expect_bridge(connected=True)
    player.click_score("brand", "str")
    expect(opened(player.card)).to_contain_text("OSE, as published")


def test_a_wrong_token_never_shows_a_green_light(table):
    table.foundry.client_settings["rollwarden.pairings"]["keep"]["token"] = "wrong"
    gm = table.join("gm", connects=False)
    expect(gm.light).to_have_text("Rollwarden: not paired")
    gm.light.click()
    expect(gm.connection).to_contain_text("does not know this browser")


def test_a_revoked_browser_says_so(table, gm):
    table.daemon.run("browsers", "--revoke", 1)
    expect(gm.open_connection()).to_contain_text("this browser was revoked")


@pytest.mark.parametrize(("version", "advice"), [("0.0.9", "Update the module"), ("10.0.0", "Update the daemon")])
def test_a_module_of_another_release_says_which_to_update(lay_table, tmp_path, version, advice):
    manifest = shutil.copytree(MODULE, tmp_path / "module") / "module.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": version}))
    gm = lay_table(module=manifest.parent).join("gm")
    expect(gm.light).to_contain_text("needs an update")
    expect(gm.open_connection()).to_contain_text(advice)


def self_test(gm):
    press(gm.open_connection(), "Run the self-test")
    return gm.connection.get_by_role("log").text_content(timeout=60_000)


@pytest.mark.parametrize("quirks", [(), ("refuses a used id",)], ids=["overwrites", "refuses"])
def test_the_self_test_passes_cleans_up_and_holds_no_secret(generation, lay_table, quirks):
    table = lay_table(generation=generation, quirks=quirks)
    gm, _ = table.join("gm"), table.join("player1")
    before = set(table.foundry.documents)
    report = self_test(gm)
    assert [line[:2] for line in report.splitlines()[4:] if "no such effect" not in line] == ["ok"] * 18
    assert set(table.foundry.documents) == before
    assert table.foundry.client_settings["rollwarden.pairings"]["keep"]["token"] not in report
    assert str(table.daemon.port) not in report.replace(gm.page.evaluate("navigator.userAgent"), "")
    assert table.daemon.run("export", "--format", "jsonl").stdout == ""


def test_on_dnd_the_self_test_tries_gear_and_the_effect_on_the_next_roll(lay_table, generation):
    report = self_test(lay_table(d20_world(), rulebook="bargains", generation=generation).join("gm"))
    assert [line[:2] for line in report.splitlines() if "An item's" in line or "An effect puts" in line] == ["ok"] * 2


def test_the_self_test_does_not_call_a_player_who_does_not_answer_a_failure(gm, player):
    with player.paused():
        assert self_test(gm).count("it needs a player") == 4


def test_a_self_test_that_a_reload_cuts_short_leaves_nothing_behind(lay_table):
    table = lay_table(quirks=["slow dice"])
    gm = table.join("gm")
    press(gm.open_connection(), "Run the self-test")
    gm.page.wait_for_function("witness.flights.length > 0")
    assert table.messages()
    gm.reload()
    until(lambda: not table.messages())


def test_the_count_is_not_dimmed_with_the_list_of_players(gm):
    opacities = "function all(one) { return one ? [getComputedStyle(one).opacity, ...all(one.parentElement)] : []; }"
    assert (set(gm.light.evaluate(opacities)), gm.page.locator("#players").evaluate(opacities)[0]) == ({"1"}, "0.4")


@pytest.mark.parametrize(
    ("quirk", "check"),
    [
        ("ignores keepId", "One id makes one chat message"),
        ("no sender", "The socket says who sent a message"),
        ("ignores recipients", "The socket delivers only to its recipients"),
        ("players forge", "A player cannot write or edit a GM's message"),
        ("players edit", "A player cannot write or edit a GM's message"),
        ("shows whispers", "A private roll is hidden from others"),
        ("broken 3D dice", "The daemon's dice roll in 3D"),
        ("ignores zero-width spaces", "Users' text is not enriched"),
    ],
)
def test_the_self_test_fails_when_an_assumption_is_broken(lay_table, quirk, check):
    table = lay_table(quirks=[quirk])
    gm, _ = table.join("gm"), table.join("player1")
    assert f"FAILED   {check}" in self_test(gm)


def test_the_self_test_fails_when_the_daemon_refuses_the_pages_origin(table):
    gm = table.join("gm", origin=f"http://127.0.0.1:{table.foundry.port}", connects=False)
    expect(gm.light).to_contain_text("not paired")
    assert "FAILED   The daemon answers, and sees this page's origin" in self_test(gm)
