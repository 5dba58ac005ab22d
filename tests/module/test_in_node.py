"""The module's pure files, under Node's own test runner."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(file):
    ran = subprocess.run(["node", "--test", file], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
