"""Who asks, where and when."""

from dataclasses import dataclass

from engine.dice.source import Dice

NO_SERVER = 0
SEND_MESSAGES = "Send Messages"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str = ""
    roles: frozenset[int] = frozenset()
    manages: bool = False
    """Whether they have Manage Server."""


CLOCK = Person(0)
"""Stands behind whatever the bot does unasked."""


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    """The message or the interaction. Like all Discord's ids, it grows with time."""
    server: int
    channel: int
    person: Person
    now: int
    is_message: bool = False
    pressed_on: int | None = None
    """The message that holds the button."""
    parents: tuple[int, ...] = ()
    """The channel of a thread, and the category."""
    lacks: tuple[str, ...] = ()
    """The permissions that the bot wants here and has not got."""
    dice: Dice | None = None
    """A scene's dice, in place of the seed's."""
