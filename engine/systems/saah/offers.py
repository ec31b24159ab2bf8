"""What is worth offering a fighter, the best first. The order gives away nothing of an opponent's sheet."""

from collections.abc import Iterator

from engine.game import Choice
from engine.state import groups
from engine.systems.saah.body import Fighter, Table
from engine.systems.saah.combat import attack, sweet
from engine.systems.saah.cover import cover
from engine.systems.saah.driving import drive, evade, pursue, ram, ride
from engine.systems.saah.scores import COVER_BONUS
from engine.systems.saah.sheet import Stat


def actions(table: Table, fighter: Fighter) -> Iterator[Choice]:
    """Yield a way out of a chase, the best attack, a Sweet Move, cover, driving and the weaker attacks."""
    me = fighter.name
    foes = [foe for foe in table.opponents(fighter) if foe.name not in fighter.body.lost]
    attacks = [_attacks(table, fighter, foe) for foe in foes]
    yield Choice("Evade", evade.of(me))
    yield from (best for best, *_ in attacks)
    for row in _rows(foes):
        yield Choice("Sweet Move", sweet.of(me, target=row))
    if foes and not fighter.body.covered:
        yield Choice("Take cover", cover.of(me))
    yield from _driving(table, fighter)
    yield from (other for _, *others in attacks for other in others)


def _attacks(table: Table, fighter: Fighter, foe: Fighter) -> list[Choice]:
    """Return an attack with each stat, the likeliest to hit first."""

    def rating(stat: Stat) -> int:
        return fighter.sheet.effective(stat, table.rules)

    def promise(stat: Stat) -> int:
        return rating(stat) - (COVER_BONUS if stat is Stat.GUNS and foe.body.covered else 0)

    return [
        Choice(f"{stat.title()} {rating(stat)}", attack.of(fighter.name, stat=stat, target=foe.name))
        for stat in sorted(Stat, key=promise, reverse=True)
    ]


def _rows(foes: list[Fighter]) -> Iterator[tuple[str, ...]]:
    """Yield each opponent, followed by the rest of their NPC group for the damage to spill into."""
    crowds = [members for members in groups(foes).values() if len(members) > 1]
    for foe in foes:
        crowd = next((members for members in crowds if foe.name in members), ())
        yield (foe.name, *(name for name in crowd if name != foe.name))


def _driving(table: Table, fighter: Fighter) -> Iterator[Choice]:
    me = fighter.name
    for foe in table.opponents(fighter):
        yield Choice("Pursue", pursue.of(me, target=foe.name))
        yield Choice("Ram", ram.of(me, target=foe.name))
        yield Choice("Hit the vehicle", attack.of(me, target=foe.name, vehicle=True))
    yield Choice("Drive", drive.of(me))
    for ally in table.fighters.values():
        if table.side(ally) == table.side(fighter) and ally.name != fighter.body.riding:
            yield Choice(f"Ride with {ally.name}", ride.of(me, driver=ally.name))
