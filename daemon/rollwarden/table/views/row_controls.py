"""What may be done to a row next. Each label says what will happen, and a control is drawn only if its gate allows."""

from typing import get_args

from rollwarden_rules import Rulebook, SoloTest

from ..actions.dice import choose_skill
from ..model.commands import TYPED_COST
from ..model.needs import is_a_blank
from ..model.row import NOBODY, Portion, Skill
from ..policy import gates
from ..policy.secrecy import Level, has_no_card, known_helpers, known_proposals, players_level
from ..sheets.standing_bonuses import switches
from ..words import Words, all_of, dice_words, phrase, signed
from .arranging import arranged
from .call_controls import against
from .cost_controls import after_a_cost, cost_fields, reminders
from .drawing import ALWAYS, FOLDED, ROOMY, Action, Form, FormField, action, grouped, with_form
from .forms import actor_field, with_conditions
from .notes import label_words
from .place import Place
from .ruling_controls import bargain, rulings, taking_back
from .shapes import RowView, View
from .target_controls import target_controls
from .wording import target_words

PLAN_FORM: Form = {
    "title": phrase("Plan.Title"),
    "submit": phrase("Plan.Send"),
    "fields": [
        {"name": "skill", "kind": "choice", "source": "talents", "label": phrase("Plan.Skill")},
        {"name": "text", "kind": "text", "label": phrase("Plan.Text"), "wanted": True},
        {"name": "bonus", "kind": "number", "label": phrase("Plan.Bonus")},
    ],
    "hint": phrase("Plan.Price"),
}
_SOMEONE = "someone"
"""In place of a helper's uuid, to ask whether a row can be helped at all."""


def for_players(place: Place, card: View, view: RowView) -> list[Action]:
    if not view["actor"].player_owned:  # but a friend may help a monster
        return _helping(place) if "waits" in view else []
    if "waits" not in view:
        controls = bargain(place, len(view.get("log", ()))) + reminders(place)
    else:
        controls = _dice(place, view, lone=len(card["rows"]) == 1)
        if place.allows(gates.real_die):
            controls.append(
                entering(
                    action("enter", phrase("Do.RealDie"), {"type": "enter"}, "plain", ALWAYS),
                    place.row.test,
                    place.book,
                )
            )
        controls += _before_the_die(place, view)
        if place.allows(gates.withdraw_roll):
            controls.append(action("withdraw", phrase("Do.WithdrawRoll"), {"type": "withdraw"}, "plain", ROOMY))
    for control in controls:
        control.setdefault("to", [view["actor"].uuid])
    return controls


def for_gm(place: Place, card: View, view: RowView) -> list[Action]:
    row, lone = place.row, len(card["rows"]) == 1
    if row.void:
        return taking_back(place, view)
    if has_no_card(place.call):
        return [one for one in rulings(place, view) if one["rank"] < FOLDED] + _renaming(place)
    if row.kind == "debt":
        return arranged(
            taking_back(place, view) + reminders(place) + after_a_cost(place) + _mending(place, view), settled=True
        )
    if "waits" in view:
        dice = _dice(place, view, lone=lone)
        if not lone:  # the main button is the one that rolls them all
            dice = [{**control, "style": "plain"} for control in dice]
        controls = dice + target_controls(place, view) + rulings(place, view)
        theirs = _before_the_die(place, view)
    else:
        controls = reminders(place) + rulings(place, view) + target_controls(place, view)
        theirs = bargain(place, view["seen"])
    controls += _renaming(place)
    if row.kind == "roll" and place.allows(gates.speak):
        speak = action("speak", phrase("Do.WhoSpeaks"), {"type": "speak"}, "plain", FOLDED if row.speaker else ROOMY)
        who = actor_field("actor", phrase("Do.WhoSpeaks"))
        controls.append(with_form(speak, phrase("Do.WhoSpeaks"), phrase("Do.Set"), who))
    controls = taking_back(place, view) + controls + _portions(place) + _mending(place, view)
    for control in controls:
        if control["style"] == "entry":  # it is filled in where it stands, and not opened first
            control["form"]["fields"] = with_conditions(control["form"]["fields"], place.roster)
    if theirs and row.actor.player_owned and players_level(place.call, row) <= Level.ROLLED:
        theirs = []
    for control in theirs:  # a GM often rolls for someone, but seldom speaks for them
        control["style"], control["rank"] = "plain", FOLDED
        control.pop("to", None)
    return arranged(controls + grouped("player", phrase("Do.ForPlayer"), theirs), settled="waits" not in view)


def _dice(place: Place, view: RowView, *, lone: bool) -> list[Action]:
    row, roll = place.row, {"type": "roll", "rows": [view["index"]]}
    if not place.allows(gates.roll):
        return []
    controls = against(place, [view]) if lone else []
    # A blank may have been filled in since, and asking again reads the sheet again.
    if not controls and (not row.roll_requested or is_a_blank(view["needs"])):
        controls.append(action("roll", phrase("Do.Roll"), roll, "plain" if row.roll_requested else "main", ALWAYS))
    for skill in row.skills_instead:
        controls.append(action("skill", _skill_label(skill, place), {**roll, "skill": skill.label}, "plain", ALWAYS))
    return controls


