"""The numbers that tokens of one name have been given."""

import sqlite3
from collections.abc import Iterable

from ..table.model.facts import ActorFacts, TokenFacts
from ..table.policy.token_numbers import TokenNumber, namesakes, numbered, scene_of

_GROUP = "FROM token_numbers WHERE world = ? AND scene = ? AND name = ?"


def with_numbers(db: sqlite3.Connection, world: str, actor: ActorFacts) -> ActorFacts:
    def with_its_number(token: TokenFacts) -> TokenFacts:
        found = db.execute(
            f"SELECT number, known {_GROUP} AND token = ?", (world, scene_of(token), token.name, token.uuid)
        )
        return next(
            (token.but(number=number, number_is_known=bool(known)) for number, known in found.fetchall()), token
        )

    if actor.token is None:
        return actor
    token, others = with_its_number(actor.token), tuple(map(with_its_number, actor.other_tokens))
    return (
        actor if (token, others) == (actor.token, actor.other_tokens) else actor.but(token=token, other_tokens=others)
    )


def keep(db: sqlite3.Connection, world: str, tokens: Iterable[TokenFacts]) -> set[str]:
    """Number each group of namesakes. Returns the tokens whose numbers have changed."""
    changed: set[str] = set()
    for group, members in namesakes(tokens).items():
        stored = db.execute(f"SELECT token, number, known {_GROUP}", (world, *group))
        before = {uuid: TokenNumber(number, bool(known)) for uuid, number, known in stored}
        if (now := numbered(members, before)) != before:
            db.execute(f"DELETE {_GROUP}", (world, *group))
            rows = [(world, *group, uuid, *one) for uuid, one in now.items()]
            db.executemany("INSERT INTO token_numbers VALUES (?, ?, ?, ?, ?, ?)", rows)
            changed |= {uuid for uuid, one in now.items() if before.get(uuid) != one}
    return changed
