"""A small model of a Foundry world. It is the truth, against which the daemon's beliefs are judged."""

from dataclasses import dataclass, field, replace

GM, ASSISTANT = "gm", "assistant"
PLAYERS = ("ann", "bob", "cat")
SCENES = ("cave", "road")
CONDITIONS = {"prone": "Prone", "paralysis": "Paralyzed"}
MINUTE, DAY = 60, 24 * 60 * 60

HOUSE_RULES = """extends = "ose-house"
title = "With advantage"
cost_presets = [
  { text = "It takes a turn", clock = "Turns", weight = "minor" },
  { text = "It makes noise", roll = "wandering", clock = "Alarm" },
  { text = "A wrenched arm", next = -2 },
  { text = "Your {item} falls", gear = "any", damage = "1d4" },
  { text = "They know your face", debt = true, weight = "serious" },
]
checks.advantage = true
"""
"""No shipped rulebook has advantage. The percentile evenings play with the shipped deck."""
HOMEBREW = """gear = { types = ["item"], quantity = "system.quantity.value" }
next_roll.keys = ["system.bonus"]
messages.total = "rolls.0.total"
"""
"""The sheet file of a system whose own rolls take an effect."""
PENALTY = "A wrenched arm"
QUANTITY = "system.quantity.value"
LURKER = "Scene.cave.Token.lurker.Actor.lurker"
"""Its token is never shown, so nothing that a player sees may depend on its numbers."""
WRAITH = "Scene.cave.Token.wraith.Actor.wraith"
"""It is in only one of two twin worlds."""


@dataclass
class Token:
    uuid: str
    name: str
    hidden: bool = False

    @property
    def scene(self):
        return self.uuid.split(".")[1]


@dataclass
class Item:
    uuid: str
    name: str
    type: str
    values: dict
    used: tuple = ()
    """The key of a row, once for each of it that the row has used up."""


@dataclass
class Actor:
    uuid: str
    name: str
    values: dict
    """By the paths that the system keeps them at."""
    token: Token
    owners: tuple = ()
    items: tuple = ()
    markers: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)
    tolls: dict = field(default_factory=dict)
    effects: dict = field(default_factory=dict)

    @property
    def linked(self):
        return self.uuid.startswith("Actor.")

    def copy(self):
        own = {name: dict(getattr(self, name)) for name in ("values", "markers", "owed", "tolls", "effects")}
        return replace(self, token=replace(self.token), **own)

    @property
    def supplies(self):
        return {item.uuid: item.values[QUANTITY] for item in self.items if QUANTITY in item.values}

    def add_to(self, uuid, more, **changes):
        def changed(item):
            return replace(item, values=item.values | {QUANTITY: item.values[QUANTITY] + more}, **changes)

        self.items = tuple(changed(item) if item.uuid == uuid else item for item in self.items)


@dataclass(frozen=True)
class Message:
    """One of Rollwarden's cards, a spell's card, or a roll that the system made."""

    id: str
    at: float
    author: str = GM
    whisper: tuple = ()
    blind: bool = False
    speaker: str | None = None
    total: int | None = None
    spell: Item | None = None
    card: dict | None = None

    def is_drawn_for(self, user):
        return not self.whisper or user in self.whisper


