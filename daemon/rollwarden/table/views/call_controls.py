"""What may be done to a call as a whole."""

from rollwarden_rules import Rulebook

from ..call import Call, Damage
from ..damage import may_be_hurt, unapplied
from ..words import say, term
from .drawing import ALWAYS, FOLDED, Action, FormField, action, grouped, with_form
from .shapes import RowView, View


def for_players(call: Call, view: View, book: Rulebook) -> list[Action]:
    if len(call.rows) == 1:
        return []
    controls = against(call, view["rows"], book, gm=False)
    if len(view["rows"]) > 1 and (unasked := _unasked(view)):
        mine = action("roll_all", "owner", say("Do.RollMine"), {"type": "roll", "call": call.id}, "plain", ALWAYS)
        controls.append({**mine, "actors": unasked, "least": 2})
    return controls


def for_gm(call: Call, view: View, book: Rulebook) -> list[Action]:
    about, group = {"call": call.id}, len(call.rows) > 1
    controls = against(call, view["rows"], book, gm=True) if group else []
    waiting = any(row["state"] == "waiting" for row in view["rows"])
    if group and _unasked(view):
        controls.append(action("roll_all", "owner", say("Do.RollRest"), {"type": "roll", **about}, "main", ALWAYS))
    if any(may_be_hurt(call, row) for row in unapplied(call)):
        apply = {"type": "apply", **about}
        controls.append(action("apply", "gm", say("Do.Apply"), apply, "plain" if waiting else "main", ALWAYS))
    if any("harm" in row and row["harm"]["applied"] for row in view["rows"]):
        controls.append(action("undo", "gm", say("Do.Undo"), {"type": "apply", **about, "undo": True}, "plain", ALWAYS))
    if call.visibility != "public":
        rank = ALWAYS if call.visibility == "blind" else FOLDED
        controls.append(action("reveal", "gm", say("Do.Reveal"), {"type": "reveal", **about}, "plain", rank))
    if waiting:
        controls.append(action("cancel", "gm", say("Do.Cancel"), {"type": "cancel", **about}, "plain", FOLDED))
    label = say("Do.ChangeDamage" if call.damage else "Do.AddDamage")
    damage = action("damage", "gm", label, {"type": "damage", **about}, "plain", FOLDED)
    controls.append(with_form(damage, say("Field.Damage"), say("Do.SetDamage"), *_damage_fields(call.damage)))
    if "winners" in view:
        controls.append(_decide(call, view))
    return controls


def against(call: Call, rows: list[RowView], book: Rulebook, *, gm: bool) -> list[Action]:
    """The one question, "what is this save against?". Only the GM knows that of the GM's own call."""
    asking = [row["actor"].uuid for row in rows if "traits" in row["needs"]]
    if not asking or (call.called and not gm):
        return []
    # The GM's answer lets fall only the dice that were already asked for.
    roll: dict[str, object] = {"type": "roll", "call": call.id, "rows": [] if call.called else None}
    controls: list[Action] = [
        {**action("against", "owner", term(name), {**roll, "against": name}, "chip", ALWAYS), "actors": asking}
        for name in book.section("save", book.saves).questions
    ]
    return grouped("against", say("Card.Against"), controls)


def on_success_field(name: str, chosen: str) -> FormField:
    return {
        "name": name,
        "kind": "choice",
        "label": say("Field.OnSuccess"),
        "options": [
            {"value": "half", "label": say("OnSuccess.half"), "chosen": chosen == "half"},
            {"value": "none", "label": say("OnSuccess.none"), "chosen": chosen == "none"},
        ],
    }


def _unasked(view: View) -> list[str]:
    return [row["actor"].uuid for row in view["rows"] if "waits" in row and not row["waits"]["requested"]]


def _damage_fields(damage: Damage | None) -> list[FormField]:
    formula: FormField = {
        "name": "damage.formula",
        "kind": "text",
        "label": say("Field.Damage"),
        "value": damage.formula if damage else None,
        "hint": say("Field.DamageExample"),
        "required": True,
    }
    return [formula, on_success_field("damage.on_success", damage.on_success if damage else "half")]


def _decide(call: Call, view: View) -> Action:
    return with_form(
        action("decide", "gm", say("Do.Decide"), {"type": "decide", "call": call.id}, "plain", FOLDED),
        say("Contest.Title"),
        say("Contest.Send"),
        {
            "name": "winners",
            "kind": "ticks",
            "label": say("Contest.Winners"),
            "options": [
                {"value": row["index"], "label": row["line"]["name"], "chosen": row["index"] in view["winners"]}
                for row in view["rows"]
            ],
        },
        {"name": "partial", "kind": "tick", "label": say("Contest.Partial"), "value": view["verdict"] == "partial"},
    )
