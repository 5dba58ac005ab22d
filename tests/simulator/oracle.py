"""Who may know what, worked out from what people did and from the world's truth. It shares no code with the daemon.

It gives the most that a player may be shown. A daemon that shows less breaks no promise of secrecy.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

NOTHING, THAT_IT_ROLLED, ALL = range(3)

_NATURES = dict.fromkeys(["listen", "secret-door", "room-trap", "hear noise"], "blind")
_NATURES |= dict.fromkeys(["morale", "loyalty", "reaction", "wandering"], "gm")


class Limit(NamedTuple):
    """Limits add up, so a blind roll in a private mode is known only to its readers, and to them only as rolled."""

    visibility: str
    why: str


class Origin(NamedTuple):
    """How a row comes to be made."""

    limits: tuple = ()
    exact: bool = False
    """The GM chose its level by hand, so its nature does not count."""
    message: str | None = None


def by_mode(mode, *, gm_rolls):
    private = "gm" if gm_rolls else "private"
    return Limit(mode if mode in ("public", "blind") else private, "the roll mode")


def by_hand(visibility):
    return Origin((Limit(visibility, "the GM's choice"),), exact=True)


def inherited(limits, why):
    return tuple(Limit(limit.visibility, why) for limit in limits)


@dataclass
class Secret:
    """What is kept of one row."""

    actor: str
    message: str | None
    made_with: tuple
    limits: tuple
    readers: list
    unseen: str | None = None
    """Why its token keeps it from players."""
    owners: set = field(default_factory=set)
    """All who have owned its actor since the row was made."""
    names: set = field(default_factory=set)
    """What its token has been called since the row was made."""


_MADE_HIDDEN, _FELL_HIDDEN = "its token has been hidden since it was made", "its die fell while its token was hidden"


class Oracle:
    def __init__(self, world):
        self.world, self.rows, self.held = world, {}, set()

    def follow(self, step, move):
        for call in step.changed:
            record, secrets = step.after[call], self.rows.setdefault(call, [])
            if move == "adopt" and call in self.held:  # it is made afresh
                secrets.clear()
            self.held = self.held - {call} | ({call} if record.held else set())
            for row in record.rows[len(secrets) :]:
                secrets.append(self._new(row, step.act.origin, move))
            if any(entry["deed"] == "concealed" for entry in step.said(call)):
                for secret in secrets:
                    if all(limit.visibility != "private" for limit in secret.limits):
                        secret.readers = self._readers(secret.actor)
                    secret.limits += (Limit("private", "being made private"),)
            for index, secret in enumerate(secrets):
                fell = any(entry["deed"] in ("rolled", "entered") for entry in step.said(call, index))
                fell &= record.rows[index].die is not None
                if fell and self.world.is_hidden(secret.actor):
                    secret.unseen = _FELL_HIDDEN
        if step.pressed == "reveal" and step.act.user in self.world.gms:
            for secret in self.rows[step.act.call]:
                secret.limits = ()
                secret.unseen = secret.unseen if self.world.is_hidden(secret.actor) else None
        for secret in (one for secrets in self.rows.values() for one in secrets if one.actor in self.world.actors):
            token = self.world.actors[secret.actor].token
            secret.names.add(token.name)
            secret.owners.update(self.world.players_of(secret.actor))
            if secret.unseen == _MADE_HIDDEN and not token.hidden:
                secret.unseen = None

    def knows(self, user, call, index):
        """How much of a row a player may know, and why no more."""
        secret = self.rows[call][index]
        reads_the_card = any(user in one.readers for one in self.rows[call])
        owns_it = user in secret.owners
        if call in self.held:
            return NOTHING, "the GM has only looked at its costs"
        if secret.unseen:
            return NOTHING, secret.unseen
        for visibility, why in secret.limits:
            if visibility == "gm":
                return NOTHING, f"it is the GM's alone by {why}"
            if visibility == "private" and user not in secret.readers and not (reads_the_card and owns_it):
                if reads_the_card:
                    return NOTHING, "it is another player's row of a private call"
                if any(user in one.owners for one in self.rows[call]):
                    return NOTHING, "it is private, and they became an owner only later"
                return NOTHING, f"it is private by {why}"
        blind = [why for visibility, why in secret.limits if visibility == "blind"]
        return (THAT_IT_ROLLED, f"it is blind by {blind[0]}") if blind else (ALL, "")

    def most_known(self, user, call):
        return max(self.knows(user, call, index)[0] for index in range(len(self.rows[call])))

    def _new(self, row, origin, move):
        origin = origin or Origin()
        nature = () if origin.exact else (Limit(_NATURES.get(row.test.lower(), "public"), "its nature"),)
        limits = tuple(Limit(visibility, f"{why}, after {move!r}") for visibility, why in (*origin.limits, *nature))
        unseen = _MADE_HIDDEN if self.world.is_hidden(row.actor) else None
        readers, message = self._readers(row.actor), self.world.messages.get(origin.message)
        if message and message.speaker and message.whisper:
            readers = [user for user in readers if user in (message.author, *message.whisper)]
        return Secret(row.actor, origin.message, limits, limits, readers, unseen)

    def _readers(self, actor):
        """A whole side, or a roll with no actor, is nobody's in particular."""
        return self.world.players_of(actor) if actor in self.world.actors else self.world.players
