"""Replies that are owed until Discord has taken them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import outbox


class Owed(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    post_id: int
    is_reply: bool
    card: str


_INSERT = insert(outbox).returning(outbox.c.id)
_DELETE = delete(outbox).where(outbox.c.id == bindparam("letter"))


async def add(db: AsyncConnection, server: int, channel: int, post: int, card: str, *, is_reply: bool) -> int:
    row = {"server_id": server, "channel_id": channel, "post_id": post, "is_reply": is_reply, "card": card}
    return int((await db.execute(_INSERT, row)).scalar_one())


async def owed(db: AsyncConnection) -> list[Owed]:
    return [Owed(*row) for row in await db.execute(select(outbox).order_by(outbox.c.id))]


async def settle(db: AsyncConnection, ids: Collection[int]) -> None:
    await db.execute(_DELETE, [{"letter": letter} for letter in ids])
