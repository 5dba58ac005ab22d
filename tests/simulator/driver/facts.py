"""Reading the model world as `sheets/facts.js` reads Foundry, with the same blind spots."""

from dataclasses import replace

from ..world import CONDITIONS, SPELLS


def facts_about(world, handout, uuids, item=None):
    actors = [world.actors[uuid] for uuid in dict.fromkeys(uuids) if uuid in world.actors]
    tokens = [token for actor in actors if (token := _token_in_sight(world, actor))]
    monsters = [world.actors[uuid].token for uuid in world.monsters]
    items = [*SPELLS, *(one for actor in world.actors.values() for one in actor.items)]
    return {
        "actors": [_actor(world, actor, handout) for actor in actors],
        "namesakes": [vars(one).copy() for one in monsters if any(one.name == token.name for token in tokens)],
        "scene": {"name": world.active, "known_as": world.active},
        "item": next((_item(one, handout) for one in items if one.uuid == item), None),
    }


def gear_of(world, handout, uuid):
    actor, asked = world.actors.get(uuid), handout["gear"]
    carried = [item for item in actor.items if item.type in asked["types"]] if world.players_of(uuid) else None
    return {} if carried is None else {uuid: [_item(item, {"item_paths": asked["paths"]}) for item in carried]}


def facts_of_message(world, handout, id_, uuids=()):
    if (message := world.messages.get(id_)) is None:
        return facts_about(world, handout, uuids) | {"message": {"id": id_, "deleted": True}}
    # Its speaker names a token, which is found on whatever scene it is.
    scene = world.viewed if world.players_of(message.speaker) else world.actors[message.speaker].token.scene
    there = replace(world, viewed=scene)
    return facts_about(there, handout, [*uuids, message.speaker]) | {"message": _message(world, message, handout)}


def _message(world, message, handout):
    return {
        "id": message.id,
        "author": message.author,
        "speaker": message.speaker,
        "owners": world.players_of(message.speaker),
        "gms": world.gms,
        "whisper": message.whisper,
        "blind": message.blind,
        "flavor": "Attack",
        "values": _values({"rolls.0.total": message.total, "flags.ose.roll": "attack"}, handout["message_paths"]),
    }


def roster(world):
    return {
        "users": [{"id": user, "name": user.title(), "gm": user in world.gms} for user in world.users],
        "characters": [{"actor": uuid, "owners": world.players_of(uuid)} for uuid in world.party],
        "conditions": CONDITIONS,
    }


def _token_in_sight(world, actor):
    return actor.token if not actor.linked or actor.token.scene in (world.active, world.viewed) else None


def _actor(world, actor, handout):
    token, types = _token_in_sight(world, actor), [kept["type"] for kept in handout["items"]]
    return {
        "uuid": actor.uuid,
        "name": actor.name,
        "player_owned": bool(world.players_of(actor.uuid)),
        "prototype": {"name": actor.name},
        "token": token and vars(token).copy(),
        "other_tokens": [] if token or world.players_of(actor.uuid) else [vars(actor.token).copy()],
        "values": _values(actor.values, handout["paths"]),
        "items": [_item(item, handout) for item in actor.items if item.type in types],
    }


def _item(item, handout):
    values = _values(item.values, handout["item_paths"])
    return {"uuid": item.uuid, "name": item.name, "type": item.type, "values": values}


def _values(values, paths):
    return {path: values[path] for path in paths if path in values}
