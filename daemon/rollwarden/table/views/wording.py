"""A view's facts, put into words."""

from collections import Counter
from collections.abc import Container

from ..model.ledger import PAID_LATELY
from ..model.log import SUCCESSES, Result
from ..model.row import NOBODY, Look
from ..words import (
    Words,
    all_of,
    conditions,
    damage_words,
    dice_words,
    dotted,
    in_turn,
    pair,
    percent,
    phrase,
    signed,
    term,
)
from .drawing import ALWAYS, CardFrame, Debt, Part, RowWording, Tone
from .names import Name
from .notes import advantage_words, label_words, notes, story, test_name
from .shapes import HarmView, OutcomeView, RowView, View

# A shape beside each colour, so that no result depends on colour.
_MARKS: dict[Result, tuple[Tone, str]] = {
    "success": ("good", "check"),
    "success_at_cost": ("mixed", "scale-balanced"),
    "partial_success": ("mixed", "circle-half-stroke"),
    "partial_failure": ("bad", "circle-half-stroke"),
    "failure": ("bad", "xmark"),
}
_PLACES: dict[str, tuple[Tone, str]] = {"lost": ("bad", "xmark"), "tie": ("mixed", "equals")}
_ICONS = {
    "check": "dice-d20",
    "save": "shield-halved",
    "percentile": "percent",
    "roll": "dice",
    "debt": "scale-balanced",
    "adopted": "handshake",
}
DIRECTIONS = {"<=": "Under", "<": "Below", ">=": "Over"}


def frame(view: View) -> CardFrame:
    """Call it once the rows have their lines."""
    rows = view["rows"]
    drawn: CardFrame = {"title": headline(view), "icon": _icon(view), "notes": _reasons(rows)}
    if occasion := " · ".join(filter(None, [view.get("item"), view["note"]])):
        drawn["occasion"] = term(occasion) if "set_off" in view else occasion
    if "message" in view:
        drawn["notes"].append(phrase("Adopt.Above"))
    if all(row.get("unseen") for row in rows):
        drawn["secrecy"] = phrase("Visibility.gm")
    elif view["visibility"] == "blind" and view["whisper"]:
        drawn["secrecy"] = phrase("Visibility.private_blind")
    elif view["visibility"] != "public":
        drawn["secrecy"] = phrase(f"Visibility.{view['visibility']}")
    if view["audience"] == "gm":
        named = [row["line"]["name"] for row in rows if row["actor"].name]
        others = [phrase("Card.Others", count=len(named) - 2)]
        drawn["who"] = all_of(named if len(named) <= 3 else [*named[:2], *others])
    if "verdict" in view:
        winners = [row["line"]["name"] for row in rows if row["index"] in view["winners"]]
        drawn["tally"] = phrase(f"Verdict.{view['verdict']}", names=all_of(winners))
    elif len(rows) > 1 and (tally := _tally(view)):
        drawn["tally"] = tally
    if damage := view.get("damage"):
        total = str(view.get("damage_total", damage.formula))
        amount = dice_words(damage.formula)
        amount = amount if total == damage.formula else phrase("Card.Equals", dice=amount, total=total)
        drawn["damage"] = phrase(f"Damage.{damage.on_success}{'Each' if damage.each else ''}", damage=amount)
    if "condition" in view:
        drawn["condition"] = phrase("Card.OnFailure", condition=all_of(conditions([view["condition"]])))
    if log := view.get("log"):
        drawn["story"] = story(log)
    return drawn


def upshot(drawn: CardFrame) -> list[Words]:
    """What a card says beneath its rows."""
    return [*filter(None, [drawn.get("tally"), drawn.get("damage"), drawn.get("condition")])]


