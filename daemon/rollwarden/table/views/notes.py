"""What has been said about a row, besides its result; and its whole story, for the GM."""

from itertools import zip_longest

from ..model.call_options import UNNAMED
from ..model.log import BY_CALLING_IN, COST_IS_GONE, IF_THEY_PASS, Deed, Entry, Role
from ..model.needs import is_a_blank
from ..model.row import Look, Quote
from ..policy.secrecy import is_unsaid
from ..words import (
    Words,
    all_of,
    conditions,
    cost_text,
    cost_words,
    damage_words,
    dice_words,
    either,
    item_words,
    pair,
    phrase,
    signed,
    term,
)
from .drawing import ALWAYS, FOLDED, ROOMY, Happening, Note
from .shapes import Audience, RowView


def notes(row: RowView, look: Look, audience: Audience) -> list[Note]:
    said = _waiting(row) if row["state"] == "waiting" else _mending(row) + _bargain(row)
    for one in row.get("penalties", ()):
        words = phrase("Card.Granted", label=label_words(one.label, row), bonus=signed(one.bonus))
        said.append({"words": words, "rank": ALWAYS})
    if quote := row.get("quote"):
        said.insert(0, {"words": "", "strong": quote["words"], "aside": quote["why"], "rank": ALWAYS})
    if (toll := row.get("toll")) and toll["missed"]:
        said.append({"words": phrase("Toll.Waived" if toll["waived"] else "Toll.Missed"), "rank": ALWAYS})
    if "costs_are_held" in row:
        said.append({"words": phrase("Toll.Held"), "rank": ALWAYS, "pending": True})
    if (roll := row.get("adopted")) and roll.note and row["result"] != "success":
        said.append({"words": term(roll.note), "rank": ALWAYS})
    if "shown_as" in row:
        said.append({"words": phrase("Card.ShownAs", number=row["shown_as"]), "rank": ALWAYS})
    if "speaker" in row:
        said.append({"words": phrase("Card.Speaks", name=row["speaker"]), "rank": ALWAYS})
    if "sheet_as_of" in row:
        said.append({"words": phrase("Card.SheetAsOf", when={"time": row["sheet_as_of"]}), "rank": ROOMY})
    if "portion" in row:
        said.append({"words": phrase(f"Takes.{row['portion']}"), "rank": ALWAYS})
    if row.get("tick"):
        said.append({"words": phrase("Card.Tick"), "rank": ALWAYS})
    if audience == "gm" and look.real_name not in ("", row["actor"].name):
        said.append({"words": phrase("Card.KnownAs", name=row["actor"].name), "rank": FOLDED})
    if "offer_is_held" in row:
        said.append({"words": phrase("Card.OfferIsHeld"), "rank": ALWAYS, "pending": True})
    if roll and roll.message_is_secret and ("offer_is_held" in row or "costs_are_held" in row):
        said.append({"words": phrase("Adopt.RevealItFirst"), "rank": ALWAYS})
    if row.get("unseen") or (row.get("hidden") and "unrolled" not in row):
        hidden = "Adopt.Hidden" if row["kind"] == "adopted" else "Card.Hidden"
        said.append({"words": phrase("Card.Unseen" if row.get("unseen") else hidden), "rank": FOLDED})
    return said


def label_words(label: str, row: RowView | None = None) -> Words:
    """A bonus has no label if it was for something that the table may not know."""
    if row and label in row.get("labels", {}):
        return row["labels"][label]
    return term(label) if label == UNNAMED else label or phrase("Card.Unsaid")


def debt_words(charge: Entry) -> Words:
    """Of a cost that has been kept and has no words of its own, they say what it did."""
    assert charge.cost, "only a cost can be owed"
    parts = [
        cost_text(charge.cost) if charge.words_owed else "",
        charge.damage_owed and damage_words(charge.damage_owed),
    ]
    parts.append(charge.gear_owed and phrase("Cost.Gear", item=item_words(charge.cost)))
    return all_of(filter(None, parts)) if any(parts) else cost_words(charge.cost, charge.number)


