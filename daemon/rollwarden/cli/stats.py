from contextlib import closing
from typing import Annotated

from ..app.queries import luck
from ..store.database import open_database
from ..table.reports.dice_statistics import Luck, LuckVerdict
from .options import DEFAULT_DATA_DIR, DataDir, World, known_world, option
from .terminal import say

LONGEST_BAR = 30

_SENTENCES: dict[LuckVerdict, str] = {
    "too_few": "Too few rolls to tell.",
    "ordinary": "Not cursed: the difference is within what fair dice do.",
    "lucky": "Luckier than chance explains: fair dice almost never do this well.",
    "unlucky": "Unluckier than chance explains: fair dice almost never do this badly.",
    "uneven": "Some faces come up more often than chance explains.",
}


def stats(
    world: World = None,
    public: Annotated[bool, option("public", "Count only what players may see.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Are my dice cursed? The faces and the successes of the table and of each character."""
    with closing(open_database(data_dir)) as db:
        report = luck(db, known_world(db, world), public=public)
    if not report:
        say(f"No dice have been rolled. {_SENTENCES['too_few']}")
    for one in report:
        _show(one)


def _show(one: Luck) -> None:
    say(f"{one.name if one.actor else 'The whole table'}, d{one.sides}")
    for faces, count in zip(one.labels, one.bars, strict=True):
        say(f"{faces:>8} {'#' * round(LONGEST_BAR * count / max(LONGEST_BAR, *one.bars)):{LONGEST_BAR}} {count}")
    say(f"Rolls: {one.rolls}. Successes: {one.successes}, where the odds expected {one.expected:.1f}.")
    say(_SENTENCES[one.verdict])
    say()
