"""Small worlds for the stand-in. Their characters are made up."""

import copy
import json
import zlib

SCORES = ("str", "int", "wis", "dex", "con", "cha")
SAVES = ("death", "wand", "paralysis", "breath", "spell")
FIGURES = {
    "Brand": "user-shield",
    "Mira": "user-ninja",
    "Osric": "person-praying",
    "Wren": "hat-wizard",
    "Dunna": "hammer",
    "Mage": "wand-sparkles",
    "Ogre": "hand-fist",
    "Goblin": "skull",
}
PARTY = ["Brand", "Mira", "Osric", "Wren", "Dunna", "Alf", "Bett", "Col", "Dot", "Edda", "Fitch"]
GOBLINS = [f"Scene.cave.Token.goblin{number}.Actor.goblin" for number in (1, 2, 3)]


def ose_world():
    """Five characters and six retainers, owned by two players; an ogre, a mage, and three unlinked goblins."""
    actors = [
        _character("Brand", "player1", "Fighter", 4, (12, 9, 10, 13, 14, 11), (10, 11, 12, 13, 14), ["Blacksmith"]),
        _character("Mira", "player2", "Thief", 3, (11, 13, 9, 16, 10, 16), (13, 14, 13, 16, 15), ["Climb walls"]),
        _character("Osric", "player1", "Warpriest", 2, (13, 10, 16, 9, 12, 10)),
        _character("Wren", "player2", "Wizard", 2, (7, 17, 12, 11, 9, 8)),
        _character("Dunna", "player2", "Dwarf", 3, (15, 9, 11, 8, 16, 9), (8, 9, 10, 13, 12), magic=2),
    ]
    for index, name in enumerate(["Alf", "Bett", "Col", "Dot", "Edda", "Fitch"]):
        retainer = _character(name, f"player{index % 2 + 1}", "Fighter", 1, (10,) * 6)
        retainer["system"]["retainer"] = {"enabled": True, "loyalty": 7}
        actors.append(retainer)
    actors[1]["items"] += [
        _ability("Open locks", "1d100", "below", 25),
        _ability("Hear noise", "1d6", "below", 3, blindroll=True),
        _ability("Back-stab", "2d4", "result", 0),
    ]
    for actor, weapon in zip(actors, ["Sword", "Dagger", "Mace", "Staff", "Battle axe"], strict=False):
        actor["items"] += _ose_pack(weapon)
    mage = _monster("Mage", 9, (13, 14, 13, 16, 15))
    mage["items"] = [
        {"_id": "hold", "name": "Hold Person", "type": "spell", "system": {"save": "paralysis", "roll": "1d4"}},
        {"_id": "dart", "name": "Dart", "type": "weapon", "system": {"save": "death", "tags": [{"value": "Poison"}]}},
        {"_id": "fire", "name": "Fire Ball", "type": "spell", "system": {"save": "spell", "roll": ""}},
    ]
    actors += [_monster("Ogre", 19, (10, 11, 12, 13, 14)), mage, _monster("Goblin", 4, (14, 15, 16, 17, 18))]
    documents = {f"Actor.{actor['_id']}": actor for actor in actors}
    documents |= {uuid: _monster("Goblin", 4, (14, 15, 16, 17, 18)) for uuid in GOBLINS}
    text = (
        "<p>The lock hides a @Rollwarden[save traits=poison damage=1d6 success=none]{needle smeared with adder venom}."
        "</p><p>The portcullis can be @Rollwarden[check str modifier=Rust:-2]{heaved up}.</p>"
    )
    return _world("keep", {"id": "ose", "version": "2.2.2"}, documents, text, characters=("brand", "mira"))


def percentile_world():
    """Sheets laid out like Simple Worldbuilding's."""
    actors = [
        _generic("Ines", "player1", {"strength": 28, "will": 40, "perception": 33, "agility": 30}, {"acrobatics": 55}),
        _generic("Tomas", "player2", {"strength": 41, "will": 25, "perception": "21", "agility": 24}, {"stealth": 40}),
        _generic("Watchman", None, {"strength": 35, "perception": 27}, {}),
    ]
    documents = {f"Actor.{actor['_id']}": actor for actor in actors}
    text = (
        "<p>They may @Rollwarden[percentile perception difficulty=difficult visibility=blind]{listen at the door}, "
        "or @Rollwarden[percentile agility difficulty=standard skill=acrobatics]{leap to the next roof}.</p>"
    )
    return _world("roofs", {"id": "worldbuilding", "version": "0.8.2"}, documents, text, characters=("ines", "tomas"))


