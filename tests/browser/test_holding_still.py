"""Nothing moves under a pointer or a finger, takes the focus or loses typed words, whatever arrives or leaves."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.phone import tap
from tests.browser.table import opened, press
from tests.foundry.worlds import PARTY
from tests.harness import BRAND, MIRA, PLAYER, check, until

AT_A_POINT = """([x, y]) => {
    const button = document.elementFromPoint(x, y).closest("button");
    return [button?.closest("[data-call]").dataset.call, button?.textContent, button?.getBoundingClientRect().top];
}"""
TWO_FRAMES = (
    "() => new Promise(drawn => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(drawn)), 60))"
)


class Traffic:
    """Near misses that come, grow and go at random, as other people play."""

    def __init__(self, table, gm, seed):
        self.table, self.gm, self.chance = table, gm, random.Random(seed)
        self.script, self.waiting, self.older = table.daemon.bridge(max_queue=None), [], []

    def near_miss(self, die=13):
        self.table.daemon.load(die)
        return self.script.open(check(12, self.chance.choice([BRAND, MIRA])))["call"]

    def begin(self):
        """Gives a call in the middle of the list, which is left alone."""
        self.older = [self.near_miss(19) for _ in range(3)]
        self.waiting = [self.near_miss() for _ in range(5)]
        return self.waiting.pop(2)

    def step(self):
        with self.gm.posting():
            move = self.chance.choice(["come", "go", "go", "ask"])
            if move == "go" and self.waiting:
                self.script.do(
                    "rule", call=self.waiting.pop(self.chance.randrange(len(self.waiting))), row=0, result="success"
                )
            elif move == "ask" and self.older:
                self.waiting.append(self.older.pop())
                self.script.do("ask", PLAYER | {"owns": [BRAND["uuid"], MIRA["uuid"]]}, call=self.waiting[-1], row=0)
            else:
                self.waiting.append(self.near_miss())


def centre(button):
    box = button.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def assert_the_same_button(page, point, first):
    page.evaluate(TWO_FRAMES)
    *what, top = page.evaluate(AT_A_POINT, point)
    assert (what, abs(top - first[-1]) <= 1) == (first[:-1], True)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("place", ["#chat", "#rollwarden-desk"], ids=["chat", "desk"])
@pytest.mark.usefixtures("plain_costs")
def test_a_button_stays_under_the_pointer_as_cards_come_and_go(table, gm, place, seed):
    traffic = Traffic(table, gm, seed)
    call = traffic.begin()
    gm.expect_messages(8)
    if place != "#chat":
        gm.open_desk()
    button = gm.page.locator(f'{place} [data-call="{call}"]').get_by_role("button", name="It takes a turn")
    gm.page.evaluate(TWO_FRAMES)
    button.hover()
    first = gm.page.evaluate(AT_A_POINT, point := centre(button))
    for _ in range(14):
        traffic.step()
        assert_the_same_button(gm.page, point, first)
    gm.page.mouse.click(*point)
    until(lambda: "question" in traffic.script.fetch(call)["gm"]["rows"][0])


def test_words_and_the_focus_stay_in_a_field_whatever_comes_and_goes_and_though_its_own_card_leaves(table, gm):
    traffic, sentence = Traffic(table, gm, 3), "The rope frays, and so on"
    call = traffic.begin()
    field = gm.open_desk().locator(f'[data-call="{call}"]').get_by_label("A cost in your own words")
    field.click()
    for place, letter in enumerate(sentence):
        if place == 9:
            with gm.posting():
                traffic.script.do("rule", call=call, row=0, result="stand")
        elif place % 2:
            traffic.step()
        gm.page.keyboard.type(letter)
    expect(field).to_have_value(sentence)
    assert gm.count_sent('"type":"press"') == 0
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(f'#chat [data-call="{call}"]')).to_contain_text(sentence)
    expect(field).to_have_count(0)
    gm.page.keyboard.type("  ")
    assert gm.count_sent('"type":"press"') == 1


def test_a_second_tap_on_apply_presses_nothing_else(table, gm):
    phone = table.seat(gm, "gm")
    table.daemon.load(1)
    gm.call("Actor.brand", test="save", key="wands", damage="4", roll=True)
    gm.call("Actor.mira", test="check", key="str")
    point = centre(phone.main.get_by_role("button", name="Apply damage"))
    phone.page.touchscreen.tap(*point)
    expect(phone.main).to_contain_text("Undo damage")
    phone.page.touchscreen.tap(*point)
    until(lambda: table.hit_points("Actor.brand") == 19)
    phone.page.evaluate(TWO_FRAMES)
    assert sum('"type":"press"' in frame for frame in phone.sent) == 1


@pytest.mark.usefixtures("plain_costs")
def test_a_phone_holds_still_under_a_finger_and_puts_what_is_new_last(table, gm):
    traffic, phone = Traffic(table, gm, 4), table.seat(gm, "gm")
    call = traffic.begin()
    button = phone.main.locator(f'[data-call="{call}"]').get_by_role("button", name="It takes a turn")
    expect(phone.main.locator(".wanted")).to_have_count(5)
    button.scroll_into_view_if_needed()
    first = phone.page.evaluate(AT_A_POINT, point := centre(button))
    finger = phone.page.context.new_cdp_session(phone.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": point[0], "y": point[1]}]})
    for _ in range(10):
        traffic.step()
        expect(phone.main.locator(".wanted")).to_have_count(len(traffic.waiting) + 1)
        assert_the_same_button(phone.page, point, first)
    finger.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    listed = phone.main.locator(".wanted").evaluate_all("cards => cards.map(card => card.dataset.call)")
    assert [one for one in listed if one != call] == traffic.waiting


def test_a_phone_keeps_typed_words_when_their_card_goes(table, gm):
    phone = table.seat(gm, "player1")
    gm.call("Actor.brand", test="check", key="str")
    tap(phone.card, "Name a plan…")
    phone.panel.get_by_label("Plan").fill("A bench as a ram")
    press(gm.card, "Skip")
    gm.menu(gm.card, "Delete")
    expect(phone.cards).to_have_count(0)
    expect(phone.panel.get_by_label("Plan")).to_have_value("A bench as a ram")


def test_a_long_cards_top_row_keeps_its_name_in_view_when_opened_and_so_does_a_new_code(gm):
    gm.page.set_viewport_size({"width": 1366, "height": 560})
    gm.call(*(f"Actor.{name.lower()}" for name in PARTY), test="check", key="str", roll=True)
    line = opened(gm.card, "Brand")
    expect(line.get_by_role("button", name="Void")).to_be_in_viewport()
    expect(line.locator(".rw-name")).to_be_in_viewport(ratio=1)
    press(gm.open_desk("seats").get_by_role("group", name="Assistant"), "Show a code")
    expect(gm.desk.locator(".rw-qr")).to_be_in_viewport(ratio=1)
