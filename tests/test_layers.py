"""Imports run one way, in both languages; `policy` alone decides its three things; and the module knows no game."""

import ast
import re
from graphlib import TopologicalSorter
from typing import get_args

import pytest

from rollwarden.table.actions.dispatch import ACTIONS
from rollwarden.table.model.commands import CallCommand
from rollwarden.table.model.log import Result
from rollwarden.table.policy import gates
from tests.foundry.server import MODULE
from tests.harness import ROOT

SCRIPTS, DAEMON = MODULE / "scripts", ROOT / "daemon" / "rollwarden"
TABLE = DAEMON / "table"


def javascript_imports(file):
    return [
        (file.parent / path).resolve() for path in re.findall(r'^import [^;]*?"(\.[^"]+)";', file.read_text(), re.M)
    ]


def python_imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            paths = [base, *(base / alias.name for alias in node.names)]
            yield from (path.with_suffix(".py") for path in paths if path.with_suffix(".py").is_file())
            yield from (path / "__init__.py" for path in paths if path.is_dir() and path not in file.parents)


@pytest.mark.parametrize(
    ("root", "pattern", "imports", "layers"),
    [
        (SCRIPTS, "*.js", javascript_imports, "main.js api.js chat apps cards bridge sheets foundry"),
        (
            DAEMON,
            "*.py",
            python_imports,
            "__main__.py release.py cli server app store language.py table "
            "startup.py bundle.py errors.py versions.py __init__.py",
        ),
        (
            TABLE,
            "*.py",
            python_imports,
            "__init__.py reports views actions create sheets policy refusals.py model words.py",
        ),
    ],
    ids=["module", "daemon", "table"],
)
def test_imports_run_down_the_layers_and_never_in_a_circle(root, pattern, imports, layers):
    graph = {file: list(imports(file)) for file in root.rglob(pattern)}
    depth = {file: layers.split().index(file.relative_to(root).parts[0]) for file in graph}
    assert sum(map(len, graph.values())) > 100
    assert [(file.name, used.name) for file in graph for used in graph[file] if depth[used] < depth[file]] == []
    TopologicalSorter(graph).prepare()


POLICYS_OWN = {
    "who may know": r"\.(secrecy|readers|token_hidden|target_hidden|private|whisper|hidden)$",
    "who may do": r"(by|viewer|user)\.gm$|\.owns$|^Refusal\('(not_yours|gm_only|blind|not_now)'",
    "what waits": r"^Wait\(|\.(marginal|reveal_not_expected)$|\.touched [-+<>]|[-+<>]=? [\w.]*\.touched\b",
}
"""What a file would have to read, or to say, in order to decide each thing for itself."""
NOT_DECISIONS = {
    ("table/model/facts.py", "token.hidden"),  # it is copied into a row's look
    ("table/sheets/messages.py", "kept.marginal"),  # the range in a sheet file
    ("cli/describe.py", "rules.marginal"),  # and the one in a rulebook
    ("server/seats/desk_page.py", "user.gm"),  # GMs are listed last, and their codes come with a warning
}


def decisions(source):
    reading = (
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute | ast.Call | ast.BinOp | ast.Compare)
    )
    said = [ast.unparse(node) for node in reading]
    return {(thing, one) for one in said for thing, pattern in POLICYS_OWN.items() if re.search(pattern, one)}


def test_only_policy_decides_who_may_know_who_may_do_and_what_waits():
    files = [file for file in DAEMON.rglob("*.py") if file.parent.name != "policy"]
    found = {(file.relative_to(DAEMON).as_posix(), *one) for file in files for one in decisions(file.read_text())}
    # Before a connection is in a record, the server alone says what it may do.
    found = {one for one in found if not (one[0].startswith("server/") and one[2].startswith("Refusal('not_now'"))}
    assert {(file, said) for file, _, said in found} == NOT_DECISIONS


@pytest.mark.parametrize(
    ("source", "thing"),
    [
        ("shown = call.secrecy == 'public'", "who may know"),
        ("rows = [row for row in rows if not row.look.token_hidden]", "who may know"),
        ("allowed = context.by.gm", "who may do"),
        ("raise Refusal('not_yours', 'no')", "who may do"),
        ("over = now - call.touched > DAY", "what waits"),
        ("prompt = row.outcome.marginal", "what waits"),
    ],
)
def test_a_file_that_decided_one_of_those_would_be_found(source, thing):
    assert {found for found, _ in decisions(source)} == {thing}


def test_every_command_on_a_call_is_registered_and_every_gate_is_both_drawn_by_and_passed():
    assert set(ACTIONS) == set(get_args(CallCommand))
    named = {name for name, value in vars(gates).items() if isinstance(value, gates.Gate)}
    for room in "views", "actions":
        source = "".join(file.read_text() for file in (TABLE / room).glob("*.py"))
        assert named - set(re.findall(r"gates\.(\w+)", source)) == set(), room


def test_no_browser_judges_who_may_see_or_press_or_what_waits():
    """It matches the addresses that it is sent, and counts what it is told waits."""
    judging = r"\w\??\.(visibility|needs|question|prompt|unseen|marginal|send)\b(?!\()"
    for file in [*SCRIPTS.rglob("*.js"), *(MODULE.parent / "seat").glob("*.js")]:
        assert not re.findall(judging, re.sub(r"from .*|/\*\*.*?\*/", "", file.read_text())), file.name


def test_no_template_has_a_bare_field_which_another_packages_helper_could_override():
    bare = {file.name: re.findall(r"\{\{~?(?!else|this)\w+~?\}\}", file.read_text()) for file in MODULE.rglob("*.hbs")}
    assert {name: found for name, found in bare.items() if found} == {}


def test_the_module_names_no_kind_of_test_and_no_ruling():
    names = "|".join(
        ["check", "save", "percentile", "opposed", "stand", "skipped", *set(get_args(Result)) - {"success"}]
    )
    for file in [*SCRIPTS.rglob("*.js"), *MODULE.rglob("*.hbs")]:
        assert not re.findall(rf"""["'`]({names})["'`]""", file.read_text()), file.name
