"""What happens in and around Foundry, with no word to Rollwarden. These are moves too."""

from dataclasses import replace

from .acts import Act
from .shapes import Reply
from .world import ASSISTANT, DAY, GM, LURKER, MINUTE, PLAYERS, SCENES, SPELLS, Message

HAPPENINGS = {}


def happening(*, needs_foundry=True):
    """The function gives its words, and what to do to a driver."""

    def register(plan):
        def move(evening, chance, _aim):
            if (needs_foundry and not evening.world.is_open) or not (planned := plan(evening, chance)):
                return None
            told, change = planned
            return Act(told, lambda driver, *_: change(driver) or Reply(), gives_away=plan in (owner, rollback))

        HAPPENINGS[plan.__name__] = move
        return plan

    return register


@happening(needs_foundry=False)
def time(_evening, chance):
    told, seconds = chance.choice(
        [("5 minutes", 5 * MINUTE), ("2 days", 2 * DAY), ("2 days", 2 * DAY), ("3 weeks", 21 * DAY)]
    )
    return f"{told} pass", lambda driver: setattr(driver.world, "now", driver.world.now + seconds)


@happening(needs_foundry=False)
def foundry(evening, _chance):
    if evening.world.is_open:
        return "Foundry is closed", lambda driver: driver.close_foundry()
    return "Foundry is opened", lambda driver: driver.open_foundry()


@happening(needs_foundry=False)
def restart(_evening, _chance):
    return "the daemon restarts", lambda driver: driver.restart()


@happening()
def token(evening, chance):
    uuid = _likeliest(evening, chance, [one for one in evening.world.monsters if one != LURKER])
    old = evening.world.actors[uuid].token
    change = {"name": chance.choice(["Goblin", "Shadow", "Pedlar"])} if chance.one_in(4) else {"hidden": not old.hidden}

    def do(driver):
        driver.world.actors[uuid].token = replace(old, **change)
        driver.notice()

    return f"{old.uuid} is given {change}", do


@happening()
def scene(evening, chance):
    which = chance.choice(["viewed"] * (4 if evening.world.active == "cave" else 1) + ["active"])
    other = next(one for one in SCENES if one != getattr(evening.world, which))
    # Foundry takes everyone to a scene that is made active.
    return _setting(f"the {which} scene becomes {other}", **{which: other, "viewed": other})


@happening()
def selection(evening, chance):
    selected = tuple(chance.ranked(evening.world.monsters_at_hand)[: chance.randint(0, 2)])
    return _setting(f"the GM selects {selected}", selected=selected)


@happening()
def role(evening, _chance):
    gms = (GM,) if ASSISTANT in evening.world.gms else (GM, ASSISTANT)
    return _setting(f"the GMs are now {gms}", gms=gms)


@happening()
def interference(evening, chance):
    hurt = {row.actor for record in evening.records.values() for row in record.rows if row.harm_waits}
    locked = frozenset(chance.ranked(hurt)[:2])
    return _setting(f"another module refuses updates to {sorted(locked)}", locked=locked)


@happening()
def scores(evening, chance):
    """A curse or a blessing, on every number of one sheet."""
    world, by = evening.world, chance.choice([-3, -1, 2])
    uuid = _likeliest(evening, chance, [one for one in world.actors if one != LURKER])

    def do(driver):
        values = driver.world.actors[uuid].values
        values |= {path: max(3, n + by) for path, n in values.items() if n > 2 and path != world.hit_points}
        driver.notice()

    return f"the numbers of {uuid} change by {by}", do


@happening()
def learning(evening, chance):
    """A character gains the skill that the GM calls for, or loses it."""
    waiting = (one.rows for one in evening.records.values() if any(row.state == "waiting" for row in one.rows))
    lacking = {row.actor for rows in waiting for row in rows if row.lacks_the_skill}
    uuid = min(chance.ranked(evening.world.actors), key=lambda one: (one == LURKER, one not in lacking))

    def do(driver):
        driver.world.learn_or_forget(uuid)
        driver.notice()

    return f"{uuid} learns a skill, or forgets it", do


