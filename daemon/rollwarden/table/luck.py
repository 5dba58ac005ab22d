"""Are my dice cursed? Two tests of significance, and no verdict on too little evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rollwarden_rules.values import Value

LuckVerdict = Literal["too_few", "ordinary", "lucky", "unlucky", "uneven"]

FALSE_ALARMS = 0.01
"""How often fair dice may be called odd anywhere in one report, however many characters it covers."""

# The usual conditions for the two approximations to hold.
LEAST_VARIANCE = 5
LEAST_PER_BAR = 5


@dataclass
class Tally:
    """Rolls of one size of die. Each roll has its own odds, so the sums are kept rather than one rate."""

    actor: str | None
    name: str
    sides: int
    faces: dict[int, int] = field(default_factory=dict)
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, face: int, count: int, successes: int, expected: float, variance: float) -> None:
        self.faces[face] = self.faces.get(face, 0) + count
        self.successes += successes
        self.expected += expected
        self.variance += variance


class Luck(Value):
    actor: str | None
    """Null for the whole table."""
    name: str
    sides: int
    rolls: int
    bars: tuple[int, ...]
    """One bar a face; for d%, one for each ten."""
    successes: int
    expected: float
    p_successes: float | None
    """How often fair dice stray this far from the expected successes. Null with too few rolls."""
    p_faces: float | None
    """How often fair dice give bars this uneven. Null with too few rolls."""
    verdict: LuckVerdict


def judge_luck(tallies: Sequence[Tally]) -> list[Luck]:
    # Two tests a tally share the allowance for false alarms (Bonferroni).
    return [_judge(tally, FALSE_ALARMS / (2 * len(tallies))) for tally in tallies]


def p_successes(successes: int, expected: float, variance: float) -> float | None:
    """Two-sided, by the normal approximation with a continuity correction."""
    if variance < LEAST_VARIANCE:
        return None
    return math.erfc(max(0.0, abs(successes - expected) - 0.5) / math.sqrt(2 * variance))


def p_faces(bars: Sequence[int]) -> float | None:
    """Pearson's chi-squared test, for an even number of bars."""
    mean = sum(bars) / len(bars)
    if mean < LEAST_PER_BAR:
        return None
    half = sum((bar - mean) ** 2 for bar in bars) / mean / 2
    # With odd degrees of freedom the tail is a finite series.
    series = sum(half ** (k - 0.5) / math.gamma(k + 0.5) for k in range(1, len(bars) // 2))
    return min(1.0, math.erfc(math.sqrt(half)) + math.exp(-half) * series)


def _judge(tally: Tally, threshold: float) -> Luck:
    width = 10 if tally.sides == 100 else 1
    bars = [0] * (tally.sides // width)
    for face, count in tally.faces.items():
        bars[(face - 1) // width] += count
    by_successes, by_faces = p_successes(tally.successes, tally.expected, tally.variance), p_faces(bars)
    verdict: LuckVerdict
    if by_successes is not None and by_successes < threshold:
        verdict = "lucky" if tally.successes > tally.expected else "unlucky"
    elif by_faces is not None and by_faces < threshold:
        verdict = "uneven"
    else:
        verdict = "too_few" if by_successes is None and by_faces is None else "ordinary"
    return Luck(
        actor=tally.actor,
        name=tally.name,
        sides=tally.sides,
        rolls=sum(bars),
        bars=tuple(bars),
        successes=tally.successes,
        expected=tally.expected,
        p_successes=by_successes,
        p_faces=by_faces,
        verdict=verdict,
    )