def d20_world(system="dnd5e"):
    """A game whose system makes every roll."""
    cast = [("Tamsin", "character", "player1"), ("Oswin", "character", "player2"), ("Ogre", "npc", None)]
    sheet, pack = {"dragonbane": _dragonbane, "shadowdark": _shadowdark}.get(system, _dnd5e)()
    actors = [_actor(*who, copy.deepcopy(sheet), items=copy.deepcopy(pack)) for who in cast]
    documents = {f"Actor.{actor['_id']}": actor for actor in actors}
    return _world("vale", {"id": system, "version": "1"}, documents, "", characters=("tamsin", "oswin"))


def cairn_world():
    system = {"abilities": _values(("STR", "DEX", "WIL"), (9, 20, 12)), "hp": {"value": 5, "max": 5}}
    documents = {"Actor.ash": _actor("Ash", "character", "player1", system)}
    return _world("wood", {"id": "cairn", "version": "0.23"}, documents, "", characters=("ash", "ash"))


def cthulhu_world():
    system = {"characteristics": _values(("str", "pow"), (40, 60)), "attribs": {"hp": {"value": 11, "max": 11}}}
    skill = {"_id": "spot", "name": "Spot Hidden", "type": "skill", "system": {"adjustments": {"base": 25, "own": 30}}}
    documents = {"Actor.ada": _actor("Ada", "character", "player1", system, items=[skill])}
    return _world("fog", {"id": "CoC7", "version": "8.15"}, documents, "", characters=("ada", "ada"))


def map_worldbuilding(world):
    """Store the mapping that the GM would have made on an earlier evening."""
    names = ["strength", "will", "perception", "agility", "skills.acrobatics", "skills.stealth"]
    paths = [
        {"key": key, "name": key.title(), "path": f"system.attributes.{name}.value", "skill": "." in name}
        for name in names
        for key in [name.removeprefix("skills.")]
    ]
    value = json.dumps({"paths": paths, "hitPoints": "system.health.value"})
    world["documents"]["Setting.mapping"] = {"_id": "mapping", "key": "rollwarden.mapping", "value": value}
    return world


def _world(name, system, documents, adventure, characters):
    users = [
        {"_id": "gm", "name": "Gamemaster", "role": 4},
        {"_id": "assistant", "name": "Assistant", "role": 3},
        {"_id": "player1", "name": "Player 1", "role": 1, "character": characters[0]},
        {"_id": "player2", "name": "Player 2", "role": 1, "character": characters[1]},
    ]
    page = {"name": "Adventure", "type": "text", "text": {"content": adventure}}
    journal = {"_id": "adventure", "name": "Adventure", "pages": [page], "ownership": {}}
    others = {f"User.{user['_id']}": user for user in users} | {"JournalEntry.adventure": journal}
    others["Scene.cave"] = {"_id": "cave", "name": "The cave", "active": True}
    others["Scene.town"] = {"_id": "town", "name": "The town"}
    return {"id": name, "system": system, "documents": others | documents | _tokens(documents)}


def _tokens(actors):
    """A linked token for each actor but the goblin, and an unlinked one for each of those on the scene."""
    tokens = {}
    for uuid, actor in actors.items():
        linked = uuid.startswith("Actor.")
        id_ = actor["_id"] if linked else uuid.split(".")[3]
        token = {"_id": id_, "name": actor["name"], "actorId": actor["_id"], "actorLink": linked}
        if uuid != "Actor.goblin":
            tokens[f"Scene.cave.Token.{id_}"] = token | {"texture": {"src": actor["img"]}}
    return tokens


def _actor(name, kind, owner, system, **more):
    ownership = {owner: 3} if owner else {}
    img = f"portraits/{FIGURES.get(name, 'user')}/{zlib.crc32(name.encode()) % 360}.svg"
    return {
        "_id": name.lower(),
        "name": name,
        "img": img,
        "type": kind,
        "ownership": ownership,
        "system": system,
        **more,
    }


def _values(keys, numbers):
    return {key: {"value": number} for key, number in zip(keys, numbers, strict=True)}


