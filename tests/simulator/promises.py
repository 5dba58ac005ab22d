"""What must hold of one evening. Each promise yields how it was broken, in what detail, and on which call."""

from collections import Counter, defaultdict

from .oracle import ALL, NOTHING
from .world import ASSISTANT

MOST_BUTTONS = 8
GMS_DEEDS = {"ruled", "offered", "stood", "skipped", "priced", "applied", "undone", "paid", "voided", "retracted"}


def nothing_is_shown_beyond_its_audience(evening, _step):
    for user, via, card in evening.drawn():
        if (user, via) == (ASSISTANT, "click"):
            continue  # Foundry leaves a former GM the whispers that were sent to them
        levels = [evening.oracle.knows(user, card.call, row.index) for row in card.rows]
        for row, (level, why) in zip(card.rows, levels, strict=True):
            if level == NOTHING or (level < ALL and (row.die is not None or row.tone != "none")):
                yield why, f"{user} is shown {row} by {via}", card.call
        note = evening.records[card.call].note
        if note and note in card.occasion and all(NOTHING < level < ALL for level, _ in levels):
            yield levels[0][1], f"{user} is shown the note by {via}", card.call


def a_monster_is_known_by_its_token_alone(evening, _step):
    for user, via, card in evening.drawn():
        for row in card.rows:
            secret = evening.oracle.rows[card.call][row.index]
            if secret.actor not in evening.world.monsters or secret.unseen:
                continue
            if row.name.rstrip(" 0123456789") not in secret.names:
                yield "its name", f"{user} is shown {row.name!r} by {via}, for the token {secret.names}", card.call
            if row.need:
                yield "its number", f"{user} is shown {row.need!r} by {via}", card.call


def a_card_never_contradicts_what_happened(evening, _step):
    for user, via, card in evening.drawn():
        for row in card.rows:
            truth = evening.records[card.call].rows[row.index]
            for part, also_true in {"tone": ["none"], "die": [None, truth.die], "need": [""]}.items():
                if getattr(row, part) not in (*also_true, getattr(truth.line, part)):
                    yield f"its {part}", f"{user} is shown {row} by {via}, and the GM {truth.line}", card.call


def a_seat_shows_only_what_chat_could(evening, _step):
    drawn = {(user, via, card.call): card for user, via, card in evening.drawn()}
    for (user, via, call), card in drawn.items():
        if via == "tap" and evening.world.is_open and evening.driver.is_in_chat(call):
            chat = drawn.get((user, "click", call))
            if chat is None:
                yield "a card", f"{user} has it on their seat alone", call
            elif not {row[:-1] for row in card.rows} <= {row[:-1] for row in chat.rows}:
                yield "a row", f"{user} has {card.rows} on their seat, and {chat.rows} in chat", call


def a_die_meets_the_target_last_shown(_evening, step):
    only_asks = step.reply.do in (None, "roll", "roll_all", "enter") and step.act.user
    for call, old, new in step.rows() if only_asks else ():
        fell = old.state == "waiting" and new.state == "rolled" and old.test == new.test
        if fell and old.target is not None and not old.helpers_to_roll and old.target != new.target:
            yield "another target", f"{old.line.name} was shown {old.target}, and met {new.target}", call


def a_debt_changes_only_by_the_gms_word(evening, step):
    for call, old, new in step.rows():
        paid = evening.paid.setdefault((call, new.line.index), set())
        if step.pressed in ("pay", "call_in"):
            paid.update(new.paid)
        if unearned := {*new.paid} - {*old.paid} - paid:
            yield "paid", f"{unearned} was never marked as paid", call
        no_longer_paid = Counter(old.paid) - Counter(new.paid)  # two debts may have the same words
        if step.pressed != "take_back" and (back := {*new.owed} & {*no_longer_paid} - {*old.owed}):
            yield "owed again", f"{back} had been paid", call


def a_control_is_for_those_who_are_drawn_it(_evening, step):
    if step.act.offered and step.reply.refusal and not _could_not_be_foreseen(step):
        yield f"{step.reply.do} is refused", step.reply.words, step.act.call
    if step.act.trespass and step.changed:
        yield f"{step.reply.do} is accepted from another", f"it changed {step.changed}", step.act.call
    if step.reply.refusal and step.changed:
        yield "a refusal changes a call", f"it changed {step.changed}", step.act.call


def _could_not_be_foreseen(step):
    """A card cannot show what rests on other cards, or on whose offer of help was made in private."""
    log = () if step.act.row is None else step.after[step.act.call].rows[step.act.row].log
    helped_in_private = "already offered" in step.reply.words and any(one["private"] and one["actor"] for one in log)
    return helped_in_private or "again since" in step.reply.words


