"""The manual, and the language file, against the code."""

import json
import re
from typing import get_args

import pytest
import typer
from pydantic import TypeAdapter

from rollwarden.app.cards import LARGEST_CARD
from rollwarden.cli import make_app
from rollwarden.cli.export import ExportedRow
from rollwarden.server import settings
from rollwarden.server.schema import wire_schema
from rollwarden.server.wire.incoming import Incoming
from rollwarden.server.wire.outgoing import Outgoing
from rollwarden.table.model.call import MOST_ROLLING_HELPERS
from rollwarden.table.model.call_options import MOST_ROWS
from rollwarden.table.model.log import Deed, Result
from rollwarden.table.refusals import Code
from tests.foundry.server import MODULE
from tests.harness import ROOT, run

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]
WIRE = (DOCS / "wire.md").read_text()


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def test_the_schema_is_the_models_own():
    assert json.loads((DOCS / "wire.schema.json").read_text()) == wire_schema(), "run `make schema`"


@pytest.mark.parametrize("side", [Incoming, Outgoing], ids=["incoming", "outgoing"])
def test_the_wire_page_names_every_frame(side):
    names = [get_args(model.model_fields["type"].annotation)[0] for model in get_args(get_args(side)[0])]
    assert [name for name in names if f"`{name}`" not in WIRE] == []


def test_the_wire_page_gives_each_commands_fields_and_every_code():
    shared = {"type", "id", "by", "clicked_at", "mode", "facts", "seen"}
    for model in get_args(get_args(Incoming)[0]):
        [name] = get_args(model.model_fields["type"].annotation)
        listed = re.search(rf"^\| `{name}` \|(.*?)\|", WIRE, re.MULTILINE)[1]
        fields = {field.alias or key for key, field in model.model_fields.items() if key not in shared}
        assert set(re.findall(r"`(\w+)`", listed)) == fields, name
    assert [code for code in get_args(Code) if f"`{code}`" not in WIRE] == []


def test_the_wire_pages_conversation_can_be_had(daemon):
    client, filled = daemon.stranger(), {"CODE": daemon.code()}
    daemon.load(13)
    for arrow, text in re.findall(r"^([→←]) (\{.*?\})$", blocks("wire.md", "text")[0], re.MULTILINE | re.DOTALL):
        frame = {
            key: filled.get(value, value) if isinstance(value, str) else value
            for key, value in json.loads(text).items()
        }
        if arrow == "→":
            TypeAdapter(Incoming).validate_python(frame)
            client.say(**frame)
            continue
        heard = client.hear(frame["type"])
        filled |= {value: heard[key] for key, value in frame.items() if value in ("TOKEN", "CALL")}
        assert all(heard[key] == value for key, value in frame.items() if value not in ("TOKEN", "CALL"))
    assert client.fetch(filled["CALL"])["table"]["rows"][0]["result"] == "success_at_cost"


def test_the_stated_limits_are_the_real_ones():
    for limit in [
        f"{settings.LARGEST_FRAME // 1024} KiB",
        f"{settings.LARGEST_GREETING // 1024} KiB",
        f"{settings.LARGEST_BACKLOG // 2**20} MiB",
        f"{MOST_ROWS} rows",
        f"{MOST_ROLLING_HELPERS} helpers who roll; a card of {LARGEST_CARD >> 20} MiB",
        f"{settings.MOST_PAIRED} paired",
        f"{settings.MOST_STRANGERS} that",
        f"| {settings.LARGEST_REQUEST // 1024} KiB",
        f"{settings.MOST_IN_THE_DOORWAY}, and {settings.MOST_BYTES_IN_THE_DOORWAY >> 20} MiB sent",
        f"{settings.CLICKS_A_SECOND} a second, after a burst of {settings.CLICKS_AT_ONCE}",
        f"{settings.FAILED_PAIRINGS_A_MINUTE} a minute",
    ]:
        assert limit in WIRE


@pytest.mark.parametrize(
    ("name", "page"),
    [("rollwarden.caddy", "hosting.md"), ("rollwarden.nginx", "hosting.md"), ("four-abilities.toml", "rulebooks.md")],
)
def test_the_manual_shows_the_very_files_that_are_tested(name, page):
    assert (DOCS / "examples" / name).read_text() in (DOCS / page).read_text()


def test_the_examples_of_the_library_and_of_resolve():
    exec(blocks("rules.md", "python")[0], {})
    sent, shown = (json.loads(line) for line in re.findall(r"\{.*\}", blocks("rules.md", "console")[0]))
    assert json.loads(run("resolve", stdin=json.dumps(sent)).stdout) == shown


def test_every_command_is_in_the_manual_and_every_option_is_a_variable():
    manual = (DOCS / "commands.md").read_text()
    commands = typer.main.get_command(make_app()).commands
    for name, command in (
        commands | {f"rules {name}": one for name, one in commands["rules"].commands.items()}
    ).items():
        assert f"`{name}" in manual
        for option in (param for param in command.params if param.param_type_name == "option"):
            assert option.opts[0] in manual
            assert option.envvar == f"ROLLWARDEN_{option.opts[0][2:].upper().replace('-', '_')}"


def test_the_manual_lists_every_column_of_the_export():
    assert [name for name in ExportedRow._fields if f"`{name}`" not in (DOCS / "record.md").read_text()] == []


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for target, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if heading:
                assert heading in [
                    re.sub(r"\W+", "-", line.lower().replace("'", "")).strip("-")
                    for line in re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
                ]


def test_the_language_file_has_every_word_that_the_module_and_the_daemon_can_call_for():
    words = json.loads((MODULE / "lang" / "en.json").read_text())["ROLLWARDEN"]
    keys = {f"{section}.{key}" for section, entries in words.items() for key in entries}
    files = [
        *MODULE.rglob("*.js"),
        *MODULE.rglob("*.hbs"),
        *ROOT.glob("module/seat/*.js"),
        *(ROOT / "daemon").rglob("*.py"),
    ]
    source = "".join(path.read_text() for path in files)
    named = set(re.findall(rf"""["'](?:ROLLWARDEN\.)?((?:{"|".join(words)})\.\w+)["']""", source))
    named |= set(re.findall(r"\{([A-Z]\w+\.\w+)\}", (ROOT / "module" / "seat" / "index.html").read_text()))
    kinds = {"Refusal": get_args(Code), "Deed": Deed, "Result": get_args(Result)}
    named |= {f"{section}.{key}" for section, kind in kinds.items() for key in kind}
    assert named - keys == set()
    computed = set(re.findall(r"""[`"'](?:ROLLWARDEN\.)?(\w+\.\w*)\$?\{""", source))
    computed |= {"Tab.", "Connection.Hint"}  # Foundry completes the first, and a menu's name gives the second
    computed.add("Condition.")  # it is read whole, and its keys are Foundry's
    assert {key for key in keys - named if not key.startswith(tuple(computed))} == set()
