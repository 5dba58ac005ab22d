"""Costs that bite, as a table sees them."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import offer_a_cost, opened, press
from tests.foundry.worlds import d20_world
from tests.harness import until

TORCH = "Actor.brand.Item.torch"


def quantity(table, actor, item):
    count = next(one for one in table.stored(actor)["items"] if one["_id"] == item)["system"]["quantity"]
    return count["value"] if isinstance(count, dict) else count


def effects(table, actor):
    return [
        one["name"] for uuid, one in list(table.foundry.documents.items()) if uuid.startswith(f"{actor}.ActiveEffect.")
    ]


def miss(table, gm, player, score="str"):
    table.daemon.load(13)
    with gm.posting():
        player.click_score("brand", score)


def offer(gm, place, **cost):
    press(place, "Another cost…")
    with gm.posting():
        gm.answer("Offer", **{f"cost__{name}": value for name, value in cost.items()})


def test_a_torch_a_penalty_and_a_tick_are_carried_out_and_all_return_with_take_back(table, gm, player):
    player.page.evaluate("Hooks.on('rollwarden.settled', ({ cost }) => { window.cost = cost; })")
    miss(table, gm, player)
    offer(gm, gm.card, text="You slip", gear="Torch (3)", next="-2", clock="Alarm", damage="2")
    press(player.card, "Take the cost")
    until(lambda: (quantity(table, "Actor.brand", "torch"), table.hit_points("Actor.brand")) == (2, 21))
    expect(gm.card).to_contain_text("Hit points: 23 → 21")
    expect(gm.open_desk().get_by_role("group", name="Alarm")).to_contain_text("1 of 6")
    assert player.page.evaluate("[cost.gear, cost.next, cost.clock]") == [TORCH, -2, "Alarm"]
    gm.page.keyboard.press("Escape")

    waiting = gm.call("Actor.brand", test="check", key="dex")
    expect(player.card).to_contain_text("You slip: \u22122")
    gm.page.evaluate("clicks = 0")
    press(opened(gm.cards.first), "Take back the offer")
    until(lambda: (quantity(table, "Actor.brand", "torch"), table.hit_points("Actor.brand")) == (3, 23))
    expect(player.page.locator(f'[data-call="{waiting}"]')).to_contain_text("13 or under")
    assert (gm.clicks, "of 6" in player.live) == (2, False)


@pytest.mark.parametrize("dies_at", ["updateItem", "createActiveEffect", "updateActor"])
def test_a_cost_is_paid_once_though_the_gms_tab_dies_halfway(lay_table, dies_at):
    table = lay_table(d20_world(), rulebook="bargains")
    gm, player = table.join("gm"), table.join("player1")
    player.page.evaluate("game.actors.get('tamsin').rollTest({ name: 'Leap', kind: 'ability', target: 12, die: 9 })")
    player.page.evaluate("game.modules.get('rollwarden').api.adopt(game.messages.contents[0])")
    offer(gm, gm.card, gear="Torch (3)", next="-2", damage="5")
    # From then on it reaches neither Foundry nor the daemon.
    gm.page.evaluate(
        "hook => Hooks.on(hook, () => { WebSocket.prototype.send = () => {}; window.died = true; })", dies_at
    )
    press(player.card, "Take the cost")
    gm.page.wait_for_function("window.died")
    gm.reload()
    expect(player.card).to_contain_text("Success at a cost")
    points = table.stored("Actor.tamsin")["system"]["attributes"]["hp"]
    assert (quantity(table, "Actor.tamsin", "torch"), points["temp"], points["value"]) == (2, 0, 9)
    assert effects(table, "Actor.tamsin") == ["Next roll \u22122"]


def test_on_dnd_the_penalty_is_in_the_systems_next_roll_and_in_no_other(lay_table, generation):
    table = lay_table(d20_world(), rulebook="bargains", generation=generation)
    gm, player = table.join("gm"), table.join("player1")

    def total(kind):
        roll = "async kind => (await game.actors.get('tamsin').rollTest({ name: 'A', kind, die: 10 })).rolls[0].total"
        return player.page.evaluate(roll, kind)

    total("skill")
    player.page.evaluate("game.modules.get('rollwarden').api.adopt(game.messages.contents[0])")
    press(gm.card, "Another cost…")
    expect(gm.asking.locator('[name="cost.gear"]')).to_contain_text("Plain ring")
    with gm.posting():
        gm.answer("Offer", cost__next="-2", cost__gear="Plain ring (1)")
    with gm.posting():
        press(player.card, "Take the cost")
    player.page.wait_for_function("game.actors.get('tamsin').effects.contents.length === 1")
    assert (total("damage"), total("attack")) == (10, 8)
    player.page.wait_for_function("game.actors.get('tamsin').effects.contents.length === 0")
    assert (total("save"), "Doom" in str(table.messages())) == (10, False)


@pytest.mark.parametrize(("system", "die"), [("dragonbane", 15), ("shadowdark", 9)])
def test_elsewhere_gear_and_damage_land_and_the_penalty_is_a_reminder_on_the_next_roll(lay_table, system, die):
    table = lay_table(d20_world(system), rulebook="bargains")
    gm, player = table.join("gm"), table.join("player1")
    roll = "async die => (await game.actors.get('tamsin').rollTest({ name: 'A', kind: 'skill', die, target: 12 })).id"
    player.page.evaluate("id => game.modules.get('rollwarden').api.adopt({ id })", player.page.evaluate(roll, die))
    offer(gm, gm.card, text="Shaken", next="-2", gear="Torch (3)", damage="3")
    with gm.posting():
        press(player.card, "Take the cost")
    expect(gm.card).to_contain_text("Hit points: 12 → 9")
    message = f'#chat [data-message-id="{player.page.evaluate(roll, die)}"]'
    for tab in gm, player:
        expect(tab.page.locator(message)).to_contain_text("Due on this roll: Shaken")
    press(player.page.locator(message), "It has been counted")
    expect(gm.page.locator(message)).not_to_contain_text("Due on this roll")
    assert (quantity(table, "Actor.tamsin", "torch"), effects(table, "Actor.tamsin")) == (2, [])


def test_a_cost_that_is_taken_on_a_phone_reaches_the_sheet_when_foundry_is_opened(table, gm, player):
    phone = table.seat(gm, "player1")
    miss(table, gm, player)
    offer(gm, gm.card, gear="Torch (3)")
    gm.page.close()
    press(phone.page, "Take the cost")
    expect(phone.page.locator("main")).to_contain_text("Success at a cost")
    assert quantity(table, "Actor.brand", "torch") == 3
    table.join("gm")
    until(lambda: quantity(table, "Actor.brand", "torch") == 2)


def test_clocks_are_ticked_on_the_desk_a_seat_and_by_a_macro_and_players_see_only_an_open_one(table, gm, player):
    clock = "([name, by]) => game.modules.get('rollwarden').api.clock(name, by)"
    assert gm.page.evaluate(clock, ["The butler", 2]) == {"name": "The butler", "size": 6, "value": 2}
    assert player.page.evaluate(clock, ["Turns", 1]) is None
    desk, seat, gms_seat = gm.open_desk(), table.seat(gm, "player1"), table.seat(gm, "gm")
    press(desk, "New clock…")
    gm.asking.get_by_label("Players see it").check()
    gm.answer("Make it", name="Flood", size="3")
    desk.get_by_role("group", name="Flood").get_by_role("button", name="One on").dblclick()
    expect(seat.page.get_by_role("group", name="Flood")).to_contain_text("2 of 3")
    press(gms_seat.page.get_by_role("group", name="Flood"), "One on")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    player.light.click()
    expect(player.page.locator("#rollwarden-mine .rw-clock")).to_have_text(["Flood 3 of 3"])
    press(desk.get_by_role("group", name="Flood"), "Remove")
    expect(player.page.locator("#rollwarden-mine .rw-clock")).to_have_count(0)
    assert "butler" not in player.live + seat.page.content()


def test_a_debt_stands_under_the_latest_roll_for_the_gm_alone_and_is_called_in_with_one_press(table, gm, player):
    miss(table, gm, player)
    offer(gm, gm.card, text="The guard knows your face")
    with gm.posting():
        press(player.card, "Take the cost")
    expect(gm.light).to_contain_text("Owed: 1")
    expect(gm.page.locator(".rw-owing")).to_have_count(0)
    gms_seat = table.seat(gm, "gm")
    miss(table, gm, player, "con")
    for place in gm.card, gms_seat.page.locator("main"):
        expect(place).to_contain_text("Owes: The guard knows your face")

    press(player.sheet("Actor.brand"), "Attack")
    attack = gm.page.locator("#chat .message").nth(2)
    expect(attack).to_contain_text("Owes: The guard knows your face")
    expect(gm.page.locator(".rw-owing")).to_have_count(1)
    assert player.page.locator(".rw-owing").count() == 0
    press(attack, "Call it in")
    expect(player.card).to_contain_text("A debt comes due")
    expect(player.card).to_contain_text("The price of: Strength check")
    expect(gm.page.locator(".rw-owing")).to_have_count(0)


def test_two_costs_take_three_clicks(table, gm, player):
    miss(table, gm, player)
    gm.page.evaluate("clicks = 0")
    press(gm.card, "Offer two")
    expect(gm.card).to_contain_text("the first of two")
    offer_a_cost(gm.card)
    expect(gm.card).to_contain_text("or:")
    with gm.posting():
        second = offer_a_cost(gm.card)
    assert gm.clicks == 3
    press(player.card, f"Take: {second}")
    expect(gm.cards.first).to_contain_text("Success at a cost")


def test_a_typed_cost_is_suggested_and_kept(table, gm, player):
    miss(table, gm, player)
    press(gm.card, "Another cost…")
    gm.asking.get_by_label("Keep it in the deck").check()
    with gm.posting():
        gm.answer("Offer", cost__text="The bar bends")
    miss(table, gm, player)
    expect(gm.card.get_by_role("button", name="The bar bends")).to_be_visible()
    expect(gm.open_desk().locator("datalist option").first).to_have_attribute("value", "The bar bends")


def test_the_desk_offers_a_cost_with_no_roll_and_allows_costs_on_saves(table, gm, player):
    desk = gm.open_desk()
    gm.page.evaluate("clicks = 0")
    desk.get_by_text("Offer a cost…").click()
    press(desk, "Brand")
    offer_a_cost(desk)
    assert gm.clicks == 3
    press(player.card, "Take the cost")
    expect(player.card).to_contain_text("A bargain")

    desk.get_by_role("checkbox", name="Costs on saves").click()
    expect(desk.get_by_role("checkbox", name="Costs on saves")).to_be_checked()
    table.daemon.load(2)
    gm.call("Actor.brand", test="save", key="death", against="plain", roll=True)
    expect(player.card.get_by_role("button", name="Ask for a cost…")).to_be_visible()