def row_line(view: View, row: RowView, name: Name, look: Look) -> RowWording:
    line: RowWording = {
        "name": _name(row, name, look),
        "img": look.img,
        "figure": _figure(row, look),
        "token": look.token,
        "status": _status(row),
        "tone": "none",
        "sum": _arithmetic(row),
        "notes": notes(row, look, view["audience"]),
    }
    if name.number:
        line["numbered"] = name.stem, name.number
    if log := row.get("log"):
        line["story"] = story(log, rolled=row["kind"] == "adopted")
    _add_result(line, row)
    if "winners" in view and row["result"]:
        _add_place(line, view, row)
    _add_target(line, row)
    _add_the_systems_numbers(line, row)
    if "harm" in row:
        _add_harm(line, row["harm"], row.get("portion"))
    if row["state"] == "called_in":
        line["tone"], line["icon"] = _MARKS["success_at_cost"]
    if "debts" in row:
        line["debts"] = _debts(view, row)
    if row.get("unseen") and not all(one.get("unseen") for one in view["rows"]):
        line["veiled"] = phrase("Card.Unseen")
    if "skill" in row and not view["opposed"] and any(one["label"] != row["label"] for one in view["rows"]):
        line["notes"].insert(0, {"words": phrase("Card.Instead", skill=title_words(row)), "rank": ALWAYS})
    return line


def _debts(view: View, row: RowView) -> list[Debt]:
    test = None if row["kind"] == "debt" else what_is_rolled(view, row)
    why = dotted(filter(None, [test, view.get("item"), view["note"], row.get("plan"), view.get("scene")]))
    listed: list[Debt] = []
    for one in row["debts"]:
        debt: Debt = {"id": one["id"], "words": one["words"], "why": why}
        if one["paid"] is None:
            listed.append(debt)
        elif view["audience"] == "gm":
            listed.append({**debt, "words": phrase("Card.Paid", cost=one["words"]), "until": one["paid"] + PAID_LATELY})
    return listed


def _figure(row: RowView, look: Look) -> str:
    if row["actor"].uuid == NOBODY and look.members:
        return "users"
    return "user" if row["actor"].name else "dice"


def _name(row: RowView, name: Name, look: Look) -> Words:
    """A row with no actor is a side, which its rulebook may have named, or else is known by its dice."""
    if row["actor"].uuid != NOBODY or (look.members and not row["actor"].player_owned):
        return str(name)
    return term(str(name)) if str(name) else dice_words(row.get("dice", ""))


def title_words(row: RowView) -> Words:
    return row["title"] if "own_title" in row or not row["title"] else term(row["title"])


def target_words(passes: str, target: int | str) -> Words:
    return phrase(f"Target.{DIRECTIONS[passes]}", target=target)


def headline(view: View) -> Words:
    if any(row["state"] == "called_in" for row in view["rows"]):
        return phrase("CallIn.Title")
    difficulties = list(dict.fromkeys(row["difficulty"] for row in view["rows"] if "difficulty" in row))
    tests = tests_words(view)
    return phrase("Test.difficulty", test=tests, difficulty=all_of(map(term, difficulties))) if difficulties else tests


def what_is_rolled(view: View, row: RowView) -> Words:
    return test_name("opposed" if view["opposed"] else _kind(row), title_words(row))


def tests_words(view: View) -> Words:
    tests = [*{(row["kind"], row["title"]): (_kind(row), title_words(row)) for row in view["rows"]}.values()]
    if view["opposed"]:
        return phrase("Test.opposed", title=all_of(title for _, title in tests))
    if len(tests) > 1:
        return all_of(test_name(*test) for test in tests)
    return test_name(*tests[0]) if tests else phrase("Test.secret")


def _kind(row: RowView) -> str:
    return "bargain" if "unrolled" in row else row["kind"]


def _icon(view: View) -> str:
    return "people-arrows" if view["opposed"] else _ICONS[view["rows"][0]["kind"]] if view["rows"] else "eye-slash"


def _reasons(rows: list[RowView]) -> list[Words]:
    """Why a save's category applied, where the chart chose it."""
    outcomes = [(row["title"], row["outcome"]) for row in rows if row["outcome"] and "reason" in row["outcome"]]
    reasons = dict.fromkeys((title, outcome["reason"], outcome["trait"] or "") for title, outcome in outcomes)
    return [
        phrase(f"Reason.{reason}", category=term(title), trait=term(trait))
        for title, reason, trait in reasons
        if reason != "named"
    ]


