"""From options and sheets to rows. Clicks, item cards, links, macros and the call window all come through here."""

from collections.abc import Sequence
from typing import get_args

from rollwarden_rules import Modifier, Percentile, Roll, Rulebook, Save
from rollwarden_rules.names import require
from rollwarden_rules.rulebook import OTHER

from ..model.call import Call, Damage
from ..model.call_options import UNNAMED, CallOptions, Situation
from ..model.commands import NewRow, NewSide, Opening
from ..model.facts import ActorFacts
from ..model.row import NOBODY, Skill
from ..policy.audiences import as_repeated, in_order_of_obscurity
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.subjects import Subject, SubjectKind, item_of, named, number_of, read_test
from ..words import phrase
from .sides import side_rows


def opening_for(
    options: CallOptions, who: Sequence[str], context: Context, *, roll: bool, subject: Subject | None = None
) -> Opening:
    """A click knows its `subject` already, down to which of two items it was."""
    options, actors = in_full(options, context.book), called_actors(who, context)
    if not actors and (who or not _needs_no_actor(options, context.book)):
        raise Refusal("invalid", "who: none of these actors exists", phrase("Refusal.Nobody"))
    subject = subject or subject_named(options, context)
    nobody = ActorFacts(uuid=NOBODY, name="")
    if subject.kind == "roll" and context.book.roll(subject.key).is_for_sides:
        rows = side_rows(_row(subject, nobody, options, context), actors, context)
    else:
        rows = [_row(subject, actor, options, context) for actor in actors or [nobody]]
    damage = {"formula": options.damage, "on_success": options.on_success, "each": options.damage_each}
    return Opening(
        rows=tuple(rows),
        visibility=options.visibility,
        at_least=options.at_least,
        hide_target=options.hide_target,
        roll=roll or any(isinstance(row, NewSide) and row.actor.uuid == NOBODY for row in rows),
        roll_mine=options.opposed,
        opposed=options.opposed,
        note=options.note,
        damage=Damage.model_validate(damage) if str(options.damage or "").strip() else None,
        condition=options.condition,
        costs=options.costs,
    )


def repeated(call: Call) -> CallOptions:
    """What a GM called for, with whatever was changed on its card. It is at least as secret as that call is now."""
    options, damage = call.options or CallOptions(), call.damage
    return as_repeated(options, call).but(
        note=call.note,
        condition=call.condition,
        damage=damage and damage.formula,
        on_success=damage.on_success if damage else "half",
        damage_each=bool(damage and damage.each),
        # The daemon remembers a number that was given, and another may have replaced it since.
        sides=tuple(side.but(number=None, typed=None) for side in options.sides),
    )


def rolling_for(options: CallOptions, who: Sequence[str], book: Rulebook, *, party: bool) -> Sequence[str]:
    """A roll that reads no sheet is made once, rather than for a party that nobody has chosen."""
    if _needs_no_actor(options, book) and (party or not book.rolls[options.key or OTHER].actors):
        return ()
    return who


def in_full(options: CallOptions, book: Rulebook) -> CallOptions:
    """The test `opposed` is short for a contest in whichever kind of test the rulebook lets be opposed. For a save
    with no category, `against` becomes traits, from which the chart picks one."""
    if (
        options.test == "save"
        and not options.key
        and book.saves
        and (said := book.saves.questions.get(options.against or ""))
    ):
        return options.but(traits=tuple(dict.fromkeys((*options.traits, *said))), against=None)
    if options.test != "opposed":
        return options
    by_percentile = book.percentile and book.percentile.opposed and not (book.checks and book.checks.opposed)
    return options.but(test="percentile" if by_percentile else "check", opposed=True)


def called_actors(who: Sequence[str], context: Context) -> list[ActorFacts]:
    return in_order_of_obscurity(context.actors[uuid] for uuid in dict.fromkeys(who) if uuid in context.actors)


def subject_named(options: CallOptions, context: Context) -> Subject:
    if options.test:
        require("test", options.test, [*get_args(SubjectKind), "opposed"])
    if options.test == "save":
        return named(
            "save",
            Save(category=options.key, traits=options.traits).applies(context.book)[0],
            context.subjects_like("save"),
        )
    if not (options.test and (key := options.key or (options.test == "roll" and OTHER))):
        raise Refusal("invalid", "name a test and its key", phrase("Refusal.Pick"))
    return named(options.test, key, context.subjects_like(options.test))


def _needs_no_actor(options: CallOptions, book: Rulebook) -> bool:
    rules = book.rolls.get(options.key or OTHER)
    return options.test == "roll" and rules is not None and not rules.needs_an_actor


def _row(subject: Subject, actor: ActorFacts, options: CallOptions, context: Context) -> NewRow:
    side = options.side(actor.uuid)
    if options.opposed and side.key:
        subject = named(subject.kind, side.key, context.subjects_like(subject.kind))
    test = read_test(subject, actor, context.book, context.sheet)
    test = test.but(modifiers=_modifiers(*options.modifiers, Situation(bonus=side.bonus)), advantage=options.advantage)
    skills: list[Skill] = []
    if subject.kind == "roll" and isinstance(test, Roll):
        test = test.but(score=options.score or test.score, dice=options.dice, passes=options.passes)
    elif options.score or options.dice or options.passes:
        raise Refusal("invalid", "only a `roll` takes its own dice, score or passes")
    elif isinstance(test, Save):
        choices = test.rules(context.book).questions
        said = choices[require("answer", options.against, choices)] if options.against else ()
        test = test.but(category=options.key, traits=tuple(dict.fromkeys((*options.traits, *said))))
    elif isinstance(test, Percentile) and subject.kind == "percentile":
        test = test.but(difficulty=options.difficulty)
        skills = [
            _allowed(named("skill", key, skills_instead(context)), actor, options, context) for key in options.skill
        ]
    item = item_of(subject, actor, context.sheet)
    row = NewRow(
        actor=actor.actor,
        label=subject.key,
        title=item.name if item else subject.name,
        own_title=subject.has_own_name,
        test=test,
        instead=tuple(skills),
        from_sheet=True,
        fixed=bool(options.score),
        is_skill=subject.kind == "skill",
        item=item.uuid if item else None,
        secret=bool(item and item.blind),
        ask_traits=not options.against,
    )
    # A link may be older than the GM's latest word on that number.
    is_remembered = side.number is not None and context.recall(actor.uuid, subject.memory_key) is not None
    return row.but(number=side.typed if side.typed is not None or is_remembered else side.number)


def skills_instead(context: Context) -> list[Subject]:
    """A skill with dice of its own cannot stand in for a percentile save."""
    return [one for one in context.subjects if one.kind == "skill" and not (one.item and one.item.roll)]


def _allowed(skill: Subject, actor: ActorFacts, options: CallOptions, context: Context) -> Skill:
    number, bonus = number_of(skill, actor, context.sheet), Situation(bonus=options.skill_bonus)
    return Skill(label=skill.key, title=skill.name, skill=number, modifiers=_modifiers(bonus))


def _modifiers(*given: Situation) -> tuple[Modifier, ...]:
    return tuple(Modifier(label=one.label.strip() or UNNAMED, bonus=one.bonus) for one in given if one.bonus)
