"""Runs a use case: read, play and append in one transaction."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar

from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.cards.card import Card
from bot.service import reports, waits
from bot.service.drafts import Fixable, keep
from bot.service.outcome import Answer, Letter, Outcome
from bot.service.request import Request
from bot.service.sitting import Sitting
from bot.store import channels, erasure, outbox, schema, steps
from bot.store.channels import OpenFight
from bot.store.database import Database, lock

P = ParamSpec("P")
T = TypeVar("T")

UseCase = Callable[Concatenate[Sitting, P], Awaitable[T]]

_CARD = TypeAdapter(Card)


class Service:
    """The caller sees to it that one channel's requests run one after another, in the order they came."""

    def __init__(self, database_url: str) -> None:
        self.database = Database(database_url)
        self._delivered: set[int] = set()

    async def open(self) -> None:
        await schema.migrate(self.database)

    async def close(self) -> None:
        try:
            await self.flush()
        finally:
            await self.database.close()

    async def run(
        self, request: Request, use_case: UseCase[P, Answer], *args: P.args, **kw: P.kwargs
    ) -> Outcome:
        """Commit all that a use case does or, if it raises, none of it. A request never counts twice."""
        try:
            async with self._writing() as db:
                await lock(db, request.channel)
                sitting = await Sitting.open(db, request)
                if request.id <= sitting.channel.cursor and await steps.exists(
                    db, request.channel, sitting.source
                ):
                    return Outcome(due_at=sitting.channel.due_at)
                return await _conclude(sitting, await use_case(sitting, *args, **kw))
        except Fixable as fixable:
            return await self.run(request, keep, fixable)

    async def look(self, request: Request, use_case: UseCase[P, T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a use case that only reads, without waiting for any writer."""
        async with self.database.reading() as db:
            return await use_case(await Sitting.open(db, request), *args, **kw)

    # Letters

    async def owed(self) -> list[Letter]:
        """Return the letters that may not have reached Discord, oldest first."""
        async with self.database.reading() as db:
            return [Letter(*row[:-1], _CARD.validate_json(row.card)) for row in await outbox.owed(db)]

    def delivered(self, letters: Iterable[int]) -> None:
        """Note letters as no longer owed. That is saved with the next transaction."""
        self._delivered.update(letters)

    async def flush(self) -> None:
        if self._delivered:
            async with self._writing():
                pass

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[AsyncConnection]:
        settled: set[int] = set()
        try:
            async with self.database.writing() as db:
                yield db
                settled, self._delivered = self._delivered, set()
                if settled:
                    await outbox.settle(db, settled)
        except BaseException:
            self._delivered |= settled
            raise

    # Upkeep

    async def open_fights(self) -> list[OpenFight]:
        async with self.database.reading() as db:
            return await channels.open_fights(db)

    async def note_watched(self, watched: Collection[int], now: int) -> None:
        """Record that the bot was running, so that a later gap is known for downtime."""
        if watched:
            async with self._writing() as db:
                await channels.note_watched(db, watched, now)

    async def note_deleted(self, channel: int, now: int) -> None:
        async with self._writing() as db:
            await erasure.note_deleted(db, channel, now)

    async def tidy(self, present: Collection[int], is_ours: Callable[[int], bool], now: int) -> None:
        """Note which of this process's servers the bot has left, and purge whatever is long gone."""
        async with self._writing() as db:
            await erasure.note_present(db, present)
            for server in filter(is_ours, (await erasure.known_servers(db)).difference(present)):
                await erasure.note_departed(db, server, now)
            await erasure.purge(db, now)


async def _conclude(sitting: Sitting, answer: Answer) -> Outcome:
    request, channel = sitting.request, sitting.channel
    cards = reports.cards(sitting)
    if cards or sitting.steps or sitting.touched:
        if cards or sitting.steps:
            channel.cursor, channel.watched_at = max(channel.cursor, request.id), request.now
        channel.due_at = waits.next_due(sitting.seating, sitting.state)
        await channels.save(sitting.db, channel, is_new=sitting.is_new)
    letters = []
    for card in cards:
        address = (request.server, request.channel, request.id)
        text = _CARD.dump_json(card).decode()
        number = await outbox.add(sitting.db, *address, text, is_reply=request.is_message)
        letters.append(Letter(number, *address, request.is_message, card))
    return Outcome(answer, tuple(letters), reports.board(sitting), channel.due_at, tuple(sitting.woken))
