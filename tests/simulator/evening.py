"""An evening is a seed and a list of steps, each a move and a seed of its own. The same list plays the same way."""

import traceback
from collections import defaultdict
from contextlib import ExitStack, closing
from typing import NamedTuple

from . import costs, promises, waiting
from .acts import Chance, Outcome, Variation, dice
from .driver import Driver
from .happenings import HAPPENINGS
from .moves import MOVES
from .oracle import Oracle, by_hand
from .shapes import Broken
from .taking_back import TAKE_BACK, WORDS, against_never_said
from .twins import OBSERVER, TAP_AND_CLICK, TWO_EVENINGS, Twin, tap_against_click
from .world import GM, PENALTY, ose_world, percentile_world

SECONDS_A_STEP = 3


class Step(NamedTuple):
    move: str
    """A move's name, and after a space, its aim."""
    seed: int


class Evening:
    def __init__(self, seed, only=None):
        """`only` is the one promise that matters, so that a replay can leave out the slow comparisons."""
        self.only = only
        self.seed, self.world = seed, percentile_world() if seed % 5 == 0 else ose_world()
        self.world.hasty = seed % 2 == 0
        self.driver = Driver(self.world, real_dice=seed % 4 != 1)
        self.oracle, self.records = Oracle(self.world), {}
        self.twin = Twin(self)
        self.steps, self.account, self.touched = [], [], []
        self.kinds = {}
        """The kinds of control that each call offers to anyone, and on which rows."""
        test = self.world.picks[0].replace(":", " ")
        self.links = {f"@Rollwarden[{test} visibility=private]": by_hand("private")}
        # What the promises remember.
        self.last_calls, self.last_tests, self.made_at, self.paid = {}, {}, {}, {}
        self.ledger = self.ledger_before = self.driver.ledger()
        self.at_first = self.world.copy()
        self.looking = self.is_over = False
        self._drawn = None

    def close(self):
        self.driver.close()
        self.twin.driver.close()

    def play(self, step, *, last=False):
        """Gives what came of the step, if there was anything to do, and the promises that are now broken."""
        try:
            return self._play(step, last)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if self.steps[-1:] != [step]:
                self._note(step, f"{step.move} is tried")
            self.is_over = True
            return None, [Broken("nothing raises", f"{type(error).__name__} in {place.name}", traceback.format_exc())]

    @property
    def ways(self):
        """Nobody sees chat while Foundry is closed. Seats are slow to draw, and so are looked at only now and then."""
        return ["click"] * self.world.is_open + ["tap"] * self.looking

    def drawn(self):
        """Each card that each player is drawn."""
        if self._drawn is None:
            viewers = [(user, via) for user in self.world.players for via in self.ways]
            self._drawn = [(*viewer, card) for viewer in viewers for card in self.driver.shown(*viewer)]
        return self._drawn

    def _play(self, step, last):
        name, _, aim = step.move.partition(" ")
        chance = Chance(step.seed)
        if not (act := (MOVES | HAPPENINGS)[name](self, chance, aim)):
            return None, []
        self._note(step, act.told)
        for world in self.world, self.twin.driver.world:
            world.now += SECONDS_A_STEP
        self.looking, self.is_over = chance.one_in(10) or last, last
        both_ways = (chance.one_in(3) or last) and act.either_way and self.world.is_open
        both_ways &= self.only in (None, TAP_AND_CLICK)
        is_a_word = act.user in self.world.gms and act.row is not None and aim.partition(" ")[0] in WORDS
        taken_back = is_a_word and (chance.one_in(3) or last) and self.world.is_open and self.only in (None, TAKE_BACK)
        with ExitStack() as copies:
            other, never_said = (
                wanted and copies.enter_context(closing(self.driver.copy())) for wanted in (both_ways, taken_back)
            )
            self.driver.begin(chance.name, dice(chance.name))
            outcome = Outcome(act, act.play(self.driver, act.via, Variation()), self.records, self.driver.records())
            broken = [other and tap_against_click(outcome, self.driver, other, chance)]
            broken.append(never_said and against_never_said(outcome, self.driver, never_said, Chance(step.seed)))
        self._take_in(outcome)
        self.ledger_before = self.ledger
        self.ledger = self.driver.ledger() if outcome.changed or act.user else self.ledger
        for promise in promises.PROMISES + costs.PROMISES + waiting.PROMISES:
            broken += [Broken(promise.__name__.replace("_", " "), *how) for how in promise(self, outcome)]
        if self.only in (None, TWO_EVENINGS):
            leaked = {one.call for one in broken if one and one.promise.startswith("nothing is shown")}
            broken.append(self._against_the_twin(outcome, chance, leaked))
        return outcome, [*filter(None, broken)]

    def _against_the_twin(self, outcome, chance, leaked):
        broken = self.twin.follow(outcome, chance)
        self.twin.pass_over(leaked)
        # A secret is likeliest to show just after it has touched one of the observer's own characters.
        secret_rows = [row for call in self.twin.varied & {*outcome.changed} for row in self.records[call].rows]
        own = self.world.owned_by(OBSERVER)
        near = [uuid for uuid in own if any(row.actor == uuid for row in secret_rows)]
        due = near and (outcome.after.keys() - outcome.before.keys() or chance.one_in(5))
        return broken or self.twin.compare(own if self.is_over else near if due else ())

    def _note(self, step, told):
        self.steps.append(step)
        self.account.append(told)
        self.touched.append(set())

    def _take_in(self, outcome):
        self.records, self._drawn = outcome.after, None
        self.oracle.follow(outcome, self.steps[-1].move.split()[0])
        self.touched[-1].update(outcome.changed)
        if outcome.reply.refusal:
            self.account[-1] += f" (refused: {outcome.reply.words})"
        for call in outcome.changed:
            if call not in outcome.before:
                self.made_at[call] = self.world.now
                self.account[-1] += f" -> call {call}"
                if outcome.act.from_window:
                    self.last_calls[outcome.act.user] = call
        for call in [None, *(outcome.changed if outcome.act.user else self.records)]:
            self._list_controls(call)

    def _list_controls(self, call):
        rows = self.records[call].rows if call else ()
        users = {GM, *(user for row in rows for user in self.world.players_of(row.actor))}
        self.kinds[call] = kinds = defaultdict(set)
        for control in (one for user in users for one in self.driver.controls(user, call, "click")):
            kinds[control.kind + self._circumstance(control, rows)].add(control.row)

    def _circumstance(self, control, rows):
        """Where a control leads somewhere rare, it is a kind of its own, so that a run can aim for it."""
        if rows and rows[0].test == "adopted" and control.do in ("cost", "answer"):
            offered = rows[0].log[-1]["cost"] or () if control.kind.startswith("answer Accept") else ()
            return ", penalty" if PENALTY in control.label or "next" in offered else ", adopted"
        if control.do in ("apply", "undo") and any(row.actor in self.world.locked for row in rows):
            return ", locked"
        if control.do in ("void", "modify") and any(one["deed"] == "remembered" for one in rows[control.row].log):
            return ", remembered"
        return ""
