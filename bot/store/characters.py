"""A player's characters on a server, and whether the player is away."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import BigInteger, bindparam, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.columns import row_of
from bot.store.database import upsert
from bot.store.seating import Marks
from bot.store.tables import aways, characters


@dataclass(slots=True)
class Character:
    """It outlives its sheet, so that deleting a sheet clears no marks."""

    server_id: int
    player_id: int
    system: str
    key: str
    """The folded name."""
    name: str
    sheet: dict[str, Any] | None = None
    """None for a ready-made character, or once deleted."""
    marks: Marks = field(default_factory=dict)
    orders: str = ""
    auto: bool = False
    engaged: int | None = None
    """The channel of their last fight that was no spar."""
    saved: int = 0
    """The Discord id of the last save, by which the newest sheet is known."""

    def marks_at(self, now: int) -> tuple[str, ...]:
        return tuple(mark for mark, until in self.marks.items() if until is None or until > now)


_PLAYERS = bindparam("players", type_=BigInteger, expanding=True)
_ON_AUTOMATIC = union(
    select(aways.c.player_id).where(
        aways.c.server_id == bindparam("server"),
        aways.c.player_id.in_(_PLAYERS),
        aways.c.until > bindparam("now"),
    ),
    select(characters.c.player_id).where(
        characters.c.server_id == bindparam("server"), characters.c.player_id.in_(_PLAYERS), characters.c.auto
    ),
)


async def owned_by(db: AsyncConnection, server: int, player: int) -> list[Character]:
    """Return a player's characters in every game, the last saved first."""
    wanted = select(characters).where(characters.c.server_id == server, characters.c.player_id == player)
    return [Character(*row) for row in await db.execute(wanted.order_by(characters.c.saved.desc()))]


async def find(db: AsyncConnection, server: int, player: int, system: str, key: str) -> Character | None:
    """Return one character, and keep other transactions off them."""
    wanted = select(characters).filter_by(server_id=server, player_id=player, system=system, key=key)
    row = (await db.execute(wanted.with_for_update())).first()
    return Character(*row) if row else None


async def save(db: AsyncConnection, character: Character) -> None:
    await upsert(db, characters, row_of(character))


async def on_automatic(db: AsyncConnection, server: int, players: Collection[int], now: int) -> set[int]:
    """Return those of some players who are away, or have a character who reacts at once."""
    return set(await db.scalars(_ON_AUTOMATIC, {"server": server, "players": list(players), "now": now}))


async def away_until(db: AsyncConnection, server: int, player: int) -> int:
    return await db.scalar(select(aways.c.until).filter_by(server_id=server, player_id=player)) or 0


async def set_away(db: AsyncConnection, server: int, player: int, until: int) -> None:
    await upsert(db, aways, {"server_id": server, "player_id": player, "until": until})
