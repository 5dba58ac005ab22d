"""From terms and sheets to rows. Clicks, item cards, links, macros and the call window all come through here."""

from collections.abc import Sequence
from typing import get_args

from rollwarden_rules import Modifier, Percentile, Roll, Rulebook, Save
from rollwarden_rules.names import require
from rollwarden_rules.rulebook import OTHER

from ..context import Context
from ..model.call import Damage
from ..model.call_options import UNNAMED, CallTerms, Situation
from ..model.commands import NewRow, Opening
from ..model.facts import ActorFacts
from ..model.row import NOBODY, Skill
from ..refusals import Refusal
from ..sheets.subjects import Subject, SubjectKind, item_of, named, number_of, read_test
from ..words import say


def opening_for(
    terms: CallTerms, who: Sequence[str], context: Context, *, roll: bool, subject: Subject | None = None
) -> Opening:
    """A click knows its `subject` already, down to which of two items it was."""
    terms, actors = spelt_out(terms, context.book), called_actors(who, context)
    if not actors and (who or not _needs_no_actor(terms, context.book)):
        raise Refusal("invalid", "who: none of these actors exists", say("Refusal.Nobody"))
    subject = subject or subject_named(terms, context)
    rows = [_row(subject, actor, terms, context) for actor in actors or [ActorFacts(uuid=NOBODY, name="")]]
    damage = {"formula": terms.damage, "on_success": terms.on_success, "each": terms.damage_each}
    return Opening(
        rows=tuple(rows),
        visibility=terms.visibility,
        hide_target=terms.hide_target,
        roll=roll,
        roll_mine=terms.opposed,
        opposed=terms.opposed,
        note=terms.note,
        damage=Damage.model_validate(damage) if str(terms.damage or "").strip() else None,
        condition=terms.condition,
    )


def rolling_for(terms: CallTerms, who: Sequence[str], book: Rulebook, *, party: bool) -> Sequence[str]:
    """A roll that reads no sheet is made once, rather than for a party that nobody has chosen."""
    if _needs_no_actor(terms, book) and (party or not book.rolls[terms.key or OTHER].actors):
        return ()
    return who


def spelt_out(terms: CallTerms, book: Rulebook) -> CallTerms:
    """The test `opposed` is short for a contest in whichever kind of test the rulebook lets be opposed. What a save
    with no category is `against` is what the chart chooses one by."""
    if (
        terms.test == "save"
        and not terms.key
        and book.saves
        and (said := book.saves.questions.get(terms.against or ""))
    ):
        return terms.but(traits=tuple(dict.fromkeys((*terms.traits, *said))), against=None)
    if terms.test != "opposed":
        return terms
    by_percentile = book.percentile and book.percentile.opposed and not (book.checks and book.checks.opposed)
    return terms.but(test="percentile" if by_percentile else "check", opposed=True)


def called_actors(who: Sequence[str], context: Context) -> list[ActorFacts]:
    """Those whom players may not know of come last, so that no gap in the rows gives one away."""
    actors = [context.actors[uuid] for uuid in dict.fromkeys(who) if uuid in context.actors]
    return sorted(
        actors, key=lambda one: (0, "") if one.player_owned else (1 + one.look.hidden, one.actor.name, one.uuid)
    )


def subject_named(terms: CallTerms, context: Context) -> Subject:
    if terms.test:
        require("test", terms.test, [*get_args(SubjectKind), "opposed"])
    if terms.test == "save":
        return named("save", Save(category=terms.key, traits=terms.traits).applies(context.book)[0], context.subjects)
    if not (terms.test and (key := terms.key or (terms.test == "roll" and OTHER))):
        raise Refusal("invalid", "name a test and its key", say("Refusal.Pick"))
    return named(terms.test, key, context.subjects)


def _needs_no_actor(terms: CallTerms, book: Rulebook) -> bool:
    rules = book.rolls.get(terms.key or OTHER)
    return terms.test == "roll" and rules is not None and rules.sheet is None


def _row(subject: Subject, actor: ActorFacts, terms: CallTerms, context: Context) -> NewRow:
    side = terms.side(actor.uuid)
    if terms.opposed and side.key:
        subject = named(subject.kind, side.key, context.subjects)
    test = read_test(subject, actor, context.book, context.sheet)
    test = test.but(modifiers=_modifiers(*terms.modifiers, Situation(bonus=side.bonus)), advantage=terms.advantage)
    skills: list[Skill] = []
    if subject.kind == "roll" and isinstance(test, Roll):
        test = test.but(score=terms.score or test.score, dice=terms.dice, passes=terms.passes)
    elif terms.score or terms.dice or terms.passes:
        raise Refusal("invalid", "only a `roll` takes its own dice, score or passes")
    elif isinstance(test, Save):
        answers = test.rules(context.book).questions
        said = answers[require("answer", terms.against, answers)] if terms.against else ()
        test = test.but(category=terms.key, traits=tuple(dict.fromkeys((*terms.traits, *said))))
    elif isinstance(test, Percentile) and subject.kind == "percentile":
        test = test.but(difficulty=terms.difficulty)
        skills = [_allowed(named("skill", key, skills_instead(context)), actor, terms, context) for key in terms.skill]
    item = item_of(subject, actor, context.sheet)
    return NewRow(
        actor=actor.actor,
        label=subject.key,
        title=item.name if item else subject.name,
        test=test,
        instead=tuple(skills),
        number=side.number,
        from_sheet=True,
        fixed=bool(terms.score),
        is_skill=subject.kind == "skill",
        item=item.uuid if item else None,
        secret=bool(item and item.blind),
        ask_traits=not terms.against,
    )


def skills_instead(context: Context) -> list[Subject]:
    """A skill with dice of its own cannot stand in for a percentile save."""
    return [one for one in context.subjects if one.kind == "skill" and not (one.item and one.item.roll)]


def _allowed(skill: Subject, actor: ActorFacts, terms: CallTerms, context: Context) -> Skill:
    number, bonus = number_of(skill, actor, context.sheet), Situation(bonus=terms.skill_bonus)
    return Skill(label=skill.key, title=skill.name, skill=number, modifiers=_modifiers(bonus))


def _modifiers(*given: Situation) -> tuple[Modifier, ...]:
    return tuple(Modifier(label=one.label.strip() or UNNAMED, bonus=one.bonus) for one in given if one.bonus)
