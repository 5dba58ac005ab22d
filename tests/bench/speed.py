"""`make bench`: the daemon against the durable floor, in interleaved rounds. A figure is the median of its rounds."""

import asyncio
import compileall
import os
import platform
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path

from tests.bench.servers import WORLDS, Floor, Rollwarden
from tests.harness import ROOT

ROUNDS = 7
MANY = 100_000


async def p50(action, times):
    """In milliseconds."""
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        await action()
        spans.append(time.perf_counter() - began)
    return statistics.median(spans) * 1000


@asynccontextmanager
async def fifty_worlds(server):
    sockets = [await server.join(world) for world in WORLDS]
    yield sockets
    await asyncio.gather(*(socket.close() for socket in sockets))


async def throughput(server, sockets, each):
    async def play(socket):
        for _ in range(each):
            await server.roll(socket)

    began = time.perf_counter()
    await asyncio.gather(*map(play, sockets))
    return each * len(sockets) / (time.perf_counter() - began)


async def measure(server, *, under_load):
    async def reconnect():
        await (await server.join(WORLDS[0])).close()

    figures = {"start": server.start() * 1000}
    try:
        await reconnect()
        figures["memory"] = server.memory()
        figures["reconnect"] = await p50(reconnect, 50)
        socket = await server.join(WORLDS[0])
        figures["roll"] = await p50(lambda: server.roll(socket), 1000)
        if isinstance(server, Rollwarden):
            figures["history"] = await p50(lambda: server.request(socket, "history", actor="Actor.brand"), 30)
            for rows in 10, 100:
                figures[rows] = await p50(lambda rows=rows: server.roll(socket, rows), 30)
        await socket.close()
        if under_load:
            async with fifty_worlds(server) as sockets:
                figures["rate"] = await throughput(server, sockets, 100)
    finally:
        server.stop()
    return figures


async def memory_over_time(server):
    server.start()
    try:
        readings = []
        async with fifty_worlds(server) as sockets:
            for _ in range(5):
                await throughput(server, sockets, MANY // 5 // len(WORLDS))
                readings.append(server.memory())
        return readings
    finally:
        server.stop()


async def main(folder):
    past = Rollwarden(folder / "past")
    past.store_past_evenings(MANY)
    rounds = defaultdict(list)
    for number in range(ROUNDS):
        full = Rollwarden(folder / f"full{number}")
        shutil.copy(past.folder / "rollwarden.sqlite3", full.folder)
        full.tokens = past.tokens
        os.sync()
        servers = {
            "floor": Floor(folder / f"floor{number}"),
            "empty": Rollwarden(folder / f"empty{number}"),
            "full": full,
        }
        for name, server in servers.items():
            for key, figure in (await measure(server, under_load=name != "full")).items():
                rounds[name, key].append(figure)
            shutil.rmtree(server.folder)

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Measured | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    for label, unit, ours, theirs, target in [
        ("p50, one in flight, against the floor", "ms", ("empty", "roll"), ("floor", "roll"), 6),
        ("Rolls a second, 50 worlds, against the floor", "", ("empty", "rate"), ("floor", "rate"), None),
        ("Idle memory, against the floor", "MiB", ("empty", "memory"), ("floor", "memory"), 1.3),
        ("Start to listening, against the floor", "ms", ("empty", "start"), ("floor", "start"), 2),
        ("A call of 100 rows, against one of 10", "ms", ("empty", 100), ("empty", 10), 10),
        *(
            (f"100,000 stored, against none: {key}", "ms", ("full", key), ("empty", key), 1.2)
            for key in ("start", "roll", "reconnect", "history")
        ),
    ]:
        a, b = (statistics.median(rounds[key]) for key in (ours, theirs))
        verdict = f"at most {target} | {'yes' if a / b <= target else 'NO'}" if target else "none |"
        shown = [f"{figure:,.{0 if figure >= 100 else 2}f} {unit}".strip() for figure in (a, b)]
        print(f"| {label} | {shown[0]} | {shown[1]} | {a / b:.2f} | {verdict} |")
    readings = await memory_over_time(Rollwarden(folder / "long"))
    print(f"\nMemory after each {MANY // 5:,} rolls, in MiB: {', '.join(f'{reading:.1f}' for reading in readings)}")


if __name__ == "__main__":
    for package in "daemon", "rules":  # as an installed copy is, and the floor's libraries are
        compileall.compile_dir(ROOT / package, quiet=1)
    # Beside the checkout, since the temporary folder is often in memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
        asyncio.run(main(Path(folder)))
