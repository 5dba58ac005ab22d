from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rollwarden_rules import Cost, GivenDice, fair_dice, roll_damage


def test_fair_dice_give_every_face_and_no_other():
    assert {fair_dice(20) for _ in range(2000)} == set(range(1, 21))


@pytest.mark.parametrize(
    ("written", "faces", "total"),
    [("2d6+1", [3, 4], 8), (" D8 - 2 ", [5], 3), ("1d4-3", [1], 0), ("7", [], 7), (7, [], 7)],
)
def test_damage(written, faces, total):
    dice = GivenDice(faces)
    assert roll_damage(Cost(damage=written).damage, dice)[0] == total
    dice.finish()


@pytest.mark.parametrize("written", ["", "2d", "0d6", "101d6", "1d1", "-3", "1d6+1d4", "٣d6", "9" * 5000, True, 1.5])
def test_what_is_not_damage_is_refused(written):
    with pytest.raises(ValidationError, match="damage"):
        Cost(damage=written)


@settings(max_examples=500)
@given(st.text("0123456789dD+- ", max_size=10) | st.text(max_size=20))
def test_any_text_is_either_refused_or_rolls(text):
    formula = None
    with suppress(ValidationError):
        formula = Cost(damage=text).damage
    if formula is not None:
        total, throw = roll_damage(formula, lambda sides: sides)
        assert 0 <= total <= 100 * 1000 + 9999
        assert throw is None or len(throw.faces) <= 100
