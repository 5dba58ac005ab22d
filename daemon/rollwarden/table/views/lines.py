"""A view's facts, put into words."""

from ..call import SUCCESSES, Entry, Look, Result
from ..needs import NUMBERS
from ..words import Words, all_of, cost_words, pair, percent, say, signed, term
from .drawing import ALWAYS, FOLDED, ROOMY, CardFrame, Happening, Line, Note, Part, Tone
from .shapes import RowView, View

# A shape beside each colour, so that no result depends on colour.
_MARKS: dict[Result, tuple[Tone, str]] = {
    "success": ("good", "check"),
    "success_at_cost": ("mixed", "scale-balanced"),
    "partial_success": ("mixed", "circle-half-stroke"),
    "partial_failure": ("bad", "circle-half-stroke"),
    "failure": ("bad", "xmark"),
}
_ICONS = {"check": "dice-d20", "save": "shield-halved", "percentile": "percent"}
_DIRECTIONS = {"<=": "Under", ">=": "Over"}


def frame(view: View) -> CardFrame:
    """Call it once the rows have their lines."""
    rows = view["rows"]
    drawn: CardFrame = {"title": _headline(view), "icon": _icon(view), "notes": _reasons(rows)}
    if occasion := [part for part in (view.get("item"), view["note"]) if part]:
        drawn["occasion"] = " · ".join(occasion)
    if all(row.get("unseen") for row in rows):
        drawn["secrecy"] = say("Visibility.gm")
    elif view["visibility"] != "public":
        drawn["secrecy"] = say(f"Visibility.{view['visibility']}")
    if "verdict" in view:
        winners = [row["line"]["name"] for row in rows if row["index"] in view["winners"]]
        drawn["tally"] = say(f"Verdict.{view['verdict']}", names=all_of(winners))
    elif len(rows) > 1 and (tally := _tally(view)):
        drawn["tally"] = tally
    if damage := view.get("damage"):
        total = str(view.get("damage_total", damage.formula))
        amount = total if total == damage.formula else f"{damage.formula} = {total}"
        drawn["damage"] = say(f"Damage.{damage.on_success}", damage=amount)
    if log := view.get("log"):
        drawn["story"] = _story(log)
    return drawn


def row_line(row: RowView, name: str, look: Look) -> Line:
    line: Line = {
        "name": name,
        "img": look.img,
        "token": look.token,
        "status": _status(row),
        "tone": "none",
        "sum": _arithmetic(row),
        "notes": _notes(row, look),
    }
    if result := row["result"]:
        line["tone"], line["icon"] = _MARKS[result]
    if result not in ("success", "failure"):
        line["remark"] = line["status"]
    _add_target(line, row)
    if harm := row.get("harm"):
        line["harm"] = say(f"Share.{harm['share'] or 'cost'}", damage=harm["due"])
    if row.get("owed"):
        line["debt"] = {"words": term(row["cost"].text)}
    if "log" not in row:
        _add_cue(line, row)
        return line
    line["story"] = _story(row["log"])
    if row["prompt"] or (row["state"] == "waiting" and _needs_gm(row)):
        line["wants_gm"] = True
    return line


def test_name(kind: str, title: str) -> Words:
    return say(f"Test.{kind}", title=term(title)) if title else say("Test.secret")


def target_words(passes: str, target: int | str) -> Words:
    return say(f"Target.{_DIRECTIONS[passes]}", target=target)


def label_words(label: str) -> Words:
    """A bonus has no label if it was for something that the table may not know."""
    return term(label) if label else say("Card.Unsaid")


def _headline(view: View) -> Words:
    tests = list(dict.fromkeys((row["kind"], row["title"]) for row in view["rows"]))
    if view["opposed"]:
        return say("Test.opposed", title=all_of(term(title) for _, title in tests))
    if len(tests) > 1:
        return all_of(test_name(*test) for test in tests)
    return test_name(*tests[0]) if tests else say("Test.secret")


def _icon(view: View) -> str:
    return "people-arrows" if view["opposed"] else _ICONS[view["rows"][0]["kind"]] if view["rows"] else "eye-slash"


def _reasons(rows: list[RowView]) -> list[Words]:
    """Why a save's category applied, where the chart chose it."""
    outcomes = [(row["title"], row["outcome"]) for row in rows if row["outcome"] and "reason" in row["outcome"]]
    reasons = dict.fromkeys((title, outcome["reason"], outcome["trait"] or "") for title, outcome in outcomes)
    return [
        say(f"Reason.{reason}", category=term(title), trait=term(trait))
        for title, reason, trait in reasons
        if reason != "named"
    ]


def _tally(view: View) -> Words | None:
    results = [row["result"] for row in view["rows"] if row["result"] and not view["opposed"]]
    passed = say("Tally.Passed", passed=sum(result in SUCCESSES for result in results), of=len(results))
    if not (waiting := sum(row["state"] == "waiting" for row in view["rows"])):
        return passed if results else None
    return say("Tally.Both", passed=passed, waiting=waiting) if results else say("Tally.Waiting", waiting=waiting)


def _needs_gm(row: RowView) -> bool:
    """Whoever clicked can say what their own save is against. Every other need is the GM's to meet."""
    return any(need != "traits" or row["waits"]["called"] or not row["actor"].player_owned for need in row["needs"])


def _status(row: RowView) -> Words:
    if row["result"]:
        return say(f"Result.{row['result']}")
    if row["state"] != "waiting":
        return say("State.Skipped" if row["state"] == "skipped" else "State.Rolled")
    asked = row["waits"]["requested"]
    return say("State.Referee" if _needs_gm(row) or (asked and not row["needs"]) else "State.Waiting")


