"""What users do. Each move takes the evening, its chance and an aim, and gives an act, or None if there is none."""

from typing import NamedTuple

from . import forms
from .acts import Act
from .oracle import Limit, Origin, by_hand, by_mode, inherited
from .shapes import Reply
from .world import GM, PENALTY, WRAITH


class Source(NamedTuple):
    """What the call window is opened on."""

    told: str = "opens the window"
    terms: dict = {}  # noqa: RUF012 - a tuple's default, which nothing changes
    who: tuple = ()
    origin: Origin = Origin()


def press(evening, chance, kind):
    """Any control of this kind, on any card or on the desk, by anyone who is drawn it."""
    world, via = evening.world, _via(evening, chance)
    players_first = not chance.one_in(4)
    users = sorted(chance.ranked(world.users), key=lambda user: (user in world.gms) == players_first)
    for call in chance.ranked(call for call, kinds in evening.kinds.items() if kind in kinds)[:2]:
        rows = chance.ranked(evening.kinds[call][kind])[:1]
        for user in users if call else [_gm(evening, chance)]:
            drawn = evening.driver.controls(user, call, via, rows)
            if kind.startswith("cost") and kind.endswith(", penalty"):
                drawn = [one for one in drawn if PENALTY in one.label]
            if controls := [one for one in drawn if one.kind == kind.partition(",")[0]]:
                return _pressing(evening, chance, user, chance.ranked(controls, _place)[0], via)
    return None


def trespass(evening, chance, _aim):
    """A player sends a control that was drawn for someone else."""
    driver, via = evening.driver, _via(evening, chance)
    user, other = chance.choice(evening.world.players), chance.choice([GM, *evening.world.players])
    for call in chance.ranked(filter(driver.is_in_chat, evening.records))[:1]:
        # A GM's control for a row may be the player's under another name, as Roll is.
        own = {one.do.partition("_")[0] for one in driver.controls(user, call, via)}
        if controls := [one for one in driver.controls(other, call, via) if one.do.partition("_")[0] not in own]:
            act = _pressing(evening, chance, user, chance.ranked(controls, _place)[0], via, drawn_for=other)
            act.offered, act.either_way, act.trespass = False, False, True
            return act
    return None


def sheet(evening, chance, subject):
    """A number on a sheet, or its tile. Players mostly press what they have been called on to roll."""
    world, via, mode = evening.world, _via(evening, chance), chance.mode()
    kind, _, key = subject.partition(":")
    actors = world.party if via == "tap" or not chance.one_in(6) else world.monsters_at_hand
    actors = [
        one for one in actors if kind != "item" or any(item.uuid.endswith(key) for item in world.actors[one].items)
    ]
    if subject not in world.subjects or not actors:
        return None
    called = {
        row.actor for record in evening.records.values() for row in record.rows if row.unasked and row.test == key
    }
    actor = min(chance.ranked(actors), key=lambda one: one not in called)
    owners = world.players_of(actor)
    user = chance.choice(owners) if owners and (via == "tap" or not chance.one_in(8)) else GM
    if via == "tap" and chance.one_in(4) and (control := evening.driver.real_die_control(user, actor, subject)):
        faces = forms.filled(control.fields(), chance)

        def enter(driver, *_):
            return (drawn := driver.real_die_control(user, actor, subject)) and driver.press(user, drawn, faces, "tap")

        return Act(f"{user} enters {faces} under {subject} for {_name(actor)}", enter, user, "tap", origin=Origin())
    plan = chance.choice([None] * 4 + [{}, {}, {"text": f"a plan {chance.name}", "wait": chance.one_in(2)}])
    # A tile has one way to roll in private, and none to ask first in private.
    on_a_tile = mode == "public" or (mode == "gm" and plan is None)
    mode = mode if on_a_tile or via == "click" else "gm" if plan is None else "public"

    def play(driver, via, variation):
        asked = forms.in_other_words(plan) if plan and variation.words else plan
        return driver.sheet_press(user, actor, subject, via, mode, asked)

    told = f"{user} {via}s {subject} for {_name(actor)} in the {mode} mode" + (
        "" if plan is None else f", asking {plan}"
    )
    origin = Origin((by_mode(mode, gm_rolls=user == GM),))
    return Act(told, play, user, via, mode, origin=origin, typed=plan or {}, either_way=mode == "public" and user != GM)


