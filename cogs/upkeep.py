"""The bot's comings and goings: catching up after downtime, stopping cleanly, and purging."""

import asyncio
import logging
from functools import partial
from itertools import groupby

import discord
from discord.ext import commands, tasks

from bot.service import deadlines, views
from bot.service import posts as post_cases
from cogs import adapt, posts
from cogs.desk import Desk

log = logging.getLogger(__name__)

_PROXY_BOTS = (466378653216014359, 431544605209788416)
"""PluralKit and Tupperbox."""
_CATCHING_UP_AT_ONCE = 8
_GRACE_SECONDS = 5


class Upkeep(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.bot = desk.bot
        self._offline: set[int] = set()
        self._behind: list[tuple[int, int]] = []

    async def cog_load(self) -> None:
        """Before any event can come, note which fights are behind, and queue the replies that are owed."""
        await self._fall_behind()
        owed = [letter for letter in await self.desk.service.owed() if self.bot.serves(letter.server)]
        owed.sort(key=lambda letter: letter.channel)
        for (server, channel), letters in groupby(owed, key=lambda letter: (letter.server, letter.channel)):
            board = await self.desk.service.look(adapt.of_clock(server, channel), views.pinned_board)
            self.desk.courier.take(server, channel, letters, board, tried=True)

    async def cog_unload(self) -> None:
        self.daily.cancel()
        await self.desk.clock.stop()
        await self.desk.background.finish(_GRACE_SECONDS)
        self.desk.courier.stop()

    async def _fall_behind(self, shard: int | None = None) -> None:
        for server, channel in await self.desk.service.open_fights():
            if self.bot.serves(server) and shard in (None, self.bot.shard_of(server)):
                self.desk.arrears.setdefault(channel, partial(self._catch_up, server, channel))
                self._behind.append((server, channel))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        """Posts go unheard from now on, so no deadline may pass, and a new session must catch up first."""
        if not self.bot.is_closed() and shard not in self._offline:
            self._offline.add(shard)
            await self.desk.clock.stop()
            await self._fall_behind(shard)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        """Discord replays what a resumed session missed, so there is no history to read."""
        for place in [place for place in self._behind if self.bot.shard_of(place[0]) == shard]:
            self._behind.remove(place)
            self.desk.arrears.pop(place[1], None)
        await self.on_shard_ready(shard)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._offline.discard(shard)
        if not self._offline and self.bot.is_ready():
            await self.on_ready()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        behind, self._behind = self._behind, []
        self.desk.clock.start()
        if not self.daily.is_running():
            self.daily.start()
        slots = asyncio.Semaphore(_CATCHING_UP_AT_ONCE)

        async def attend(server: int, channel: int) -> None:
            async with slots:
                await self.desk.attend(server, channel)

        await asyncio.gather(*(attend(*place) for place in behind))

    async def _catch_up(self, server: int, channel: int) -> None:
        """Give back the downtime, and play in order whatever was posted meanwhile."""
        desk, request = self.desk, adapt.of_clock(server, channel)
        await desk.run(request, deadlines.excuse_downtime)
        cursor = discord.Object(await desk.service.look(request, views.cursor))
        source = self.bot.get_partial_messageable(channel, guild_id=server)
        try:
            missed = [
                message async for message in source.history(after=cursor, oldest_first=False, limit=None)
            ]
            for message in reversed(missed):
                await self._replay(message)
        except discord.NotFound:
            await desk.service.note_deleted(channel, adapt.now())
        except discord.Forbidden:
            log.warning("Channel %s: cannot catch up without Read Message History", channel)
        except (discord.HTTPException, OSError) as error:
            raise posts.NotCaughtUp from error

    async def _replay(self, message: discord.Message) -> None:
        if (
            message.webhook_id
            and message.application_id in (None, *_PROXY_BOTS)
            and posts.may_matter(message)
        ):
            await self.desk.run(
                adapt.of_message(message, message.author), post_cases.orphaned_copy, message.content
            )
        elif posts.is_human(message) and posts.may_matter(message):
            author = await _with_roles(message)
            try:
                await posts.play(self.desk, message, author, edited=False)
            except Exception as error:
                await posts.report(message, error)

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        try:
            await self._tidy()
        except Exception:
            log.exception("The daily purge failed, and will be tried again tomorrow")

    @daily.after_loop
    async def on_stop(self) -> None:
        await self.desk.clock.stop()
        await self.desk.service.flush()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, _: discord.Guild) -> None:
        await self._tidy()

    async def _tidy(self) -> None:
        await self.desk.service.tidy({guild.id for guild in self.bot.guilds}, self.bot.serves, adapt.now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note_deleted(event.guild_id, event.thread_id)

    async def _note_deleted(self, server: int, channel: int) -> None:
        self.desk.clock.note(server, channel, None)
        await self.desk.service.note_deleted(channel, adapt.now())


async def _with_roles(message: discord.Message) -> discord.User | discord.Member:
    """History does not say which roles an author has, and a GM is known by them."""
    if message.guild is None or isinstance(message.author, discord.Member):
        return message.author
    try:
        return await message.guild.fetch_member(message.author.id)
    except discord.NotFound:
        return message.author
