"""The durable floor: the least that any daemon on these libraries could do for a roll.

It validates a 400-byte request, logs a line, commits one row at synchronous=FULL (in groups, on a thread), and
sends an 800-byte reply. Usage: python floor.py FOLDER
"""

import asyncio
import queue
import sqlite3
import sys
import threading
from pathlib import Path

import structlog
from pydantic import BaseModel
from websockets.asyncio.server import serve


class Request(BaseModel):
    id: str
    text: str


class Reply(BaseModel):
    type: str = "done"
    id: str
    text: str


def write(folder, jobs, loop):
    db = sqlite3.connect(Path(folder, "floor.sqlite3"))
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rolls (id, body)"
    )
    while True:
        batch = [jobs.get()]
        while not jobs.empty():
            batch.append(jobs.get())
        with db:
            for row, _ in batch:
                db.execute("INSERT INTO rolls VALUES (?, ?)", row)
        loop.call_soon_threadsafe(finish, batch)


def finish(batch):
    for _, future in batch:
        future.set_result(None)


async def main(folder):
    processors = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=processors, logger_factory=structlog.WriteLoggerFactory(sys.stderr), cache_logger_on_first_use=True
    )
    log, jobs, loop = structlog.get_logger(), queue.SimpleQueue(), asyncio.get_running_loop()
    threading.Thread(target=write, args=(folder, jobs, loop), daemon=True).start()

    async def attend(connection):
        async for frame in connection:
            request = Request.model_validate_json(frame)
            reply, committed = Reply(id=request.id, text=request.text * 2).model_dump_json(), loop.create_future()
            jobs.put(((request.id, reply), committed))
            await committed
            await connection.send(reply)
            log.info("done", id=request.id)

    async with serve(attend, "127.0.0.1", 0, compression=None) as server:
        log.info("listening", port=server.sockets[0].getsockname()[1])
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
