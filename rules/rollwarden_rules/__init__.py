"""The games that Rollwarden plays: pure functions on frozen values, with the dice passed in.

>>> book = load_rulebook("ose-house")
>>> check = Check(score=12, modifiers=(Modifier(label="Rope", bonus=2),))
>>> check.outcome(book, GivenDice([14])).success
True
>>> check.odds(book)
Fraction(7, 10)
"""

from typing import Annotated

from pydantic import Field

from .checks import Check, CheckOutcome
from .contests import ContestOdds, Opposed, OpposedOutcome, winners
from .costs import Cost
from .dice import Dice, Formula, GivenDice, Throw, fair_dice, roll_damage
from .errors import RulebookError, RulesError
from .loading import DEFAULT_RULEBOOK, SHIPPED, load_rulebook, read_rulebook, rulebook_files
from .percentile import Percentile, PercentileOutcome
from .rolls import Roll, RollOutcome
from .rulebook import Kind, Rulebook
from .saves import Save, SaveOutcome
from .terms import Aid, AidOutcome, Modifier

SoloTest = Annotated[Check | Save | Percentile | Roll, Field(discriminator="kind")]
SoloOutcome = Annotated[CheckOutcome | SaveOutcome | PercentileOutcome | RollOutcome, Field(discriminator="kind")]
Test = Annotated[Check | Save | Percentile | Roll | Opposed, Field(discriminator="kind")]

__all__ = [
    "DEFAULT_RULEBOOK",
    "SHIPPED",
    "Aid",
    "AidOutcome",
    "Check",
    "CheckOutcome",
    "ContestOdds",
    "Cost",
    "Dice",
    "Formula",
    "GivenDice",
    "Kind",
    "Modifier",
    "Opposed",
    "OpposedOutcome",
    "Percentile",
    "PercentileOutcome",
    "Roll",
    "RollOutcome",
    "Rulebook",
    "RulebookError",
    "RulesError",
    "Save",
    "SaveOutcome",
    "SoloOutcome",
    "SoloTest",
    "Test",
    "Throw",
    "fair_dice",
    "load_rulebook",
    "read_rulebook",
    "roll_damage",
    "rulebook_files",
    "winners",
]
