"""What a committed request leaves to be sent."""

from dataclasses import dataclass

from bot.cards.card import Card, Form


@dataclass(frozen=True, slots=True)
class Letter:
    """A public card, which is owed until Discord takes it or refuses it for good."""

    id: int
    server: int
    channel: int
    post: int
    """The Discord id of its cause, which it comes after."""
    is_reply: bool
    card: Card


@dataclass(frozen=True, slots=True)
class Board:
    fight: int
    message: int | None
    text: str
    over: bool = False


Answer = Card | Form | None
"""What goes straight back to whoever asked. It is not stored, and so never retried."""


@dataclass(frozen=True, slots=True)
class Outcome:
    answer: Answer = None
    letters: tuple[Letter, ...] = ()
    board: Board | None = None
    due_at: int | None = None
    """When the channel next needs `deadlines.attend`."""
    woken: tuple[int, ...] = ()
    """Channels that need it now."""
