"""Taking cover from gunfire, and losing it by firing back."""

from typing import Annotated

from engine.moves import Option, Slot, move
from engine.refusal import Refused
from engine.systems.saah.body import Cover, Fighter, Table

Shelter = Annotated[str, Option("What you hide behind", bare=False, listed=False)]


@move(Slot.FREE, aliases=("take cover", "duck", "hide"))
def cover(table: Table, behind: Shelter = "") -> None:
    """Add 4 + your level to your Dodge against Guns. Firing loses it until your next turn."""
    set_cover(table, table.me, covered=True)
    table.note(table.mover, f"{table.mover} takes cover{behind and f' behind {behind}'}.")


@move(Slot.FREE, aliases=("leave cover", "break cover"))
def uncover(table: Table) -> None:
    """Come out of cover."""
    _refuse_fodder(table.me)
    set_cover(table, table.me, covered=False)
    table.note(table.mover, f"{table.mover} is out in the open.")


def set_cover(table: Table, fighter: Fighter, covered: bool) -> None:
    if covered:
        _refuse_fodder(fighter)
    table.update(fighter.name, cover=Cover.HOLDING if covered else Cover.NONE)


def _refuse_fodder(fighter: Fighter) -> None:
    if fighter.sheet.fodder:
        reason = "gets no cover" if fighter.hidden else "is Fodder, and Fodder get no cover"
        raise Refused(f"{fighter.name} {reason}: leave that line out.")


def break_to_fire(table: Table) -> None:
    if table.me.body.covered:
        table.update(table.mover, cover=Cover.BROKEN)
        table.note(table.mover, f"{table.mover} is out of cover until their next turn.")


def regain(table: Table, fighter: Fighter) -> None:
    if fighter.body.cover is Cover.BROKEN:
        table.update(fighter.name, cover=Cover.HOLDING)
