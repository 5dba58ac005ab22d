"""The promises about what outlives a card: the ledger, the clocks, the penalties and the sheets."""

from collections import Counter

from .shapes import Ledger, Tick

CHARGING = ("accepted", "ruled", "rerolled", "owed")


def the_ledger_equals_a_plain_pass_over_the_calls(evening, step):
    if not (step.changed or step.act.clock):
        return
    bonuses, numbers, debts, set_off, ticks = {}, {}, Counter(), 0, evening.driver.clocks_by_hand()
    rows = [(call, row) for call, record in step.after.items() for row in record.rows]
    said = [(entry, row) for _, row in rows for entry in _words_that_count(row.log)]
    for entry, row in sorted(said, key=lambda one: one[0]["at"]):
        if entry["deed"] == "remembered" and row.state != "void":
            forgotten = (one for one, its in said if its is row and one["deed"] == "forgot" and one["at"] > entry["at"])
            if all(one["text"] != entry["text"] for one in forgotten):
                bonuses[row.actor, entry["text"]] = entry["number"]
        elif entry["deed"] == "numbered" and entry["key"]:
            numbers[entry["actor"], entry["key"]] = entry["number"]
    for call, row in rows:
        debts[call] += len(row.owed)
        for charge, since in _charges(row):
            cost = charge["cost"]
            set_off += charge["deed"] != "rerolled" and cost["text"] == "It makes noise"
            set_off += any(one["key"] == "called_in" for one in since)
            ticks += [Tick(charge["at"], cost["clock"], cost.get("ticks", 1))] if "clock" in cost else []
    laps, clocks = _counted(ticks, has_turns=evening.world.system == "ose")
    plain = Ledger(bonuses, numbers, +debts, set_off, laps, clocks, evening.ledger.penalties)
    found = evening.ledger._replace(clocks={name.lower(): value for name, value in evening.ledger.clocks.items()})
    for part, ours, theirs in zip(Ledger._fields, plain, found, strict=True):
        if ours != theirs:
            yield part, f"the calls give {ours}, and the ledger has {theirs}", next(iter(step.changed), None)


def a_penalty_falls_on_the_next_die_and_no_other(evening, step):
    waited = Counter(evening.ledger_before.penalties)
    for call in step.changed if step.pressed != "take_back" else ():
        before = step.before[call].rows if call in step.before else ()
        for index, row in enumerate(step.after[call].rows):
            old = before[index] if index < len(before) else None
            if (
                row.die is None
                or row.state == "void"
                or not any(one["deed"] in ("rolled", "entered") for one in step.said(call, index))
            ):
                continue
            if old and (old.die is not None or any(one["deed"] in ("rolled", "entered") for one in old.log)):
                due = old.penalties if old.die is not None else row.penalties
            else:
                due = _due_on(evening, call, row, waited)
            if sorted(row.penalties) != sorted(due):
                yield "another", f"{row.line.name} suffered {row.penalties}, and {due} was due", call


def every_penalty_waits_or_has_been_suffered(evening, step):
    rows = [row for record in step.after.values() for row in record.rows] if step.changed else []
    given, suffered = (
        Counter(),
        Counter(
            (row.actor, bonus) for row in rows if row.state != "waiting" or holds_a_die(row) for bonus in row.penalties
        ),
    )
    for row in (one for one in rows if not one.costs_are_held):
        for charge, since in _charges(row):
            if "next" in charge["cost"] and not any(one["deed"] == "spent" for one in since):
                given[row.actor, charge["cost"]["next"]] += 1
    waiting = Counter((actor, bonus) for actor, _, bonus in evening.ledger.penalties.elements()) if rows else Counter()
    unseen = {
        row.actor
        for row in rows
        if row.state == "skipped" or (row.state != "void" and row.die is None and holds_a_die(row))
    }
    if from_nowhere := waiting - given:
        yield "one has no cost", str(from_nowhere), step.changed[0]
    ever_given = {(row.actor, one["cost"]["next"]) for row in rows for one, _ in _charges(row) if "next" in one["cost"]}
    if unfounded := {(row.actor, bonus) for row in rows if row.state != "void" for bonus in row.penalties} - ever_given:
        yield "one outlives its cost", str(unfounded), step.changed[0]
    if lost := [one for one in given - waiting - suffered if one[0] not in unseen]:
        yield "one is lost", str(lost), step.changed[0]


