"""What may be done to a row next, and by whom. Each label says what will happen."""

from typing import Any

from rollwarden_rules import Rulebook

from ..call import Call, Proposal, Result, Row, Skill
from ..needs import NUMBERS, takes_aid
from ..ruling import cost_is_an_offer, may_ask, takes_costs
from ..words import Words, cost_words, pair, percent, say, signed, term
from .call_controls import against
from .drawing import ALWAYS, FOLDED, ROOMY, Action, Form, FormField, Rank, action, grouped, with_form
from .lines import label_words, target_words
from .shapes import RowView

Command = dict[str, Any]

PLAN_FORM: Form = {
    "title": say("Plan.Title"),
    "submit": say("Plan.Send"),
    "fields": [
        {"name": "skill", "kind": "talent", "label": say("Plan.Skill")},
        {"name": "text", "kind": "text", "label": say("Plan.Text"), "wanted": True},
        {"name": "bonus", "kind": "number", "label": say("Plan.Bonus")},
    ],
    "hint": say("Plan.Hint"),
}
_BONUS, _DAMAGE = say("Field.Bonus"), say("Field.Damage")
_OWN_COST: list[FormField] = [
    {"name": "cost.text", "kind": "text", "label": say("Field.OwnCost")},
    {"name": "cost.damage", "kind": "text", "label": _DAMAGE},
]
_RULINGS: tuple[Result, ...] = ("success", "failure", "partial_success", "partial_failure")


def for_players(call: Call, view: RowView, book: Rulebook) -> list[Action]:
    row, about = call.rows[view["index"]], {"call": call.id, "row": view["index"]}
    if view["state"] == "waiting":
        return _dice(call, view, book) + ([] if call.secret else _before_the_die(row, about, book))
    return [] if call.secret else _bargain(row, about, book)


def for_gm(call: Call, view: RowView, book: Rulebook) -> list[Action]:
    row, about = call.rows[view["index"]], {"call": call.id, "row": view["index"]}
    if view["state"] == "waiting":
        dice = _dice(call, view, book)
        if len(call.rows) > 1:  # the main button is the one that rolls them all
            dice = [{**control, "style": "plain"} for control in dice]
        controls = dice + _needs(row, view, about, book) + _rulings(row, view, about, book)
        theirs = _before_the_die(row, about, book)
    else:
        controls, theirs = _rulings(row, view, about, book), _bargain(row, about, book)
    for control in theirs:  # a GM often rolls for someone, but seldom speaks for them
        control["style"], control["rank"] = "plain", FOLDED
    return controls + ([] if call.secret else grouped("player", say("Do.ForPlayer"), theirs))


def _dice(call: Call, view: RowView, book: Rulebook) -> list[Action]:
    row, lacking = call.rows[view["index"]], view["needs"]
    roll = {"type": "roll", "call": call.id, "rows": [view["index"]]}
    controls = against(call, [view], book, gm="log" in view) if len(call.rows) == 1 else []
    # A blank may have been filled in since, and asking again reads the sheet again.
    if not controls and (not row.roll_requested or any(need in NUMBERS for need in lacking)):
        controls.append(
            action("roll", "owner", say("Do.Roll"), roll, "plain" if row.roll_requested else "main", ALWAYS)
        )
    for skill in row.skills_instead:
        label = _skill_label(skill, row, shown="log" in view or not (row.hidden or call.secret))
        controls.append(action("skill", "owner", label, {**roll, "skill": skill.label}, "plain", ALWAYS))
    return controls


def _skill_label(skill: Skill, row: Row, *, shown: bool) -> Words:
    name, number = skill.title or skill.label, skill.skill or 0
    if shown:
        bonuses = [one.bonus for one in (*row.test.modifiers, *skill.modifiers)]
        target = number + sum(bonuses) + sum(aid.bonus for aid in row.test.aid if aid.score is None)
        return say("Do.Skill", skill=name, target=target_words("<=", target))
    # Where the target is hidden, a player still knows their own sheet.
    return say("Do.Skill", skill=name, target=number) if row.actor.player_owned else say("Do.SkillUnseen", skill=name)


