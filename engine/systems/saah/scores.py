"""The game's sums, each with the terms that a reply shows."""

from dataclasses import dataclass

from engine.systems.saah.body import Fighter
from engine.systems.saah.rules import Rules
from engine.systems.saah.sheet import Sheet, Stat

COVER_BONUS = 4


@dataclass(frozen=True, slots=True)
class Score:
    """Named numbers that are added up, to a die or by themselves."""

    terms: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, name: str, amount: int) -> "Score":
        return cls(((name, amount),))

    def plus(self, name: str, amount: int) -> "Score":
        """Add a term, which is left out of the working if it is 0."""
        return Score((*self.terms, (name, amount))) if amount else self

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.terms)

    def working(self, *faces: int) -> str:
        """Return a sum such as `7 + Guns 2 − Blinded 1`."""
        terms = (f"{'−' if amount < 0 else '+'} {name} {abs(amount)}" for name, amount in self.terms)
        return " ".join([*(f"+ {face}" for face in faces), *terms]).removeprefix("+ ")


def effective(sheet: Sheet, stat: Stat, rules: Rules) -> Score:
    return Score.of(stat.title(), sheet.effective(stat, rules))


def initiative(sheet: Sheet) -> Score:
    return Score.of("Sweetness", sheet.sweetness).plus("star", sheet.star_bonus)


def attack(sheet: Sheet, stat: Stat, rules: Rules) -> Score:
    return effective(sheet, stat, rules).plus("level", sheet.level).plus("star", sheet.star_bonus)


def damage(sheet: Sheet, stat: Stat, rules: Rules) -> Score:
    return effective(sheet, stat, rules).plus("star", sheet.star_bonus)


def sweet_damage(sheet: Sheet, stat: Stat, rules: Rules) -> Score:
    """The chapter gives the star bonus here to the Primary alone. By our ruling the villain has it too."""
    return effective(sheet, stat, rules).plus("level", sheet.level).plus("star", sheet.star_bonus)


def plain_dodge(sheet: Sheet) -> Score:
    return Score.of("Sweetness", sheet.sweetness).plus("level", sheet.level)


def dodge(fighter: Fighter, *, covered: bool = False) -> Score:
    score = plain_dodge(fighter.sheet)
    if covered:
        score = score.plus("cover", COVER_BONUS + fighter.sheet.level)
    for effect in fighter.effects:
        score = score.plus(effect.name, effect.defence)
    return score


def soak(sheet: Sheet) -> int:
    return sheet.fitness + sheet.level


def at_the_wheel(score: Score, sheet: Sheet, rules: Rules) -> Score:
    """Add what an archetype, such as the pirate, brings to driving."""
    return score.plus(sheet.archetype, rules.archetype(sheet.archetype).driving)


def pursuit(driver: Fighter, rules: Rules) -> Score:
    score = at_the_wheel(Score().plus("star", driver.sheet.star_bonus), driver.sheet, rules)
    return score.plus("damage", driver.body.pursuit_penalty)
