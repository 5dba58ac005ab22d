"""Opening a call."""

from rollwarden_rules import Opposed, Percentile, Roll, Save
from rollwarden_rules.rulebook import Visibility

from ..actions.dice import let_dice_fall
from ..actions.plans import propose_terms
from ..actions.rulings import charge
from ..model.call import MOST_ROLLING_HELPERS, OPENNESS, Call
from ..model.commands import NewRow, NewSide, Opening, Owe
from ..model.log import Deed
from ..model.row import NOBODY, Actor, Look, NoTest, Row
from ..refusals import Refusal, require_no_harm_to_sides, too_many_rolling_helpers
from ..sheets.context import Context
from ..sheets.needs import give_number, lacks_number, with_remembered
from ..sheets.standing_bonuses import with_standing
from ..sheets.subjects import usable_class
from ..words import phrase


def open_call(call_id: str, opening: Opening, context: Context, *, clicked: bool = False) -> Call:
    """It never answers or joins a call that is waiting."""
    _check_rights(opening, context)
    visibility = visibility_of(opening, context, at_once=opening.roll or clicked)
    rows = tuple(_row(new, opening, visibility, context) for new in opening.rows)
    if opening.opposed:
        sides = [row.test for row in rows if not isinstance(row.test, Save)]
        if len(sides) < max(2, len(rows)):
            message = "an opposed call needs two or more rows, and none may be a save"
            raise Refusal("invalid", message, phrase("Refusal.Sides"))
        Opposed(sides=tuple(sides)).check(context.book)
    call = bare_call(call_id, rows, visibility, opening.note, context).but(
        called=context.by.gm and not clicked,
        routine=OPENNESS[_by_nature(opening, context)] <= OPENNESS["blind"],
        opposed=opening.opposed,
        damage=opening.damage,
        condition=context.known_condition(opening.condition),
    )
    require_no_harm_to_sides(call)
    if call.rolling_helpers > MOST_ROLLING_HELPERS:
        raise too_many_rolling_helpers()
    return let_dice_fall(call, context)


def open_debt(call_id: str, command: Owe, context: Context) -> Call:
    facts = context.actors.get(command.actor) if isinstance(command.actor, str) else None
    actor = facts.actor if facts else command.actor
    if not isinstance(actor, Actor):
        raise Refusal("invalid", f"actor: there is no {actor!r}; give its uuid and name", phrase("Refusal.Nobody"))
    row = Row(actor=actor, look=facts.look if facts else Look(), label="debt", test_or_debt=NoTest())
    for_its_player = actor.player_owned and context.mode != "blind"
    visibility: Visibility = "public" if context.mode == "public" else "private" if for_its_player else "gm"
    call = bare_call(call_id, (row,), visibility, command.note, context)
    return charge(call, 0, context.entry(Deed.OWED), command.cost.but(debt=True), context)


def visibility_by_mode(context: Context, *, at_once: bool) -> Visibility:
    if context.mode in ("public", "blind"):
        return context.mode
    # The GM's browser posts every card, so a player's roll to themselves is shared with the GM.
    return "gm" if context.by.gm and at_once else "private"


def visibility_of(opening: Opening, context: Context, *, at_once: bool) -> Visibility:
    """Unless the GM says otherwise, it is the more secret of the roll mode and the roll's own nature."""
    usual = min(visibility_by_mode(context, at_once=at_once), _by_nature(opening, context), key=OPENNESS.__getitem__)
    visibility = opening.visibility or usual
    # A whisper reaches every browser, so what a GM rolls in private for the GM's own actors must be blind.
    if visibility == "private" and context.by.gm and not any(row.actor.player_owned for row in opening.rows):
        return "blind"
    return visibility


def _by_nature(opening: Opening, context: Context) -> Visibility:
    natures: list[Visibility] = ["blind" if row.secret else "public" for row in opening.rows]
    natures += [
        row.test.rules(context.book).visibility or "public" for row in opening.rows if isinstance(row.test, Roll)
    ]
    return min(natures, key=OPENNESS.__getitem__)


def bare_call(call_id: str, rows: tuple[Row, ...], visibility: Visibility, note: str, context: Context) -> Call:
    return Call(
        id=call_id,
        opened=context.now,
        touched=context.now,
        rulebook=context.book.name,
        digest=context.book.digest,
        visibility=visibility,
        note=note,
        scene=context.facts.scene,
        real_dice=context.real_dice,
        rows=rows,
    )


def _check_rights(opening: Opening, context: Context) -> None:
    if context.by.gm:
        return
    for row in opening.rows:
        if not context.by.speaks_for(row.actor.uuid):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to roll for")
        if opening.damage or opening.condition or row.instead or row.number is not None or row.test.advantage:
            raise Refusal("gm_only", "only a GM can give damage, a condition, a skill, advantage or a missing number")
        if opening.visibility == "gm":
            raise Refusal("gm_only", "only a GM can choose to roll unseen")


def _row(new: NewRow, opening: Opening, visibility: Visibility, context: Context) -> Row:
    test, mine, facts = new.test, not new.actor.player_owned, context.actors.get(new.actor.uuid)
    if isinstance(test, Save) and new.from_sheet:
        test = usable_class(test, context.book)
    if new.instead and not (isinstance(test, Percentile) and test.skill is None):
        raise Refusal("invalid", "a skill can be rolled only instead of a percentile save")
    # The difficulty of a secret percentile save is a secret too, and stays one after a reveal.
    secret_difficulty = isinstance(test, Percentile) and visibility in ("blind", "gm")
    hidden = (mine and new.actor.uuid != NOBODY) or secret_difficulty
    label = new.label or (test.key if isinstance(test, Roll) else test.kind)
    row = Row(
        actor=new.actor,
        look=new.look if isinstance(new, NewSide) else facts.look if facts else Look(),
        speaker=new.speaker if isinstance(new, NewSide) else None,
        label=test.applies(context.book)[0] if isinstance(test, Save) else label,
        title=new.title,
        own_title=new.own_title,
        test_or_debt=test,
        from_sheet=facts is not None,
        fixed=new.fixed,
        is_skill=new.is_skill and (isinstance(test, Roll) or (isinstance(test, Percentile) and test.attribute is None)),
        item=new.item,
        hidden=hidden if opening.hide_target is None else opening.hide_target,
        instead=new.instead,
        ask_traits=new.ask_traits and isinstance(test, Save) and _leaves_the_question(test, context),
        roll_requested=opening.roll or (opening.roll_mine and mine),
    )
    if lacks_number(row, context.book):
        row = with_remembered(row, context) if new.number is None else give_number(row, new.number, context)
    if facts and row.is_skill and not row.item and lacks_number(row, context.book):
        row = row.noting(context.entry(Deed.LACKING), roll_requested=False)
    return with_standing(row if context.by.gm else propose_terms(_without_terms(row), test, context), context)


def _leaves_the_question(save: Save, context: Context) -> bool:
    """A trait such as paralysis does not say whether it is plain, magic or poison."""
    answers = save.rules(context.book).questions.values()
    return bool(save.category) and not any(trait in answer for trait in save.traits for answer in answers)


def _without_terms(row: Row) -> Row:
    """Only a GM sets a modifier, a bonus for help or a difficulty."""
    unset = {"modifiers": (), "aid": (), "difficulty": None}
    changes = {term: blank for term, blank in unset.items() if getattr(row.test, term)}
    return row.with_test(row.test.but(**changes), suggested_difficulty=row.test.difficulty) if changes else row
