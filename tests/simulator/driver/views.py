"""The daemon's views and forms, read as a browser reads them, and put into the simulator's own shapes."""

import copy

from rollwarden.language import english

from ..shapes import Card, Control, Field, Record, Row, RowRecord
from ..world import CONDITIONS


def chat_card(name, view):
    frame = view["frame"]
    return Card(name, english(frame["title"]), english(frame.get("occasion", "")), tuple(map(_chat_row, view["rows"])))


def seat_card(name, card):
    rows = tuple(_row(row["index"], row, row["die"]) for row in card["rows"])
    return Card(name, english(card["title"]), english(card["occasion"]), rows)


def record(name, gm):
    facts = [gm["visibility"], gm["note"], gm["opposed"], gm.get("damage"), gm.get("damage_total"), gm.get("condition")]
    return Record(name, english(gm["frame"]["title"]), *facts, tuple(map(_row_record, gm["rows"])), tuple(gm["log"]))


def _chat_row(row):
    return _row(row["index"], row["line"], row["line"].get("total", row["outcome"] and row["outcome"]["die"]))


def _row(index, line, die):
    name, status, need = (english(line.get(key, "")) for key in ("name", "status", "need"))
    return Row(index, name, status, line["tone"], need, die, tuple(english(note["words"]) for note in line["notes"]))


def _row_record(row):
    terms, harm, question = row.get("terms", {}), row.get("harm", {}), row.get("question")
    due = harm.get("due", 0), tuple(harm.get("conditions", ()))
    applied = harm.get("applied", 0), tuple(harm.get("applied_conditions", ()))
    return RowRecord(
        line=_chat_row(row),
        actor=row["actor"]["uuid"],
        test=row["label"],
        state=row["state"],
        result=row["result"],
        die=row["outcome"] and row["outcome"]["die"],
        target=(row["outcome"] or terms).get("target"),
        helpers_to_roll=len(terms.get("to_roll", ())),
        needs=tuple(row["needs"]),
        unasked="waits" in row and not row["waits"]["requested"],
        question=question and ("offer" if question["offer"] else "request"),
        prompts=row["prompt"],
        costs=tuple(row.get("costs", ())),
        owed=tuple(map(english, row.get("open_debts", ()))),
        paid=tuple(map(english, row.get("settled_debts", ()))),
        due=due,
        applied=applied,
        harm_waits=due != applied and not (harm.get("waived") or harm.get("undone")),
        log=tuple(row["log"]),
    )


def clickable(world, user, call, holder):
    """The controls of a view or one of its rows that `cards/context.js` draws for a user."""
    row, actor = holder.get("index"), holder["actor"]["uuid"] if "actor" in holder else None
    is_gm = user in world.gms
    own = world.party if is_gm else world.owned_by(user)
    for action in holder["actions"]:
        mine = sum(uuid in own for uuid in action.get("actors", [actor])) >= action.get("least", 1)
        if "selects" in action or not (is_gm or action["by"] == "anyone" or (action["by"] == "owner" and mine)):
            continue
        listed = [*(world.selected if is_gm and call is None else ()), *own]
        fields = [_with_options(field, listed, actor) for field in _fields_of(action)]
        if "clicks" in action:  # it rolls for the selected tokens
            fields = [{"name": "who", "kind": "ticks", "required": True, "options": [{"value": one} for one in own]}]
        if not any(field.get("required") and field.get("options") == [] for field in fields):
            yield _control(call, row, action, fields, action)


def tappable(call, row, drawn, at):
    return _control(call, row, drawn, _fields_of(drawn), (at, drawn))


def _fields_of(action):
    return action["form"]["fields"] if "form" in action else ()


def _with_options(field, listed, actor):
    others = [one for one in dict.fromkeys(listed) if one not in (actor, *field.get("without", ()))]
    values = {"own_actor": others, "condition": ["", *CONDITIONS], "talent": [""]}.get(field["kind"])
    return field if values is None else {**field, "kind": "choice", "options": [{"value": one} for one in values]}


def _control(call, row, action, fields, handle):
    do, label = action["do"], action["label"]
    group = action.get("group") or ""
    group = group.get("label", group) if isinstance(group, dict) else group
    keys = [words["key"].partition(".")[2] for words in (label, group) if isinstance(words, dict) and "key" in words]
    kind = " ".join([do, *keys])
    return Control(call, row, do, english(label), kind, tuple(map(_field, fields)), handle)


def _field(field):
    options = tuple(option["value"] for option in field.get("options", ()))
    return Field(field["name"], field["kind"], options, field.get("required", False), english(field.get("hint", "")))


def as_filled_in(fields):
    """What a form's fields hold before anyone touches them."""
    answers = {}
    for field in fields:
        options = field.get("options", ())
        chosen = [option["value"] for option in options if option.get("chosen")]
        if field["kind"] == "choice":
            answers[field["name"]] = chosen[0] if chosen else options[0]["value"]
        else:
            value = chosen if field["kind"] == "ticks" else field.get("value")
            answers[field["name"]] = "" if value is None else value
    return answers


def laid_over(base, answers):
    """As `readFields` does it: a blank is left out, though its entry in a list is still made."""
    sent = copy.deepcopy(base)
    for name, value in answers.items():
        holder, path = sent, name.split(".")
        if len(path) == 3 and path[1].isdecimal():
            entries, place = sent.setdefault(path[0], []), int(path[1])
            entries += [{} for _ in range(place + 1 - len(entries))]
            holder, path = entries[place], path[2:]
        if value != "":
            for step in path[:-1]:
                holder = holder.setdefault(step, {})
            holder[path[-1]] = value
    return sent
