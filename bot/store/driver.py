"""aiosqlite, with fewer trips to its thread.

Left alone, a statement makes three or four (open a cursor, run, fetch, close), and each costs more than
reading or writing a row does. Here a statement makes one, or none if it is marked `BRIEF`. Whatever can
wait, on a lock or for a commit to reach the disk, still waits on the thread.
"""

import sqlite3
from collections.abc import Iterable
from functools import partial
from typing import Any

import aiosqlite
from aiosqlite.context import contextmanager

BRIEF = "/* brief */"
"""The prefix of a statement that touches a few rows by their keys, and so will not hold up the event loop."""


class Connection(aiosqlite.Connection):
    def __init__(self, path: str, busy_seconds: float) -> None:
        connect = partial(sqlite3.connect, path, busy_seconds, isolation_level=None, check_same_thread=False)
        super().__init__(connect, iter_chunk_size=64)
        # As SQLAlchemy does with its own, so that one left open cannot keep the process alive.
        self._thread.daemon = True

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _Cursor(aiosqlite.Cursor):
    _rows: list[sqlite3.Row]

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> aiosqlite.Cursor:
        def run() -> list[sqlite3.Row]:
            return self._cursor.execute(sql, tuple(parameters or ())).fetchall()

        self._rows = run() if BRIEF in sql else await self._execute(run)  # type: ignore[no-untyped-call]
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        return self._rows

    async def close(self) -> None:
        """Every statement has run to its end, so there is nothing to release."""