def _tally(view: View) -> Words | None:
    settled = [] if view["opposed"] else [row for row in view["rows"] if row["result"] or row["outcome"]]
    named = Counter(row["degree"]["name"] for row in settled if "degree" in row and row["degree"]["alone"])
    results = [row["result"] for row in settled if row["result"]]
    so_far = (
        phrase("Tally.Passed", passed=sum(one in SUCCESSES for one in results), of=len(results)) if results else None
    )
    if named and named.total() == len(settled):
        so_far = dotted(pair(term(name), count) for name, count in named.items())
    if not (waiting := sum(row["state"] == "waiting" for row in view["rows"])):
        return so_far
    return phrase("Tally.Both", passed=so_far, waiting=waiting) if so_far else phrase("Tally.Waiting", waiting=waiting)


def _status(row: RowView) -> Words:
    if row["result"]:
        return phrase(f"Result.{row['result']}")
    if "unrolled" in row and row["state"] == "rolled":
        return phrase("State.unrolled")
    if row.get("withdrawn"):
        return phrase("State.withdrawn")
    harm = row.get("harm")
    if row["state"] == "owed" and not row.get("owed") and (not harm or is_applied(harm) or "waived" in harm):
        return phrase("State.paid" if row.get("paid") or not harm or is_applied(harm) else "State.waived")
    if row["state"] != "waiting":
        return phrase("State.lacking" if row.get("lacks") else f"State.{row['state']}")
    return phrase("State.ForTheGM" if row["waits"]["on_the_gm"] else "State.waiting")


def _add_result(line: RowWording, row: RowView) -> None:
    if result := row["result"]:
        line["tone"], line["icon"] = _MARKS[result]
    if result not in ("success", "failure"):
        line["remark"] = line["status"]
    if degree := row.get("degree"):
        line["remark"] = term(degree["name"])
        line["status"] = line["remark"] if degree["alone"] or not result else pair(line["status"], line["remark"])
        if degree["tone"]:
            line["tone"], line["icon"] = degree["tone"], "check" if degree["tone"] == "good" else "triangle-exclamation"


def _add_place(line: RowWording, view: View, row: RowView) -> None:
    """In a contest the mark says who won, whoever passed."""
    place = view["verdict"] if row["index"] in view["winners"] else "lost"
    line["tone"], line["icon"] = _PLACES.get(place, ("good", "trophy"))
    line["remark"] = phrase(f"Place.{place}")
    line["status"] = phrase("Place.After", status=line["status"], place=line["remark"])


def _add_target(line: RowWording, row: RowView) -> None:
    numbers, terms = row["outcome"] or row.get("terms"), row.get("terms")
    if (outcome := row["outcome"]) and row.get("passes", "hidden") is None and (bonus := _bonus(outcome)):
        line["total"] = outcome["die"] + bonus
        line["need"] = line["target"] = f"{outcome['die']}{signed(bonus)}"
    if not (numbers and (passes := row.get("passes")) and (target := numbers["target"]) is not None):
        return
    line["need"], line["target"] = phrase(f"Need.{DIRECTIONS[passes]}", target=target), target_words(passes, target)
    if "degree" in row and row["degree"]["tone"]:
        line["need"] = line["target"]  # nobody "needs" to be surprised
    if "odds_of_winning" in row:
        line["margin"] = phrase("Card.OddsToWin", odds=percent(row["odds_of_winning"]))
    elif terms and "odds" in terms:
        line["margin"] = percent(terms["odds"])
    elif (outcome := row["outcome"]) and row["state"] == "rolled" and not ("degree" in row and row["degree"]["alone"]):
        by = phrase("Card.By", by=abs(outcome["margin"])) if outcome["margin"] else phrase("Card.Exactly")
        line["margin"] = phrase("Card.Natural", die=outcome["die"]) if outcome["natural"] else by


def _add_the_systems_numbers(line: RowWording, row: RowView) -> None:
    if "total" in row:
        line["total"] = row["total"]
    if not ((roll := row.get("adopted")) and roll.passes and roll.target is not None):
        return
    line["need"] = phrase(f"Need.{DIRECTIONS[roll.passes]}", target=roll.target)
    line["target"] = target_words(roll.passes, roll.target)
    if roll.margin is not None and row["state"] == "rolled":
        line["margin"] = phrase("Card.By", by=abs(roll.margin)) if roll.margin else phrase("Card.Exactly")


def _bonus(outcome: OutcomeView) -> int:
    return sum(one.bonus for one in outcome["modifiers"]) + sum(one.bonus for one in outcome["aid"])


