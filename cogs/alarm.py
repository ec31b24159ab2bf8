"""A timer that can be set again."""

from collections.abc import Callable
from typing import Any

from discord.ext import tasks


class Alarm:
    """It is built on `tasks.loop`, the one kind of timer that simcord runs wholly on its own clock."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._loop: tasks.Loop[Any] | None = None

    @property
    def is_set(self) -> bool:
        return self._loop is not None

    def set(self, seconds: float) -> None:
        @tasks.loop(seconds=seconds)
        async def wait() -> None:
            # A loop's first turn comes at once.
            if wait.current_loop:
                wait.stop()
                self._loop = None
                self._ring()

        self.cancel()
        self._loop = wait
        wait.start()

    def cancel(self) -> None:
        if self._loop:
            self._loop.cancel()
            self._loop = None
