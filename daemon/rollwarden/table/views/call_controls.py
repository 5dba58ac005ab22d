"""What may be done to a call as a whole."""

from rollwarden_rules.names import fold

from ..model.call import Call, Damage
from ..model.commands import SheetKey
from ..model.log import SUCCESSES
from ..model.needs import targets_by_traits
from ..policy import gates
from ..policy.audiences import is_wholly_public
from ..policy.secrecy import EVERYONE, has_no_card, may_be_hurt
from ..policy.waiting import For, Wait, expects_a_reveal, harm_is_pending
from ..words import all_of, conditions, dice_words, pair, phrase, term
from .drawing import ALWAYS, FOLDED, Action, Clicks, FormField, Rank, action, grouped, with_form
from .forms import seen_by
from .notes import test_name
from .place import Place
from .shapes import RowView, View
from .wording import target_words


def for_players(place: Place, view: View) -> list[Action]:
    if len(view["rows"]) < 2:
        return _saving(place, view)
    controls, unasked = against(place, view["rows"]), _unasked(place, view)
    if several := [user for user in place.players() if sum(user in place.owners(one) for one in unasked) > 1]:
        mine = action("roll_all", phrase("Do.RollMine"), {"type": "roll"}, "plain", ALWAYS)
        controls.append({**mine, "to": several})
    return controls


def for_gm(place: Place, view: View, waits: list[Wait]) -> list[Action]:
    def control(kind: str, label: str, rank: Rank) -> Action:
        return action(kind, phrase(label), {"type": kind}, "plain", rank)

    call, group = place.call, len(view["rows"]) > 1
    if has_no_card(call):
        return []
    controls = against(place, view["rows"]) if group else []
    waiting, held_up = any("waits" in row for row in view["rows"]), any(wait.what == For.REVEAL for wait in waits)
    if group and _unasked(place, view):
        controls.append(action("roll_all", phrase("Do.RollRest"), {"type": "roll"}, "main", ALWAYS))
    controls += _saving(place, view) + _applying(place, view, waiting=waiting)
    if group or call.rows[0].look.members:
        controls += _selecting(call, view, rank=FOLDED if waiting else ALWAYS)
    if not is_wholly_public(call) and place.allows(gates.reveal):
        expected = held_up or expects_a_reveal(call)
        controls.append(control("reveal", "Do.Reveal", ALWAYS if expected else FOLDED))
    keeps, runs = place.allows(gates.keep_the_record), place.allows(gates.run_the_call)
    if keeps and held_up and not waiting:
        controls.append(control("dismiss", "Do.Dismiss", ALWAYS))
    if keeps and view["visibility"] == "public":
        controls.append(control("conceal", "Do.Conceal", FOLDED))
    if runs and waiting:
        controls.append(control("cancel", "Do.Cancel", FOLDED))
    if runs and not call.is_for_sides:
        controls += _suggestions(place, view) + _consequences(call)
    if call.opposed and place.allows(gates.decide_contest):
        controls.append(_decide(view))
    note: FormField = {"name": "note", "kind": "text", "label": phrase("Call.Note"), "value": call.note}
    change = with_form(control("note", "Do.Note", FOLDED), phrase("Call.Note"), phrase("Do.Set"), note)
    return [*controls, change] if keeps else controls


def against(place: Place, rows: list[RowView]) -> list[Action]:
    """The one question, "what is this save against?"."""
    call, book = place.call, place.book
    asking = [row for row in rows if "traits" in row["needs"] and place.at(row["index"]).allows(gates.say_against)]
    if not asking:
        return []
    # The GM's answer lets fall only the dice that were already asked for.
    roll: dict[str, object] = {"type": "roll", "rows": [] if call.called else None}
    targets = targets_by_traits(call.rows[rows[0]["index"]], book) if len(rows) == 1 and "terms" in rows[0] else {}
    controls: list[Action] = []
    for name in book.section("save", book.saves).questions:
        label = pair(term(name), target_words(str(rows[0]["passes"]), targets[name])) if targets else term(name)
        control = action("against", label, {**roll, "against": name}, "chip", ALWAYS)
        controls.append({**control, "to": [row["actor"].uuid for row in asking]})
    return grouped("against", phrase("Card.Against"), controls)


