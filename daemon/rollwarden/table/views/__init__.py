"""The two views of a call, ready to draw. The table's is all that enters Foundry, where every player can read it.

`redaction` picks the facts that `policy` lets a viewer have, with `numbers`. `wording` and `notes` put those into words
without seeing the call, so they cannot give more away. `row_controls` and `call_controls` add what can be pressed.
"""

from collections.abc import Container
from typing import NamedTuple

from rollwarden_rules import Rulebook

from ..model.call import Call
from ..model.commands import By
from ..model.roster import Roster
from ..policy import secrecy
from ..policy.secrecy import ANYONE, THE_GM
from ..policy.waiting import Wait, waits
from . import call_controls, redaction, row_controls, wording
from .drawing import keyed
from .names import names
from .place import Place
from .shapes import View
from .waiting import waiting


class Views(NamedTuple):
    table: View
    gm: View

    def seen_by(self, user: By) -> View | None:
        """None where this user may know nothing of the call."""
        if secrecy.sees_behind_the_screen(user):
            return self.gm
        theirs = self.table.get("apart", [self.table])
        return next((view for view in theirs if secrecy.is_addressed(view["to"], user)), None)


def views(
    call: Call, book: Rulebook, found: list[Wait], roster: Roster | None, *, awaiting_sheet_update: Container[int] = ()
) -> Views:
    """`found` is what waits on the call, and `awaiting_sheet_update` holds the indexes of some of its rows."""
    groups = secrecy.viewers(call) or [([], ANYONE)]
    gm, *theirs = _drawn(
        call,
        book,
        found,
        roster,
        [THE_GM, *(viewer for _, viewer in groups)],
        awaiting_sheet_update=awaiting_sheet_update,
    )
    gm["reads"], gm["touched"] = call.actors, call.touched
    for (to, _), view in zip(groups, theirs, strict=True):
        view["to"] = to
    return Views(theirs[0] if len(theirs) == 1 else _together(theirs), gm)


def _drawn(
    call: Call,
    book: Rulebook,
    found: list[Wait],
    roster: Roster | None,
    viewers: list[By],
    *,
    awaiting_sheet_update: Container[int] = (),
) -> list[View]:
    shown = _worded(call, redaction.views_for(call, book, found, viewers, awaiting_sheet_update))
    for viewer, view in zip(viewers, shown, strict=True):
        place, for_gm = Place(call, book, viewer, roster), view["audience"] == "gm"
        for row in view["rows"]:
            controls = row_controls.for_gm if for_gm else row_controls.for_players
            row["actions"] = keyed(controls(place.at(row["index"]), view, row))
            if not for_gm:
                row.pop("log", None)
        view["actions"] = keyed(
            call_controls.for_gm(place, view, found) if for_gm else call_controls.for_players(place, view)
        )
        view["waiting"] = waiting(place, view, found)
    return shown


def worded(call: Call, book: Rulebook, viewer: By) -> View:
    """To be read, with nothing to press."""
    return _worded(call, redaction.views_for(call, book, waits(call, book), [viewer]))[0]


def frozen(gm: View) -> View:
    """Foundry is ahead of the record on this call, so all that is left to do is to clear its debts."""
    rows = [row.copy() for row in gm["rows"]]
    for row in rows:
        row["actions"] = [action.copy() for action in row["actions"] if action["do"] == "pay"]
        for action in row["actions"]:
            action.pop("within", None)
    return {**gm, "frozen": True, "rows": rows, "actions": [], "waiting": []}


def _worded(call: Call, shown: list[View]) -> list[View]:
    for view in shown:
        named = names([call.rows[row["index"]] for row in view["rows"]], for_gm=view["audience"] == "gm")
        for row, name in zip(view["rows"], named, strict=True):
            row["line"] = wording.row_line(view, row, name, call.rows[row["index"]].look)
        view["frame"] = wording.frame(view)
    return shown


def _together(apart: list[View]) -> View:
    """One message must carry the rows of all its readers, though each is shown only their own."""
    first = apart[0]
    rows = {row["index"]: row for own in apart for row in own["rows"]}
    frame = first["frame"]
    return {
        **first,
        "rows": [rows[index] for index in sorted(rows)],
        "frame": {"title": frame["title"], "icon": frame["icon"], "notes": []},
        "to": [address for own in apart for address in own["to"]],
        "dice": tuple(dict.fromkeys(thrown for own in apart for thrown in own["dice"])),
        "waiting": [one for own in apart for one in own["waiting"]],
        "apart": apart,
    }
