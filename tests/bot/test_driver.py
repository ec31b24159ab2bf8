"""The SQLite driver, which runs brief statements on the event loop and the rest on its thread."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.driver import BRIEF, Connection


@pytest.fixture
async def engine(tmp_path):
    path = tmp_path / "driver.db"
    engine = create_async_engine(
        f"sqlite+aiosqlite:///{path}", async_creator=lambda: Connection(str(path), 2)
    )
    async with engine.connect() as db:
        await db.execute(text("CREATE TABLE numbers (n)"))
    yield engine
    await engine.dispose()


async def define(db, name, function):
    await (await db.get_raw_connection()).driver_connection.create_function(name, 0, function)


@pytest.mark.parametrize(("mark", "is_on_loop"), [(BRIEF, True), ("", False)])
async def test_only_a_brief_statement_runs_on_the_event_loop(engine, mark, is_on_loop):
    async with engine.connect() as db:
        await define(db, "thread", threading.get_ident)
        assert (await db.scalar(text(f"SELECT {mark} thread()")) == threading.get_ident()) == is_on_loop


@pytest.mark.parametrize("mark", [BRIEF, ""])
async def test_a_rollback_takes_back_a_write(engine, mark):
    async with engine.connect() as db:
        await db.execute(text("BEGIN IMMEDIATE"))
        await db.execute(text(f"INSERT {mark} INTO numbers VALUES (1)"))
        assert await db.scalar(text("SELECT count(*) FROM numbers")) == 1
        await db.rollback()
        assert await db.scalar(text("SELECT count(*) FROM numbers")) == 0


async def test_a_streamed_query_gives_every_row(engine):
    async with engine.connect() as db:
        await db.execute(text("INSERT INTO numbers VALUES (:n)"), [{"n": n} for n in range(25)])
        rows = await db.stream_scalars(text("SELECT n FROM numbers").execution_options(yield_per=10))
        assert [n async for n in rows] == list(range(25))


async def test_a_write_cancelled_halfway_leaves_nothing_and_frees_the_file(engine):
    loop, started, may_go_on = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def stall():
        loop.call_soon_threadsafe(started.set)
        return may_go_on.wait(10)

    async def write():
        async with engine.connect() as db:
            await define(db, "stall", stall)
            await db.execute(text("BEGIN IMMEDIATE"))
            await db.execute(text("INSERT INTO numbers VALUES (stall()) RETURNING n"))

    writing = asyncio.create_task(write())
    await started.wait()
    writing.cancel()
    await asyncio.sleep(0)
    may_go_on.set()
    with pytest.raises(asyncio.CancelledError):
        await writing
    with closing(sqlite3.connect(engine.url.database, timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert other.execute("SELECT n FROM numbers").fetchall() == []


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_file_that_cannot_be_opened_fails_before_any_thread_starts(tmp_path):
    threads = set(threading.enumerate())
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):
        Connection(str(tmp_path / "nowhere" / "driver.db"), 2)
    assert set(threading.enumerate()) <= threads
