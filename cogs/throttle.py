"""Limits on how often one person, or one event, is heard."""

from collections import OrderedDict

from discord.app_commands import Cooldown

from cogs import adapt
from engine import Refused

BURST = 150
WINDOW_SECONDS = 60

_REMEMBERED = 10_000


class TooFast(Refused):
    def __init__(self, *, is_news: bool) -> None:
        super().__init__(f"That is over {BURST} commands in a minute, so nothing was done: wait a minute.")
        self.is_news = is_news


class Throttle:
    def __init__(self) -> None:
        self._people: OrderedDict[int, tuple[Cooldown, Cooldown]] = OrderedDict()
        self._interactions: OrderedDict[int, None] = OrderedDict()

    def spend(self, person: int) -> None:
        """Count one command, or raise `TooFast`."""
        commands, warnings = self._people.setdefault(
            person, (Cooldown(BURST, WINDOW_SECONDS), Cooldown(1, WINDOW_SECONDS))
        )
        self._people.move_to_end(person)
        if len(self._people) > _REMEMBERED:
            self._people.popitem(last=False)
        if commands.update_rate_limit(adapt.now()) is not None:
            raise TooFast(is_news=warnings.update_rate_limit(adapt.now()) is None)

    def is_repeat(self, interaction: int) -> bool:
        """Whether an interaction has been delivered before. One that makes a step is also known by that."""
        if interaction in self._interactions:
            return True
        self._interactions[interaction] = None
        if len(self._interactions) > _REMEMBERED:
            self._interactions.popitem(last=False)
        return False