def save(evening, chance, aim):
    """Save, on a spell's card. A player may press it with no idea that the GM has done so for them."""
    world, mode, is_second = evening.world, chance.mode(), aim.startswith("after")
    spells = chance.ranked(id_ for id_, message in world.messages.items() if message.spell)
    user = chance.choice([GM, *world.players])
    actors = world.party + world.monsters_at_hand if user == GM else world.owned_by(user)
    if aim == "unseen":
        user, mode, actors = GM, "gm", world.party
    for call in chance.ranked(
        call for call, record in evening.records.items() if is_second and record.visibility == "gm"
    ):
        for secret, row in zip(evening.oracle.rows[call], evening.records[call].rows, strict=True):
            if secret.message in spells and row.state != "void" and world.players_of(secret.actor):
                user, actors, spells = world.players_of(secret.actor)[0], [secret.actor], [secret.message]
    if not (spells and actors and world.is_open):
        return None
    who, plan = chance.ranked(actors)[: chance.randint(1, 2)], {} if chance.one_in(4) else None
    told = f"{user} presses Save on {spells[0]} for {_names(who)} in the {mode} mode"
    told += "" if plan is None else ", asking first"
    origin = Origin((by_mode(mode, gm_rolls=user == GM),), message=spells[0])

    def play(driver, _via, _variation):
        return driver.save_against(user, who, spells[0], mode, plan)

    return Act(told, play, user, mode=mode, origin=origin)


def adopt(evening, chance, _aim):
    world = evening.world
    rolls = chance.ranked(id_ for id_, message in world.messages.items() if message.speaker)
    if not (rolls and world.is_open):
        return None
    message = world.messages[rolls[0]]
    user = chance.choice([GM, *([] if message.blind else world.players_of(message.speaker))])
    visibility = "blind" if message.blind else "private" if message.whisper else "public"
    origin = Origin((Limit(visibility, "its message"),), message=message.id)
    if message.speaker in world.monsters:
        origin = origin._replace(limits=(*origin.limits, Limit("gm", "being a monster's")))
    price = None if user == GM else chance.choice([None, "", f"a rope {chance.name}"])
    told = f"{user} adopts {message.id}" + (f", offering {price!r}" if price else "")
    return Act(told, lambda driver, *_: driver.adopt(user, message.id, price), user, origin=origin)


def window(evening, chance, pick):
    return _in_the_window(evening, chance, _gm(evening, chance), Source(), pick)


def contest(evening, chance, _aim):
    """The window again, with two sides and Opposed ticked."""
    return _in_the_window(evening, chance, _gm(evening, chance), Source(), evening.world.picks[0], opposed=True)


def repeat(evening, chance, _aim):
    user = _gm(evening, chance)
    if user not in evening.last_calls or not (last := evening.driver.last_call(user)):
        return None
    call = evening.last_calls[user]
    limits = inherited(evening.oracle.rows[call][0].made_with, "the call that it repeats")
    return _in_the_window(evening, chance, user, Source(f"repeats call {call}", *last, Origin(limits)), None)


def link(evening, chance, _aim):
    written, *copied = evening.links
    for text in chance.ranked(copied)[:1] if copied else [written] * chance.one_in(3):
        source = Source(f"follows {text}", evening.driver.follow_link(text), (), evening.links[text])
        source = source._replace(who=[side["actor"] for side in source.terms.get("sides", ())])
        return _in_the_window(evening, chance, _gm(evening, chance), source, None)
    return None


def phone(evening, chance, _aim):
    """A call from a GM's seat."""
    user, pick = _gm(evening, chance), chance.choice(evening.world.picks)
    if not (control := evening.driver.call_by_phone(user, pick)):
        return None
    answers = forms.filled(control.fields(), chance)

    def play(driver, _via, variation):
        given = forms.in_other_words(answers) if variation.words else answers
        return driver.press(user, driver.call_by_phone(user, pick), given, "tap")

    origin = by_hand(answers["terms.visibility"]) if answers["terms.visibility"] else Origin()
    told = f"{user} calls {pick} by phone with {_given(answers)}"
    return Act(told, play, user, "tap", origin=origin, typed=answers, from_window=True)


