"""A roll that has been read and checked, and can be made any number of times with any dice."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from engine.dice.bounds import extremes
from engine.dice.budget import spare_dice
from engine.dice.result import Result
from engine.dice.rolling import Roller, roller
from engine.dice.source import Dice
from engine.dice.statement import read
from engine.dice.throw import Throw
from engine.dice.tree import Node
from engine.dice.wording import Wording, word

__all__ = ["Formula", "Result", "parse"]


@dataclass(frozen=True, slots=True)
class Formula:
    """No total is below `minimum` or above `maximum`; either is None where explosions leave it open."""

    tree: Node
    repeats: int
    comment: str
    minimum: int | None
    maximum: int | None
    _spare: int = field(repr=False, compare=False)
    _roller: Roller = field(repr=False, compare=False)
    _wording: Wording = field(repr=False, compare=False)

    @property
    def notation(self) -> str:
        """One repeat of the roll in plain text, without labels or comment, such as `2d20kh1 + 5`."""
        return self._wording.notation

    def roll(self, dice: Dice) -> Result:
        """Roll from the left, rounding each total down. This never refuses."""
        throw = Throw(dice, self._spare)
        totals = [math.floor(self._roller(throw))]
        while len(totals) < self.repeats:
            totals.append(math.floor(self._roller(throw)))
        return Result(totals, throw, self._wording)


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Return the formula that `text` spells, or refuse it as unreadable, ambiguous or too big."""
    statement = read(text)
    tree, repeats, comment = statement.tree, statement.repeats, statement.comment
    spare = spare_dice(tree, repeats)
    return Formula(tree, repeats, comment, *extremes(tree), spare, roller(tree), word(tree, repeats, comment))
