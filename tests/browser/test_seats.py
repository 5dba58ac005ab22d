"""Phones at the table, with the real module syncing for them."""

import re

import pytest
from playwright.sync_api import expect

from rollwarden.language import words_of
from tests.browser.phone import tap
from tests.browser.table import expect_results, opened, press
from tests.foundry.worlds import PARTY
from tests.harness import until


@pytest.fixture
def phone(table, gm):
    return table.seat(gm, "player1")


def test_a_code_from_the_desk_opens_a_seat_until_it_is_revoked(table, gm):
    card = gm.open_desk("seats").get_by_role("group", name="Player 1")
    expect(gm.desk).to_contain_text("Let phones in")
    press(card, "Show a code")
    phone = table.phone(link := card.locator("code").text_content()).seated()
    expect(card).to_contain_text("connected now")
    expect(card.get_by_role("img")).to_have_count(0)
    phone.page.goto(link.partition("#")[0].rstrip("/"))
    expect(phone.page.locator("h1")).to_contain_text("Brand")
    expect(table.phone(link).main).to_contain_text("Ask your GM for a new one")
    press(card, "Revoke")
    expect(phone.main).to_have_text("This seat has been revoked. Ask your GM for a new link, from Seats on the desk.")
    secrets = [link.partition("#")[2], *phone.page.evaluate("Object.values(localStorage)")]
    said = "".join([*table.daemon.log, *(response.url for response in phone.requests)])
    assert [secret for secret in secrets if secret in said] == []


def test_a_player_cannot_make_a_link(gm, player):
    assert player.link_for("gm") is None


@pytest.mark.usefixtures("plain_costs")
def test_a_bargain_between_two_phones_on_a_plain_http_origin(table, gm, player):
    links = [gm.link_for(user).replace("127.0.0.1", "daemon.test") for user in ("player1", "gm")]
    phone, gms_seat = (table.phone(link).seated() for link in links)
    assert phone.page.evaluate("isSecureContext") is False
    table.daemon.load(19, 3)
    phone.roll("Strength")
    tap(phone.panel, "Ask for a cost…")
    phone.panel.get_by_role("textbox").fill("<img src=x onerror=alert(1)>")
    phone.page.keyboard.press("Enter")
    expect(gms_seat.card).to_contain_text("<img src=x onerror=alert(1)>")
    tap(gms_seat.card, "1d4 damage")
    tap(phone.panel, "Take the cost")
    until(lambda: table.hit_points("Actor.brand") == 20)
    expect(phone.main).to_contain_text("Brand: 20/23 HP")
    expect_results(player.cards, "Success at a cost")
    assert [die[1:3] for die in player.witness("animations")] == [["1d20", 19], ["1d4", 3]]


def test_a_call_is_hard_to_miss_and_its_row_is_not_offline(table, gm, phone):
    phone.tab("Owed")
    phone.page.evaluate("() => { navigator.vibrate = () => { window.buzzed = true; }; }")
    gm.call("Actor.brand", "Actor.mira", test="check", key="dex")
    expect(phone.page).to_have_title("(1) Rollwarden")
    assert phone.page.evaluate("buzzed")
    expect_results(gm.card, "Yet to roll", "Offline")
    tap(phone.page, "Waiting for you: 1")
    phone.card.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(phone.card.locator(".die")).to_have_count(1)
    expect(phone.page).to_have_title("Rollwarden")
    assert sum('"type":"press"' in frame for frame in phone.sent) == 1


def test_a_seat_follows_its_sheet_its_owner_and_its_role(table, gm, phone):
    assistant = table.seat(gm, "assistant")
    gm.call(test="roll", key="wandering", roll=True)
    expect(assistant.main.locator("article")).to_contain_text("Wandering monsters")
    gm.update("Actor.brand", {"system.scores.str.value": 17})
    expect(phone.pick("Strength")).to_contain_text("17 or under")
    gm.update("Actor.brand", {"ownership.player1": 0})
    expect(phone.main).not_to_contain_text("Brand")
    gm.update("User.assistant", {"role": 1})
    expect(assistant.page.locator("body")).not_to_contain_text("Wandering")
    gm.update("User.player1", {"role": 0})
    expect(phone.main).to_contain_text("no longer has this user")


