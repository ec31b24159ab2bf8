"""What can be done to a pool of dice once it has fallen, however it was spelled."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from engine.dice.arithmetic import RELATIONS, Relation, Value


@dataclass(frozen=True, slots=True)
class Condition:
    """A test of one die, such as `>=5`."""

    relation: Relation
    number: int

    def __str__(self) -> str:
        return f"{self.relation}{self.number}"

    def holds(self, value: Value) -> bool:
        return RELATIONS[self.relation](value, self.number)

    def count_among(self, faces: range) -> int:
        """Return how many of `faces` pass, without visiting what may be a million of them."""
        below = max(0, min(self.number, faces.stop) - faces.start)
        equal = int(self.number in faces)
        above = len(faces) - below - equal
        sides = ((below, self.number - 1), (equal, self.number), (above, self.number + 1))
        return sum(count for count, example in sides if self.holds(example))


@dataclass(frozen=True, slots=True)
class Rank:
    """Keep, or drop, so many of the highest or lowest dice."""

    keep: bool
    highest: bool
    count: int

    def window(self, size: int) -> slice:
        """Return which of `size` dice stay, when they are sorted from low to high."""
        staying = self.staying(size)
        return slice(size - staying, size) if self.keep == self.highest else slice(0, staying)

    def staying(self, size: int) -> int:
        """Return how many of `size` dice stay."""
        return min(self.count, size) if self.keep else max(0, size - self.count)


@dataclass(frozen=True, slots=True)
class Filter:
    """Keep, or drop, every die that matches."""

    keep: bool
    condition: Condition

    def keeps(self, value: Value) -> bool:
        return self.condition.holds(value) == self.keep


@dataclass(frozen=True, slots=True)
class RerollOnce:
    """Replace each die that matches any of the conditions. The new face stands."""

    conditions: tuple[Condition, ...]

    def replaces(self, value: Value) -> bool:
        return any(condition.holds(value) for condition in self.conditions)


@dataclass(frozen=True, slots=True)
class Reroll:
    """Replace each die that matches, until none does."""

    condition: Condition


@dataclass(frozen=True, slots=True)
class RollAnother:
    """Add one die to the pool if any die matches."""

    condition: Condition


class Blast(Enum):
    """What becomes of the die that an explosion adds."""

    CHAIN = auto()  # It joins the pool, and may explode too.
    ONCE = auto()  # It joins the pool.
    COMPOUND = auto()  # It is added into the die that exploded, and may explode too.
    PENETRATE = auto()  # It joins the pool at 1 less, and may explode by its face.


@dataclass(frozen=True, slots=True)
class Explode:
    """Roll another die for each that matches."""

    blast: Blast
    condition: Condition

    @property
    def penalty(self) -> int:
        """What is taken off each new die."""
        return int(self.blast is Blast.PENETRATE)


@dataclass(frozen=True, slots=True)
class Clamp:
    """Raise every die to a floor, or lower it to a ceiling: a die that is `beyond` the number becomes it."""

    beyond: Condition

    @property
    def number(self) -> int:
        return self.beyond.number

    @property
    def floor(self) -> bool:
        return self.beyond.relation is Relation.BELOW

    def apply(self, value: Value) -> Value:
        return self.number if self.beyond.holds(value) else value


@dataclass(frozen=True, slots=True)
class Tally:
    """Count the dice instead of adding them: 1 for a success, less 1 for a failure."""

    success: Condition
    failure: Condition | None

    def score(self, value: Value) -> int:
        return self.success.holds(value) - (self.failure is not None and self.failure.holds(value))


Selection: TypeAlias = Rank | Filter
Modifier: TypeAlias = Selection | RerollOnce | Reroll | RollAnother | Explode | Clamp