def a_sheet_equals_what_its_cards_say(evening, step):
    """Its hit points, gear and effects, given the edits made by hand."""
    world = evening.world
    for uuid, actor in world.actors.items() if world.is_open and not (step.act.user and not step.changed) else ():
        rows = [row for record in step.after.values() for row in record.rows if row.actor == uuid]
        tolls, first = [row.toll_missed or _toll(row) for row in rows], evening.at_first.actors[uuid]
        used = Counter(item for toll in tolls for item in toll["gear"])
        said = {
            "hit points": first.values[world.hit_points]
            - sum(row.applied[0] for row in rows)
            - sum(one["damage"] for one in tolls),
            "gear": {item: first.supplies[item] + world.by_hand.get(item, 0) - used[item] for item in actor.supplies},
            "effects": sum(toll["next"] for toll in tolls),
        }
        found = actor.values[world.hit_points], actor.supplies, sum(actor.effects.values())
        for (part, ours), theirs in zip(said.items(), found, strict=True):
            if ours != theirs:
                yield part, f"{uuid} has {theirs}, and its cards say {ours}", next(iter(step.changed), None)


def a_sheet_misses_a_cost_only_if_it_refused_or_was_restored(evening, step):
    for call, old, new in step.rows() if not step.act.gives_away else ():
        if new.toll_missed and not old.toll_missed and new.actor not in evening.world.locked:
            yield "it has missed one", f"{new.line.name} has paid only {new.toll_missed} of {new.costs}", call


def _words_that_count(log):
    struck = {index for entry in log for index in entry["strikes"]}
    return [entry for index, entry in enumerate(log) if index not in struck]


def _charges(row):
    """For each cost that its card shows: the entry that charged it, and what has been said of it."""
    counting = _words_that_count(row.log)
    charged = [one for one in counting if one["cost"] and one["deed"] in CHARGING]
    rerolls = [one for one in charged if one["deed"] == "rerolled" and row.costs]
    left = [*(Counter(map(str, row.costs)) - Counter(str(one["cost"]) for one in rerolls))]
    ruling = [one for one in charged if one["deed"] != "rerolled" and str(one["cost"]) in left][-1:]
    for charge in rerolls + ruling:
        id_ = next(at for at, one in enumerate(row.log) if one is charge) if charge["debt"] is None else charge["debt"]
        yield charge, [one for one in counting if one["debt"] == id_ and not one["cost"]]


def _toll(row):
    toll = {"damage": 0, "gear": [], "next": 0}
    for charge, since in _charges(row) if not row.costs_are_held else ():
        deeds, cost = [one["deed"] for one in since], charge["cost"]
        toll["damage"] += (charge["number"] or 0) * (charge["deed"] != "owed")
        toll["gear"] += [cost["gear"]] if "gear" in cost and not (charge["gear_is_owed"] or "ran_out" in deeds) else []
        toll["next"] += cost.get("next", 0) * (charge["by_effect"] and "spent" not in deeds)
    return toll


def _counted(ticks, *, has_turns):
    laps, values, sizes = 0, {"turns": 0} if has_turns else {}, {}
    for tick in sorted(ticks, key=lambda one: one.at):
        name = tick.name.lower()
        turns = has_turns and name == "turns"
        size = sizes[name] = tick.size or sizes.get(name, 2 if turns else 6)
        value = 0 if tick.resets else max(0, min(values.get(name, 0), size) + tick.by)
        laps, values[name] = (
            (laps + value // size, value % size) if turns and not tick.removes else (laps, min(value, size))
        )
        if tick.removes:
            del values[name], sizes[name]
    return laps, values


def _due_on(evening, call, row, waited):
    """It takes them out of those that `waited`."""
    players = evening.world.players_of(row.actor)
    if players and evening.records[call].visibility == "gm":
        return ()
    kind = "percentile" if row.dice == "1d100" else row.kind
    due = [key for key in waited.elements() if key[:2] == (row.actor, kind)]
    waited.subtract(due)
    removed = any(one["deed"] == "removed" for one in row.log)
    return row.penalties if removed else [bonus for *_, bonus in due]


def holds_a_die(row):
    return any(one["deed"] in ("rolled", "entered") for one in _words_that_count(row.log))


PROMISES = [
    the_ledger_equals_a_plain_pass_over_the_calls,
    a_penalty_falls_on_the_next_die_and_no_other,
    every_penalty_waits_or_has_been_suffered,
    a_sheet_equals_what_its_cards_say,
    a_sheet_misses_a_cost_only_if_it_refused_or_was_restored,
]
