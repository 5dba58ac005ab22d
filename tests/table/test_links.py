"""The grammar of `@Rollwarden[...]`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwarden.table.create.links import read_link, write_link
from rollwarden.table.model.call_options import CallOptions
from rollwarden.table.refusals import Refusal
from tests.harness import ROOT

TEXT = st.text(st.sampled_from('ab ,:=\\"“”[]{}@<>&é/'), min_size=1, max_size=8)
NAME = TEXT.filter(lambda text: text == text.strip())
BONUS = st.integers(-9, 9).filter(bool)
OPTIONS = st.fixed_dictionaries(
    {"test": st.sampled_from(["check", "save", "roll"])},
    optional={
        "key": TEXT,
        "note": TEXT,
        "skill": st.lists(NAME, min_size=1, max_size=3),
        "passes": st.sampled_from(["<=", "<", ">="]),
        "hideTarget": st.booleans(),
        "modifiers": st.lists(st.fixed_dictionaries({"label": TEXT, "bonus": BONUS}), min_size=1, max_size=2),
        "sides": st.lists(st.fixed_dictionaries({"actor": NAME}, optional={"bonus": BONUS}), min_size=1, max_size=2),
    },
)


@given(OPTIONS)
def test_any_options_survive_being_copied_as_a_link(options):
    [inside] = re.fullmatch(r"@Rollwarden\[([^\]\[<>&@]*)\]", write_link(options)).groups()
    assert read_link(inside) == options


def test_quotes_that_an_editor_has_curled_still_count():
    assert read_link("Check str modifier=“Old rust:\u22122”") == {
        "test": "check",
        "key": "str",
        "modifiers": [{"label": "Old rust", "bonus": -2}],
    }


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("", ""),
        ("jump str", "jump"),
        ("check str dex", "dex"),
        ("save damge=1", "damge=1"),
        ("roll score=x", "score=x"),
    ],
)
def test_a_broken_link_names_the_word_to_blame(text, blamed):
    with pytest.raises(Refusal, match=f"cannot read '{blamed}'"):
        read_link(text)


def test_every_link_in_the_manual_can_be_read():
    links = re.findall(
        r"@Rollwarden\[(\w[^\]]*)\]", (ROOT / "docs" / "links-and-macros.md").read_text(encoding="utf-8")
    )
    assert len([CallOptions.model_validate(read_link(link)) for link in links]) > 2
