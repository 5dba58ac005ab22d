"""The numbers that tokens of one name have been given."""

import sqlite3

from ..table.model.facts import Facts
from ..table.sheets.token_numbers import TokenNumber, namesakes, numbered

_GROUP = "FROM token_numbers WHERE world = ? AND scene = ? AND name = ?"


def with_numbers(db: sqlite3.Connection, world: str, facts: Facts) -> Facts:
    """It writes nothing, and gives the same numbers that `keep` does."""
    numbers = {uuid: one for _, now in _changes(db, world, facts).values() for uuid, one in now.items()}
    actors = [
        actor.but(token=actor.token.but(number=one.number, number_is_known=one.known))
        if actor.token and (one := numbers.get(str(actor.token.uuid)))
        else actor
        for actor in facts.actors
    ]
    return facts.but(actors=tuple(actors)) if numbers else facts


def keep(db: sqlite3.Connection, world: str, facts: Facts) -> None:
    for group, (before, now) in _changes(db, world, facts).items():
        if now != before:
            db.execute(f"DELETE {_GROUP}", (world, *group))
            rows = [(world, *group, uuid, *one) for uuid, one in now.items()]
            db.executemany("INSERT INTO token_numbers VALUES (?, ?, ?, ?, ?, ?)", rows)


Numbers = dict[str, TokenNumber]


def _changes(db: sqlite3.Connection, world: str, facts: Facts) -> dict[tuple[str, str], tuple[Numbers, Numbers]]:
    changes = {}
    for group, tokens in namesakes(facts.namesakes).items():
        stored = db.execute(f"SELECT token, number, known {_GROUP}", (world, *group))
        before = {uuid: TokenNumber(number, bool(known)) for uuid, number, known in stored}
        changes[group] = before, numbered(tokens, before)
    return changes