def _pressing(evening, chance, user, control, via, drawn_for=None):
    mode = "public" if via == "tap" else chance.mode()
    row = None if control.row is None else evening.records[control.call].rows[control.row]
    is_gm = user in evening.world.gms
    fields, slips = control.fields(), chance.one_in(12)
    answers = forms.filled(fields, chance, row.helpers_to_roll if row and is_gm and not row.needs else 0)
    answers = forms.with_a_slip(answers, fields, chance) if slips else answers
    if control.do == "ask" and mode != "public":
        answers = {}  # a cost cannot be named in private

    def play(driver, via, variation):
        drawn = driver.controls(drawn_for or user, control.call, via, [control.row])
        here = [one for one in drawn if _place(one) == _place(control)]
        given = forms.in_other_words(answers) if variation.words else answers
        return driver.press(user, here[0], given, via, mode) if here else None

    # Any other call that a press makes has been set off by it, and is as secret as its nature.
    origin = None
    if (control.call is None and not control.about) or control.do == "save":
        origin = Origin((by_mode(mode, gm_rolls=is_gm),), message=control.call)
        origin = by_hand(answers["visibility"]) if answers.get("visibility") else origin
    if control.do == "bargain":  # its player must be able to answer
        origin = Origin((Limit("public" if mode == "public" else "private", "the roll mode"),))
    if control.do == "call_in":
        origin = (
            by_hand(answers["visibility"]) if answers.get("visibility") else Origin((by_mode(mode, gm_rolls=True),))
        )
    where = (
        f"the desk {control.about}".strip()
        if control.call is None
        else f"call {control.call}" + (f", {_name(row.actor)}" if row else "")
    )
    told = f"{user} {via}s {control.label!r} on {where}" + (f" with {given}" if (given := _given(answers)) else "")
    told += ("" if mode == "public" else f" in the {mode} mode") + (f", as drawn for {drawn_for}" if drawn_for else "")
    # A seat has no tokens to select, and no list of bonuses.
    either_way = (
        mode == "public"
        and control.do not in ("forget", "let_off", "discard")
        and answers.get("actor") not in evening.world.monsters
    )
    act = Act(told, play, user, via, mode, control.call, control.row, origin, answers, either_way=either_way)
    # Save is drawn whoever is selected, and they may have rolled already.
    act.clock = control.about
    act.offered = control.do != "save" and not (slips and fields)
    return act


def _in_the_window(evening, chance, user, source, pick, *, opposed=False):
    world, mode = evening.world, chance.mode()
    if not world.is_open or (pick and pick not in world.picks):
        return None
    at_hand = world.party + world.monsters_at_hand
    who = [*source.who] if source.who and {*source.who} <= {*at_hand} else _callees(world, chance)
    who = [*who, *(one for one in chance.ranked(world.party) if one not in who)][:2] if opposed else who
    who = world.party if (pick or "").startswith("skill") and not chance.one_in(4) else who  # some lack it
    answers = forms.for_the_window(chance, len(who)) | ({"contest": True} if opposed else {})
    if source.terms:
        pick, answers = chance.choice(world.picks) if chance.one_in(3) else None, answers if chance.one_in(5) else {}
    buttons, typed = evening.driver.window(source.terms, who, mode, pick=pick, answers=answers)
    if not buttons:
        return None
    [button] = chance.choices(buttons, [{"call": 8, "roll": 5, "blind": 1, "link": 3}[one.kind] for one in buttons])
    if chosen := "blind" if button.kind == "blind" else typed.get("visibility"):
        origin = by_hand(chosen)
    elif source.origin.exact:
        origin = source.origin
    else:
        origin = Origin((by_mode(mode, gm_rolls=button.kind == "roll"), *source.origin.limits))
    told = f"{user} {source.told} for {_names(who)} in the {mode} mode" + (f", picks {pick}" if pick else "")
    told += (f", fills in {typed}" if typed else "") + f", and presses {button.kind!r}"
    if button.link:
        evening.links[button.link] = origin._replace(
            limits=inherited(origin.limits, "the call that it was copied from")
        )
        return Act(told, lambda *_: Reply(), user)

    def play(driver, _via, variation):
        terms = forms.in_other_words(button.terms) if variation.words else button.terms
        if variation.category and terms.get("test") == "save" and terms.get("key"):
            terms = terms | {"key": "breath" if terms["key"] == "death" else "death"}
        extra = (WRAITH,) if variation.extra_token else ()
        return driver.make_call(user, button._replace(terms=terms, who=button.who + extra), mode)

    return Act(told, play, user, mode=mode, origin=origin, typed=typed, from_window=True)


def _callees(world, chance):
    characters, monsters = chance.choice([(1, 0)] * 2 + [(2, 0)] * 2 + [(1, 1)] * 4 + [(1, 2), (0, 1), (0, 2)])
    return chance.ranked(world.party)[:characters] + chance.ranked(world.monsters_at_hand)[:monsters]


def _via(evening, chance):
    return "tap" if chance.one_in(3) or not evening.world.is_open else "click"


def _gm(evening, chance):
    return evening.world.gms[-1] if chance.one_in(8) else GM


def _place(control):
    return f"{control.row} {control.do} {control.label} {control.about} {control.has_a_form and control.do != 'save'}"


def _given(answers):
    return {name: value for name, value in answers.items() if value not in ("", [], False, None)}


def _name(uuid):
    return uuid.split(".Actor.")[0].rpartition(".")[2]


def _names(uuids):
    return " and ".join(map(_name, uuids))


MOVES = {move.__name__: move for move in (press, trespass, sheet, save, adopt, window, contest, repeat, link, phone)}