def _add_target(line: Line, row: RowView) -> None:
    outcome, terms = row["outcome"], row.get("terms")
    if "passes" not in row or not (numbers := outcome or terms):
        return
    line["need"] = say(f"Need.{_DIRECTIONS[row['passes']]}", target=numbers["target"])
    line["target"] = target_words(row["passes"], numbers["target"])
    if "odds_of_winning" in row:
        line["margin"] = say("Card.OddsToWin", odds=percent(row["odds_of_winning"]))
    elif terms and "odds" in terms:
        line["margin"] = percent(terms["odds"])
    elif outcome and row["state"] == "rolled":
        margin = outcome["margin"]
        by = say("Card.By", by=abs(margin)) if margin else say("Card.Exactly")
        line["margin"] = say("Card.Natural", die=outcome["die"]) if outcome["natural"] else by


def _add_cue(line: Line, row: RowView) -> None:
    question, waits = row.get("question"), row.get("waits")
    if question and question["offer"] and question["cost"]:
        notice = say("Cue.Offer", name=line["name"], cost=cost_words(question["cost"]))
        line["cue"] = {"until": question["until"], "notice": notice}
    elif waits and (not waits["requested"] or (row["needs"] and not _needs_gm(row))):
        line["cue"] = {"until": waits["until"]}
        if waits["called"]:
            line["cue"]["notice"] = say("Cue.Called", test=test_name(row["kind"], row["title"]))


def _arithmetic(row: RowView) -> list[Part]:
    """The sum that leads to the target. What adds nothing is left out."""
    numbers = row["outcome"] or row.get("terms")
    if not (numbers and "passes" in row):
        return []
    source = term(row["title"])
    if difficulty := numbers.get("difficulty"):
        source = say("Card.Attribute", title=source, attribute=numbers["attribute"] or 0, difficulty=term(difficulty))
    parts: list[Part] = [{"label": source, "amount": numbers["base"]}]
    parts += [
        {"label": label_words(one.label), "amount": signed(one.bonus)} for one in numbers["modifiers"] if one.bonus
    ]
    for aid in numbers["aid"]:
        label = label_words(aid.label)
        if aid.die:
            label = say("Card.HelperPassed" if aid.success else "Card.HelperFailed", label=label, die=aid.die)
        if aid.die or aid.bonus:
            parts.append({"label": label, "amount": signed(aid.bonus) if aid.bonus else say("Card.Nothing")})
    for one in row["terms"]["to_roll"] if "terms" in row else ():
        parts.append({"label": say("Card.HelperToRoll", label=label_words(one.label)), "amount": signed(one.bonus)})
    return parts


def _notes(row: RowView, look: Look) -> list[Note]:
    """What has been said about a row, besides its result."""
    notes = _waiting_notes(row) if row["state"] == "waiting" else _bargain_notes(row)
    if row.get("tick"):
        notes.append({"words": say("Card.Tick"), "rank": ALWAYS})
    if "log" in row and look.real_name not in ("", row["actor"].name):
        notes.append({"words": say("Card.KnownAs", name=row["actor"].name), "rank": FOLDED})
    if row.get("unseen") or row.get("hidden"):
        notes.append({"words": say("Card.Unseen" if row.get("unseen") else "Card.Hidden"), "rank": FOLDED})
    return notes


def _waiting_notes(row: RowView) -> list[Note]:
    said = []
    for proposal in row.get("proposals", ()):
        words = say("Card.Plan") if proposal.kind == "plan" else say("Card.Help")
        words = say("Card.OffersHelp", name=proposal.helper.name) if proposal.helper else words
        words = pair(words, proposal.text) if proposal.text else words
        said.append(say("Card.Suggests", line=words, bonus=signed(proposal.bonus)) if proposal.bonus else words)
    if any(need in NUMBERS for need in row["needs"]):
        said.append(say("Card.Blank"))
    if "difficulty" in row["needs"] and "suggested_difficulty" in row:
        said.append(say("Card.SuggestedDifficulty", difficulty=term(row["suggested_difficulty"])))
    return [{"words": words, "rank": ALWAYS} for words in said]


def _bargain_notes(row: RowView) -> list[Note]:
    notes: list[Note] = []
    cost, question = row.get("cost"), row.get("question")
    if cost:
        paid = cost.text.strip() and not row["owed"]
        notes.append(
            {"words": say("Card.CostPaid" if paid else "Card.Cost"), "strong": cost_words(cost), "rank": ALWAYS}
        )
    elif row["state"] == "ruled":
        notes.append({"words": say("Card.Ruled"), "rank": ROOMY})
    if question and question["cost"]:
        words = say(("Card.OtherOffer" if cost else "Card.Offer") if question["offer"] else "Card.Proposes")
        notes.append({"words": words, "strong": cost_words(question["cost"]), "rank": ALWAYS})
    elif question:
        notes.append({"words": say("Card.Asks"), "rank": ALWAYS})
    elif "closed" in row and not cost:
        notes.append({"words": say(f"Closed.{row['closed']}"), "rank": ROOMY})
    return notes


def _story(log: tuple[Entry, ...]) -> list[Happening]:
    return [{"at": entry.at, "words": say(f"Deed.{entry.deed}", **_details(entry))} for entry in log]


def _details(entry: Entry) -> dict[str, Words]:
    details: dict[str, Words] = {"user": {"user": entry.user}}
    if entry.deed == "rolled":
        return details
    result = say(f"Result.{entry.result}") if entry.result else ""
    return details | {
        "result": pair(result, cost_words(entry.cost)) if result and entry.cost else result,
        "cost": cost_words(entry.cost) if entry.cost else say("Card.AnyCost"),
        "text": term(entry.text),
        "number": entry.number or 0,
        "bonus": signed(entry.number) if entry.number else "",
    }
