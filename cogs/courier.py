"""Getting each channel's letters to Discord in order, however long that takes, and then its board."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

import aiohttp
import discord

from bot.client import Clashbot
from bot.service import views
from bot.service.outcome import Board, Letter
from cogs import adapt
from cogs.alarm import Alarm
from cogs.background import Background
from cogs.responder import Responder

log = logging.getLogger(__name__)

RETRY_SECONDS = 30

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_SEARCHED = 300
"""How many messages are looked through for a letter that may have arrived."""
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(slots=True)
class _Parcel:
    letter: Letter
    responder: Responder | None = None
    tried: bool = False
    """Whether it may have arrived already."""


@dataclass(slots=True)
class _Lane:
    channel: discord.PartialMessageable
    parcels: deque[_Parcel] = field(default_factory=deque)
    boards: dict[int, Board] = field(default_factory=dict)
    """By fight, so that only the newest of those that queue up is sent."""
    sent: list[int] = field(default_factory=list)
    task: asyncio.Task[object] | None = None


class Courier:
    def __init__(self, bot: Clashbot, background: Background) -> None:
        self._bot = bot
        self._background = background
        self._lanes: dict[int, _Lane] = {}
        self._boards: dict[tuple[int, int], int] = {}
        """The boards posted by this process, which a step that was already under way cannot know of."""
        self._retry = Alarm(self._try_again)

    def take(
        self,
        server: int,
        channel: int,
        letters: Iterable[Letter],
        board: Board | None,
        responder: Responder | None = None,
        *,
        tried: bool = False,
    ) -> asyncio.Task[object]:
        """Queue what a request left, and return a task that ends once it is sent or must wait."""
        if channel not in self._lanes:
            self._lanes[channel] = _Lane(self._bot.get_partial_messageable(channel, guild_id=server or None))
        lane = self._lanes[channel]
        lane.parcels += (_Parcel(letter, responder, tried) for letter in letters)
        if board:
            lane.boards[board.fight] = board
        return self._start(lane)

    def is_owed(self, letter: Letter) -> bool:
        lane = self._lanes.get(letter.channel)
        return lane is not None and any(parcel.letter is letter for parcel in lane.parcels)

    def stop(self) -> None:
        self._retry.cancel()

    def _start(self, lane: _Lane) -> asyncio.Task[object]:
        if lane.task is None or lane.task.done():
            lane.task = self._background.start(self._drain(lane))
        return lane.task

    def _retry_soon(self) -> None:
        if not self._retry.is_set:
            self._retry.set(RETRY_SECONDS)

    def _try_again(self) -> None:
        for lane in self._lanes.values():
            self._start(lane)
        self._background.start(self._bot.service.flush())

    async def _drain(self, lane: _Lane) -> None:
        try:
            while lane.parcels or lane.boards:
                await (self._next_letter(lane) if lane.parcels else self._next_board(lane))
        except _FAILURES as error:
            log.warning(
                "Channel %s: Discord did not take a reply, which is still owed: %s", lane.channel.id, error
            )
        else:
            # Only now, so that a restart also redraws a board that was left behind.
            self._bot.service.delivered(lane.sent)
            del self._lanes[lane.channel.id]
        self._retry_soon()

    async def _next_letter(self, lane: _Lane) -> None:
        parcel = lane.parcels[0]
        try:
            if not (await self._by_interaction(parcel) or await self._has_arrived(lane.channel, parcel)):
                parcel.tried = True
                await self._by_channel(lane.channel, parcel.letter)
        except discord.HTTPException as error:
            await self._raise_unless_final(lane, error)
        lane.sent.append(lane.parcels.popleft().letter.id)

    async def _by_interaction(self, parcel: _Parcel) -> bool:
        responder, parcel.responder = parcel.responder, None
        try:
            return responder is not None and await responder.carry(parcel.letter.card)
        except _FAILURES:
            parcel.tried = True
            return False

    async def _has_arrived(self, channel: discord.PartialMessageable, parcel: _Parcel) -> bool:
        letter = parcel.letter
        if parcel.tried and not letter.card.replaces:
            with suppress(discord.Forbidden):
                since = channel.history(
                    after=discord.Object(letter.post), oldest_first=False, limit=_SEARCHED
                )
                async for message in since:
                    answers = message.reference.message_id if message.reference else letter.post
                    is_ours = self._bot.user is not None and message.author.id == self._bot.user.id
                    if is_ours and message.content == letter.card.text and answers == letter.post:
                        return True
        return False

    async def _by_channel(self, channel: discord.PartialMessageable, letter: Letter) -> None:
        card, may = letter.card, self._permissions(channel)
        card = card if may.attach_files else replace(card, files=())
        if card.replaces:
            with suppress(discord.NotFound):
                await channel.get_partial_message(card.replaces).edit(**adapt.changes(card))
                return
        arguments = adapt.contents(card)
        if letter.is_reply and may.read_message_history:
            post = channel.get_partial_message(letter.post)
            arguments["reference"] = post.to_reference(fail_if_not_exists=False)
        await channel.send(**arguments, nonce=f"{letter.post % 2**48:x}-{letter.id:x}")

    def _permissions(self, channel: discord.PartialMessageable) -> discord.Permissions:
        known = channel.guild and channel.guild.get_channel_or_thread(channel.id)
        return known.permissions_for(known.guild.me) if known else discord.Permissions.all()

    async def _next_board(self, lane: _Lane) -> None:
        board = next(iter(lane.boards.values()))
        try:
            await self._draw(lane.channel, board)
        except discord.HTTPException as error:
            await self._raise_unless_final(lane, error)
        if lane.boards[board.fight] is board:
            del lane.boards[board.fight]

    async def _draw(self, channel: discord.PartialMessageable, board: Board) -> None:
        key = (channel.id, board.fight)
        if message := self._boards.get(key, board.message):
            try:
                await channel.get_partial_message(message).edit(
                    content=board.text, allowed_mentions=discord.AllowedMentions.none()
                )
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                message = None
        if board.over:
            self._boards.pop(key, None)
            if message:
                with suppress(discord.Forbidden):
                    await channel.get_partial_message(message).unpin()
        elif message is None:
            posted = await channel.send(board.text, silent=True)
            self._boards[key] = posted.id
            request = adapt.of_clock(channel.guild_id or 0, channel.id)
            await self._bot.service.run(request, views.note_board, board.fight, posted.id)
            with suppress(discord.HTTPException):
                await posted.pin()

    async def _raise_unless_final(self, lane: _Lane, error: discord.HTTPException) -> None:
        """A lost permission may come back, so only a bad request, a 404 or a departed server is final."""
        departed = lane.channel.guild_id is not None and self._bot.is_ready() and lane.channel.guild is None
        if error.status not in (400, 404, 413) and not (departed and error.status == 403):
            raise error
        log.warning("Channel %s: Discord refused a reply for good: %s", lane.channel.id, error)
        if error.code == _UNKNOWN_CHANNEL:
            await self._bot.service.note_deleted(lane.channel.id, adapt.now())
