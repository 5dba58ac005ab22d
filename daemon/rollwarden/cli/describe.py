"""A rulebook as a GM would read it, for `rollwarden rules show`."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rollwarden_rules import Check, Modifier, Percentile, Roll, Rulebook, Save
from rollwarden_rules.chart import SaveRules, Scope
from rollwarden_rules.costs import Preset
from rollwarden_rules.rulebook import OtherRollRules, PercentileRules
from rollwarden_rules.section import CheckRules, Degree, RollRules
from rollwarden_rules.solo import Solo

from .terminal import say, show_table


def describe(book: Rulebook) -> None:
    say(f"{book.title} ({book.name}, content {book.digest})")
    say(book.summary)
    if book.checks:
        _checks(book, book.checks)
    if book.saves:
        _saves(book, book.saves)
    if book.percentile:
        _percentile(book, book.percentile)
    for key, rules in book.rolls.items():
        _other_roll(book, key, rules)
    if book.cost_presets:
        say()
        show_table(["Cost", "Does", "For", "Weight"], [_preset(preset) for preset in book.cost_presets])
    for clock in book.clocks.values():
        rolls = f" When it is full, it rolls {clock.roll} and starts again." if clock.roll else ""
        say(f"The clock {clock.name} has {clock.size} steps, and is {'open' if clock.open else 'hidden'}.{rolls}")


def _preset(cost: Preset) -> list[str]:
    does = [
        cost.damage and f"{cost.damage} damage",
        cost.condition,
        cost.next and f"next roll {cost.next:+}",
        cost.gear and f"uses up {cost.gear}",
        cost.clock and f"{cost.clock} {cost.ticks_made:+}",
        cost.roll and f"rolls {cost.roll}",
        cost.debt and "stays owed",
    ]
    return [cost.text, ", ".join(map(str, filter(None, does))), ", ".join(cost.for_) or "any", cost.weight or ""]


def _checks(book: Rulebook, rules: CheckRules) -> None:
    _heading(f"Ability checks: {_dice(rules)} the score.", rules)
    say("Abilities: " + ", ".join(f"{ability.name} ({ability.key})" for ability in book.abilities))
    say()
    bonuses = sorted({0, *book.bonus_steps})
    rows = [
        (score, *(_percent(Check(score=score, modifiers=(Modifier(label="", bonus=b),)).odds(book)) for b in bonuses))
        for score in _scores(rules)
    ]
    show_table(["Score", *(f"Odds at {bonus:+}" for bonus in bonuses)], rows)
    _more_odds(book, rules, {score: Check(score=score) for score in _scores(rules)})


def _saves(book: Rulebook, chart: SaveRules) -> None:
    _heading(f"Saves: {_dice(chart)} the number. Use the first category that applies, or else the last.", chart)
    if ability := chart.ability:
        bands = ", ".join(f"{band.bonus:+} from {band.from_}" for band in ability.bands)
        say(f"{book.ability_names[ability.key]} counts {_scope(ability)}: {bands}.")
    if chart.sheet_bonus:
        say(f"The sheet's own bonus counts {_scope(chart.sheet_bonus)}.")
    say()
    categories = {key: chart.categories[key] for key in chart.order}
    show_table(
        ["Category", "Key", "Traits"], [(one.name, key, ", ".join(one.traits)) for key, one in categories.items()]
    )
    rows = [
        (
            name,
            f"{line.from_}+" if line.to is None else f"{line.from_}-{line.to}",
            *(_save(chart, line.columns[chart.column(key)]) for key in categories),
        )
        for name, table in chart.classes.items()
        for line in table
    ]
    if rows:
        say()
        show_table(["Class", "Levels", *(category.name for category in categories.values())], rows)
    if chart.aliases:
        say("Also known as: " + ", ".join(f"{alias} ({name})" for alias, name in chart.aliases.items()))
    _more_odds(book, chart, {number: Save(saves={chart.order[-1]: number}) for number in _scores(chart)})


def _percentile(book: Rulebook, rules: PercentileRules) -> None:
    _heading(f"Percentile saves: {_dice(rules)} the attribute times the difficulty.", rules)
    if rules.usual_difficulty:
        say(f"Unless the GM names another, the difficulty is {rules.usual_difficulty}.")
    say()
    rows = [
        (number, *(_percent(Percentile(attribute=number, difficulty=name).odds(book)) for name in rules.difficulties))
        for number in range(5, 55, 5)
    ]
    show_table(["Attribute", *(f"Odds, {name} (x{times})" for name, times in rules.difficulties.items())], rows)
    _more_odds(book, rules, {score: Percentile(skill=score) for score in _scores(rules)})


def _other_roll(book: Rulebook, key: str, rules: OtherRollRules) -> None:
    number = rules.score or (f"the sheet's {rules.sheet}" if rules.sheet else "a given number")
    seen = f" Its visibility is {rules.visibility}." if rules.visibility else ""
    _heading(f"{rules.name} ({key}): {_dice(rules)} {number if rules.passes else 'to pass'}.{seen}", rules)
    scores = [rules.score] if rules.score or not rules.passes else _scores(rules)
    _more_odds(book, rules, {score or "": Roll(key=key, score=score) for score in scores}, always=True)


def _more_odds(book: Rulebook, rules: RollRules, tests: Mapping[Any, Solo], *, always: bool = False) -> None:
    """For each number, the odds of passing at each advantage, and of each degree."""
    steps = (range(-2, 3) if rules.advantage else [0]) if rules.passes else []
    degrees = list(dict.fromkeys(degree.name for degree in rules.degrees))
    if not (degrees or (steps and (always or rules.advantage))):
        return
    rows = [
        (
            number,
            *(_percent(test.but(advantage=step).odds(book)) for step in steps),
            *(_percent(test.degree_odds(book).get(name, Fraction())) for name in degrees),
        )
        for number, test in tests.items()
    ]
    say()
    show_table(["Number", *(f"Advantage {step:+}" if step else "Passes" for step in steps), *degrees], rows)


def _scores(rules: RollRules) -> range:
    sums = rules.handful.sums
    step = math.ceil(len(sums) / 10) if len(sums) > 20 else 1
    return range(3, 19) if rules.dice == "1d20" else sums[step - 1 :: step]


def _dice(rules: RollRules) -> str:
    ways = {"<=": "equal to or under", "<": "under", ">=": "equal to or over", None: "with nothing"}
    return f"{rules.dice}, {ways[rules.passes]}"


def _degree(degree: Degree) -> str:
    conditions = [
        degree.on and f"on a {degree.on}",
        degree.faces and f"on {', '.join(map(str, degree.faces))}",
        degree.share and f"within {degree.share} of the target",
        degree.to is not None and f"to {degree.to}",
    ]
    return f"{degree.name} {' and '.join(map(str, filter(None, conditions))) or 'otherwise'}"


def _heading(text: str, rules: RollRules) -> None:
    say()
    say(text)
    facts = [f"A natural {face} passes." for face in rules.natural_success]
    facts += [f"A natural {face} fails." for face in rules.natural_failure]
    if rules.advantage:
        facts.append("The GM can give advantage.")
    if rules.degrees:
        facts.append(f"The first degree that fits: {'; '.join(map(_degree, rules.degrees))}.")
    if rules.marginal:
        facts.append(f"A margin from {rules.marginal[0]} to {rules.marginal[1]} is marginal.")
    say(" ".join([*facts, "Success at a cost is allowed." if rules.costs else "There is no success at a cost."]))


def _scope(scope: Scope) -> str:
    parts = [f"in {', '.join(scope.categories)}"] if scope.categories else []
    parts += [f"against {', '.join(scope.traits)}"] if scope.traits else []
    return (" or ".join(parts) or "on every save") + (f", but never in {', '.join(scope.never)}" if scope.never else "")


def _save(chart: SaveRules, number: int) -> str:
    return f"{number:>2} ({_percent(Fraction(chart.passing_ways(number), chart.every_way()))})"


def _percent(odds: Fraction) -> str:
    rounded = f"{float(odds):.0%}"
    return rounded if odds in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded)
