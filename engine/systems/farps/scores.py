"""A score: skill − (3d6 − agility modifier + penalties). Higher is better."""

from dataclasses import dataclass

from engine.systems.farps.body import Table
from engine.table import Stance, added

Term = tuple[str, int]
"""A number, with what the working calls it."""


@dataclass(frozen=True, slots=True)
class Score:
    """A score that lacks only its dice."""

    skill: str
    rating: int
    agility: int
    penalties: tuple[Term, ...] = ()
    means: str = ""
    """The weapon or custom manoeuvre, which only the working may name."""

    @property
    def before_dice(self) -> int:
        return self.rating + self.agility - sum(penalty for _, penalty in self.penalties)

    def working(self, rolled: int) -> str:
        inside = f"{rolled}{signed((('agility', -self.agility), *self.penalties))}"
        sum_ = f"{self.skill} {self.rating} − {inside if inside.isdigit() else f'({inside})'}"
        return f"{self.means}: {sum_}" if self.means else sum_


def signed(terms: tuple[Term, ...]) -> str:
    """Return ` + kick 1 − agility 2`, leaving out what is 0."""
    return "".join(f" {'+' if amount > 0 else '−'} {name} {abs(amount)}" for name, amount in terms if amount)


def roll(
    table: Table,
    verb: str,
    score: Score,
    stance: Stance,
    against: int | None = None,
    outcomes: tuple[str, str] = ("", ""),
) -> int:
    """Roll the mover's score, and return it. Meeting `against` has the first outcome."""
    faces = table.roll(3, 6)
    bonuses = table.bonuses(stance)
    total = score.before_dice - sum(faces) + added(bonuses)
    success = None if against is None else total >= against
    table.rolled(
        table.mover,
        verb,
        faces,
        score.working(sum(faces)),
        total,
        bonuses,
        against=against,
        success=success,
        outcome="" if success is None else outcomes[not success],
        scored=True,
    )
    return total
