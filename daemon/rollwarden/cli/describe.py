"""A rulebook as a GM would read it, for `rollwarden rules show`."""

from fractions import Fraction

from rollwarden_rules import Check, Modifier, Percentile, Rulebook
from rollwarden_rules.chart import SaveRules, Scope
from rollwarden_rules.rulebook import CheckRules, PercentileRules
from rollwarden_rules.terms import RollRules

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
    if book.cost_presets:
        say()
        costs = [[cost.text, cost.damage and f"{cost.damage} damage"] for cost in book.cost_presets]
        say("Preset costs: " + "; ".join(", ".join(filter(None, parts)) for parts in costs))


def _checks(book: Rulebook, rules: CheckRules) -> None:
    _heading("Ability checks: 1d20, equal to or under the score.", rules)
    say("Abilities: " + ", ".join(f"{ability.name} ({ability.key})" for ability in book.abilities))
    say()
    bonuses = (-4, -2, 0, 2, 4)
    rows = [
        (score, *(_percent(Check(score=score, modifiers=(Modifier(label="", bonus=b),)).odds(book)) for b in bonuses))
        for score in range(3, 19)
    ]
    show_table(["Score", *(f"Odds at {bonus:+}" for bonus in bonuses)], rows)


def _saves(book: Rulebook, chart: SaveRules) -> None:
    _heading("Saves: 1d20, equal or over. Use the first category that applies, or else the last.", chart)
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


def _percentile(book: Rulebook, rules: PercentileRules) -> None:
    _heading("Percentile saves: d%, equal to or under the attribute times the difficulty.", rules)
    say()
    rows = [
        (number, *(_percent(Percentile(attribute=number, difficulty=name).odds(book)) for name in rules.difficulties))
        for number in range(5, 55, 5)
    ]
    show_table(["Attribute", *(f"Odds, {name} (x{times})" for name, times in rules.difficulties.items())], rows)


def _heading(text: str, rules: RollRules) -> None:
    say()
    say(text)
    facts = [f"A natural {face} passes." for face in rules.natural_success]
    facts += [f"A natural {face} fails." for face in rules.natural_failure]
    if rules.marginal:
        facts.append(f"A margin from {rules.marginal[0]} to {rules.marginal[1]} is marginal.")
    say(" ".join([*facts, "Success at a cost is allowed." if rules.costs else "There is no success at a cost."]))


def _scope(scope: Scope) -> str:
    parts = [f"in {', '.join(scope.categories)}"] if scope.categories else []
    parts += [f"against {', '.join(scope.traits)}"] if scope.traits else []
    return (" or ".join(parts) or "on every save") + (f", but never in {', '.join(scope.never)}" if scope.never else "")


def _save(chart: SaveRules, number: int) -> str:
    return f"{number:>2} ({_percent(Fraction(chart.passing_faces(number), chart.sides))})"


def _percent(odds: Fraction) -> str:
    return f"{float(odds):.0%}"
