"""What waits on a call, as one view has it. The desk, both lights and the seats list this, and judge nothing."""

from ..policy.waiting import ON_ITS_OWNER, ON_THE_GM, For, Wait, is_known
from ..words import either, phrase
from .drawing import Waiting
from .place import Place
from .shapes import RowView, View
from .wording import what_is_rolled


def waiting(place: Place, view: View, waits: list[Wait]) -> list[Waiting]:
    rows = {row["index"]: row for row in view["rows"]} if waits else {}
    listed = [_listed(view, rows[wait.row], wait.what) for wait in waits if is_known(place.call, wait, place.viewer)]
    # A friend who has put a roll on the table may be hoping for help, but nobody is held up for want of it.
    return listed + [
        {"row": index, "key": f"{index} help", "to": control["to"], "counts": False, "stirs": not place.call.called}
        for index, row in rows.items()
        for control in row["actions"]
        if control["do"] == "help" and "to" in control
    ]


def _listed(view: View, row: RowView, what: For) -> Waiting:
    index, for_gm = row["index"], view["audience"] == "gm"
    counts = what in (ON_THE_GM if for_gm else ON_ITS_OWNER)
    told = "" if what == For.DIE else len(row["line"].get("story", ()))
    to = [] if for_gm else [row["actor"].uuid]
    listed: Waiting = {"row": index, "key": f"{index} {what} {told}", "to": to, "counts": counts, "stirs": counts}
    if counts and what == For.ANSWER and (costs := row["question"]["costs"]):
        listed["notice"] = phrase("Cue.Offer", name=row["line"]["name"], cost=either(costs))
    elif counts and what == For.DIE and row["waits"]["called"]:
        listed["notice"] = phrase("Cue.Called", test=what_is_rolled(view, row))
    return listed
