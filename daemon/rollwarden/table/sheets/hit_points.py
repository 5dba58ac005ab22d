"""An actor's hit points, as a bridge last reported them."""

from typing import NamedTuple

from rollwarden_rules.sheet import HitPoints

from ..model.facts import ActorFacts, whole_number


class Points(NamedTuple):
    value: int
    most: int | None
    temp: int

    @property
    def in_all(self) -> int:
        return self.value + self.temp

    def after(self, damage: int) -> "Points":
        """Temporary hit points go first. Damage below 0 is being given back."""
        absorbed = max(0, min(self.temp, damage))
        value = max(0, self.value - damage + absorbed)
        return Points(min(value, max(self.value, self.most or value)), self.most, self.temp - absorbed)


def points_of(actor: ActorFacts, kept: HitPoints | None) -> Points | None:
    if kept is None or (value := whole_number(actor.values, kept.path)) is None:
        return None
    return Points(
        max(0, value), whole_number(actor.values, kept.max), max(0, whole_number(actor.values, kept.temp) or 0)
    )