def _character(name, owner, class_, level, scores, saves=(0,) * 5, skills=(), magic=0):
    reaction = sum(scores[-1] >= band for band in (4, 9, 13, 18)) - 2
    system = {
        "scores": _values(SCORES, scores) | {"cha": {"value": scores[-1], "npc": reaction}},
        "saves": _values(SAVES, saves),
        "hp": {"value": 5 * level + 3, "max": 5 * level + 3},
        "details": {"class": class_, "level": level, "magic": {"bonus": magic}},
        "retainer": {"enabled": False, "loyalty": 0},
        "exploration": {"ld": 1, "od": 2, "sd": 1, "ft": 1},
    }
    items = [{"_id": f"skill{n}", "name": skill, "type": "ability", "system": {}} for n, skill in enumerate(skills)]
    return _actor(name, "character", owner, system, items=items, flags={"ose": {"party": True}})


def _item(name, kind, **system):
    return {"_id": name.split()[0].lower(), "name": name, "type": kind, "system": system}


def _ose_pack(weapon):
    """A weapon has no quantity, and that of armour is 0."""
    supplies = {"Torch": 3, "Rope (50')": 1, "Rations": 7, "Oil flask": 2, "Iron spikes": 12}
    return [
        *(_item(name, "item", quantity={"value": count}, treasure=False) for name, count in supplies.items()),
        _item("Ruby", "item", quantity={"value": 1}, treasure=True),
        _item(weapon, "weapon"),
        _item("Leather armour", "armor", quantity={"value": 0}),
        _item("Backpack", "container", quantity={"value": 0}),
    ]


def _dnd5e():
    attacks = {kind: {"attack": ""} for kind in ("mwak", "rwak", "msak", "rsak")}
    sheet = {
        "attributes": {"hp": {"value": 12, "max": 12, "temp": 2}},
        "bonuses": {"abilities": {"check": "", "save": ""}, **attacks},
    }

    def item(name, kind, sort, quantity=1, **more):
        return _item(
            name, kind, **{"type": {"value": sort}, "quantity": quantity, "properties": [], "identified": True} | more
        )

    return sheet, [
        item("Longsword", "weapon", "martialM"),
        item("Unarmed Strike", "weapon", "natural"),
        item("Chain Shirt", "equipment", "medium"),
        item("Torch", "consumable", "trinket", 3),
        item("Rations", "consumable", "food", 5),
        item("Rope", "consumable", "trinket"),
        item("Arrows", "consumable", "ammo", 20),
        item("Potion of Healing", "consumable", "potion", properties=["mgc"]),
        item("Ring of Doom", "equipment", "ring", identified=False, unidentified={"name": "Plain ring"}),
        item("Garnet", "loot", "gem"),
        item("Backpack", "container", ""),
    ]


def _dragonbane():
    return {"hitPoints": {"value": 12, "max": 12}}, [
        _item("Broadsword", "weapon", quantity=1, features=["slashing"]),
        _item("Unarmed", "weapon", quantity=1, features=["unarmed"]),
        _item("Torch", "item", quantity=3),
        _item("Rope", "item", quantity=1, storage=True),
        _item("Tinderbox", "item", quantity=None),
        _item("Amulet", "item", quantity=1, enchantments={"spells": [{"uuid": "Item.ward"}]}),
        _item("Backpack", "item", quantity=1, type="backpack"),
    ]


def _shadowdark():
    return {"attributes": {"hp": {"value": 12, "max": 12}}}, [
        _item("Longsword", "Weapon", quantity=1),
        _item("Torch", "Basic", quantity=3, light={"isSource": True}),
        _item("Rope", "Basic", quantity=1, stashed=True),
        _item("Arrows", "Basic", quantity=20, isAmmunition=True),
        _item("Cloak of Elvenkind", "Basic", quantity=1, magicItem=True),
        _item("Pearl", "Gem", quantity=1, treasure=True),
    ]


def _ability(name, roll, direction, target, **more):
    system = {"roll": roll, "rollType": direction, "rollTarget": target, **more}
    return {"_id": name.lower().replace(" ", ""), "name": name, "type": "ability", "system": system}


def _monster(name, hit_points, saves):
    system = {"saves": _values(SAVES, saves), "hp": {"value": hit_points, "max": hit_points}, "details": {"morale": 8}}
    return _actor(name, "monster", None, system)


def _generic(name, owner, attributes, skills):
    def entries(numbers):
        return {key: {"value": value, "label": key.title(), "dtype": "Number"} for key, value in numbers.items()}

    health = {"value": 12, "min": 0, "max": 12}
    system = {"health": health, "biography": "", "attributes": entries(attributes) | {"skills": entries(skills)}}
    return _actor(name, "character", owner, system)