def entering(control: Action, test: SoloTest, book: Rulebook) -> Action:
    hint = all_of([dice_words(test.rules(book).dice)] * (1 + abs(test.advantage)))
    faces: FormField = {"name": "faces", "kind": "text", "label": phrase("Field.Faces"), "hint": hint, "required": True}
    return with_form(control, phrase("Enter.Title"), phrase("Enter.Send"), {**faces, "keypad": True})


def _skill_label(skill: Skill, place: Place) -> Words:
    name = skill.title or skill.label
    if place.level < Level.ALL:  # where the target is hidden, a player still knows their own sheet
        return phrase("Do.Skill", skill=name, target=skill.skill or 0)
    terms = choose_skill(place.row, skill.label).test.terms(place.book)
    target = terms.target(sum(aid.bonus for aid in terms.aid if aid.score is None))
    return phrase("Do.Skill", skill=name, target=target_words(terms.rules.passes or "<=", target))


def _before_the_die(place: Place, view: RowView) -> list[Action]:
    row = place.row
    if not place.allows(gates.plan):
        return []
    controls: list[Action] = [
        {**action("propose", phrase("Do.Propose"), {"type": "propose"}, "plain", ROOMY), "form": PLAN_FORM}
    ]
    for one in switches(row):
        on = one.label not in row.switched
        label = phrase("Do.SwitchOn" if on else "Do.SwitchOff", label=label_words(one.label), bonus=signed(one.bonus))
        controls.append(action("switch", label, {"type": "switch", "label": one.label, "on": on}, "chip", ALWAYS))
    return controls + _helping(place)


def _helping(place: Place) -> list[Action]:
    """Offering help, and withdrawing that or a plan."""
    row, controls = place.row, []
    for proposal in known_proposals(row, place.viewer):
        whose = proposal.helper or (row.actor if proposal.kind == "plan" else None)
        if whose and place.allows(gates.plan, whose.uuid):  # an unnamed helper's control would name them
            what = proposal.helper.name if proposal.helper else proposal.text
            label = phrase(
                "Do.WithdrawHelp" if proposal.helper else "Do.WithdrawPlan", what=what or phrase("Card.Unsaid")
            )
            controls.append(action("withdraw", label, {"type": "withdraw", "proposal": proposal.key}, "plain", FOLDED))
            controls[-1]["to"] = [whose.uuid]
    if not place.allows(gates.help_, _SOMEONE):
        return controls
    help_ = with_form(
        action("help", phrase("Do.Help"), {"type": "help"}, "plain", ROOMY),
        phrase("Help.Title"),
        phrase("Help.Send"),
        actor_field("helper", phrase("Help.Who")),
        {"name": "text", "kind": "text", "label": phrase("Help.How"), "wanted": True},
    )
    taken = {row.actor.uuid, *known_helpers(row, place.viewer)}
    help_["to"] = [user for user, characters in place.players().items() if not taken.issuperset(characters)]
    return [*controls, help_]


def _renaming(place: Place) -> list[Action]:
    """A roll that has no name is best given one before its card is posted."""
    if not (place.row.adopted and place.allows(gates.rename)):
        return []
    is_due = has_no_card(place.call) and not place.row.title
    control = action(
        "rename", phrase("Adopt.Name"), {"type": "rename"}, "link" if is_due else "plain", ALWAYS if is_due else FOLDED
    )
    if is_due and place.call.source:
        control["beside"] = place.call.source
    title: FormField = {"name": "title", "kind": "text", "label": phrase("Adopt.Title"), "value": place.row.title}
    return [with_form(control, phrase("Adopt.Title"), phrase("Do.Set"), {**title, "wanted": True})]


def _portions(place: Place) -> list[Action]:
    if not (place.call.damage and place.allows(gates.run_the_call)):
        return []
    controls = [
        action("portion", phrase(f"Portion.{one}"), {"type": "portion", "portion": one}, "chip", FOLDED)
        for one in get_args(Portion)
        if one != place.row.portion
    ]
    return grouped("portion", phrase("Do.Portion"), controls)


def _mending(place: Place, view: RowView) -> list[Action]:
    def control(kind: str, label: str, **send: object) -> Action:
        return action(kind, phrase(label), {"type": kind, **send}, "plain", FOLDED, view["seen"])

    row, controls = place.row, []
    if place.allows(gates.reroll):
        controls.append(control("reroll", "Do.Reroll"))
        if row.actor.uuid != NOBODY:
            at_a_cost = control("reroll", "Do.RerollAtCost", cost=TYPED_COST)  # so a blank form is no free reroll
            controls.append(with_form(at_a_cost, phrase("Reroll.Title"), phrase("Reroll.Send"), *cost_fields(row)))
    if place.allows(gates.real_die):
        controls.append(entering(control("enter", "Do.Retype" if row.entered else "Do.Enter"), row.test, place.book))
        if "waits" in view and not view["needs"] and any(aid.score for aid in row.test.aid):
            controls[-1]["form"]["hint"] = phrase("Enter.Helpers")
    if place.allows(gates.keep_the_record):
        controls.append(control("void", "Do.Void"))
    return controls
