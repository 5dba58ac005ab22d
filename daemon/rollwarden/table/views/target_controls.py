"""The GM's controls for a row's terms: its number, difficulty, prices, bonuses and advantage."""

from collections.abc import Mapping

from rollwarden_rules import Rulebook

from ..model.call_options import UNNAMED
from ..model.needs import is_a_blank, number_is_the_gms, targets_by_traits
from ..model.row import NOBODY, Proposal, Row
from ..policy import gates
from ..policy.secrecy import is_unsaid
from ..words import Words, pair, percent, phrase, signed, term
from .drawing import ALWAYS, FOLDED, Action, FormField, Option, action, grouped, with_form
from .notes import advantage_words, label_words, test_name
from .place import Place
from .shapes import RowView
from .wording import target_words, title_words

_BONUS = phrase("Field.Bonus")


def target_controls(place: Place, view: RowView) -> list[Action]:
    """After the die, each of these has it judged again."""
    if not place.allows(gates.change_target):
        return []
    row, book, amend, lacking, controls = place.row, place.book, {"type": "amend"}, view["needs"], []
    is_open = place.allows(gates.set_terms)
    blank = is_a_blank(lacking)
    if (blank or number_is_the_gms(row)) and place.allows(gates.give_number):
        what = phrase("Field.NumberFor", title=title_words(view))
        label, rank = (phrase("Do.GiveNumber"), ALWAYS) if blank else (phrase("Do.ChangeNumber"), FOLDED)
        field: FormField = {"name": "number", "kind": "number", "label": what, "required": True}
        controls.append(with_form(action("number", label, amend, "entry", rank), what, phrase("Do.Set"), field))
    if row.rolls[0] == "percentile" and len(names := book.section("percentile", book.percentile).difficulties) > 1:
        odds, rank = view.get("odds_by_difficulty", {}), ALWAYS if "difficulty" in lacking else FOLDED
        labels = {name: pair(term(name), percent(odds[name])) if name in odds else term(name) for name in names}
        choices = [action("difficulty", labels[name], {**amend, "difficulty": name}, "chip", rank) for name in names]
        controls += grouped("difficulty", phrase("Do.Difficulty"), choices)
    if "traits" not in lacking and (targets := targets_by_traits(row, book)):
        passes = str(row.test.rules(book).passes)
        labels = {name: pair(term(name), target_words(passes, target)) for name, target in targets.items()}
        choices = [action("against", labels[name], amend | {"against": name}, "chip", FOLDED) for name in labels]
        controls += grouped("against", phrase("Do.Against"), choices)
    for proposal in row.proposals if is_open else ():
        controls += _prices(proposal, row, view, amend, book)
    if is_open and row.test.rules(book).advantage:
        change = action("advantage", phrase("Do.Advantage"), amend, "plain", FOLDED)
        controls.append(
            with_form(change, phrase("Field.Advantage"), phrase("Do.Set"), advantage_field(row.test.advantage))
        )
    return controls + _bonus_controls(row, view, is_open=is_open)


def _bonus_controls(row: Row, view: RowView, *, is_open: bool) -> list[Action]:
    """Aid cannot be taken from a die that has fallen with it."""
    amend = {"type": "amend"}
    add = with_form(
        action("modify", phrase("Do.Modify"), {**amend, "modifiers": [{"label": UNNAMED}]}, "plain", FOLDED),
        phrase("Do.ModifyTitle"),
        phrase("Do.Rejudge" if row.outcome else "Do.Add"),
        {"name": "modifiers.0.bonus", "kind": "number", "label": _BONUS, "required": True},
        {"name": "modifiers.0.label", "kind": "text", "label": phrase("Field.Why")},
        *_remember_field(row, view),
    )
    if row.actor.uuid != NOBODY:
        add["form"]["hint"] = phrase("Remember.Hint")
    controls, given = [add], [(one.label, one.bonus) for one in row.test.modifiers]
    for index, (text, bonus) in enumerate(given + [(one.label, one.bonus) for one in row.test.aid if is_open]):
        label = phrase("Do.Remove", label=label_words(text, view), bonus=signed(bonus))
        controls += (
            [action("modify", label, {**amend, "remove": index}, "plain", FOLDED, view["seen"])] if bonus else []
        )
    return controls


def advantage_field(chosen: int) -> FormField:
    options: list[Option] = [
        {"value": points, "label": advantage_words(points), "chosen": points == chosen} for points in range(3, -4, -1)
    ]
    return {"name": "advantage", "kind": "choice", "label": phrase("Field.Advantage"), "options": options}


def _remember_field(row: Row, view: RowView) -> list[FormField]:
    labels: dict[str, Words] = {
        "": phrase("Remember.once"),
        "test": phrase("Remember.test", test=test_name(view["kind"], title_words(view))),
        "kind": phrase(f"Remember.{row.kind}"),
        "always": phrase("Remember.always"),
        "switch": phrase("Remember.switch"),
    }
    if row.kind == "roll":  # a d6 for a door and a d% for a lock are not one kind to a GM
        del labels["kind"]
    options: list[Option] = [{"value": value, "label": label} for value, label in labels.items()]
    field: FormField = {"name": "remember", "kind": "choice", "label": phrase("Field.Remember"), "options": options}
    return [] if row.actor.uuid == NOBODY else [field]


def _prices(proposal: Proposal, row: Row, view: RowView, amend: Mapping[str, str], book: Rulebook) -> list[Action]:
    def price(label: Words, **terms: object) -> Action:
        return action("price", label, {**amend, "price": {"proposal": proposal.key, **terms}}, "chip", ALWAYS)

    caption = phrase("Do.Price", text=proposal.helper.name if proposal.helper else proposal.text or phrase("Card.Plan"))
    bonus: FormField = {"name": "price.bonus", "kind": "number", "label": _BONUS, "required": True}
    steps = sorted({*book.bonus_steps, proposal.bonus})
    controls = [price(signed(step) if step else phrase("Do.NoBonus"), bonus=step) for step in steps]
    if proposal.kind == "plan":
        shown = None if is_unsaid(proposal) else proposal.text
        name: FormField = {"name": "price.label", "kind": "text", "label": phrase("Field.ShownAs"), "value": shown}
        controls.append(
            with_form(price(phrase("Do.Other")), caption, phrase("Do.Give"), bonus, name, *_remember_field(row, view))
        )
        return grouped(f"price {proposal.key}", caption, controls)
    controls.append(with_form(price(phrase("Do.Other")), caption, phrase("Do.Give"), bonus))
    if proposal.score:
        controls += [
            price(phrase("Do.RollFor", bonus=signed(step)), bonus=step, check=True) for step in steps if step > 0
        ]
    check = price(phrase("Do.WithCheck"), check=True)
    controls.append(with_form(check, caption, phrase("Do.GiveIfPassed"), bonus, *_helpers_fields(proposal, view)))
    return grouped(f"price {proposal.key}", caption, controls)


def _helpers_fields(proposal: Proposal, view: RowView) -> list[FormField]:
    fields: list[FormField] = [{"name": "price.if_failed", "kind": "number", "label": phrase("Field.IfFailed")}]
    if proposal.abilities:
        names = {key: name if "own_title" in view else term(name) for key, name in proposal.abilities.items()}
        options: list[Option] = [
            {"value": key, "label": name} for key, name in ({"": title_words(view)} | names).items()
        ]
        fields.append(
            {"name": "price.ability", "kind": "choice", "label": phrase("Field.HelperRolls"), "options": options}
        )
    return [
        *fields,
        {"name": "price.score", "kind": "number", "label": phrase("Field.Score"), "hint": phrase("Field.IfBlank")},
    ]
