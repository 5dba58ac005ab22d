"""Jobs finish in order, on disk, and one that fails takes no other with it."""

import asyncio
import sqlite3
import threading
from contextlib import closing, nullcontext

import pytest

from rollwarden.store.database import open_database
from rollwarden.store.inspection import FILE
from rollwarden.store.worlds import world_ids
from rollwarden.store.writer import Writer


@pytest.fixture
async def writer(tmp_path):
    with closing(open_database(tmp_path, create=True)) as db:
        writer = Writer(lambda: nullcontext(db), on_rollback=lambda: None)
        yield writer
        await writer.close()


@pytest.fixture
def other(writer, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as db:
        yield db


def add(world):
    return lambda db: db.execute("INSERT INTO worlds (id) VALUES (?)", (world,)).rowcount


async def test_a_job_that_fails_in_a_batch_leaves_nothing_and_spares_the_rest(writer, other):
    def fail(db):
        add("lost")(db)
        raise LookupError

    gate = threading.Event()
    jobs = [writer.read(lambda _: gate.wait()), writer.write(add("a")), writer.write(fail), writer.write(add("b"))]
    gate.set()
    _, a, failure, b = await asyncio.gather(*jobs, return_exceptions=True)
    assert (a, type(failure), b, world_ids(other)) == (1, LookupError, 1, ["a", "b"])


async def test_a_read_sees_every_write_that_was_queued_before_it(writer):
    writer.write_soon(add("a"))
    written = writer.write(add("b"))
    assert await writer.read(world_ids) == ["a", "b"]
    assert written.done()


async def test_a_read_takes_no_write_lock(writer, other):
    other.execute("BEGIN IMMEDIATE")
    assert await writer.read(world_ids) == []


async def test_closing_commits_what_was_held_back(writer, other):
    writer.write_soon(add("a"))
    await writer.close()
    assert world_ids(other) == ["a"]
