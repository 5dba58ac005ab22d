"""Imports run one way, in both languages, and the module stays ignorant of the games."""

import ast
import re
from graphlib import TopologicalSorter
from typing import get_args

import pytest

from rollwarden.table.model.log import Result
from tests.foundry.server import MODULE
from tests.harness import ROOT

SCRIPTS, DAEMON = MODULE / "scripts", ROOT / "daemon" / "rollwarden"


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


@pytest.mark.parametrize(
    ("root", "pattern", "imports", "layers"),
    [
        (SCRIPTS, "*.js", javascript_imports, "main.js api.js chat apps cards bridge sheets foundry"),
        (
            DAEMON,
            "*.py",
            python_imports,
            "__main__.py release.py cli server app store language.py table bundle.py errors.py versions.py __init__.py",
        ),
    ],
    ids=["module", "daemon"],
)
def test_imports_run_down_the_layers_and_never_in_a_circle(root, pattern, imports, layers):
    graph = {file: list(imports(file)) for file in root.rglob(pattern)}
    depth = {file: layers.split().index(file.relative_to(root).parts[0]) for file in graph}
    assert sum(map(len, graph.values())) > 100
    assert [(file.name, used.name) for file in graph for used in graph[file] if depth[used] < depth[file]] == []
    TopologicalSorter(graph).prepare()


def test_no_template_has_a_bare_field_which_another_packages_helper_could_override():
    bare = {file.name: re.findall(r"\{\{~?(?!else|this)\w+~?\}\}", file.read_text()) for file in MODULE.rglob("*.hbs")}
    assert {name: found for name, found in bare.items() if found} == {}


def test_the_module_names_no_kind_of_test_and_no_ruling():
    names = "|".join(
        ["check", "save", "percentile", "opposed", "stand", "skipped", *set(get_args(Result)) - {"success"}]
    )
    for file in [*SCRIPTS.rglob("*.js"), *MODULE.rglob("*.hbs")]:
        assert not re.findall(rf"""["'`]({names})["'`]""", file.read_text()), file.name
