"""Where every event meets the service: one at a time in each channel, and with one handler for errors."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.cards import card
from bot.client import Clashbot
from bot.service import deadlines
from bot.service.outcome import Answer, Outcome
from bot.service.request import Request
from bot.service.service import UseCase
from cogs import adapt
from cogs.background import Background
from cogs.clock import Clock
from cogs.courier import Courier
from cogs.responder import Responder
from cogs.throttle import Throttle
from engine import Refused

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

FAILED = "Something went wrong on my side, and nothing changed. Please try again; the host's log has more."
_DONE = "Done."
_OWED = "That is saved. Discord will not take my reply just now, so I will keep trying."
_REPEATED = "That has been done already."


class Desk:
    def __init__(self, bot: Clashbot) -> None:
        self.bot = bot
        self.service = bot.service
        self.background = Background()
        self.courier = Courier(bot, self.background)
        self.clock = Clock(self.background, self.attend, self._beat)
        self.throttle = Throttle()
        self.arrears: dict[int, Callable[[], Awaitable[None]]] = {}
        """By channel, the catching up that must be done before anything else is."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, channel: int) -> AsyncIterator[None]:
        """Wait for a channel. Enter this before any other `await`, or two posts can swap places."""
        async with self._locks.setdefault(channel, asyncio.Lock()):
            if catch_up := self.arrears.get(channel):
                await catch_up()
                if self.arrears.get(channel) is catch_up:
                    del self.arrears[channel]
            yield

    def dispatch(
        self, request: Request, outcome: Outcome, responder: Responder | None = None
    ) -> asyncio.Task[object] | None:
        """Hand on what a committed request left. The caller still holds the channel's turn."""
        self.clock.note(request.server, request.channel, outcome.due_at)
        for channel in outcome.woken:
            self.background.start(self.attend(request.server, channel))
        if not (outcome.letters or outcome.board):
            return None
        return self.courier.take(request.server, request.channel, outcome.letters, outcome.board, responder)

    async def run(self, request: Request, use_case: UseCase[P, None], *args: P.args, **kw: P.kwargs) -> None:
        """Run a use case that has nobody to answer in private. The caller holds the channel's turn."""
        self.dispatch(request, await self.service.run(request, use_case, *args, **kw))

    async def attend(self, server: int, channel: int) -> None:
        try:
            async with self.turn(channel):
                await self.run(adapt.of_clock(server, channel), deadlines.attend)
        except Exception:
            log.exception("Channel %s: could not see to its deadlines, and will try again", channel)
            self.clock.note(server, channel, adapt.now() + 60)

    async def _beat(self, channels: list[int]) -> None:
        await self.service.note_watched(set(channels) - set(self.arrears), adapt.now())

    # Interactions

    @asynccontextmanager
    async def visit(
        self, interaction: discord.Interaction, *, public: bool = False
    ) -> AsyncIterator["Visit"]:
        """Answer an interaction whatever happens in the block."""
        visit = Visit(self, interaction, Responder(interaction, self.background, public=public))
        try:
            yield visit
        except Refused as refused:
            await visit.responder.answer(card.refusal(refused))
        except Exception:
            log.exception("Channel %s: interaction %s failed", interaction.channel_id, interaction.id)
            await visit.responder.answer(card.private(FAILED))
        finally:
            visit.responder.abandon()

    async def serve(
        self, interaction: discord.Interaction, use_case: UseCase[P, Answer], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Answer an interaction with a use case that may write."""
        async with self.visit(interaction) as visit:
            await visit.run(use_case, *args, **kw)

    async def show(
        self, interaction: discord.Interaction, use_case: UseCase[P, Answer], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Answer an interaction with a use case that only reads."""
        async with self.visit(interaction) as visit:
            await visit.show(use_case, *args, **kw)

    async def suggest(
        self, interaction: discord.Interaction, use_case: UseCase[P, list[str]], *args: P.args, **kw: P.kwargs
    ) -> list[app_commands.Choice[str]]:
        try:
            names = await self.service.look(adapt.of_interaction(interaction), use_case, *args, **kw)
        except Refused:
            return []
        return [app_commands.Choice(name=name, value=name) for name in names]


class Visit:
    """One interaction at the desk."""

    def __init__(self, desk: Desk, interaction: discord.Interaction, responder: Responder) -> None:
        self._desk = desk
        self.request = adapt.of_interaction(interaction)
        self.responder = responder
        self._is_repeat = desk.throttle.is_repeat(interaction.id)
        if self._is_repeat:
            responder.abandon()

    async def run(self, use_case: UseCase[P, Answer], *args: P.args, **kw: P.kwargs) -> None:
        if self._is_repeat:
            return
        desk, request = self._desk, self.request
        desk.throttle.spend(request.person.id)
        async with desk.turn(request.channel):
            outcome = await desk.service.run(request, use_case, *args, **kw)
            delivery = desk.dispatch(request, outcome, None if outcome.answer else self.responder)
        if outcome.answer:
            await self.responder.answer(outcome.answer)
        elif delivery:
            await asyncio.wait([delivery])
            await self.responder.close(_OWED if any(map(desk.courier.is_owed, outcome.letters)) else _DONE)
        else:
            await self.responder.close(_REPEATED)

    async def look(self, use_case: UseCase[P, T], *args: P.args, **kw: P.kwargs) -> T | None:
        if self._is_repeat:
            return None
        self._desk.throttle.spend(self.request.person.id)
        return await self._desk.service.look(self.request, use_case, *args, **kw)

    async def show(self, use_case: UseCase[P, Answer], *args: P.args, **kw: P.kwargs) -> None:
        if answer := await self.look(use_case, *args, **kw):
            await self.responder.answer(answer)