def test_a_change_of_role_that_could_not_be_stored_reaches_the_seat_once_it_can(table, gm):
    assistant = table.seat(gm, "assistant")
    with table.daemon.db() as db:
        db.execute("CREATE TRIGGER full BEFORE INSERT ON facts BEGIN SELECT raise(ABORT, 'disk full'); END")
        gm.update("User.assistant", {"role": 1})
        until(lambda: any("disk full" in line for line in table.daemon.log))
        db.execute("DROP TRIGGER full")
    expect(assistant.page.locator("h1")).to_have_text("Assistant")


def test_a_seat_follows_a_mapping_that_changes_only_a_name(roofs):
    gm = roofs.join("gm")
    tiles = roofs.seat(gm, "player1").tab("Roll")
    expect(tiles).to_contain_text("Acrobatics")
    gm.page.evaluate("""() => {
        const mapping = JSON.stringify(game.settings.get('rollwarden', 'mapping')).replace('Acrobatics', 'Tumbling');
        return game.settings.set('rollwarden', 'mapping', JSON.parse(mapping)).then(() => {});
    }""")
    expect(tiles).to_contain_text("Tumbling")


def test_a_seat_names_a_condition_in_its_own_language_whichever_gm_synced_last(table, gm):
    table.join("assistant", language="de").page.close()
    phone = table.seat(gm, "gm", locale="de")
    gm.page.evaluate("() => { Object.values(CONFIG.statusEffects).find(({ id }) => id === 'prone').name = 'Flat'; }")
    gm.update("User.player2", {"name": "Second"})
    until(lambda: gm.count_sent('"Flat"'))
    gm.call("Actor.brand", test="save", key="wands", condition="prone")
    expect(phone.card).to_contain_text("Liegend")


def test_an_open_tile_follows_a_call_and_an_open_form_goes_with_its_card(table, gm, phone):
    expect(phone.pick("Strength")).to_contain_text("12 or under")
    call = gm.call("Actor.brand", test="check", key="str", modifiers=[{"bonus": -2}])
    expect(phone.panel).to_contain_text("10 or under")
    tap(phone.tab("Now"), "Name a plan…")
    expect(phone.panel.locator("form")).to_be_visible()
    press(gm.card, "Skip")
    gm.page.evaluate("id => game.messages.get(id).delete().then(() => {})", call)
    expect(phone.panel).to_have_count(0)


def test_a_form_that_can_no_longer_be_sent_gives_way_to_its_card(table, gm, phone):
    gm.call("Actor.mira", test="check", key="dex")
    tap(phone.card, "Help…")
    press(gm.card, "Roll")
    expect(phone.main.locator(".die")).to_be_attached()
    tap(phone.panel, "Offer help")
    expect(phone.panel.locator(".die")).to_be_visible()


def test_a_card_leaves_the_seat_however_soon_it_is_deleted(table, gm, phone):
    gm.page.evaluate("() => { window.gone = new Promise(resolve => Hooks.once('deleteChatMessage', resolve)); }")
    gm.page.evaluate("() => { Hooks.once('createChatMessage', message => message.delete()); }")
    phone.roll("Strength")
    gm.page.evaluate("gone.then(() => {})")
    expect(phone.tab("Now")).to_have_text(re.compile(r"HPNothing is waiting for you\.$"))


def test_a_card_that_was_deleted_while_the_daemon_was_down_leaves_the_seat(table, gm, phone):
    gone = gm.call("Actor.mira", test="check", key="dex")
    gm.call("Actor.mira", test="check", key="wis", roll=True)
    with table.daemon.db() as db:
        until(lambda: not db.execute("SELECT 1 FROM calls WHERE posted < revision").fetchall())
    table.daemon.kill()
    gm.page.evaluate("id => game.messages.get(id).delete().then(() => {})", gone)
    expect(phone.main).to_contain_text("Dexterity")
    table.daemon.start()
    expect(phone.main).not_to_contain_text("Dexterity")
    expect(phone.main).to_contain_text("Wisdom")


