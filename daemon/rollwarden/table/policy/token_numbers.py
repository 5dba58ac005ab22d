"""Numbering the tokens of one name on a scene. A number that players have seen stays for as long as its token does."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..model.facts import TokenFacts


class TokenNumber(NamedTuple):
    number: int
    known: bool
    """To players. Until then it may go to a token that they see first, so that no gap betrays a hidden one."""


def scene_of(token: TokenFacts) -> str:
    return str(token.uuid).partition(".Token.")[0]


def namesakes(tokens: Iterable[TokenFacts]) -> dict[tuple[str, str], list[TokenFacts]]:
    """By scene and name."""
    groups: dict[tuple[str, str], list[TokenFacts]] = {}
    for token in tokens:
        groups.setdefault((scene_of(token), token.name), []).append(token)
    return groups


def numbered(tokens: list[TokenFacts], before: Mapping[str, TokenNumber]) -> dict[str, TokenNumber]:
    had = {uuid: before[uuid] for token in tokens if (uuid := str(token.uuid)) in before}
    now = {uuid: one for uuid, one in had.items() if one.known}
    if len(tokens) == 1:
        return had
    # In the order that the GM knows them in, and then the new ones, of which the hidden come last.
    rest = [(str(token.uuid), token.hidden) for token in tokens if token.uuid not in now]
    rest.sort(key=lambda one: (0, had[one[0]].number) if one[0] in had else (1, one[1]))
    seen = [uuid for uuid, hidden in rest if not hidden]
    last = max((one.number for one in now.values()), default=0)
    for uuid in seen if now or len(seen) > 1 else ():
        now[uuid] = TokenNumber(last := last + 1, known=True)
    for uuid, _ in rest:
        if uuid not in now:
            now[uuid] = TokenNumber(last := max(last + 1, had[uuid].number if uuid in had else 0), known=False)
    return now
