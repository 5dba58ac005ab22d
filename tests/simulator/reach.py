"""Counting what a run has reached, and steering it towards what it has reached least."""

from collections import Counter, defaultdict

from .driver import CONTROLS, DEEDS
from .world import LURKER

OFTEN_ENOUGH, OFFERS_TAKEN = 20, 100
FEW_CALLS = 8
"""An evening with fewer calls plays faster, and comes back to each more often."""

_SHARES = {"trespass": 1.5, "contest": 1, "repeat": 3, "link": 2.5, "phone": 0.7, "restart": 0.3, "time": 2}
_SHARES |= {"token": 3, "scene": 2, "scores": 1.5, "selection": 0.3, "role": 0.4, "owner": 1, "deletion": 1}
_SHARES |= {"spell": 2, "attack": 2.5, "edit": 0.2, "interference": 0.1, "learning": 0.2}
_SHARES |= {"pack": 0.5, "rollback": 0.3}
_MAKE_CALLS = ("window", "contest", "sheet", "repeat", "link", "phone")


def openings(evening):
    """The moves that each call has made possible, or more telling. A happening's aim is only a name to count it by."""
    found = {(call, f"press {kind}") for call, kinds in evening.kinds.items() for kind in kinds}
    for message in evening.world.messages.values():
        if not message.card:
            found.update((message.id, move) for move in (("save", "save unseen") if message.spell else ("adopt",)))
    for actor, kind, _ in evening.ledger.penalties:
        found.add((actor, "attack under a penalty" if kind == "system" else f"sheet {evening.world.subjects[0]}"))
    for call, record in evening.records.items():
        is_a_save = (evening.oracle.rows[call][0].message or "").startswith("spell")
        for row in record.rows:
            if row.test == "adopted" and row.question == "offer":
                found.add((call, "edit under an offer"))
            if row.question == "offer" and "gear" in (row.log[-1]["cost"] or ()):
                found.add((call, "pack under an offer"))
            if row.harm_waits and not evening.world.locked:
                found.add((call, "interference before harm"))
            if row.state == "waiting" and row.actor in evening.world.monsters:
                found.add((call, "token before a die"))
            if row.lacks_the_skill and row.actor != LURKER and any(other.state == "waiting" for other in record.rows):
                found.add((call, "learning while others wait"))
            if record.visibility == "gm" and row.state != "void" and row.actor in evening.world.party and is_a_save:
                found.add((call, "save after the GM has"))
    return found


class Reach:
    def __init__(self):
        self.wanted = {f"deed {deed}": OFTEN_ENOUGH for deed in DEEDS} | {f"do {do}": OFTEN_ENOUGH for do in CONTROLS}
        self.wanted["deed accepted"] = OFFERS_TAKEN
        self.counts, self._tries, self._led_to = Counter(), Counter(), defaultdict(Counter)
        self._worth = {}

    def shortfall(self):
        return {goal: self.counts[goal] for goal, least in self.wanted.items() if self.counts[goal] < least}

    def note(self, move, outcome, opened):
        """A move is credited with what it reached, and with the moves that it opened up."""
        self._tries[move] += 1
        self._led_to[move].update(opened)
        if outcome is None:
            return
        reached = [f"deed {entry['deed']}" for call in outcome.changed for entry in outcome.entries(call)]
        reached += [f"do {outcome.pressed}"] if outcome.pressed else []
        self.counts.update(reached)
        self._led_to[move].update({*reached})
        for words in (one.replace(",", "").split() for one in sorted(opened)):
            if words[0] == "press":  # a control that nobody has listed must be reached too
                self.wanted.setdefault(f"do {words[1]}", OFTEN_ENOUGH)

    def choose(self, evening, chance):
        world, opened = evening.world, sorted({move for _, move in openings(evening)})
        shares = _SHARES | {move: _share_of(move) for move in opened}
        shares |= {f"window {pick}": 7 / len(world.picks) for pick in world.picks}
        shares |= {f"sheet {subject}": 7 / len(world.subjects) for subject in world.subjects}
        # A table does not stay for long in a state where little can be done.
        shares["foundry"] = 0.7 if world.is_open else 25
        shares |= {"spell": 0.1} if "save" in shares else {}
        shares |= {"attack": 0.4} if "adopt" in shares else {}
        crowded = 0.3 if len(evening.records) >= FEW_CALLS else 1
        # The counts say nothing of secrets or of time, so some of the play must ignore them.
        eagerness = 0 if chance.random() < 0.3 else 300
        weights = [
            share * (1 + eagerness * self._worth.get(move, 0.7) ** 2) * (crowded if move.startswith(_MAKE_CALLS) else 1)
            for move, share in shares.items()
        ]
        return chance.choices(list(shares), weights)[0]

    def take_stock(self):
        """Work out how much each move is likely to add to what is lacking, at once or by the presses after it."""
        progress = {goal: self.counts[goal] / least for goal, least in self.wanted.items()}
        lagging = sorted(progress.values())[3] + 0.1
        self._worth = {goal: min(1.2, lagging / (done + 0.1)) ** 3 for goal, done in progress.items()}
        for _ in range(5):
            for move, led_to in self._led_to.items():
                gains = [
                    (count / self._tries[move]) ** 0.5 * self._worth.get(goal, 0) * (1 if goal in progress else 0.8)
                    for goal, count in led_to.items()
                ]
                self._worth[move] = max([*gains, 1 / (2 + self._tries[move])])  # a few tries prove little


def _share_of(move):
    """Tables roll dice far more often than they do anything else, and some chances soon pass."""
    if move.startswith(("attack under", "press spend")) or move.endswith(", penalty"):
        return 12
    if move.startswith("press cost"):
        return 1.5 if move.endswith("adopted") else 0.8
    if move.startswith(
        ("edit", "save", "learning", "press answer Accept", "press approve", "press switch", "press skill")
    ):
        return 4
    return 1.5 if move.startswith(("press roll", "press reroll Reroll ", "token", "adopt")) else 0.4