def test_with_the_gm_away_a_seat_plays_on_and_foundry_catches_up_quietly(table, gm, player, phone):
    gms_seat = table.seat(gm, "gm")
    gm.call("Actor.brand", test="save", key="breath", against="plain", damage=5)
    gm.page.close()
    expect(phone.light).to_contain_text("sheet as of")
    table.daemon.load(2, 7, 18)
    tap(phone.card, "Roll")
    expect(phone.card).to_contain_text("Rolled on the sheet as of")
    tap(gms_seat.card, "Apply damage")
    expect(phone.card).to_contain_text("once a GM has Foundry open")
    for name in "Dexterity", "Wisdom":
        phone.roll(name)
        expect(phone.panel.locator(".die")).to_be_visible()
    player.click_score("brand", "str")
    player.expect_notice("your phone's seat")
    notices = player.witness("notices")
    press(player.page, "Open or close chat")  # a card that is out of view would be announced

    back = table.join("gm")
    expect_results(player.cards, "Failure", "Success", "Failure")
    expect(phone.light).to_have_text("connected")
    assert table.hit_points("Actor.brand") == 18
    press(opened(back.cards.first), "Partial success")
    player.expect_notice("Brand: Partial success.")
    assert (player.witness("animations"), back.witness("animations")) == ([], [])
    assert player.witness("notices")[:-1] == notices


@pytest.mark.parametrize("lost", ["the tap", "the answer"])
def test_a_tap_over_a_dead_link_rolls_once_when_the_phone_is_back(table, gm, phone, lost):
    expect(phone.pick("Strength")).to_contain_text("or under")
    phone.page.evaluate(
        """lost => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (frame) {
                WebSocket.prototype.send = send;
                this.onmessage = null;
                if (lost === 'the answer') this.send(frame);
            };
        }""",
        lost,
    )
    tap(phone.panel, "Roll")
    expect(phone.panel.locator(".die")).to_be_visible()
    gm.call("Actor.mira", test="check", key="dex")
    expect(gm.cards.locator(".rw-title")).to_have_text(["Strength check", "Dexterity check"])


def test_a_phone_catches_up_after_the_daemon_was_down_and_keeps_what_was_typed(table, gm, phone):
    tap(phone.pick("Strength"), "Ask first")
    phone.panel.get_by_label("Plan").fill("A bench as a ram")
    table.daemon.kill()
    expect(phone.main).to_contain_text("cannot be reached")
    table.daemon.start()
    gm.wait_until_connected()
    gm.call("Actor.osric", test="check", key="wis")
    expect(phone.page.locator("nav .count")).to_have_text("1")
    tap(phone.panel, "Ask")
    expect(gm.card).to_contain_text("A bench as a ram")


def test_the_first_load_is_small_and_all_from_the_daemon(table, gm):
    for _ in range(15):
        gm.call("Actor.brand", "Actor.mira", test="check", key="dex", roll=True)
    phone = table.seat(gm, "gm")
    assert all(f":{table.daemon.port}/" in response.url for response in phone.requests)
    assert phone.bytes_loaded() <= 150_000


def test_a_real_die_is_typed_straight_from_its_tile_and_back_closes_the_panel(table, gm, phone):
    press(gm.open_connection(), "Players may enter their own real dice")
    tap(phone.pick("Wisdom"), "Real die…")
    phone.panel.get_by_label("What the dice show").fill("7")
    phone.page.keyboard.press("Enter")
    expect(gm.card).to_contain_text("A real die")
    phone.page.go_back()
    expect(phone.panel).to_have_count(0)
    expect(phone.main).to_contain_text("Wisdom")


