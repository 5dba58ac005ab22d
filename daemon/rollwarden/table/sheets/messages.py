"""Reading a chat message that the game system made: what was rolled, and how it went."""

import zlib
from collections.abc import Iterable
from html.parser import HTMLParser
from typing import NamedTuple

from pydantic_core import to_json
from typing_extensions import TypedDict

from rollwarden_rules import Rulebook
from rollwarden_rules.names import fold
from rollwarden_rules.section import RollRules
from rollwarden_rules.sheet import Condition, KindOfRoll, Messages, Sheet

from ..model.facts import MessageFacts, whole_number
from ..model.row import Adopted
from ..policy.gates import require_genuine
from ..refusals import Refusal
from ..words import Words, phrase

LONGEST_TITLE = 120


def roll_in(message: MessageFacts, kept: Messages, book: Rulebook) -> Adopted:
    """All that the message says of its roll, as far as the sheet file vouches for it."""
    kind, title = _kind_of(message, kept), title_of(message, kept)
    tags = ["system", *(kind.tags if kind else ())]
    if book.themes.keys().isdisjoint(tags):
        keys = [value for path in kept.about if (value := message.values.get(path)) and isinstance(value, str)]
        tags += filter(None, [book.theme_of(kept.names.get(fold(keys[0]), "") if keys else title)])
    said = to_json([message.values, message.flavor, message.content])
    roll = _numbers_in(message, kept).but(tags=tuple(tags), checksum=zlib.crc32(said))
    is_known = title in kept.names.values()
    return roll.but(note=kind.note if kind and not roll.success else "", has_a_known_title=is_known)


def _numbers_in(message: MessageFacts, kept: Messages) -> Adopted:
    total = whole_number(message.values, kept.total) if kept.vouches_for_a_total else None
    if total is None or not (target := whole_number(message.values, kept.target)) or not _hold(kept.when, message):
        return Adopted(total=total)
    roll, margin = (
        Adopted(total=total, target=target, passes=kept.passes),
        RollRules(passes=kept.passes).margin(total, target),
    )
    decided = next((one.success for one in kept.deciders if _hold(one.when, message)), None)
    if decided is None and (verdict := kept.verdict) and any(map(message.values.get, verdict.paths)):
        decided = None if verdict.holds(message.values) == (margin >= 0) else margin < 0
    if decided is not None:
        return roll.but(success=decided, is_near=decided)
    return roll.but(margin=margin, success=margin >= 0, is_near=margin >= kept.marginal[0])


def _kind_of(message: MessageFacts, kept: Messages) -> KindOfRoll | None:
    return next((kind for kind in kept.kinds if _hold(kind.when, message)), None)


def is_a_test(message: MessageFacts, kept: Messages) -> bool:
    """As against damage, or speech. Where the file knows of no total, its conditions are enough."""
    needs_no_total = bool(kept.when) and not kept.vouches_for_a_total
    return _hold(kept.when, message) and (needs_no_total or whole_number(message.values, kept.total) is not None)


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


class MessageButton(TypedDict):
    """The GM's, on a player's message."""

    label: Words
    quiet: bool


def button_for(message: MessageFacts, kept: Messages) -> MessageButton | None:
    """A near miss has one. So has a test with no target, since only the GM knows how near that was."""
    if not (message.owners and is_a_test(message, kept) and is_genuine(message)):
        return None
    roll, (lowest, highest) = _numbers_in(message, kept), kept.marginal
    if roll.target is None:
        return {"label": phrase("Adopt.Offer"), "quiet": True}
    if roll.margin is None or not lowest <= roll.margin <= highest:
        return None
    label = phrase("Adopt.Missed", by=-roll.margin) if roll.margin < 0 else phrase("Adopt.JustMade")
    return {"label": label, "quiet": False}


def title_of(message: MessageFacts, kept: Messages) -> str:
    """A message's body may tell a target, so only a heading is taken from that."""
    flavor, content = _Text(message.flavor, kept), _Text(message.content, kept)
    keys = [value for path in kept.titles if isinstance(value := message.values.get(path), str)]
    named = [kept.names.get(fold(key), key) for key in keys]
    found = (" ".join(text.split()) for text in (flavor.heading, flavor.text, *named, content.heading))
    return next(filter(None, found), "")[:LONGEST_TITLE]


class _Element(NamedTuple):
    tag: str
    is_unread: bool
    is_a_heading: bool


class _Text(HTMLParser):
    """Someone else's HTML, less whatever is marked as not for everyone's eyes."""

    def __init__(self, html: str, kept: Messages) -> None:
        super().__init__()
        self.text = self.heading = ""
        self._kept, self._open = kept, list[_Element]()
        self._heading_is_over = False
        self.feed(html.replace("<![", "<"))  # the parser raises an error on a marked section that it does not know
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = dict(attrs)
        classes = {*(marks.get("class") or "").split()}
        hidden = "hidden" in marks or marks.get("data-visibility") not in (None, "all") or "secret" in classes
        is_unread = hidden or tag in ("script", "style") or not classes.isdisjoint(self._kept.icon_classes)
        if tag in ("br", "hr", "img", "input"):
            self.handle_data(" ")
        else:
            self._open.append(_Element(tag, is_unread, tag in _HEADINGS or self._kept.title_class in classes))

    def handle_endtag(self, tag: str) -> None:
        while any(one.tag == tag for one in self._open):
            closed = self._open.pop()
            self._heading_is_over |= closed.is_a_heading and bool(self.heading.strip())
            if closed.tag == tag:
                break
        self.text += " " if tag in ("p", "div", "li") else ""

    def handle_data(self, data: str) -> None:
        if any(one.is_unread for one in self._open):
            return
        self.text += data
        if not self._heading_is_over and any(one.is_a_heading for one in self._open):
            self.heading += data


_HEADINGS = ("h1", "h2", "h3", "h4")