def _before_the_die(row: Row, about: Command, book: Rulebook) -> list[Action]:
    propose = action("propose", "owner", say("Do.Propose"), {"type": "propose", **about}, "plain", ROOMY)
    propose["form"] = {**PLAN_FORM, "hint": say("Plan.Price")}
    if not takes_aid(row, book):
        return [propose]
    help_ = with_form(
        action("help", "anyone", say("Do.Help"), {"type": "help", **about}, "plain", ROOMY),
        say("Help.Title"),
        say("Help.Send"),
        {"name": "helper", "kind": "own_actor", "label": say("Help.Who"), "required": True},
        {"name": "text", "kind": "text", "label": say("Help.How"), "wanted": True},
    )
    return [propose, help_]


def _bargain(row: Row, about: Command, book: Rulebook) -> list[Action]:
    if (question := row.question) and question.deed == "offered":
        answer = {"type": "answer", **about, "seen": len(row.log)}
        return [
            action("answer", "owner", say("Do.Accept"), {**answer, "accept": True}, "main", ALWAYS),
            action("answer", "owner", say(f"Keep.{row.result}"), {**answer, "accept": False}, "plain", ALWAYS),
        ]
    if not may_ask(row, book):
        return []
    ask = action("ask", "owner", say("Do.Ask"), {"type": "ask", **about}, "plain", ROOMY)
    cost: FormField = {"name": "cost.text", "kind": "text", "label": say("Ask.Cost")}
    return [with_form(ask, say("Ask.Title"), say("Ask.Send"), cost)]


def _needs(row: Row, view: RowView, about: Command, book: Rulebook) -> list[Action]:
    amend, lacking, controls = {"type": "amend", **about}, view["needs"], []
    blank = any(need in NUMBERS for need in lacking)
    if blank or row.remembered is not None:
        what = say("Field.NumberFor", title=term(view["title"]))
        label, rank = (say("Do.GiveNumber"), ALWAYS) if blank else (say("Do.ChangeNumber"), FOLDED)
        field: FormField = {"name": "number", "kind": "number", "label": what, "required": True}
        controls.append(with_form(action("number", "gm", label, amend, "entry", rank), what, say("Do.Set"), field))
    if "difficulty" in lacking:
        odds, choices = view.get("odds_by_difficulty", {}), []
        for name in book.section("percentile", book.percentile).difficulties:
            label = pair(term(name), percent(odds[name])) if name in odds else term(name)
            choices.append(action("difficulty", "gm", label, {**amend, "difficulty": name}, "chip", ALWAYS))
        controls += grouped("difficulty", say("Do.Difficulty"), choices)
    for proposal in row.proposals:
        controls += _prices(proposal, amend, book)
    return controls + _modifiers(row, amend)


def _prices(proposal: Proposal, amend: Command, book: Rulebook) -> list[Action]:
    def price(label: Words, **terms: object) -> Action:
        return action("price", "gm", label, {**amend, "price": {"proposal": proposal.key, **terms}}, "chip", ALWAYS)

    caption = say("Do.Price", text=proposal.helper.name if proposal.helper else proposal.text or say("Card.Plan"))
    bonus: FormField = {"name": "price.bonus", "kind": "number", "label": _BONUS, "required": True}
    steps = sorted({*book.bonus_steps, proposal.bonus})
    controls = [price(signed(step) if step else say("Do.NoBonus"), bonus=step) for step in steps]
    controls.append(with_form(price(say("Do.Other")), caption, say("Do.Give"), bonus))
    if proposal.kind == "help":
        fields: list[FormField] = [bonus, {"name": "price.if_failed", "kind": "number", "label": say("Field.IfFailed")}]
        if proposal.score:
            controls += [price(say("Do.RollFor", bonus=signed(s)), bonus=s, check=True) for s in steps if s > 0]
        else:
            fields.append({"name": "price.score", "kind": "number", "label": say("Field.Score"), "required": True})
        controls.append(with_form(price(say("Do.WithCheck"), check=True), caption, say("Do.GiveIfPassed"), *fields))
    return grouped(f"price {proposal.key}", caption, controls)


