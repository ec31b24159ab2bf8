"""Listening to posts."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.cards import card
from bot.service import posts
from cogs import adapt
from cogs.desk import FAILED, Desk
from cogs.throttle import TooFast
from engine import Refused
from engine.grammar.lines import is_proxy_command

log = logging.getLogger(__name__)

_LONG_PASTE = "message.txt"
_SEARCHED = 100


class NotCaughtUp(Refused):
    """A channel's history could not be read just now. Its posts are played when it can."""

    def __init__(self) -> None:
        super().__init__(
            "I am still catching up on this channel, so nothing was done: try again in a minute."
        )


def is_human(message: discord.Message) -> bool:
    return not (message.author.bot or message.webhook_id or message.is_system())


def may_matter(message: discord.Message) -> bool:
    return posts.may_matter(message.content) or any(
        file.filename == _LONG_PASTE for file in message.attachments
    )


async def play(
    desk: Desk, message: discord.Message, author: discord.User | discord.Member, *, edited: bool
) -> None:
    """Play a message. The caller holds its channel's turn."""
    text = message.content
    for file in message.attachments:
        if file.filename == _LONG_PASTE and not is_proxy_command(text):
            text += f"\n{await adapt.text_of(file)}"
    if posts.may_matter(text):
        await desk.run(adapt.of_message(message, author), posts.message, text, edited=edited)


class Posts(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._hear(message, edited=False)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # A link's preview or a pin also arrives as an update.
        if event.message.edited_at:
            await self._hear(event.message, edited=True)

    async def _hear(self, message: discord.Message, *, edited: bool) -> None:
        if not (is_human(message) and may_matter(message)):
            return
        try:
            self.desk.throttle.spend(message.author.id)
            async with self.desk.turn(message.channel.id):
                if not edited or await _is_latest(message):
                    await play(self.desk, message, message.author, edited=edited)
        except Exception as error:
            await report(message, error)


async def _is_latest(message: discord.Message) -> bool:
    """Whether its author has posted nothing since. Without the history to look at, it is taken to be."""
    with suppress(discord.Forbidden):
        async for later in message.channel.history(after=message, oldest_first=False, limit=_SEARCHED):
            if later.author == message.author:
                return False
    return True


async def report(message: discord.Message, error: Exception) -> None:
    """Say why a post was not played, without the database, which may be the reason."""
    if isinstance(error, NotCaughtUp) or (isinstance(error, TooFast) and not error.is_news):
        return
    if not isinstance(error, Refused):
        log.error("Channel %s: post %s failed", message.channel.id, message.id, exc_info=error)
    text = card.refusal(error).text if isinstance(error, Refused) else FAILED
    with suppress(discord.HTTPException):
        await message.channel.send(f"⚠️ {card.mention(message.author.id)}: {text}")
