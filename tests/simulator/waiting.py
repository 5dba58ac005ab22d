"""The promises about unfinished business: a thing waits until someone closes it, and the GM always can."""

from contextlib import closing

from .oracle import ALL, THAT_IT_ROLLED
from .world import DAY, GM

MOST_PRESSES = 30


def what_waits_is_shown_as_waiting(evening, _step):
    world = evening.world
    for user in (GM, *world.players):
        waits = {call for call, record in evening.records.items() if _waits_for(evening, user, record)}
        for via in evening.ways if waits else ():
            for call in sorted(waits - evening.driver.waiting(user, via)):
                place = "seat" if via == "tap" else "desk" if user == GM else "light"
                whose = "the GM's" if user == GM else "a player's"
                yield f"not on {whose} {place}, {_circumstance(evening, user, call)}", f"it waits for {user}", call


def an_offer_is_heard_or_the_gm_is_told(_evening, step):
    for call, old, new in step.rows():
        if new.question == "offer" != old.question and step.after[call].visibility in ("blind", "gm"):
            said = [step.reply.words, new.line.status, *new.line.notes]
            if not any("reveal" in words.lower() for words in said):
                yield f"on a {step.after[call].visibility} call", f"the GM reads only {said}", call


def a_closing_control_closes(evening, step):
    if step.pressed not in ("cancel", "waive", "dismiss"):
        return
    call, rows = step.act.call, step.after[step.act.call].rows

    def is_other_business(row):
        may_be_hurt = row.actor in evening.world.monsters or step.after[call].visibility in ("public", "private")
        return row.question or row.prompts or (row.harm_waits and may_be_hurt)

    remains = {
        "cancel": any(row.state == "waiting" for row in rows),
        "waive": any(row.harm_waits for row in rows),
        "dismiss": call in evening.driver.waiting(GM, "click") and not any(map(is_other_business, rows)),
    }
    if remains[step.pressed]:
        yield f"{step.pressed} does not", "the call still waits", call


def the_gm_can_close_whatever_waits(evening, _step):
    if not (evening.is_over and evening.world.is_open):
        return
    with closing(evening.driver.copy()) as driver:
        driver.begin("closing", lambda sides: sides)
        for call in sorted(driver.waiting(GM, "click")):
            for _ in range(MOST_PRESSES):
                if call in driver.waiting(GM, "click") and (control := _closer(driver, call)):
                    driver.press(GM, control, {}, "click")
            if call in driver.waiting(GM, "click"):
                yield "a dead end", str([row.line for row in driver.records()[call].rows]), call


def _closer(driver, call):
    rows = driver.records()[call].rows
    for control in sorted(driver.controls(GM, call, "click"), key=lambda one: one.do == "take_back"):
        asked = control.row is not None and (rows[control.row].question or rows[control.row].prompts)
        if control.do in ("cancel", "dismiss", "waive") or (asked and control.do in ("stand", "take_back")):
            return control
    return None


def _waits_for(evening, user, record):
    if user == GM:
        return any(row.state == "waiting" or row.question or row.prompts for row in record.rows)
    for index, row in enumerate(record.rows):
        offered = (
            row.question == "offer" and record.visibility != "blind" and not (record.contest and row.offer_is_held)
        )
        if (row.unasked or offered) and record.visibility != "gm" and user in evening.world.players_of(row.actor):
            reads = user in evening.oracle.rows[record.call][index].readers or record.visibility == "public"
            if reads and evening.oracle.knows(user, record.call, index)[0] >= (ALL if offered else THAT_IT_ROLLED):
                return True
    return False


def _circumstance(evening, user, call):
    if user != GM and not evening.driver.is_in_chat(call):
        return "its card being gone"
    return "being old" if evening.world.now - evening.made_at[call] > DAY else "though new"


PROMISES = [
    what_waits_is_shown_as_waiting,
    an_offer_is_heard_or_the_gm_is_told,
    a_closing_control_closes,
    the_gm_can_close_whatever_waits,
]
