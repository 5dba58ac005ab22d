"""`make demo`: three practice tables on the stand-in, paired with a daemon of their own. Nothing is kept."""

import json
import signal
import tempfile
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

from tests.foundry.server import StandIn
from tests.foundry.worlds import d20_world, map_worldbuilding, ose_world, percentile_world
from tests.harness import PROGRAM, Daemon, check

LEAP = {
    "label": "agility",
    "title": "Agility",
    "test": {"kind": "percentile", "attribute": 30, "difficulty": "standard"},
}
_D20 = {"class": "Die", "faces": 20, "results": [{"result": 10, "active": True}], "evaluated": True}
_ATTACK = {"class": "D20Roll", "options": {"target": 15}, "formula": "1d20 + 4", "terms": [_D20], "total": 14}
NEAR_MISS = {
    "_id": "miss",
    "author": "player1",
    "timestamp": 0,
    "speaker": {"actor": "tamsin", "alias": "Tamsin"},
    "flavor": "Longsword attack",
    "content": '<h4 class="dice-total">14</h4>',
    "rolls": [json.dumps(_ATTACK | {"evaluated": True})],
    "whisper": [],
    "blind": False,
    "flags": {"dnd5e": {"roll": {"type": "attack"}}},
}
USERS = {"gm": "GM", "player1": "Player 1", "player2": "Player 2"}


def pair(stand_in, daemon, rulebook):
    """Leave a token in the GMs' browsers, as pairing on an earlier evening would have."""
    world = stand_in.world["id"]
    token = daemon.token(world, stand_in.origin)
    with closing(daemon.bridge(world, token, origin=stand_in.origin, acknowledge=False)) as bridge:
        assert bridge.request("choose", rulebook=rulebook)["type"] == "done"
    stand_in.client_settings["rollwarden.pairings"] = {world: {"address": daemon.url, "token": token}}


def pack_of(stand_in, uuid):
    """As the GM's page will report it."""
    counted = [one for one in stand_in.world["documents"][uuid].get("items", ()) if one["type"] == "item"]
    return [
        {"uuid": f"{uuid}.Item.{one['_id']}", "name": one["name"], "type": "item", "values": values}
        for one in counted
        for values in [
            {"system.quantity.value": one["system"]["quantity"]["value"], "system.treasure": one["system"]["treasure"]}
        ]
    ]


def miss_by_one(stand_in, daemon, actor, test):
    """So that the table opens on something to bargain over, with a clock that has begun and a debt from before."""
    with closing(daemon.bridge(stand_in.world["id"], acknowledge=False)) as script:
        who = {"uuid": f"Actor.{actor.lower()}", "name": actor, "player_owned": True}
        script.command("allow_costs", on=True)
        script.command("clock", name="Alarm", ticks=3)
        script.do("owe", actor=who, cost={"text": "The guard knows your face"}, visibility="gm")
        script.request("describe", system=stand_in.world["system"]["id"])
        script.request("sheet", facts={"gear": {who["uuid"]: pack_of(stand_in, who["uuid"])}})
        card = script.open(test | {"actor": who}, roll=False)
        faces = [card["gm"]["rows"][0]["terms"]["target"] + 1]
        assert script.command("enter", call=card["call"], row=0, faces=faces)["type"] == "done"


def seat_links(stand_in, daemon, users):
    """As the desk's Seats page makes them."""
    with closing(daemon.bridge(stand_in.world["id"], acknowledge=False)) as script:
        known = [{"id": id_, "name": name, "gm": id_ == "gm"} for id_, name in USERS.items()]
        script.request("roster", roster={"users": known, "characters": []})
        return [script.seats(f"ws://localhost:{daemon.port}", invite=user)["link"] for user in users]


def main():
    stop = threading.Event()
    for name in signal.SIGINT, signal.SIGTERM:
        signal.signal(name, lambda *_: stop.set())
    games = [
        ("Old-School Essentials", ose_world(), "ose-house", ("Brand", check())),
        ("Percentile saves", map_worldbuilding(percentile_world()), "percentile", ("Ines", LEAP)),
        ("A d20 system that makes its own rolls", d20_world(), "bargains", None),
    ]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        daemon = stack.enter_context(closing(Daemon(folder, program=PROGRAM)))
        print("This is not Foundry. It is Rollwarden's stand-in, with the real module and the real daemon.")
        tables = []
        for title, world, rulebook, opening in games:
            tables.append(StandIn(world, quirks=["no 3D dice"]))
            stack.callback(tables[-1].stop)
            pair(tables[-1], daemon, rulebook)
            if opening:
                miss_by_one(tables[-1], daemon, *opening)
            else:
                world["documents"]["ChatMessage.miss"] = NEAR_MISS
            print(f"\n{title}\n  {'Side by side':14}{tables[-1].origin}/")
            for user, name in USERS.items():
                print(f"  {name:14}{tables[-1].origin}/?user={user}")
            tables[-1].phone, *links = seat_links(tables[-1], daemon, ["player1", "player1", "gm"])
            for name, link in zip(["Player's seat", "GM's seat"], links, strict=True):
                print(f"  {name:14}{link}")
        print("\nOpen the GM's page first: the seats get their sheets from it. Ctrl+C clears the table.", flush=True)
        threading.Thread(target=webbrowser.open, args=[tables[0].origin], daemon=True).start()
        while not stop.wait(1):  # on Windows, an endless wait cannot be interrupted
            pass


if __name__ == "__main__":
    main()
