"""The controls for costs: those that the GM can name, and what can be done with one that has been taken."""

from collections.abc import Sequence
from typing import Any

from rollwarden_rules import Cost, Rulebook
from rollwarden_rules.costs import ITEM

from ..actions.charging import is_alike
from ..model.call import Call
from ..model.commands import TYPED_COST
from ..model.deals import Dealt
from ..model.row import NOBODY, Debt, Row
from ..policy import gates
from ..policy.audiences import of_its_debts
from ..policy.secrecy import has_no_card
from ..sheets.deck import on_this_row
from ..words import Words, cost_text, cost_words, dotted, effect_words, pair, phrase, term
from .drawing import ALWAYS, FOLDED, ROOMY, Action, FormField, Option, Style, action, grouped, with_form
from .notes import debt_words
from .place import Place
from .shapes import RowView

COST_FIELDS: list[FormField] = [
    {"name": "cost.text", "kind": "text", "label": phrase("Field.OwnCost"), "wanted": True, "suggests": "costs"},
    {"name": "cost.damage", "kind": "text", "label": phrase("Field.Damage")},
    {"name": "cost.condition", "kind": "choice", "source": "conditions", "label": phrase("Field.Condition")},
]
ALL_COST_FIELDS: list[FormField] = [
    *COST_FIELDS,
    {"name": "cost.next", "kind": "number", "label": phrase("Field.Next"), "hint": "\u22122", "folded": True},
    {"name": "cost.gear", "kind": "choice", "source": "gear", "label": phrase("Field.Gear"), "folded": True},
    {"name": "cost.clock", "kind": "text", "suggests": "clocks", "label": phrase("Field.Clock"), "folded": True},
    {"name": "cost.ticks", "kind": "number", "label": phrase("Field.Ticks"), "hint": "1", "folded": True},
]
_KEEP: FormField = {"name": "cost.keep", "kind": "tick", "label": phrase("Deal.Keep")}


def cost_fields(row: Row) -> list[FormField]:
    has_no_actor = row.actor.uuid == NOBODY
    return [one for one in ALL_COST_FIELDS if not (has_no_actor and one["name"] == "cost.next")]


def costs(place: Place, view: RowView) -> list[Action]:
    """The row's hand, and then the ways to get other costs. While its call has no card, they stand on its message."""
    row, is_held = place.row, has_no_card(place.call)
    picking = row.picking_two if place.allows(gates.offer_two) else None
    way, rank = "Offer" if row.cost_is_an_offer else "Charge", ROOMY if view["prompt"] or picking else FOLDED
    caption, submit = phrase(f"Cost.{way}"), phrase(f"Do.{way}")

    def control(do: str, label: Words, sent: dict[str, Any], style: Style) -> Action:
        return action(do, label, sent, style, ALWAYS if is_held else rank, view["seen"])

    pressed: dict[str, Any] = {"type": "rule", "result": "success_at_cost"}
    if picking and picking.cost:
        pressed, caption = {**pressed, "costs": [picking.cost]}, phrase("Deal.Second", cost=_label(picking.cost))
    elif picking:
        pressed, caption, submit = {"type": "pick_two"}, phrase("Deal.First"), phrase("Deal.Pick")
    controls = []
    for dealt in (one for one in _hand(place) if not (picking and picking.cost and is_alike(one.cost, picking.cost))):
        style: Style = "chip" if way == "Offer" else "charge"
        controls.append(control("cost", _label(dealt.cost), {**pressed, "cost": dealt.cost}, style))
        if dealt.cost.text and (tag := _tag(dealt, place.book)):
            controls[-1]["tag"] = tag
    tools = []
    if row.deal.shown if row.deal else place.book.has_a_deck or place.call.prepared:
        tools.append(control("deal", phrase("Deal.More" if row.deal else "Deal.Suggest"), {"type": "deal"}, "link"))
    if place.allows(gates.offer_two):
        label = phrase("Deal.One" if picking else "Deal.Two")
        tools.append(control("pick_two", label, {"type": "pick_two", "on": not picking}, "link"))
    own = control("cost", phrase("Do.OtherCost"), {**pressed, "cost": TYPED_COST}, "entry")
    with_form(own, phrase("Result.success_at_cost"), submit, *cost_fields(row), _KEEP)
    controls = grouped("cost", caption, controls + tools + [own])
    for one in controls if is_held and place.call.source else ():
        one["beside"] = place.call.source or ""
    return controls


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


def _hand(place: Place) -> Sequence[Dealt]:
    """A plain list needs no dealing, unless it is to name gear."""
    row, book = place.row, place.book
    if row.deal or book.has_a_deck:
        return row.deal.hand if row.deal else ()
    plain = (preset.as_a_cost() for preset in book.cost_presets if ITEM not in preset.text)
    return [
        Dealt.model_construct(cost=on_this_row(cost, row, book)) for cost in plain if cost.text or cost.does_something
    ]


def _label(cost: Cost) -> Words:
    return cost_text(cost) or cost_words(cost)


def _tag(dealt: Dealt, book: Rulebook) -> Words:
    """What it does, in a few words. Only the GM is told how many of an item are left."""
    cost, count = dealt.cost, dealt.left
    parts = effect_words(cost.but(gear=None) if count else cost)
    if count:
        parts.append(phrase("Cost.Left", item=cost.item or "", before=count, after=count - 1))
    if (preset := book.preset_for(cost)) and preset.roll and book.needs_no_input(preset.roll):
        parts.append(term(book.rolls[preset.roll].name))
    return dotted([*parts, *([phrase("Cost.ForLater")] if cost.debt else [])])
