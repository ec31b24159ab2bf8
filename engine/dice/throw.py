"""One roll in progress: draws its dice, and applies modifiers to them."""

from engine.dice.modifiers import (
    Blast,
    Clamp,
    Condition,
    Explode,
    Filter,
    Modifier,
    Rank,
    Reroll,
    RerollOnce,
    RollAnother,
    Selection,
)
from engine.dice.pool import Pool
from engine.dice.source import Dice


class Throw:
    """Remembers every face and pool. Once `spare` extra dice are drawn, nothing rerolls or explodes.

    Extra dice are drawn in waves: one for each die that calls for it, from the left, and then again.
    """

    __slots__ = ("_dice", "_spare", "cut_short", "faces", "pools")

    def __init__(self, dice: Dice, spare: int) -> None:
        self._dice = dice
        self._spare = spare
        self.faces: list[int] = []
        self.pools: list[Pool] = []
        self.cut_short = False

    def draw(self, count: int, faces: range) -> list[int]:
        """Roll `count` dice that have these `faces`."""
        drawn = self._dice.roll(count, len(faces)) if count else []
        if faces.start != 1:
            drawn = [faces[face - 1] for face in drawn]
        self.faces += drawn
        return drawn

    def modify(self, pool: Pool, modifier: Modifier, faces: range) -> None:
        """Apply `modifier` to the dice of `pool` that still count."""
        match modifier:
            case Rank() | Filter():
                select(pool, modifier)
            case Clamp():
                _clamp(pool, modifier)
            case RerollOnce():
                self._replace(pool, [at for at in pool.kept() if modifier.replaces(pool.values[at])], faces)
            case Reroll(condition):
                places = _matching(pool, condition)
                while places:
                    places = [
                        at for at in self._replace(pool, places, faces) if condition.holds(pool.values[at])
                    ]
            case RollAnother(condition):
                pool.add(self._extra(1 if _matching(pool, condition) else 0, faces))
            case Explode(blast=Blast.COMPOUND):
                self._compound(pool, modifier.condition, faces)
            case Explode():
                self._explode(pool, modifier, faces)

    def _extra(self, wanted: int, faces: range) -> list[int]:
        count = min(wanted, self._spare)
        self._spare -= count
        self.cut_short |= count < wanted
        return self.draw(count, faces)

    def _replace(self, pool: Pool, places: list[int], faces: range) -> range:
        drawn = self._extra(len(places), faces)
        pool.dropped.update(places[: len(drawn)])
        return pool.add(drawn)

    def _explode(self, pool: Pool, explode: Explode, faces: range) -> None:
        places, penalty = _matching(pool, explode.condition), explode.penalty
        while drawn := self._extra(len(places), faces):
            for place in places[: len(drawn)]:
                pool.note(place, "!")
            added = pool.add([face - penalty for face in drawn])
            if explode.blast is Blast.ONCE:
                return
            places = [at for at, face in zip(added, drawn, strict=True) if explode.condition.holds(face)]

    def _compound(self, pool: Pool, condition: Condition, faces: range) -> None:
        places = _matching(pool, condition)
        while drawn := self._extra(len(places), faces):
            wave = list(zip(places, drawn, strict=False))
            for place, face in wave:
                pool.note(place, f"!{face:+}")
                pool.values[place] += face
            places = [place for place, face in wave if condition.holds(face)]


def select(pool: Pool, selection: Selection) -> None:
    """Drop the dice of `pool` that `selection` does not keep."""
    places = pool.kept()
    if isinstance(selection, Rank):
        places.sort(key=pool.values.__getitem__)
        del places[selection.window(len(places))]
        pool.dropped.update(places)
    else:
        pool.dropped.update(place for place in places if not selection.keeps(pool.values[place]))


def _matching(pool: Pool, condition: Condition) -> list[int]:
    return [place for place in pool.kept() if condition.holds(pool.values[place])]


def _clamp(pool: Pool, clamp: Clamp) -> None:
    for place in pool.kept():
        if (value := clamp.apply(pool.values[place])) != pool.values[place]:
            pool.note(place, f"→{value}")
            pool.values[place] = value