def test_a_card_that_someone_else_answers_keeps_its_place_for_a_moment(gm, phone):
    for actor in "Actor.brand", "Actor.osric":
        gm.call(actor, test="check", key="cha")
    expect(phone.main.locator(".wanted")).to_have_count(2)
    press(gm.cards.first, "Roll")
    expect(phone.card.locator(".die")).to_be_visible()


@pytest.mark.parametrize("file", ["main.js", "cards.js", "redraw.js", "words.json", "seat.css"])
def test_a_page_of_which_one_file_fails_says_so_and_comes_back_by_itself(table, gm, file):
    phone = table.phone("about:blank")
    phone.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    phone.page.goto(gm.link_for("player1"))
    expect(phone.page.get_by_role("alert")).to_contain_text("did not load")
    expect(phone.page.locator(".failed")).to_be_hidden()
    expect(phone.seated().page.locator("h1")).to_contain_text("Brand")
    phone.faults().clear()  # the browser has reported the failure too


def test_with_foundry_closed_each_phone_says_who_has_fallen_and_the_gms_shows_before_and_after(table, gm, phone):
    desk = table.seat(gm, "gm")
    table.daemon.load(*[1] * len(PARTY))
    party = [f"Actor.{name.lower()}" for name in reversed(PARTY)]
    gm.call(*party, test="save", key="breath", against="plain", damage="20", roll=True)
    gm.page.close()
    expect(desk.light).to_contain_text("sheet as of")
    brand = desk.card.get_by_role("group", name="Brand", exact=True)
    expect(brand).to_contain_text("once applied: 23 → 3")
    tap(desk.card, "Apply damage")
    expect(brand).to_contain_text("Hit points: 23 → 3")
    expect(phone.main.locator(".health")).to_contain_text("Brand: 3/23 HP")
    expect(desk.main.locator(".health")).to_contain_text("Wren is at 0 hit points")
    expect(phone.main.locator(".health")).not_to_contain_text("Mira")

    table.join("gm")
    until(lambda: table.hit_points("Actor.brand") == 3)
    expect(phone.light).to_have_text("connected")
    expect(phone.main.locator(".health")).to_contain_text("Brand: 3/23 HP")


def test_at_twice_the_text_size_no_die_is_cut_and_no_word_of_a_tile_is_broken(table, gm):
    phone = table.seat(gm, "player1", locale="de")
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    table.daemon.load(17)
    gm.call("Actor.brand", test="check", key="str", roll=True)
    spare = """die => { const text = document.createRange(); text.selectNodeContents(die);
        return die.getBoundingClientRect().width - text.getBoundingClientRect().width; }"""
    assert phone.main.locator(".die").evaluate(spare) > 16
    phone.page.locator("nav button").nth(1).tap()
    lines = """tile => { const word = document.createRange(); word.selectNodeContents(tile.lastChild);
        return word.getClientRects().length; }"""
    assert phone.main.locator(".tile", has_text="Geschicklichkeit").evaluate(lines) == 1


def test_back_closes_a_panel_and_after_one_is_closed_leaves_the_seat_at_once(table, gm, phone):
    expect(phone.pick("Strength")).to_be_visible()
    phone.page.go_back()
    expect(phone.panel).to_have_count(0)
    tap(phone.pick("Strength"), "Close")
    phone.page.wait_for_function("history.state === null")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_german_phone_names_conditions_in_german_though_its_foundry_does_not(table):
    gm = table.join("gm", language="de")
    desk = table.seat(gm, "gm", locale="de")
    desk.pick("Stärke")
    expect(desk.panel.locator("select", has_text=words_of("de")["Condition"]["prone"])).to_have_count(1)


@pytest.mark.parametrize("language", ["pt-PT", "pt-br"])
def test_a_foundry_in_another_portuguese_gets_ours(table, language):
    expect(table.join("gm", language=language).light).to_contain_text(words_of("pt-BR")["Light"]["connected"])