def quote_words(quote: Quote) -> Words:
    when: Words = {"time": quote.charge.at}
    if quote.kind == "debt":
        return phrase("CallIn.Noted", when=when)
    title = quote.title if quote.own_title or not quote.title else term(quote.title)
    return phrase("CallIn.PriceOf", test=test_name(quote.kind, title), when=when)


def test_name(kind: str, title: Words) -> Words:
    if kind in ("adopted", "bargain"):
        return title or phrase(f"Test.{kind}")
    kind = "roll" if kind == "skill" else kind
    return phrase(f"Test.{kind}", title=title) if title else phrase("Test.secret")


def advantage_words(points: int) -> Words:
    return (
        phrase("Card.Advantage" if points > 0 else "Card.Disadvantage", throws=1 + abs(points))
        if points
        else phrase("Card.OneThrow")
    )


def story(log: tuple[Entry, ...], *, rolled: bool = False) -> list[Happening]:
    """`rolled` says that a die fell before the log began."""
    happenings: list[Happening] = []
    for entry, following in zip_longest(log, log[1:]):
        if entry.deed == Deed.REROLLED and following and following.deed == Deed.ENTERED:
            continue  # it only set the first die aside
        rolled |= entry.deed.role is Role.DIE
        unsaid = (entry.deed == Deed.STOOD and not rolled) or (entry.deed.role is Role.DIE and entry.number is None)
        key = f"DeedWithNoDie.{entry.deed}" if unsaid else f"Deed.{entry.deed}"
        key = "Deed.rerolledFree" if entry.deed == Deed.REROLLED and not entry.cost else key
        key = "Deed.called_in" if entry.key == BY_CALLING_IN else key
        key = "Deed.costIsGone" if entry.key.startswith(COST_IS_GONE) else key
        key = "Deed.spentByARoll" if entry.deed == Deed.SPENT and not entry.user else key
        happenings.append({"at": entry.at, "words": phrase(key, **_details(entry))})
    return happenings


def _waiting(row: RowView) -> list[Note]:
    said = []
    for proposal in row.get("proposals", ()):
        words = phrase("Card.Plan") if proposal.kind == "plan" else phrase("Card.Help")
        words = phrase("Card.OffersHelp", name=proposal.helper.name) if proposal.helper else words
        words = pair(words, proposal.text) if proposal.text else words
        said.append(phrase("Card.Suggests", line=words, bonus=signed(proposal.bonus)) if proposal.bonus else words)
    for one in row.get("granted", ()):
        bonus = phrase("Do.RollFor", bonus=signed(one.bonus)) if one in row["terms"]["to_roll"] else signed(one.bonus)
        said.append(phrase("Card.Granted", label=label_words(one.label, row), bonus=bonus))
    if "holds_a_real_die" in row:
        said.append(phrase("Card.HoldsARealDie"))
    if "holds_a_fallen_die" in row:
        said.append(phrase("Card.HoldsAFallenDie"))
    if "difficulty" in row["needs"]:
        said.append(phrase("Card.NeedsADifficulty"))
    if is_a_blank(row["needs"]):
        said.append(phrase("Card.Blank"))
    if "difficulty" in row["needs"] and "suggested_difficulty" in row:
        said.append(phrase("Card.SuggestedDifficulty", difficulty=term(row["suggested_difficulty"])))
    return [{"words": words, "rank": ALWAYS} for words in said]


def _mending(row: RowView) -> list[Note]:
    said: list[Note] = [{"words": phrase("Card.ThePlan", plan=row["plan"]), "rank": ROOMY}] if "plan" in row else []
    for deed in row.get("mended", ()):
        dice = zip(row.get("earlier", ()), row.get("were_real", ()), strict=True) if deed == Deed.REROLLED else ()
        earlier = [phrase("Mended.real", die=die) if real else die for die, real in dice]
        is_real = Deed.ENTERED in row["mended"]
        if earlier:
            words = phrase("Mended.inPlaceOf" if is_real else "Mended.rerolledFrom", dice=all_of(earlier))
            said.append({"words": words, "rank": ALWAYS})
        elif not (is_real and deed == Deed.REROLLED):
            said.append({"words": phrase(f"Mended.{deed}"), "rank": ALWAYS})
    return said


