"""What a committed request leaves to be sent."""

from dataclasses import dataclass

from bot.cards.card import Card, Form


@dataclass(frozen=True, slots=True)
class Letter:
    """A public card, which is owed until Discord takes it or refuses it for good."""

    id: int | None
    """Its row in the outbox. A notice that must not depend on the database has none."""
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
    id: int | None = None
    """Its row in the outbox. Only a fight's last board has one, as any other can be drawn from the state."""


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

    @property
    def mail(self) -> tuple[Letter | Board, ...]:
        return (*self.letters, self.board) if self.board else self.letters