def _saving(place: Place, view: View) -> list[Action]:
    """A Save button, where the item that was rolled calls for one, as a hellhound's breath does."""
    call, book = place.call, place.book
    saves = book.saves.categories.items() if book.saves and call.save else ()
    name = next((one.name for key, one in saves if fold(one.sheet or key) == call.save), None)
    if not (name and any(row["result"] in SUCCESSES for row in view["rows"])):
        return []
    click: Clicks = {
        "subject": SheetKey(kind="save", key=call.save or ""),
        "item": call.rows[0].item,
        "message": call.id,
    }
    save = action("save", test_name("save", term(name)), {"type": "click", **click}, "plain", ALWAYS)
    who: FormField = {"name": "who", "kind": "ticks", "source": "actors", "label": phrase("Seat.Who"), "required": True}
    # A phone has no tokens to select, and so is asked who rolls.
    with_form(save, save["label"], phrase("Do.Roll"), who)["form"]["hint"] = seen_by(phrase("Visibility.public"))
    return [{**save, "clicks": click, "to": [EVERYONE]}]


def _applying(place: Place, view: View, *, waiting: bool) -> list[Action]:
    harms = [row["harm"] for row in view["rows"] if "harm" in row]
    missed = [row["index"] for row in view["rows"] if "toll" in row and row["toll"]["missed"]]
    if not (harms or missed):
        return []
    call, apply, controls = place.call, {"type": "apply"}, []
    what = "All" if missed or any(harm["conditions"] or harm["applied_conditions"] for harm in harms) else ""
    unapplied = [row for index, row in enumerate(call.rows) if call.due(row) != row.applied or index in missed]
    allowed = place.allows(gates.apply)
    if allowed and any(may_be_hurt(call, row) for row in unapplied):
        takes = missed or any(any(call.due(row)) for row in unapplied)
        label = phrase(f"Do.Apply{what}" if takes else "Do.GiveBack")
        controls.append(action("apply", label, apply, "plain" if waiting else "main", ALWAYS))
    if allowed and any(harm["applied"] or harm["applied_conditions"] for harm in harms):
        controls.append(action("undo", phrase(f"Do.Undo{what}"), {**apply, "undo": True}, "plain", ALWAYS))
    if any(harm_is_pending(call, row) for row in unapplied) and place.allows(gates.keep_the_record):
        controls.append(action("waive", phrase("Do.Waive"), {**apply, "waive": True}, "plain", FOLDED))
    return controls


def _selecting(call: Call, view: View, *, rank: Rank) -> list[Action]:
    """Select those who passed, or failed. Only the group that the GM acts on next stays unfolded."""
    controls: list[Action] = []
    settled = [
        (row, result in SUCCESSES) for row in view["rows"] if (result := call.rows[row["index"]].result_for_harm)
    ]
    search = view["visibility"] in ("blind", "gm") and not expects_a_reveal(call) and call.rows[0].kind == "roll"
    for passed in False, True:
        rows = [row for row, success in settled if success is passed]
        looks = [call.rows[row["index"]].look for row in rows]
        if not (tokens := [one.token for look in looks for one in look.members or [look] if one.token]):
            continue
        label, wanted = phrase("Do.SelectPassed" if passed else "Do.SelectFailed"), passed == search
        if view["opposed"]:
            label, wanted = phrase("Do.SelectWon" if passed else "Do.SelectLost"), False
        elif (degree := rows[0].get("degree")) and degree["alone"] and all(row.get("degree") == degree for row in rows):
            label, wanted = phrase("Do.SelectNamed", name=term(degree["name"])), degree["tone"] == "bad"
        controls.append(
            {**action("select", label, {"passed": passed}, "plain", rank if wanted else FOLDED), "selects": tokens}
        )
    return controls


