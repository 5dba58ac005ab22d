"""Two tables that must agree: two evenings that differ only in their secrets, and a tap against a click."""

import json

from .acts import Variation, dice
from .oracle import ALL, NOTHING
from .shapes import Broken
from .world import LURKER, PLAYERS

OBSERVER = PLAYERS[0]
TWO_EVENINGS, TAP_AND_CLICK = "two evenings look the same", "a tap and a click give one call"

TELLING = {
    "revealed",
    "applied",
    "undone",
    "landed",
    "remembered",
    "forgot",
    "numbered",
    "damage",
    "retracted",
    "voided",
}
"""By these the GM lets something of a call reach beyond its audience: to the table, a sheet, or later rolls."""


def without_what_is_forced(received):
    """The differences that are allowed, all in one place.

    - A stub. Foundry has a message for each call, so one that is the GM's alone leaves a message with no rows.
      It is dropped here, and nobody is made to press anything on a call that only one table has.
    - A whisper's data. Foundry sends every message and every actor to every browser. The driver gives only the
      messages that are drawn for the observer, and their own actors. An actor that is handed to them brings its
      debts along, so then the tables start afresh.
    - A contest. Where a side is unseen, the observer's row says only "Rolled", which tells that there is such a
      side. So no unseen side is added to a contest, though its dice and numbers are varied.
    - Numbers on tokens. Two goblins that players can both see are numbered when Rollwarden first hears of them, which
      may be for a secret call. So both tables hear of the same tokens.
    - A penalty. One that a private cost gave is in the sum of the next roll, though without its words, and one that
      a private or blind die has spent is not. So then, too, the tables start afresh.
    """
    chat = [[call, card] for call, card in json.loads(received["chat"]) if card["rows"]]
    return received | {"chat": json.dumps(chat)}


class Twin:
    """A second table, at which all that the observer may not know is liable to be different."""

    def __init__(self, evening):
        self.evening, self.driver = evening, None
        self._leaked = set()
        self.start_afresh()

    def start_afresh(self):
        """Once a secret is out, or found out, the tables can be compared only from a common state."""
        if self.driver:
            self.driver.close()
        evening = self.evening
        self.driver = evening.driver.copy(evening.world.with_other_secrets())
        if evening.world.is_open:
            self.driver.notice()
        self._was_known = {}
        self.varied = {call for call, record in evening.records.items() if _has_the_lurker(record)}
        self.absent = set()

    def pass_over(self, calls):
        """These have been shown to someone who may not know them, which need not be found a second time."""
        if calls - self._leaked:
            self._leaked |= calls
            self.start_afresh()

    def follow(self, step, chance):
        """Do what the first table has just done, or something that the observer cannot tell from it."""
        self.driver.hear_of_the_same_tokens(self.evening.driver)
        broken = self._follow(step, chance)
        known = {call: self._known(call) for call in self.varied}
        # Showing a token before its die has fallen brings out the call that it is in.
        if any(level > self._was_known.get(call, level) for call, level in known.items()):
            self.start_afresh()
        self._was_known = known
        return broken

    def _follow(self, step, chance):
        act, new = step.act, step.after.keys() - step.before.keys()
        touched = {*step.changed, *([act.call] if act.call else [])}
        self.varied |= {call for call in new if _has_the_lurker(step.after[call])}
        telling = {call for call in step.changed if any(one["deed"] in TELLING for one in step.entries(call))}
        if self.evening.ledger.penalties != self.evening.ledger_before.penalties and self._is_about_a_secret(step):
            return self.start_afresh()
        if any(record.held and not step.after[call].held for call, record in step.before.items()):
            return self.start_afresh()  # the other GM may not have looked, or been dealt the same
        if step.pressed in ("new_clock", "change_clock"):  # it may open a clock that has been ticked at one table only
            return self.start_afresh()
        is_told = step.pressed in ("reveal", "call_in") and touched & self.varied
        if telling & self.varied - new or act.gives_away or is_told:
            return self.start_afresh()
        if act.user and self._leaves_out(step, touched, new, chance, telling):
            self.absent |= new
            self.varied |= new
            if not (step.changed or step.reply.refusal) and act.origin:  # it has made an old call one of this evening's
                return self.start_afresh()
            # A press that changes no call may still put a deleted card back.
            ours, shared = self.evening.driver, step.after.keys() - self.absent
            if not step.changed and any(ours.is_in_chat(call) != self.driver.is_in_chat(call) for call in shared):
                self.start_afresh()
            return None
        if act.user not in (None, OBSERVER) and touched & self.absent:
            return self.start_afresh()
        variation, other_dice = self._variation(step, touched, new, chance) if not telling else (Variation(), None)
        if any(variation) or other_dice:
            self.varied |= touched
        self.driver.begin(chance.name, dice(chance.name, other_dice or (lambda _: False)))
        reply = act.play(self.driver, act.via, variation)
        if act.user == OBSERVER and reply != step.reply and (reply or not act.trespass):
            self.start_afresh()
            return Broken(TWO_EVENINGS, "a reply", f"{step.reply} against {reply}", act.call)
        if act.user != OBSERVER and not self._has_kept_pace(step, reply, touched, variation):
            self.start_afresh()
        return None

    def compare(self, looking_at):
        ours, theirs = (
            without_what_is_forced(driver.everything_received(OBSERVER, looking_at))
            for driver in (self.evening.driver, self.driver)
        )
        for channel in ours:
            if ours[channel] != theirs[channel]:
                path, detail = difference(json.loads(ours[channel]), json.loads(theirs[channel]))
                self.start_afresh()
                return Broken(TWO_EVENINGS, f"{channel}: {path}", detail)
        return None

    def _is_about_a_secret(self, step):
        """A die that is the GM's alone spends nothing, and so is no such case."""
        ours = self.evening.records
        is_secret = any(self._known(call) < ALL or call in self.varied for call in step.changed)
        return is_secret and not all(
            ours[call].visibility == "gm" and ours[call].rows[0].actor in self.evening.world.party
            for call in step.changed
        )

    def _leaves_out(self, step, touched, new, chance, telling):
        act = step.act
        if act.user == OBSERVER:
            return act.call in self.absent
        if step.pressed in ("forget", "let_off", "allow_costs"):  # these are no call's secret
            return False
        if act.clock:
            return act.clock not in self.evening.driver.open_clocks() + self.driver.open_clocks()
        if not step.changed:
            return True
        if telling or any(self._known(call) > NOTHING for call in touched):
            return False
        # Nobody rolls twice against one message, so such a roll cannot be without effect.
        return touched - new <= self.absent and (touched != new or not (act.origin.message or chance.one_in(2)))

    def _variation(self, step, touched, new, chance):
        """How the act is to differ, and which sizes of die are to fall otherwise."""
        act, oracle = step.act, self.evening.oracle
        # Some secrets are left alike, so that Reveal and Apply are compared too.
        if not (touched and act.user) or (not touched <= self.varied and chance.one_in(4)):
            return Variation(), None
        if all(self._known(call) < ALL for call in touched):
            untold = all(step.after[call].visibility in ("blind", "gm") for call in touched)  # even to its own players
            return Variation(words=act.user != OBSERVER, category=untold), lambda _: True
        rows = [(call, index) for call in step.changed for index in range(len(step.after[call].rows))]
        moved = [row for row in rows if step.said(*row)]
        if moved and not touched & self._leaked and all(oracle.knows(OBSERVER, *row)[0] == NOTHING for row in moved):
            return Variation(), lambda sides: sides >= 20  # smaller dice may be damage, which all rows share
        record = step.after[min(touched)]
        aside = step.pressed in ("propose", "help") and act.mode != "public" and record.visibility == "public"
        words = aside and act.user in PLAYERS[1:]
        settled = all(row.result and row.actor in self.evening.world.actors for row in record.rows)
        extra = act.from_window and act.via == "click" and bool(new) and settled and not record.contest
        return Variation(words=words, extra_token=extra), None

    def _known(self, call):
        """A secret that is known to be out is not varied. Nor is one whose debts a later owner finds on an actor."""
        evening = self.evening
        if call in self._leaked:
            return ALL
        for secret in evening.oracle.rows[call]:
            handed_over = OBSERVER in evening.world.players_of(secret.actor) and OBSERVER not in secret.readers
            if handed_over and evening.records[call].visibility == "private":
                return ALL
        return evening.oracle.most_known(OBSERVER, call)

    def _has_kept_pace(self, step, reply, touched, variation):
        """Other dice give the GM other controls. That is no fault, but may leave the tables apart in plain sight."""
        theirs = self.driver.records()
        if reply is None or reply.refusal != step.reply.refusal:
            if not (touched and all(self._known(call) < ALL for call in touched)):
                return False
        elif not variation.category:
            return True
        return all(
            call in theirs and _waits(theirs[call]) == _waits(step.after[call]) for call in touched if self._known(call)
        )