def a_story_is_whole(evening, step):
    for call, old, new in step.rows():
        if new.log[: len(old.log)] != old.log:
            yield "it was rewritten", f"from {old.log} to {new.log}", call
    for call in step.changed:
        for entry in step.entries(call):
            if entry["deed"] in GMS_DEEDS and entry["user"] not in evening.world.gms and step.act.call in (None, call):
                yield f"a player has {entry['deed']}", str(entry), call


def history_finds_a_call_by_its_words(evening, step):
    for call in [one for one in step.changed if not step.after[one].held][:1] if evening.looking else ():
        record = evening.records[call]
        for words in {record.title, record.note, record.rows[-1].line.name, record.rows[-1].line.status} - {""}:
            if call not in evening.driver.search(words):
                yield "it is not found", f"by {words!r}", call


def one_message_is_one_effect(evening, step):
    made_from = defaultdict(list)
    for call, secrets in evening.oracle.rows.items():
        made_from[secrets[0].message].append(evening.records[call])
    for message, records in made_from.items():
        if message is None or not {one.call for one in records} & {*step.changed}:
            continue
        live = Counter(row.actor for one in records for row in one.rows if row.state not in ("void", "skipped"))
        if twice := [actor for actor, count in live.items() if count > 1]:
            yield "two live rows", f"{twice} against {message}", records[-1].call
        totals = {one.damage_total for one in records} - {None}
        if len(totals) > 1 or len({(str(one.damage), one.condition) for one in records}) > 1:
            harms = [(one.call, one.damage, one.damage_total, one.condition) for one in records]
            yield "its cards differ in harm", str(harms), records[-1].call


def a_remembered_number_changes_only_when_typed(evening, step):
    for call in step.changed:
        for entry in (one for one in step.entries(call) if one["deed"] == "numbered" and one["key"]):
            key, number = (entry["actor"], entry["key"]), entry["number"]
            if evening.ledger_before.numbers.get(key, number) != number and number not in step.act.typed.values():
                yield "nobody typed it", f"{key} went from {evening.ledger_before.numbers[key]} to {number}", call


def every_refusal_has_words_of_its_own(_evening, step):
    if step.reply.refusal and not step.reply.is_translated:
        yield f"{step.reply.do} is refused in a script's words", step.reply.words, step.act.call


def an_opened_row_has_few_buttons(evening, step):
    for call in step.changed:
        for index, labels in evening.driver.buttons_on_opened_rows(call).items():
            if len(labels) > MOST_BUTTONS:
                yield "it has more", f"row {index} has {labels}", call


def nothing_is_posted_until_something_is_said(evening, step):
    for call in step.changed:
        record = step.after[call]
        is_news = any(one["deed"] in ("asked", "offered", "ruled") for one in record.rows[0].log)
        if record.rows[0].test == "adopted" and (
            record.held == is_news or (record.held and evening.driver.is_in_chat(call))
        ):
            yield "it is", f"held is {record.held}, after {record.rows[0].log}", call


def no_offer_outlives_its_roll(evening, step):
    for call, record in step.after.items() if evening.world.is_open and not step.act.user else ():
        message, row = evening.oracle.rows[call][0].message, record.rows[0]
        was_offered = call in step.before and step.before[call].rows[0].question == "offer"
        if row.test == "adopted" and was_offered and row.question and message and message in step.act.told.split():
            yield "it is still open", step.act.told, call


def a_hand_changes_only_on_its_own_row(_evening, step):
    for call, old, new in step.rows():
        is_pressed = (step.act.call, step.act.row) == (call, new.line.index)
        is_its_own = is_pressed or new.log != old.log or step.before[call].held or old.state != new.state
        if old.hand != new.hand and not is_its_own:
            yield "it was dealt again", f"from {old.hand} to {new.hand}", call


def repeat_is_the_last_call_from_the_window(evening, step):
    user = step.act.user
    if user in evening.last_calls and step.after.keys() - step.before.keys():
        terms, _ = evening.driver.last_call(user)
        if step.act.from_window:
            evening.last_tests[user] = terms.get("test"), terms.get("key")
        elif (now := (terms.get("test"), terms.get("key"))) != evening.last_tests[user]:
            yield "another has replaced it", f"{now} in place of {evening.last_tests[user]}", evening.last_calls[user]
            del evening.last_calls[user]


PROMISES = [
    nothing_is_shown_beyond_its_audience,
    a_monster_is_known_by_its_token_alone,
    a_card_never_contradicts_what_happened,
    a_seat_shows_only_what_chat_could,
    a_die_meets_the_target_last_shown,
    a_debt_changes_only_by_the_gms_word,
    a_control_is_for_those_who_are_drawn_it,
    a_story_is_whole,
    history_finds_a_call_by_its_words,
    one_message_is_one_effect,
    a_remembered_number_changes_only_when_typed,
    every_refusal_has_words_of_its_own,
    an_opened_row_has_few_buttons,
    nothing_is_posted_until_something_is_said,
    no_offer_outlives_its_roll,
    a_hand_changes_only_on_its_own_row,
    repeat_is_the_last_call_from_the_window,
]
