"""aiosqlite, with fewer trips to its thread.

Left alone, a statement makes three or four (open a cursor, run, fetch, close), and each costs more than
reading or writing a row does. Here it goes only to run and to fetch, and not at all if it is marked
`BRIEF`. Whatever can wait, on a lock or for a commit to reach the disk, still waits on the thread.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

import aiosqlite
from aiosqlite.context import contextmanager

BRIEF = "/* brief */"
"""The prefix of a statement that touches a few rows by their keys, and so will not hold up the event loop."""


class Connection(aiosqlite.Connection):
    def __init__(self, path: str, busy_seconds: float) -> None:
        super().__init__(lambda: opened, iter_chunk_size=64)
        # Opened before the thread starts, which after a failure would outlive the event loop.
        opened = sqlite3.connect(path, busy_seconds, isolation_level=None, check_same_thread=False)
        # As SQLAlchemy does with its own, so that one left open cannot keep the process alive.
        self._thread.daemon = True

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _Cursor(aiosqlite.Cursor):
    _is_brief = False
    _is_on_thread = False

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> aiosqlite.Cursor:
        self._is_brief = BRIEF in sql
        return await super().execute(sql, parameters)

    async def close(self) -> None:
        # A statement whose caller was cancelled may still be running, and the close must queue behind it.
        if self._is_on_thread:
            await super().close()
        else:
            self._cursor.close()

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self._is_brief:
            return fn(*args, **kwargs)
        self._is_on_thread = True
        result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        self._is_on_thread = False
        return result
