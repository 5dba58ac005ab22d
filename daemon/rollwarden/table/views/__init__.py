"""The two views of a call, ready to draw. The table's is all that enters Foundry, where every player can read it.

`secrecy` picks the facts that a view may hold. `lines` and `notes` put those into words without seeing the call, so
they cannot give more away. `row_controls` and `call_controls` add what can be pressed.
"""

from typing import NamedTuple

from rollwarden_rules import Rulebook

from ..model.call import Call
from ..sheets.fresh_numbers import actors_to_read
from . import call_controls, redaction, row_controls, wording
from .desk import desk_until
from .names import names
from .shapes import View


class Views(NamedTuple):
    table: View
    gm: View


def views(call: Call, book: Rulebook, *, brief: bool = False) -> Views:
    """Most rolls are never opened, so a `brief` view leaves out the GM's controls and stories that are a click away."""
    table, gm = redaction.both_views(call, book)
    gm["brief"] = brief
    known_as, really = names(call.rows)
    for view in table["rows"]:
        view["actions"] = row_controls.for_players(call, view, book)
        view["line"] = wording.row_line(table, view, known_as[view["index"]], call.rows[view["index"]].look)
    for view in gm["rows"]:
        view["actions"] = row_controls.for_gm(call, view, book, brief=brief)
        view["line"] = wording.row_line(gm, view, really[view["index"]], call.rows[view["index"]].look)
    table["actions"] = call_controls.for_players(call, table, book)
    gm["actions"] = call_controls.for_gm(call, gm, book, brief=brief)
    gm["reads"] = actors_to_read(call)
    gm["desk_until"] = desk_until(call, gm)
    table["frame"], gm["frame"] = wording.frame(table), wording.frame(gm)
    return Views(table, gm)