def _modifiers(row: Row, amend: Command) -> list[Action]:
    add = with_form(
        action("modify", "gm", say("Do.Modify"), {**amend, "modifiers": [{"label": "Situation"}]}, "plain", FOLDED),
        say("Do.ModifyTitle"),
        say("Do.Add"),
        {"name": "modifiers.0.bonus", "kind": "number", "label": _BONUS, "required": True},
        {"name": "modifiers.0.label", "kind": "text", "label": say("Field.Why")},
    )
    controls, given = [add], [(one.label, one.bonus) for one in row.test.modifiers]
    for index, (text, bonus) in enumerate(given + [(one.label, one.bonus) for one in row.test.aid]):
        label = say("Do.Remove", label=label_words(text), bonus=signed(bonus) if bonus else "")
        controls.append(
            action("modify", "gm", label, {**amend, "remove": index, "seen": len(row.log)}, "plain", FOLDED)
        )
    return controls


def _rulings(row: Row, view: RowView, about: Command, book: Rulebook) -> list[Action]:
    rule, question = {"type": "rule", **about, "seen": len(row.log)}, row.question
    waiting, current = view["state"] == "waiting", view["result"]
    asked: Rank = (ALWAYS if question else ROOMY) if view["prompt"] else FOLDED
    controls = []
    if question and question.deed == "asked" and question.cost:
        controls.append(
            action("approve", "gm", say("Do.Approve"), {**rule, "result": "success_at_cost"}, "main", asked)
        )
    if question or view["prompt"] or view["state"] in ("ruled", "skipped"):
        controls.append(action("stand", "gm", _stand_label(row), {**rule, "result": "stand"}, "plain", asked))
        controls[-1]["dismisses"] = view["prompt"]
    planning = any(proposal.kind == "plan" for proposal in row.proposals) and waiting
    for result in _RULINGS:
        if result != current:
            handy = view["prompt"] if result.startswith("partial") else planning
            label = say(f"Rule.{result}")
            controls.append(
                action("rule", "gm", label, {**rule, "result": result}, "plain", ROOMY if handy else FOLDED)
            )
    if waiting:
        controls.append(action("skip", "gm", say("Do.Skip"), {**rule, "result": "skipped"}, "plain", ROOMY))
    if (cost := row.cost) and cost.text.strip():
        do, label = ("pay", say("Do.Pay")) if row.owed else ("unpay", say("Do.Unpay"))
        controls.append(action(do, "gm", label, {"type": "pay", **about, "paid": row.owed}, "plain", FOLDED))
        controls[-1]["clears"] = row.owed
    if takes_costs(row, book):
        controls += _costs(row, {**rule, "result": "success_at_cost"}, ROOMY if view["prompt"] else FOLDED, book)
    return controls


def _stand_label(row: Row) -> Words:
    if question := row.question:
        return say("Do.Withdraw" if question.deed == "offered" else "Do.Refuse")
    if not row.ruling:
        return say(f"Keep.{row.result}")
    if row.outcome:
        return say("Do.BackToDie", result=say("Result.success" if row.outcome.success else "Result.failure"))
    return say("Do.TakeBack")


def _costs(row: Row, grant: Command, rank: Rank, book: Rulebook) -> list[Action]:
    way = "Offer" if cost_is_an_offer(row) else "Charge"
    caption = say(f"Cost.{way}")
    controls = [
        action("cost", "gm", cost_words(cost), {**grant, "cost": cost}, "chip", rank) for cost in book.cost_presets
    ]
    own = action("cost", "gm", say("Do.OtherCost"), grant, "entry", rank)
    return grouped("cost", caption, [*controls, with_form(own, caption, say(f"Do.{way}"), *_OWN_COST)])
