"""Connections and transactions, for SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, BigInteger, Connection, Table, event, func, literal, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import driver
from bot.store.address import name_of, read_url

_BUSY_SECONDS = 2
"""How long SQLite waits for another program's lock."""
_CONNECT_SECONDS = 10


class Database:
    """One database. SQLite gets a single writer, since queueing here is fairer and quicker than its own."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.name = name_of(self.url)
        self.is_sqlite = self.url.drivername == "sqlite"
        self._one_at_a_time = asyncio.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", connections=1)
            self._reader = _sqlite_engine(self.url, f"BEGIN {driver.BRIEF}", connections=2)
        else:
            self._writer = _postgresql_engine(self.url)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """Open a transaction, which is on disk once the block ends without an error."""
        async with self._one_at_a_time, self._writer.begin() as db:
            yield db

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """Open a snapshot, which waits for no writer and is never committed."""
        async with self._reader.connect() as db:
            yield db

    async def close(self) -> None:
        async with self._one_at_a_time:
            await self._reader.dispose()
            await self._writer.dispose()


def _postgresql_engine(url: URL) -> AsyncEngine:
    # Given the URL whole, asyncpg reads the options that providers put in it, such as `sslmode`.
    arguments = {"dsn": url.render_as_string(hide_password=False), "timeout": _CONNECT_SECONDS}
    return create_async_engine(
        "postgresql+asyncpg://", pool_pre_ping=True, hide_parameters=True, connect_args=arguments
    )


def _sqlite_engine(url: URL, begin: str, *, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite"),
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        async_creator=lambda: driver.Connection(str(url.database), _BUSY_SECONDS),
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        """Once one request has waited in vain for another program's lock, those behind it do not wait."""
        try:
            connection.exec_driver_sql(begin)
        except OperationalError:
            connection.info["impatient"] = True
            connection.connection.cursor().execute("PRAGMA busy_timeout=0")
            raise
        if connection.info.pop("impatient", False):
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000}")

    return engine


async def lock(db: AsyncConnection, key: int) -> None:
    """Keep other processes off one id until the transaction ends, even if it has no row yet.

    SQLite's writer already holds the whole file.
    """
    if db.dialect.name == "postgresql":
        await db.execute(select(func.pg_advisory_xact_lock(literal(key, BigInteger))))


async def upsert(db: AsyncConnection, table: Table, row: Mapping[str, Any]) -> None:
    """Insert a row, or replace the one with its primary key."""
    blank = postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)
    insert = blank.values(row)
    replaced = {name: insert.excluded[name] for name in row}
    await db.execute(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=replaced))