def _suggestions(place: Place, view: View) -> list[Action]:
    """What the item or the save's category suggests is one click."""
    call, book = place.call, place.book
    damage, condition, controls = {"type": "damage"}, {"type": "condition"}, []
    if call.item and call.item.damage and not call.damage:
        offered = {**damage, "damage": {"formula": call.item.damage}}
        controls.append(
            action("damage", phrase("Do.ItsDamage", damage=dice_words(call.item.damage)), offered, "chip", ALWAYS)
        )
    failed = [row["label"] for row in view["rows"] if row["kind"] == "save" and row["result"] not in (None, *SUCCESSES)]
    if failed and book.saves and (usual := book.saves.categories[failed[0]].condition) and not call.condition:
        label = phrase("Card.OnFailure", condition=all_of(conditions([usual])))
        controls.append(action("condition", label, {**condition, "condition": usual}, "chip", ALWAYS))
    return controls


def _consequences(call: Call) -> list[Action]:
    damage, condition, controls = {"type": "damage"}, {"type": "condition"}, []
    change = action("damage", phrase("Do.ChangeDamage" if call.damage else "Do.AddDamage"), damage, "plain", FOLDED)
    controls.append(with_form(change, phrase("Field.Damage"), phrase("Do.SetDamage"), *_damage_fields(call.damage)))
    if call.damage:
        controls.append(action("damage", phrase("Do.NoDamage"), {**damage, "damage": None}, "plain", FOLDED))
    change = action("condition", phrase("Do.Condition"), condition, "plain", FOLDED)
    return [*controls, with_form(change, phrase("Field.Condition"), phrase("Do.Set"), condition_field(call.condition))]


def condition_field(chosen: str | None) -> FormField:
    return {
        "name": "condition",
        "kind": "choice",
        "source": "conditions",
        "label": phrase("Field.OnFailure"),
        "value": chosen,
    }


def on_success_field(name: str, chosen: str) -> FormField:
    return {
        "name": name,
        "kind": "choice",
        "label": phrase("Field.OnSuccess"),
        "options": [
            {"value": "half", "label": phrase("OnSuccess.half"), "chosen": chosen == "half"},
            {"value": "none", "label": phrase("OnSuccess.none"), "chosen": chosen == "none"},
        ],
    }


def _unasked(place: Place, view: View) -> list[str]:
    rows = [row for row in view["rows"] if "waits" in row and not row["waits"]["requested"]]
    return [row["actor"].uuid for row in rows if place.at(row["index"]).allows(gates.roll)]


def _damage_fields(damage: Damage | None) -> list[FormField]:
    formula: FormField = {
        "name": "damage.formula",
        "kind": "text",
        "label": phrase("Field.Damage"),
        "value": damage.formula if damage else None,
        "hint": phrase("Field.DamageExample"),
        "required": True,
    }
    each: FormField = {
        "name": "damage.each",
        "kind": "tick",
        "label": phrase("Field.Each"),
        "value": bool(damage and damage.each),
    }
    return [formula, on_success_field("damage.on_success", damage.on_success if damage else "half"), each]


def _decide(view: View) -> Action:
    return with_form(
        action("decide", phrase("Do.Decide"), {"type": "decide", "winners": []}, "plain", FOLDED),
        phrase("Contest.Title"),
        phrase("Contest.Send"),
        {
            "name": "winners",
            "kind": "ticks",
            "label": phrase("Contest.Winners"),
            "options": [
                {"value": row["index"], "label": row["line"]["name"], "chosen": row["index"] in view["winners"]}
                for row in view["rows"]
                if row["result"]
            ],
        },
        {"name": "partial", "kind": "tick", "label": phrase("Contest.Partial"), "value": view["verdict"] == "partial"},
    )
