"""The controls for costs: those that the GM can name, and what can be done with one that has been taken."""

from typing import Any

from rollwarden_rules import Cost
from rollwarden_rules.costs import Preset
from rollwarden_rules.names import fold

from ..model.call import Call
from ..model.commands import TYPED_COST
from ..model.needs import kind_of_next_roll
from ..model.row import NOBODY, Debt, Row
from ..policy import gates
from ..policy.audiences import of_its_debts
from ..words import Words, cost_text, cost_words, dotted, effect_words, pair, phrase
from .drawing import ALWAYS, FOLDED, ROOMY, Action, FormField, Option, Style, action, grouped, with_form
from .notes import debt_words
from .place import Place
from .shapes import RowView

COST_FIELDS: list[FormField] = [
    {"name": "cost.text", "kind": "text", "label": phrase("Field.OwnCost"), "wanted": True},
    {"name": "cost.damage", "kind": "text", "label": phrase("Field.Damage")},
    {"name": "cost.condition", "kind": "choice", "source": "conditions", "label": phrase("Field.Condition")},
]
ALL_COST_FIELDS: list[FormField] = [
    *COST_FIELDS,
    {"name": "cost.next", "kind": "number", "label": phrase("Field.Next"), "hint": "\u22122", "folded": True},
    {"name": "cost.gear", "kind": "choice", "source": "gear", "label": phrase("Field.Gear"), "folded": True},
    {"name": "cost.clock", "kind": "text", "source": "clocks", "label": phrase("Field.Clock"), "folded": True},
    {"name": "cost.ticks", "kind": "number", "label": phrase("Field.Ticks"), "hint": "1", "folded": True},
]


def cost_fields(row: Row) -> list[FormField]:
    has_no_actor = row.actor.uuid == NOBODY
    return [one for one in ALL_COST_FIELDS if not (has_no_actor and one["name"] == "cost.next")]


def costs(place: Place, view: RowView) -> list[Action]:
    def control(label: Words, cost: Any, style: Style) -> Action:
        send = {"type": "rule", "result": "success_at_cost", "cost": cost}
        return action("cost", label, send, style, ROOMY if view["prompt"] else FOLDED, view["seen"])

    row = place.row
    way = "Offer" if row.cost_is_an_offer else "Charge"
    controls = []
    for preset in place.book.cost_presets:
        cost = _as_it_would_fall(preset, place)
        controls.append(control(cost_text(cost) or cost_words(cost), cost, "chip" if way == "Offer" else "charge"))
        if cost.text and (tag := _tag(cost, row)):
            controls[-1]["tag"] = tag
    own = control(phrase("Do.OtherCost"), TYPED_COST, "entry")
    controls.append(with_form(own, phrase("Result.success_at_cost"), phrase(f"Do.{way}"), *cost_fields(row)))
    return grouped("cost", phrase(f"Cost.{way}"), controls)


def after_a_cost(place: Place) -> list[Action]:
    row = place.row
    if not (row.charges and place.allows(gates.pay)):
        return []
    controls, debts = [], row.debts
    for debt in (one for one in debts if not one.payment):
        pay = action("pay", phrase("Do.Pay"), {"type": "pay", "debt": debt.id}, "plain", FOLDED)
        for control in (*calling_in(place.call, row, debt), pay) if place.allows(gates.call_in) else ():
            control["debt"], control["brief"] = debt.id, control["label"]
            control["label"] = pair(control["label"], debt_words(debt.charge)) if debts[1:] else control["label"]
            controls.append(control)
    for charge in (one for one in row.charges if all(debt.id != row.id_of(one) for debt in debts)):
        label = (
            pair(phrase("Do.Keep"), cost_words(charge.cost)) if charge.cost and row.charges[1:] else phrase("Do.Keep")
        )
        controls.append(action("keep", label, {"type": "keep", "debt": row.id_of(charge)}, "plain", FOLDED))
    return controls


def calling_in(call: Call, row: Row, debt: Debt, /, **where: object) -> list[Action]:
    """A debt that the table knows of takes one press, or a form for the GM's words. A secret one always asks."""
    send, secrecy = {"type": "call_in", "debt": debt.id, **where}, of_its_debts(call, row)
    fields: list[FormField] = [{"name": "text", "kind": "text", "label": phrase("CallIn.Words"), "wanted": True}]
    if secrecy != "public":
        options: list[Option] = [
            {"value": one, "label": phrase(f"Visibility.{one}"), "chosen": one == secrecy}
            for one in ("public", "private", "gm")
        ]
        fields.insert(0, {"name": "visibility", "kind": "choice", "label": phrase("Call.Who"), "options": options})
    label = phrase("CallIn.WithWords" if secrecy == "public" else "CallIn.Secret")
    asking = with_form(
        action("call_in", label, send, "plain", FOLDED), phrase("CallIn.Do"), phrase("CallIn.Do"), *fields
    )
    return [action("call_in", phrase("CallIn.Do"), send, "plain", FOLDED), asking] if secrecy == "public" else [asking]


def reminders(place: Place) -> list[Action]:
    """Each stands on the message of the system's roll too, where the GM and the owner will look."""
    row = place.row
    if not (row.reminder_on and place.allows(gates.spend)):
        return []
    controls = []
    for charge, cost in ((one, one.cost) for one in row.penalties if one.cost):
        settle = action("spend", phrase("Next.Settle"), {"type": "spend", "debt": row.id_of(charge)}, "chip", ALWAYS)
        controls += grouped(f"spend {row.id_of(charge)}", phrase("Next.Reminder", cost=cost_words(cost)), [settle])
        settle["beside"] = row.reminder_on
    return controls


def _as_it_would_fall(preset: Preset, place: Place) -> Cost:
    row, cost = place.row, preset.cost
    if item := preset.gear and next((one for one in row.pack or () if one.kind == fold(preset.gear)), None):
        cost = cost.but(gear=item.uuid, item=item.name)
    return cost.but(next_on=kind_of_next_roll(row, place.book)) if cost.next else cost


def _tag(cost: Cost, row: Row) -> Words:
    """What it does, in a few words. Only the GM is told how many of an item are left."""
    count = next((one.quantity for one in row.pack or () if one.uuid == cost.gear), None)
    parts = effect_words(cost.but(gear=None) if count else cost)
    if count:
        parts.append(phrase("Cost.Left", item=cost.item or "", before=count, after=count - 1))
    return dotted([*parts, *([phrase("Cost.ForLater")] if cost.debt else [])])
