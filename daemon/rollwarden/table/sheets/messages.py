"""Reading a chat message that the game system made: what was rolled, and how it went."""

from collections.abc import Iterable
from html.parser import HTMLParser

from rollwarden_rules.section import RollRules
from rollwarden_rules.sheet import Condition, Messages, Sheet

from ..model.facts import MessageFacts, whole_number
from ..model.row import Adopted
from ..policy.gates import require_genuine
from ..refusals import Refusal
from ..words import Words, phrase

LONGEST_TITLE = 120


def roll_in(message: MessageFacts, kept: Messages) -> Adopted:
    total, target = whole_number(message.values, kept.total), whole_number(message.values, kept.target)
    if total is None or not target or not _hold(kept.when, message):
        return Adopted(total=total)
    roll = Adopted(total=total, target=target, passes=kept.passes)
    if decider := next((one for one in kept.deciders if _hold(one.when, message)), None):
        return roll.but(success=decider.success)
    margin = RollRules(passes=kept.passes).margin(total, target)
    return roll.but(margin=margin, success=margin >= 0)


def is_a_test(message: MessageFacts, kept: Messages) -> bool:
    """As against damage, or speech."""
    is_a_roll = whole_number(message.values, kept.total) is not None and _hold(kept.when, message)
    return is_a_roll or any(_hold(kind.when, message) for kind in kept.kinds)


def spends_a_penalty(message: MessageFacts, sheet: Sheet) -> bool:
    others = sheet.next_roll.also_spent_by if sheet.next_roll else ()
    return is_genuine(message) and (
        is_a_test(message, sheet.messages) or any(one.holds(message.values) for one in others)
    )


def is_genuine(message: MessageFacts) -> bool:
    try:
        require_genuine(message)
    except Refusal:
        return False
    return True


def _hold(conditions: Iterable[Condition], message: MessageFacts) -> bool:
    return all(one.holds(message.values) for one in conditions)


def near_miss(message: MessageFacts, kept: Messages) -> Words | None:
    """What the GM's button on a player's message says, if it is to have one."""
    margin, (lowest, highest) = roll_in(message, kept).margin, kept.marginal
    if margin is None or not (lowest <= margin <= highest and message.owners and is_genuine(message)):
        return None
    return phrase("Adopt.Missed", by=-margin) if margin < 0 else phrase("Adopt.JustMade")


def title_of(message: MessageFacts, kept: Messages) -> str:
    """A message's body may tell a target, so only a heading is taken from that."""
    flavor, content = _Text(message.flavor), _Text(message.content)
    named = [value for path in kept.titles if isinstance(value := message.values.get(path), str)]
    found = (" ".join(text.split()) for text in (flavor.heading, flavor.text, *named, content.heading))
    return next(filter(None, found), "")[:LONGEST_TITLE]


class _Text(HTMLParser):
    """Someone else's HTML, less whatever is marked as not for everyone's eyes."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = self.heading = ""
        self._open: list[tuple[str, bool]] = []
        self._heading_is_over = False
        self.feed(html.replace("<![", "<"))  # the parser raises an error on a marked section that it does not know
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = dict(attrs)
        classes = (marks.get("class") or "").split()
        hidden = "hidden" in marks or marks.get("data-visibility") not in (None, "all") or "secret" in classes
        if tag in ("br", "hr", "img", "input"):
            self.handle_data(" ")
        else:
            self._open.append((tag, hidden or tag in ("script", "style")))

    def handle_endtag(self, tag: str) -> None:
        self._heading_is_over |= tag in _HEADINGS and bool(self.heading.strip())
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass
        self.text += " " if tag in ("p", "div", "li") else ""

    def handle_data(self, data: str) -> None:
        if any(hidden for _, hidden in self._open):
            return
        self.text += data
        if not self._heading_is_over and any(tag in _HEADINGS for tag, _ in self._open):
            self.heading += data


_HEADINGS = ("h1", "h2", "h3", "h4")
