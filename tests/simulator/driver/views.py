"""The daemon's views and forms, read as a browser reads them, and put into the simulator's own shapes."""

from rollwarden.language import english

from ..shapes import Card, Control, Field, Record, Row, RowRecord


def card(name, view):
    frame = view["frame"]
    return Card(name, english(frame["title"]), english(frame.get("occasion", "")), tuple(map(_row, view["rows"])))


def record(name, gm):
    facts = [
        gm["visibility"],
        gm["note"],
        gm["opposed"],
        "held" in gm,
        gm.get("damage"),
        gm.get("damage_total"),
        gm.get("condition"),
    ]
    return Record(name, english(gm["frame"]["title"]), *facts, tuple(map(_row_record, gm["rows"])), tuple(gm["log"]))


def _row(row):
    line = row["line"]
    name, status, need = (english(line.get(key, "")) for key in ("name", "status", "need"))
    die, notes = line.get("total", row["outcome"] and row["outcome"]["die"]), (one["words"] for one in line["notes"])
    return Row(row["index"], name, status, line["tone"], need, die, tuple(map(english, notes)))


def _row_record(row):
    terms, harm, question = row.get("terms", {}), row.get("harm", {}), row.get("question")
    toll = row.get("toll", {"missed": False})
    due = harm.get("due", 0), tuple(harm.get("conditions", ()))
    applied = harm.get("applied", 0), tuple(harm.get("applied_conditions", ()))
    return RowRecord(
        line=_row(row),
        actor=row["actor"]["uuid"],
        test=row["label"],
        state=row["state"],
        result=row["result"],
        die=row["outcome"] and row["outcome"]["die"],
        target=(row["outcome"] or terms).get("target"),
        helpers_to_roll=len(terms.get("to_roll", ())),
        needs=tuple(row["needs"]),
        lacks_the_skill=row.get("lacks", False),
        unasked="waits" in row and not row["waits"]["requested"],
        question=question and ("offer" if question["offer"] else "request"),
        offer_is_held=row.get("offer_is_held", False),
        prompts=row["prompt"],
        costs=tuple(row.get("costs", ())),
        owed=tuple(english(one["words"]) for one in row.get("debts", ()) if one["paid"] is None),
        paid=tuple(english(one["words"]) for one in row.get("debts", ()) if one["paid"] is not None),
        due=due,
        applied=applied,
        harm_waits=(due != applied and not (harm.get("waived") or harm.get("undone")))
        or (toll["missed"] and not toll["waived"]),
        cost_damage=tuple(row.get("cost_damage", ())),
        costs_are_held="costs_are_held" in row,
        toll_missed=toll["on_the_sheet"] if toll["missed"] else None,
        kind=row["kind"],
        dice=row.get("dice"),
        penalties=tuple(one["bonus"] for one in row.get("penalties", ())),
        hand=tuple(one["key"] for one in row["actions"] if one["do"] == "cost"),
        log=tuple(row["log"]),
    )


def is_for(world, user, to):
    return user in world.gms or any(one in ("*", user) or one in world.owned_by(user) for one in to)


def own_view(world, user, table):
    return next((view for view in table.get("apart", [table]) if is_for(world, user, view["to"])), None)


def control(call, row, action, fields, at):
    do, label, group = action["do"], action["label"], action.get("group", {}).get("label")
    word = label.get("args", {}).get("word") if isinstance(label, dict) else None
    keys = [
        words["key"].partition(".")[2] for words in (label, word, group) if isinstance(words, dict) and "key" in words
    ]
    return Control(
        call,
        row,
        do,
        english(label),
        " ".join([do, *keys]),
        action["send"].get("name", ""),
        "form" in action,
        lambda: tuple(map(_field, fields())),
        (at, action),
    )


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
