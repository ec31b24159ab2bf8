"""One timer for every reminder and deadline, which also records that the bot is running."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from cogs import adapt
from cogs.alarm import Alarm
from cogs.background import Background

_SHORTEST_BEAT = 30
_LONGEST_BEAT = 3600
_BEAT_SHARE = 10
"""After a crash, the time since the last beat counts as downtime too: at most a tenth of what was left."""


class Clock:
    def __init__(
        self,
        background: Background,
        attend: Callable[[int, int], Awaitable[None]],
        beat: Callable[[list[int]], Awaitable[None]],
    ) -> None:
        """`attend` takes a server and a channel that is due; `beat` takes every channel with a deadline."""
        self._attend = attend
        self._beat = beat
        self._due: dict[int, tuple[int, int]] = {}
        self._alarm = Alarm(lambda: background.start(self._ring()))
        self._rings_at = 0.0
        self._running = False

    def note(self, server: int, channel: int, due_at: int | None) -> None:
        if due_at is None:
            self._due.pop(channel, None)
        else:
            self._due[channel] = (due_at, server)
            self._wind(due_at)

    def start(self) -> None:
        self._running = True
        if self._due:
            self._wind(min(self._due.values())[0])

    async def stop(self) -> None:
        """From here on is downtime."""
        was_running, self._running = self._running, False
        self._alarm.cancel()
        if was_running:
            await self._beat(list(self._due))

    def _wind(self, due_at: int) -> None:
        now = discord.utils.utcnow().timestamp()
        left = max(due_at - now, 0)
        wait = min(left, max(left / _BEAT_SHARE, _SHORTEST_BEAT), _LONGEST_BEAT)
        if self._running and (not self._alarm.is_set or now + wait < self._rings_at):
            self._rings_at = now + wait
            self._alarm.set(wait)

    async def _ring(self) -> None:
        now = adapt.now()
        due = [(server, channel) for channel, (due_at, server) in self._due.items() if due_at <= now]
        for server, channel in due:
            # Attending notes the true next time. This one stands only if that fails.
            self._due[channel] = (now + _SHORTEST_BEAT, server)
        try:
            await asyncio.gather(*(self._attend(server, channel) for server, channel in due))
            await self._beat(list(self._due))
        finally:
            if self._running:
                self.start()
