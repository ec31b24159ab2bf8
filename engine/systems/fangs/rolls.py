"""The one roll of the game: d20 + skill + modifiers, which succeeds at 20."""

from dataclasses import dataclass

from engine.events import Bonus
from engine.systems.fangs.body import Fighter, Table
from engine.systems.fangs.rules import Rules
from engine.table import added

D20 = 20
SUCCESS = 20
EXPERT = 10
"""From this rating up, specials come twice as often and fumbles half as often."""

Modifier = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Odds:
    """Everything that a fighter's sheet and state add to a d20."""

    name: str
    rating: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def sum(self) -> int:
        return self.rating + sum(amount for _, amount in self.modifiers)

    def working(self, face: int) -> str:
        terms = (f" {'−' if n < 0 else '+'} {reason} {abs(n)}" for reason, n in self.modifiers if n)
        return f"{face} + {self.name} {self.rating}{''.join(terms)}"


@dataclass(frozen=True, slots=True)
class Attempt:
    """A roll that has been made."""

    who: str
    odds: Odds
    face: int
    bonuses: tuple[Bonus, ...]
    needs: int

    @property
    def total(self) -> int:
        return self.face + self.odds.sum + added(self.bonuses)

    @property
    def succeeds(self) -> bool:
        return self.total >= self.needs

    @property
    def special(self) -> bool:
        return self.succeeds and self.face >= (19 if self.odds.rating >= EXPERT else 20)

    @property
    def may_fumble(self) -> bool:
        return not self.succeeds and self.face <= (1 if self.odds.rating >= EXPERT else 2)

    def tell(self, table: Table, verb: str, good: str, bad: str, *, means: str = "", of: str = "") -> None:
        """Report it. `means` is the weapon, and `of` whose sheet set what it needed."""
        working = self.odds.working(self.face)
        table.rolled(
            self.who,
            verb,
            [self.face],
            f"{means}: {working}" if means else working,
            self.total,
            self.bonuses,
            against=self.needs,
            against_sheet_of=of,
            success=self.succeeds,
            outcome=good if self.succeeds else bad,
        )


def skill(rules: Rules, fighter: Fighter, name: str, *modifiers: Modifier) -> Odds:
    """Negative FP come off every skill roll."""
    return Odds(name, fighter.sheet.rating(name, rules), (*modifiers, ("fatigue", min(fighter.body.fp, 0))))


def characteristic(fighter: Fighter, name: str, *modifiers: Modifier) -> Odds:
    return Odds(name, fighter.sheet.characteristic(name), modifiers)


def attempt(
    table: Table, who: str, odds: Odds, bonuses: tuple[Bonus, ...] = (), needs: int = SUCCESS
) -> Attempt:
    return Attempt(who, odds, table.die(D20), bonuses, needs)
