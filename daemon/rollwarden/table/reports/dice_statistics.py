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
    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, faces: Sequence[int], count: int, successes: int, expected: float, variance: float) -> None:
        """`count` rolls that fell alike. Each die of a roll counts among the faces by itself."""
        for face in faces:
            self.faces[face] = self.faces.get(face, 0) + count
        self.rolls += count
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
    """One bar a face, up to a d20. A larger die has about ten."""
    labels: tuple[str, ...]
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


def p_bound(successes: int, expected: float, rolls: int) -> float:
    """Hoeffding's bound on the same, which holds however few the rolls. It can show bad luck, but not its absence."""
    counts = (successes, expected), (rolls - successes, rolls - expected)
    return min(1.0, 2 * math.exp(-sum(seen * math.log(seen / max(mean, 1e-9)) for seen, mean in counts if seen)))


def p_faces(bars: Sequence[int], widths: Sequence[int] | None = None) -> float | None:
    """Pearson's chi-squared test. `widths` is the number of faces in each bar, where they differ."""
    widths = widths or [1] * len(bars)
    means = [sum(bars) * width / sum(widths) for width in widths]
    if min(means) < LEAST_PER_BAR:
        return None
    half = sum((bar - mean) ** 2 / mean for bar, mean in zip(bars, means, strict=True)) / 2
    # The tail is a finite series, which with odd degrees of freedom starts from the normal distribution's.
    odd = (len(bars) - 1) % 2
    series = sum(half ** (k + odd / 2) / math.gamma(k + odd / 2 + 1) for k in range((len(bars) - 1) // 2))
    return min(1.0, odd * math.erfc(math.sqrt(half)) + math.exp(-half) * series)


def _judge(tally: Tally, threshold: float) -> Luck:
    width = 1 if tally.sides <= 20 else math.ceil(tally.sides / 10)
    spans = [range(low, min(low + width, tally.sides + 1)) for low in range(1, tally.sides + 1, width)]
    bars = [sum(tally.faces.get(face, 0) for face in span) for span in spans]
    by_successes = p_successes(tally.successes, tally.expected, tally.variance)
    if by_successes is None and (bound := p_bound(tally.successes, tally.expected, tally.rolls)) < threshold:
        by_successes = bound
    by_faces = p_faces(bars, [len(span) for span in spans])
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
        rolls=tally.rolls,
        bars=tuple(bars),
        labels=tuple(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans),
        successes=tally.successes,
        expected=tally.expected,
        p_successes=by_successes,
        p_faces=by_faces,
        verdict=verdict,
    )