def tap_against_click(step, driver, other, chance):
    """`other` is a copy of the table from before the step."""
    act = step.act
    via = "tap" if act.via == "click" else "click"
    other.begin(chance.name, dice(chance.name))
    reply = act.play(other, via, Variation())
    if reply is None:
        if act.call and other.is_in_chat(act.call):
            return Broken(TAP_AND_CLICK, f"{step.reply.do} is not offered by {via}", "", act.call)
        return None
    if bool(reply.refusal) != bool(step.reply.refusal):
        return Broken(TAP_AND_CLICK, "one is refused", f"by {act.via} {step.reply}, and by {via} {reply}", act.call)
    if (ours := driver.stored()) == (theirs := other.stored()):
        return None
    path, detail = difference(json.loads(ours), json.loads(theirs))
    return Broken(TAP_AND_CLICK, path, f"by {act.via} and by {via}: {detail}", act.call)


def difference(ours, theirs, path=()):
    """Where two pieces of JSON first differ, by the last keys on the way there, and what each has."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys() and "key" not in ours:
        key = next(key for key in ours if ours[key] != theirs[key])
        return difference(ours[key], theirs[key], (*path, key))
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return next(difference(one, other, path) for one, other in zip(ours, theirs, strict=True) if one != other)
    if isinstance(ours, dict) and isinstance(theirs, dict) and (keys := ours.keys() ^ theirs.keys()):
        path, ours, theirs = (*path, min(keys)), ours.get(min(keys)), theirs.get(min(keys))
    if isinstance(ours, list) and isinstance(theirs, list):
        ours, theirs = [one for one in ours if one not in theirs], [one for one in theirs if one not in ours]
    return ".".join(path[-2:]) or "how many", f"{json.dumps(ours):.300} against {json.dumps(theirs):.300}"


def _has_the_lurker(record):
    return any(row.actor == LURKER for row in record.rows)


def _waits(record):
    return [(row.state == "waiting", row.needs) for row in record.rows]