def _add_harm(line: RowWording, harm: HarmView, portion: str | None) -> None:
    due, coming = harm["due"], all_of(conditions(harm["conditions"]))
    line["harm"] = harm_words(harm, portion)
    suffered = conditions(harm["applied_conditions"])
    if not (due or harm["conditions"] or harm["applied"] or suffered):
        return
    line["landed"] = is_applied(harm) and "awaiting_sheet_update" not in harm
    line["harm_state"] = harm_state(harm, awaiting_sheet_update="awaiting_sheet_update" in harm)
    if is_applied(harm):
        line["harm_brief"] = phrase("Harm.Loss", due=due) if due else coming
    elif harm["applied"] or suffered:
        line["harm_brief"] = phrase("HarmBrief.Revised")
    else:
        line["harm_brief"] = phrase(f"HarmBrief.{_why_unapplied(harm)}", harm=due or coming)


def harm_words(harm: HarmView, portion: str | None, *, of_costs: Container[str | None] | None = None) -> Words:
    """`of_costs` are the conditions of its costs, where those costs have been told already and are to be left out."""
    share, damage = harm["due"] - harm["from_costs"], list[Words]()
    if harm["share"]:
        damage.append(phrase("Share.cost" if portion else f"Share.{harm['share']}", damage=share))
    if harm["from_costs"] and of_costs is None:
        damage.append(phrase("Share.fromTheCost" if harm["share"] else "Share.cost", damage=harm["from_costs"]))
    said = in_turn(damage)
    coming = conditions(one for one in harm["conditions"] if one not in (of_costs or ()))
    return phrase("Card.Suffers", damage=said, conditions=all_of(coming)) if coming else said


def harm_state(harm: HarmView, *, awaiting_sheet_update: bool) -> Words:
    """What the GM has applied is what lands, even if the result has been revised since."""
    if is_applied(harm):
        return phrase("Harm.Landing" if awaiting_sheet_update else "Harm.Applied")
    lost = [damage_words(harm["applied"])] if harm["applied"] else []
    if applied := lost + conditions(harm["applied_conditions"]):
        return phrase("Harm.LandingAsItWas" if awaiting_sheet_update else "Harm.SoFar", harm=all_of(applied))
    return phrase("Harm.Undoing" if awaiting_sheet_update else f"Harm.{_why_unapplied(harm)}")


def is_applied(harm: HarmView) -> bool:
    return (harm["applied"], harm["applied_conditions"]) == (harm["due"], harm["conditions"])


def _why_unapplied(harm: HarmView) -> str:
    return "Waived" if "waived" in harm else "Undone" if "undone" in harm else "NotApplied"


def _arithmetic(row: RowView) -> list[Part]:
    """The sum that leads to the target. What adds nothing is left out."""
    numbers = row["outcome"] or row.get("terms")
    if not (numbers and "passes" in row):
        return []
    source = title_words(row)
    if difficulty := numbers.get("difficulty"):
        source = phrase(
            "Card.Attribute", title=source, attribute=numbers["attribute"] or 0, difficulty=term(difficulty)
        )
    parts: list[Part] = [] if numbers["base"] is None else [{"label": source, "amount": numbers["base"]}]
    parts += [
        {"label": label_words(one.label, row), "amount": signed(one.bonus)} for one in numbers["modifiers"] if one.bonus
    ]
    for aid in numbers["aid"]:
        label = label_words(aid.label, row)
        if aid.die:
            label = phrase("Card.HelperPassed" if aid.success else "Card.HelperFailed", label=label, die=aid.die)
        if aid.die or aid.bonus:
            parts.append({"label": label, "amount": signed(aid.bonus) if aid.bonus else phrase("Card.Nothing")})
    for one in row["terms"]["to_roll"] if "terms" in row else ():
        parts.append(
            {"label": phrase("Card.HelperToRoll", label=label_words(one.label, row)), "amount": signed(one.bonus)}
        )
    faces = row["outcome"]["faces"] if row["outcome"] else ()
    if len(faces) > 1 or "advantage" in row:
        label = dice_words(row["dice"])
        label = pair(label, advantage_words(row["advantage"])) if "advantage" in row else label
        parts.append({"label": label, "amount": ", ".join(map(str, faces))})
    return parts