def _bargain(row: RowView) -> list[Note]:
    said: list[Note] = []
    costs, question = row.get("costs", ()), row.get("question")
    if "words" in row:
        said.append({"words": row["words"], "rank": ALWAYS})
    elif row["state"] == "ruled" and not costs:
        said.append({"words": phrase("Card.Ruled"), "rank": ROOMY})
    if costs:
        said.append(
            {"words": phrase("Card.Cost"), "strong": all_of(map(cost_words, costs, row["cost_damage"])), "rank": ALWAYS}
        )
    if paid := [debt["words"] for debt in row.get("debts", ()) if debt["paid"] is not None]:
        said.append({"words": phrase("Card.Paid", cost=all_of(paid)), "rank": ALWAYS})
    if question and question["cost"]:
        other = row["result"] == "success_at_cost"
        words = phrase(("Card.OtherOffer" if other else "Card.Offer") if question["offer"] else "Card.Proposes")
        words = phrase("Card.Choose") if question["costs"][1:] else words
        said.append({"words": words, "strong": either(question["costs"]), "rank": ALWAYS, "pending": True})
    elif question:
        said.append({"words": phrase("Card.Asks"), "rank": ALWAYS, "pending": True})
    elif "closed" in row and not costs:
        said.append({"words": phrase(f"Closed.{row['closed']}"), "rank": ROOMY})
    return said


def _details(entry: Entry) -> dict[str, Words]:
    details: dict[str, Words] = {"user": {"user": entry.user}}
    if entry.deed == Deed.ROLLED:
        return details | {"number": entry.number or 0}
    result = phrase(f"Result.{entry.result}") if entry.result else ""
    harm = [damage_words(entry.number)] if entry.number else []
    no_cost = phrase("Card.AnyCost" if entry.deed == Deed.ASKED else "Card.Nothing")
    known: dict[str, Words] = {
        "result": pair(result, cost_words(entry.cost, entry.number)) if result and entry.cost else result,
        "cost": either(entry.costs) if entry.other else cost_words(entry.cost, entry.number) if entry.cost else no_cost,
        "text": label_words(entry.text) if entry.text or is_unsaid(entry) or entry.deed == Deed.PRICED else "",
        "number": entry.number or 0,
        "bonus": signed(entry.number) if entry.number else phrase("Card.Nothing") if entry.deed == Deed.PRICED else "",
        "harm": all_of(harm + conditions(entry.conditions)) if harm or entry.conditions else phrase("Card.Nothing"),
    }
    if entry.deed == Deed.RETRACTED:
        word = phrase(f"Word.{entry.key}")
        known["text"] = pair(word, label_words(entry.text)) if entry.text else word
    elif entry.key == IF_THEY_PASS:
        known["bonus"] = phrase("Do.RollFor", bonus=signed(entry.number or 0))
    elif entry.deed == Deed.PORTIONED:
        known["text"] = phrase(f"Portion.{entry.key}")
    elif entry.deed == Deed.RENAMED:
        known["text"] = entry.text
    elif entry.deed == Deed.DAMAGE:
        known["text"] = dice_words(entry.text)
    elif entry.deed == Deed.AMENDED and entry.number is None:  # a difficulty, or what a save is against
        known["text"] = term(entry.text)
    elif entry.deed in (Deed.PAID, Deed.UNPAID) and entry.debt is not None:
        owed = [*filter(None, [entry.text, *harm])]
        known["text"] = phrase("Card.Brackets", text=all_of(owed)) if owed else ""
    return details | known
