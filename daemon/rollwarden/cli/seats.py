import time
from contextlib import closing
from typing import Annotated

from ..errors import HostError
from ..store import seats as store
from ..store.database import open_database
from ..store.facts import Known
from ..store.restoring import note_shut_out
from ..store.worlds import world_ids
from .options import DEFAULT_DATA_DIR, DataDir, known_world, option
from .terminal import local_time, say, show_table


def seats(
    world: Annotated[str | None, option("world", "The world's id. By default, all worlds.")] = None,
    revoke: Annotated[int | None, option("revoke", "Shut out the seat with this id.", min=1, max=2**53)] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """List the seats and the unused links, or revoke one. Foundry need not be open."""
    with closing(open_database(data_dir)) as db:
        worlds = [known_world(db, world)] if world else world_ids(db)
        found = {seat.id: seat for one in worlds for seat in store.of_world(db, one, time.time())}
        if revoke is None:
            rows = [_line(seat, Known(db, seat.world)) for seat in found.values()]
            show_table(["Id", "World", "User", "State", "Since"], rows)
        elif revoke in found:
            note_shut_out(data_dir, store.revoke(db, found[revoke].world, revoke))
            say(f"Seat {revoke} is revoked. Its phone is cut off within two seconds.")
        else:
            raise HostError(f"no seat has the id {revoke}; `rollwarden seats` lists them")


def _line(seat: store.Seat, known: Known) -> tuple[object, ...]:
    user = known.roster.user(seat.user) if known.roster else None
    name = user.name if user else f"{seat.name or seat.user} (not in the world now)"
    return seat.id, seat.world, name, "a phone" if seat.taken else "an unused link", local_time(seat.since)
