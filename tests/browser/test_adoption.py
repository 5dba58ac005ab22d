"""The game system's own rolls, and its own methods."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import offer_a_cost, opened, press
from tests.foundry.worlds import d20_world
from tests.harness import until


def roll(tab, more=None, **test):
    test = {"name": "Longsword attack", "kind": "attack", "target": 15, **test}
    made = "async ([test, more]) => (await game.user.character.rollTest(test, more)).id"
    return f'#chat [data-message-id="{tab.page.evaluate(made, [test, more or {}])}"]'


def from_the_menu(tab, message, entry):
    tab.page.locator(message).locator(".message-sender").click(button="right")
    press(tab.page.locator("#context-menu"), entry)


def test_on_an_unknown_system_a_player_asks_and_the_gm_offers_with_nothing_set_up(lay_table):
    table = lay_table(d20_world("shadowdark"), rulebook=None)
    (table.daemon.data / "sheets" / "shadowdark.toml").write_text("party.types = []")
    gm, player = table.join("gm"), table.join("player1")
    gm.open_connection()
    gm.pair(table.daemon.url, table.daemon.code("vale"))
    gm.wait_until_connected()
    player.expect_bridge(connected=True)
    message = roll(player, die=9, name="<b>Climb</b> [[1d6]]")
    before = str(table.messages()[0])
    from_the_menu(player, message, "Ask for a cost")
    player.answer("Ask", cost__text="My rope")
    expect(gm.open_desk()).to_contain_text("My rope")
    offer_a_cost(gm.desk)
    press(player.card, "Take the cost")
    expect(player.card).to_contain_text("Success at a cost")
    expect(player.card.locator(".rw-title")).to_have_text("Climb [[1d6]]")
    assert (str(table.messages()[0]), player.witness("hooks")[-1][1]["kind"]) == (before, "adopted")
    expect(player.sheet("Actor.tamsin").get_by_role("button", name="Roll", exact=True)).to_have_count(0)


@pytest.mark.parametrize(
    ("system", "near", "others"),
    [("dnd5e", 14, [12, 16]), ("shadowdark", 14, [12, 16]), ("dragonbane", 16, [18, 14]), ("pf2e", 14, [12, 16])],
)
def test_a_near_miss_has_one_button_for_the_gm_alone(lay_table, system, near, others):
    table = lay_table(d20_world(system), rulebook="bargains")
    gm, player = table.join("gm"), table.join("player1")
    for die in others:
        roll(player, die=die)
    roll(player, die=20, target=21 if system != "dragonbane" else 19)
    roll(player, die=near, kind="damage")
    message = roll(player, die=near)
    expect(gm.page.locator(f"{message} .rw-near-miss")).to_have_text("Missed by 1 · Offer a cost")
    gm.reload()
    assert (len(table.messages()), player.page.locator(".rw-near-miss").count()) == (5, 0)
    expect(gm.page.locator(".rw-near-miss")).to_have_count(1)
    gm.page.evaluate("clicks = 0")
    press(gm.page.locator(message), "Missed by 1 · Offer a cost")
    expect(gm.page.locator(f"{message} [data-do=cost]")).to_have_count(5)
    assert len(table.messages()) == 5
    offer_a_cost(gm.page.locator(message))
    assert gm.clicks == 2
    expect(gm.card).to_contain_text("needs 15")
    expect(gm.page.locator(".rw-near-miss")).to_have_count(0)
    expect(opened(player.card)).not_to_contain_text("15")


def test_a_card_follows_its_message_into_privacy_and_its_offer_lapses_when_that_is_deleted(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player, friend = map(table.join, ["gm", "player1", "player2"])
    message = roll(player, die=5)
    from_the_menu(gm, message, "Offer a cost")
    offer_a_cost(gm.page.locator(message))
    expect(friend.cards).to_have_count(1)
    from_the_menu(gm, message, "Make Private")
    expect(friend.cards).to_have_count(0)
    from_the_menu(gm, message, "Delete")
    expect(player.card).to_contain_text("lapsed")
    expect(player.card.get_by_role("button", name="Take the cost")).to_have_count(0)


def test_a_message_that_is_made_private_while_it_is_being_adopted_gets_a_private_card(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player, friend = map(table.join, ["gm", "player1", "player2"])
    message = roll(player, die=5)
    table.daemon.freeze()
    from_the_menu(gm, message, "Offer a cost")
    until(lambda: gm.count_sent('"adopt"'))
    from_the_menu(gm, message, "Make Private")
    gm.page.wait_for_function("game.messages.contents[0].whisper.length")
    table.daemon.thaw()
    offer_a_cost(gm.page.locator(message))
    expect(player.card).to_contain_text("Private")
    expect(friend.cards).to_have_count(0)


def test_an_offer_lapses_if_its_roll_was_changed_while_no_gm_was_there(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player = table.join("gm"), table.join("player1")
    from_the_menu(gm, roll(player, die=5), "Offer a cost")
    offer_a_cost(gm.page)
    expect(player.card).to_contain_text("Take the cost")
    gm.page.close()
    player.page.evaluate("""() => {
        const [message] = game.messages.contents;
        const roll = { ...JSON.parse(message.source.rolls[0]), total: 7 };
        return message.update({ rolls: [JSON.stringify(roll)] }).then(() => {});
    }""")
    table.join("gm")
    expect(player.card).not_to_contain_text("Take the cost")


def test_an_attack_in_ose_has_no_rolls_and_can_be_adopted_by_a_macro(table, gm, player):
    press(player.sheet("Actor.brand"), "Attack")
    for tab in gm, player:
        tab.expect_messages(1)
    adopt = "game.modules.get('rollwarden').api.adopt(game.messages.contents[0])"
    assert player.page.evaluate(adopt) == gm.page.evaluate(adopt) is not None
    expect(gm.card.locator(".rw-title")).to_have_text("Brand attacks!")


def test_a_macro_rolls_by_our_rules_beside_another_modules_wrapper(table, gm, player):
    def call(script):
        return player.page.evaluate(f"async () => (await game.user.character.{script})?.total ?? null")

    player.page.evaluate("""() => { const beneath = Actor.prototype.rollCheck; window.wrapped = 0;
        Actor.prototype.rollCheck = function (...given) { wrapped++; return beneath.apply(this, given); }; }""")
    gm.call("Actor.brand", test="check", key="dex")
    table.daemon.load(7, 3)
    assert (call("rollCheck('dex')"), call("rollExploration('ld')")) == (7, None)
    expect(player.cards).to_have_count(2)
    assert call("rollCheck('str', { chatMessage: false })") in range(1, 21)
    assert (player.witness("stockRolls"), player.page.evaluate("wrapped")) == ([["Brand", "check", "str"]], 2)


def test_a_player_enters_a_real_die_once_the_gm_allows_it_and_dead_is_an_overlay(table, gm, player):
    gm.call("Actor.brand", test="save", key="death", condition="dead")
    press(gm.open_connection(), "Players may enter their own real dice")
    press(player.card, "Real die…")
    player.answer("Enter", faces="2")
    expect(player.card).to_contain_text("A real die.")
    press(gm.card, "Apply")
    until(lambda: "'overlay': True" in str(table.foundry.documents))


def test_with_the_gm_away_the_roll_window_makes_the_systems_own_roll(table, gm, player):
    gm.page.close()
    player.page.wait_for_function("!game.users.get('gm').active")
    player.roll("Actor.brand", "Strength")
    until(lambda: player.witness("stockRolls") == [["Brand", "check", "str"]])


def test_a_test_with_no_target_has_a_quiet_button_whose_costs_can_be_put_away_again(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player = table.join("gm"), table.join("player1")
    message = gm.page.locator(roll(player, name="Persuasion", kind="skill", target=None, keys={"skillId": "per"}))
    press(message, "Offer a cost")
    first = message.locator("[data-do=cost]").first
    expect(first).to_contain_text("throw in a meal")
    press(message, "More")
    expect(message).not_to_contain_text("throw in a meal")
    press(message, "Offer a cost")
    expect(message.locator("[data-do=cost]")).to_have_count(0)
    assert (
        len(table.messages()),
        "meal" in player.live,
        gm.light.locator(".rw-count").count(),
    ) == (1, False, 0)
    gm.open_desk()
    expect(gm.desk.locator("nav button")).to_have_text(["Now", "Owed", "History", "Seats"])
    expect(gm.desk.get_by_role("button", name="Repeat")).to_have_count(0)


def test_each_save_that_dnd_draws_inside_a_spells_card_keeps_its_own_button_and_menu(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player, friend = map(table.join, ["gm", "player1", "player2"])
    cast = """async () => (await ChatMessage.create({ content: "<div>Fireball</div>",
        speaker: ChatMessage.getSpeaker({ actor: game.actors.get("ogre") }) })).id"""
    spell = gm.page.evaluate(cast)
    for tab, die in (player, 14), (friend, 13):
        tab.expect_messages(1 + (tab is friend))
        roll(tab, name="Dexterity save", kind="save", die=die, within=spell)
    saves = gm.page.locator(".card-summary")
    expect(saves.locator(".rw-near-miss")).to_have_text(["Missed by 1 · Offer a cost", "Missed by 2 · Offer a cost"])
    saves.first.click(button="right", position={"x": 5, "y": 5})
    press(gm.page.locator("#context-menu"), "Offer a cost")
    offer_a_cost(saves.first)
    expect(player.card.locator(".rw-name")).to_have_text("Tamsin")


def test_plain_speech_has_no_entry_in_its_menu(table, gm, player):
    say = "void ChatMessage.create({ content: 'I <b>run</b>!', speaker: { actor: 'brand', alias: 'Brand' } })"
    player.page.evaluate(say)
    gm.page.locator("#chat .message-sender").click(button="right")
    expect(gm.page.locator("#context-menu button")).to_have_text(["Make Private", "Delete"])
    assert player.page.evaluate("game.modules.get('rollwarden').api.adopt(game.messages.contents[0])") is None


def test_a_method_that_the_system_lacks_is_told_of_once_foundry_is_ready_and_the_rest_are_taken_over(table, gm):
    sheet = 'extends = "ose"\nmethods = [{ name = "gone", rolls = "save" }, { name = "rollCheck", rolls = "score" }]'
    (table.daemon.data / "sheets" / "ose.toml").write_text(sheet)
    gm.expect_notice("has no gone")
    gm.reload()
    gm.expect_notice("has no gone")
    gm.click_score("brand", "str")
    expect(gm.card).to_contain_text("Strength check")


def test_with_lib_wrapper_an_override_does_not_silence_us_and_the_gm_hears_of_a_raised_score(lay_table):
    table = lay_table(quirks=["libWrapper"])
    gm, player = table.join("gm"), table.join("player1")
    player.page.evaluate("""() => {
        const target = "CONFIG.Actor.documentClass.prototype.rollCheck";
        libWrapper.register("one", target, () => null, "OVERRIDE");
        libWrapper.register("other", target, function (wrapped, ...given) {
            this.source.system.scores.str.value += 3;
            try { return wrapped(...given); } finally { this.source.system.scores.str.value -= 3; }
        }, "WRAPPER");
    }""")
    player.click_score("brand", "str")
    expect(gm.card).to_contain_text("showed 15")
    expect(player.card).to_contain_text("needs 12 or under")
