"""From terms and sheets to rows. Clicks, item cards, links, macros and the call window all come through here."""

from collections.abc import Sequence
from typing import get_args

from rollwarden_rules import Modifier, Percentile, Rulebook, Save
from rollwarden_rules.names import require

from .call import Damage, Skill, Visibility
from .commands import NewRow, Opening
from .context import Context
from .facts import ActorFacts
from .refusals import Refusal
from .subjects import Subject, SubjectKind, named, number_of, read_test, subjects
from .terms import CallTerms, Situation
from .words import say


def opening_for(terms: CallTerms, who: Sequence[str], context: Context, *, roll: bool) -> Opening:
    terms, among = spelt_out(terms, context.book), subjects(context.book, context.sheet)
    actors = called_actors(who, context)
    if not actors:
        raise Refusal("invalid", "who: none of these actors exists", say("Refusal.Nobody"))
    subject = subject_named(terms, context.book, among)
    rows = [_row(subject, actor, terms, among, context) for actor in actors]
    damage = {"formula": terms.damage, "on_success": terms.on_success}
    return Opening(
        rows=tuple(rows),
        visibility=terms.visibility or visibility_by_mode(context, roll=roll),
        hide_target=terms.hide_target,
        roll=roll,
        roll_mine=terms.opposed,
        opposed=terms.opposed,
        note=terms.note,
        damage=Damage.model_validate(damage) if str(terms.damage or "").strip() else None,
    )


def spelt_out(terms: CallTerms, book: Rulebook) -> CallTerms:
    """The test `opposed` is short for a contest in whichever kind of test the rulebook lets be opposed."""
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


def visibility_by_mode(context: Context, *, roll: bool) -> Visibility:
    if context.mode in ("public", "blind"):
        return context.mode
    # The GM's browser posts every card, so a player's roll to themselves is shared with the GM.
    return "gm" if context.by.gm and roll else "private"


def subject_named(terms: CallTerms, book: Rulebook, among: list[Subject]) -> Subject:
    if terms.test:
        require("test", terms.test, [*get_args(SubjectKind), "opposed"])
    if terms.test == "save":
        return named("save", Save(category=terms.key, traits=terms.traits).applies(book)[0], among)
    if not (terms.test and terms.key):
        raise Refusal("invalid", "name a test and its key", say("Refusal.Pick"))
    return named(terms.test, terms.key, among)


def _row(subject: Subject, actor: ActorFacts, terms: CallTerms, among: list[Subject], context: Context) -> NewRow:
    side = terms.side(actor.uuid)
    if terms.opposed and side.key:
        subject = named(subject.kind, side.key, among)
    test = read_test(subject, actor, context.book, context.sheet)
    test = test.but(modifiers=_modifiers(*terms.modifiers, Situation(bonus=side.bonus)))
    skills: list[Skill] = []
    if isinstance(test, Save):
        answers = context.book.section("save", context.book.saves).questions
        said = answers[require("answer", terms.against, answers)] if terms.against and terms.key else ()
        test = test.but(category=terms.key, traits=tuple(dict.fromkeys((*terms.traits, *said))))
    elif isinstance(test, Percentile) and subject.kind == "percentile":
        test = test.but(difficulty=terms.difficulty)
        skills = [_allowed(named("skill", key, among), actor, terms, context) for key in terms.skill]
    return NewRow(
        actor=actor.actor,
        label=subject.key,
        title=subject.name,
        test=test,
        instead=tuple(skills),
        number=side.number,
        from_sheet=True,
        is_skill=subject.kind == "skill",
        ask_traits=not terms.against,
    )


def _allowed(skill: Subject, actor: ActorFacts, terms: CallTerms, context: Context) -> Skill:
    number, bonus = number_of(skill, actor, context.sheet), Situation(bonus=terms.skill_bonus)
    return Skill(label=skill.key, title=skill.name, skill=number, modifiers=_modifiers(bonus))


def _modifiers(*given: Situation) -> tuple[Modifier, ...]:
    return tuple(Modifier(label=one.label.strip() or "Situation", bonus=one.bonus) for one in given if one.bonus)
