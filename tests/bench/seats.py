"""What a seat costs: its first load, the time from a tap to its result, and the memory of many."""

import asyncio
import statistics
import tempfile
import threading
from contextlib import closing
from pathlib import Path

from tests.bench.click_to_card import ROUNDS, TIME
from tests.bench.servers import WORLDS
from tests.bench.table import LATENCY, laid_table
from tests.harness import PROGRAM, Daemon

TARGET, LARGEST_LOAD = 1.3, 150

TAP = """async () => {
    await new Promise(resolve => setTimeout(resolve, 150));  // a player's pace
    const began = performance.now();
    await new Promise(resolve => {
        new MutationObserver((_, observer) => document.querySelector('.panel .die') && resolve(observer.disconnect()))
            .observe(document.body, { childList: true, subtree: true });
        document.querySelector('.panel .main').click();
    });
    return performance.now() - began;
}"""


def slow_road_to(port):
    """The port of a relay that is as far from the daemon as each browser is from Foundry."""

    async def carry(reader, writer):
        while data := await reader.read(65536):
            loop.call_later(LATENCY, writer.write, data)
        loop.call_later(LATENCY * 2, writer.close)

    async def attend(reader, writer):
        from_daemon, to_daemon = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, to_daemon), carry(from_daemon, writer), return_exceptions=True)

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    relay = asyncio.run_coroutine_threadsafe(asyncio.start_server(attend, "127.0.0.1", 0), loop).result()
    return relay.sockets[0].getsockname()[1]


def tap_and_load():
    with laid_table(latency=LATENCY) as table:
        gm, player, port = table.join("gm"), table.join("player1"), table.daemon.port
        phone = table.phone(gm.link_for("player1").replace(f":{port}", f":{slow_road_to(port)}")).seated()
        player.sheet("Actor.brand").wait_for()
        rounds = []
        for _ in range(ROUNDS):
            phone.pick("Strength").locator(".main").wait_for()
            rounds.append([phone.page.evaluate(TAP), player.page.evaluate(TIME, False)])
        loads = [table.seat(gm, user).bytes_loaded() / 1000 for user in ("player1", "gm")]
    ours, stock = map(statistics.median, zip(*rounds, strict=True))
    print(f"Tap to result: {ours:.0f} ms, against {stock:.0f} ms for a stock roll at the same distance.")
    print(f"The ratio is {ours / stock:.2f}, and the target at most {TARGET}.")
    print(f"A first load is {loads[0]:.0f} kB for a player and {loads[1]:.0f} for the GM, of at most {LARGEST_LOAD}.")


def memory():
    def resident():
        return int(Path(f"/proc/{daemon.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024

    with tempfile.TemporaryDirectory() as folder, closing(Daemon(Path(folder), program=PROGRAM)) as daemon:
        bridges = [daemon.bridge(world, max_queue=None).sync() for world in WORLDS]
        for bridge in bridges:
            for _ in range(12):
                bridge.open()
        before = resident()
        phones = [daemon.phone(one.link_for(user)) for one in bridges for user in ["gm"] + ["p1"] * 5]
        assert all(phone.first["parts"]["calls"] for phone in phones)
        assert not [line for line in daemon.log if "connection cut" in line]
        print(f"With 50 worlds the daemon takes {before:.1f} MiB, and with six seats in each {resident():.1f} MiB.\n")


if __name__ == "__main__":
    tap_and_load()
    memory()