@happening()
def owner(evening, chance):
    uuid = _likeliest(evening, chance, evening.world.party)
    owners = (*chance.sample(PLAYERS, chance.randint(1, 2)), *([ASSISTANT] if chance.one_in(5) else []))

    def do(driver):
        driver.world.actors[uuid].owners = owners
        driver.notice()

    return f"{uuid} is given to {owners}", do


@happening()
def deletion(evening, chance):
    others = [id_ for id_, message in evening.world.messages.items() if not message.card]
    for name in chance.ranked([*filter(evening.driver.is_in_chat, evening.records), *others])[:1]:
        return f"the message {name} is deleted", lambda driver, name=name: driver.delete(name)
    return None


@happening()
def spell(evening, chance):
    message = Message(f"spell-{chance.name}", evening.world.now, spell=chance.choice(SPELLS))
    return _posting(f"{message.spell.name} is cast as {message.id}", message) if evening.world.system == "ose" else None


@happening()
def attack(evening, chance):
    world, mode = evening.world, chance.mode()
    penalised = [actor for actor, kind, _ in evening.ledger.penalties if kind == "system" and actor in world.party]
    speaker = chance.choice(sorted(penalised) * 30 + world.party * 3 + world.monsters_at_hand)
    author = next(iter(world.players_of(speaker)), GM)
    whisper = () if mode == "public" else world.gms
    message = Message(
        f"attack-{chance.name}", world.now, author, whisper, mode == "blind", speaker, chance.randint(1, 20)
    )
    return _posting(f"the system rolls {message.id} for {speaker} in the {mode} mode", message)


@happening()
def edit(evening, chance):
    """The system changes a roll's message, most likely one that is being bargained over."""
    rolls = chance.ranked(id_ for id_, message in evening.world.messages.items() if message.speaker)
    offers = [call for call, record in evening.records.items() if record.rows[0].question == "offer"]
    asked = {evening.oracle.rows[call][0].message for call in offers}
    if not rolls:
        return None
    old = evening.world.messages[min(rolls, key=lambda id_: id_ not in asked)]
    return _posting(f"the total of {old.id} is changed", replace(old, total=old.total + 1))


@happening()
def pack(evening, chance):
    """A player uses something up, buys more, or throws it away."""
    offered = {one["cost"].get("gear") for row in _rows(evening) for one in row.log[-1:] if one["cost"]}
    supplies = {item: (uuid, n) for uuid, actor in evening.world.actors.items() for item, n in actor.supplies.items()}
    item = min(chance.ranked(supplies), key=lambda one: one not in offered)
    holder, more = supplies[item][0], chance.choice([-supplies[item][1], 2, None])

    def do(driver):
        actor = driver.world.actors[holder]
        if more is None:
            actor.items = tuple(one for one in actor.items if one.uuid != item)
        else:
            actor.add_to(item, more)
            driver.world.by_hand[item] = driver.world.by_hand.get(item, 0) + more
        driver.notice()

    return f"{item} is {'deleted' if more is None else f'changed by {more}'}", do


@happening()
def rollback(evening, chance):
    """One sheet is put back as it was before the evening, as from a backup."""
    uuid = _likeliest(evening, chance, evening.world.party)
    was = evening.at_first.actors[uuid]

    def do(driver):
        world, now = driver.world, driver.world.actors[uuid]
        world.actors[uuid] = replace(was.copy(), owners=now.owners)
        world.by_hand = {item: more for item, more in world.by_hand.items() if not item.startswith(f"{uuid}.")}
        driver.notice_a_restored_sheet(uuid)

    return f"the sheet of {uuid} is restored", do


def _rows(evening):
    return [row for record in evening.records.values() for row in record.rows]


def _likeliest(evening, chance, uuids):
    """What happens to an actor matters most while it has a part in a call."""
    busy = {row.actor for row in _rows(evening) if row.state == "waiting" or chance.name[-1] in "01234"}
    return min(chance.ranked(uuids), key=lambda uuid: uuid not in busy)


def _setting(told, **changes):
    def do(driver):
        vars(driver.world).update(changes)
        driver.notice()

    return told, do


def _posting(told, message):
    def do(driver):
        is_new = message.id not in driver.world.messages
        driver.world.messages[message.id] = message
        driver.notice()
        if is_new:
            driver.notice_a_message(message.id)

    return told, do