@dataclass
class World:
    system: str
    rulebook: str
    actors: dict
    hit_points: str
    picks: tuple
    """What its GM calls for, as the call window lists it."""
    subjects: tuple
    """What can be pressed on a sheet."""
    mapping: dict = field(default_factory=dict)
    gms: tuple = (GM, ASSISTANT)
    active: str = "cave"
    viewed: str = "cave"
    selected: tuple = ()
    messages: dict = field(default_factory=dict)
    locked: frozenset = frozenset()
    """The actors to which another module cancels every change."""
    by_hand: dict = field(default_factory=dict)
    """How far players have changed each item's quantity."""
    hasty: bool = False
    """A player will use up the next item that a cost asks for, just as the order is on its way."""
    is_open: bool = False
    now: float = 1_800_000_000.0

    def copy(self):
        actors = {uuid: actor.copy() for uuid, actor in self.actors.items()}
        return replace(self, actors=actors, messages=dict(self.messages), by_hand=dict(self.by_hand))

    @property
    def users(self):
        return (GM, ASSISTANT, *PLAYERS)

    @property
    def players(self):
        return [user for user in self.users if user not in self.gms]

    @property
    def party(self):
        return [uuid for uuid, actor in self.actors.items() if actor.owners]

    @property
    def monsters(self):
        return [uuid for uuid, actor in self.actors.items() if not actor.owners]

    @property
    def monsters_at_hand(self):
        """A linked actor whose token is on a scene that nobody is playing has no look that could be given away."""
        return [one for one in self.monsters if not self.actors[one].linked or self.active == "cave"]

    def players_of(self, uuid):
        owners = self.actors[uuid].owners if uuid in self.actors else ()
        return [user for user in owners if user not in self.gms]

    def owned_by(self, user):
        return [uuid for uuid, actor in self.actors.items() if user in actor.owners]

    def is_hidden(self, uuid):
        return uuid in self.actors and self.actors[uuid].token.hidden

    def learn_or_forget(self, uuid):
        actor = self.actors[uuid]
        if self.system == "ose":
            others = tuple(item for item in actor.items if item.name != _LOCKS[1])
            actor.items = (*others, Item(f"{uuid}.Item.{_LOCKS[0]}", *_LOCKS[1:])) if others == actor.items else others
        elif actor.values.pop(_STEALTH, None) is None:
            actor.values[_STEALTH] = 35

    def with_other_secrets(self):
        """The same world to a player's eye."""
        twin = self.copy()
        lurker = twin.actors[LURKER]
        lurker.values = {path: n if path == self.hit_points else n // 2 + 2 for path, n in lurker.values.items()}
        for id_, name in ("wraith", "Wraith"), ("spare", "Goblin"):
            extra = _monster(id_, name, dict(lurker.values), linked=False, hidden=True)
            twin.actors[extra.uuid] = extra
        return twin


def _ability(id_, name, dice, target, **more):
    values = {"roll": dice, "rollType": "below", "rollTarget": target, **more}
    return id_, name, "ability", {f"system.{key}": value for key, value in values.items()}


_LOCKS, _STEALTH = _ability("locks", "Open locks", "1d100", 40), "system.attributes.stealth.value"


def ose_world():
    def saves(first):
        keys = ("death", "wand", "paralysis", "breath", "spell")
        return {f"system.saves.{key}.value": first + place for place, key in enumerate(keys)}

    def character(name, owners, scores, *items):
        keys = ("str", "int", "wis", "dex", "con", "cha")
        values = {f"system.scores.{key}.value": score for key, score in zip(keys, scores, strict=True)} | saves(10)
        values |= {"system.exploration.ld": 2, "system.exploration.od": 2, "system.retainer.loyalty": 7}
        return _character(name, owners, values | {"system.hp.value": 30, "system.scores.cha.npc": 1}, *items)

    locks, hear = _LOCKS, _ability("hear", "Hear noise", "1d6", 3, blindroll=True)
    horn = _ability("horn", "Horn of blasting", "1d6", 5, save="breath")
    party = [
        character("Brand", ("ann",), (9, 9, 10, 8, 14, 11), horn),
        character("Mira", ("bob",), (8, 13, 9, 11, 10, 16), locks, hear, horn),
        character("Osric", ("ann",), (10, 10, 16, 9, 12, 10), locks),
        character("Wren", ("cat",), (7, 17, 12, 10, 9, 8), horn),
    ]
    party[-1].values["system.details.magic.bonus"] = 2
    numbers = saves(12) | {"system.hp.value": 20, "system.details.morale": 8}
    picks = "check:str check:dex save:death save:breath trait:poison roll:listen roll:open-door roll:morale"
    picks = (*picks.split(), "roll:loyalty", "roll:reaction", "roll:surprise", "roll:other", "skill:open locks")
    subjects = "score:str score:dex save:death save:breath save:spell roll:ld roll:od roll:loyalty"
    subjects += " item:locks item:hear item:horn"
    return World("ose", "house", _cast(party, numbers), "system.hp.value", picks, tuple(subjects.split()))


def percentile_world():
    def path(key):
        return f"system.attributes.{key}.value"

    def character(name, owners, **numbers):
        return _character(name, owners, {path(key): n for key, n in numbers.items()} | {"system.health.value": 30})

    party = [
        character("Ines", ("ann",), will=40, agility=30, stealth=55),
        character("Tomas", ("bob",), will=25, agility=24, stealth=40),
        character("Una", ("ann",), will=33, agility=20),
        character("Vik", ("cat",), will=21, agility=35, stealth=30),
    ]
    keys = ("will", "agility", "stealth")
    paths = [{"key": key, "name": key.title(), "path": path(key), "skill": key == "stealth"} for key in keys]
    return World(
        "homebrew",
        "percentile",
        _cast(party, {path("will"): 30, "system.health.value": 20}),
        "system.health.value",
        ("percentile:will", "percentile:agility", "skill:stealth"),
        ("score:will", "score:agility", "skill:stealth"),
        mapping={"paths": paths, "hitPoints": "system.health.value"},
    )


SPELLS = (
    Item("Actor.mage.Item.fire", "Fire Ball", "spell", {"system.save": "spell"}),
    Item("Actor.mage.Item.hold", "Hold Person", "spell", {"system.save": "paralysis"}),
)


def _cast(party, numbers):
    monsters = [
        _monster("ogre", "Ogre", dict(numbers), linked=True, hidden=True),
        _monster("mage", "Mage", dict(numbers), linked=True, known_as="Old beggar"),
        _monster("goblin1", "Goblin", dict(numbers), linked=False),
        _monster("goblin2", "Goblin", dict(numbers), linked=False, hidden=True),
        _monster("lurker", "Lurker", dict(numbers), linked=False, hidden=True),
    ]
    return {actor.uuid: actor for actor in party + monsters}


def _character(name, owners, values, *items):
    uuid, token = f"Actor.{name.lower()}", Token(f"Scene.cave.Token.{name.lower()}", name)
    items += (("torch", "Torch", "item", {QUANTITY: 1}), ("rope", "Rope", "item", {QUANTITY: 2}))
    items += (("sword", "Sword", "weapon", {"type": "weapon"}),)
    return Actor(uuid, name, values, token, owners, tuple(Item(f"{uuid}.Item.{id_}", *rest) for id_, *rest in items))


def _monster(id_, name, values, *, linked, hidden=False, known_as=None):
    token = Token(f"Scene.cave.Token.{id_}", known_as or name, hidden)
    return Actor(f"Actor.{id_}" if linked else f"{token.uuid}.Actor.{name.lower()}", name, values, token)
