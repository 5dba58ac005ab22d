import codecs
import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer
from pydantic import StrictInt, ValidationError

from rollwarden_rules import DEFAULT_RULEBOOK, GivenDice, Rulebook, RulesError, Test, fair_dice
from rollwarden_rules.values import Value, explain

from .options import DEFAULT_DATA_DIR, DataDir, option
from .rules import find_rulebook

LONGEST_LINE = 1024 * 1024


class Line(Value):
    test: Test
    dice: tuple[StrictInt, ...] | None = None


def resolve(
    rules: Annotated[str, option("rules", "A rulebook's name, or its file.")] = DEFAULT_RULEBOOK,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Judge tests from standard input: one {"test": ..., "dice": [...]} a line. Without dice, it rolls."""
    book, refused = find_rulebook(rules, data_dir), False
    for line in _lines():
        reply = _judge(line, book)
        refused |= "error" in reply
        print(json.dumps(reply), flush=True)
    raise typer.Exit(refused)


def _lines() -> Iterator[bytes]:
    """Lines that are not blank. Of one that is too long, only the start is kept."""
    while line := sys.stdin.buffer.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE + 1)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield line


def _judge(text: bytes, book: Rulebook) -> dict[str, object]:
    try:
        if len(text) > LONGEST_LINE:
            raise RulesError(f"a line may hold at most {LONGEST_LINE // 1024} KiB")
        line = Line.model_validate_json(text.decode("utf-8-sig"))
        given = GivenDice(line.dice or ())
        outcome = line.test.outcome(book, fair_dice if line.dice is None else given)
        given.finish()
    except UnicodeDecodeError:
        return {"error": "this is not UTF-8 text; save it again, choosing UTF-8 as the encoding"}
    except ValidationError as error:
        return {"error": explain(error, Line)}
    except RulesError as error:
        return {"error": str(error)}
    return outcome.model_dump(mode="json")
