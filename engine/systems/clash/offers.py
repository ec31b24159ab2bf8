"""What is worth offering a fighter, the best first."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from engine.game import Choice
from engine.systems.clash import rolls, totals
from engine.systems.clash.actions import attack, contest
from engine.systems.clash.body import Attack, Fighter, Table, unbroken
from engine.systems.clash.reactions import counter, defend, reflex
from engine.systems.clash.rules import COUNTER, REFLEX, Limb, Range, Wields
from engine.systems.clash.sheet import Weapon
from engine.table import Stance, added

_FACES = range(1, 11)
_USUAL_FACE = 5


def reactions(table: Table, fighter: Fighter, waiting: Attack) -> Iterator[Choice]:
    """Yield the two likeliest defences, the trained ways of striking back, and then the other defences."""
    table.mover, table.attack = fighter.name, waiting
    ratings = fighter.sheet.skills
    needed = waiting.total - added(table.effects(Stance.DEFENCE))

    def prospects(skill: str) -> tuple[int, int]:
        formula = rolls.guard(table, totals.defending(table.rules, [skill]))
        return bisect_left(_FACES, needed, key=formula.total), -formula.total(_USUAL_FACE)

    skills = sorted(_defences(table, fighter, waiting.blow.range), key=prospects)
    defences = [
        Choice(_rated(fighter, skill), defend.of(fighter.name, skill=skill), free=True) for skill in skills
    ]
    yield from defences[:2]
    best = next(iter(_strikes(table, fighter)), None)
    for name, spec in ((COUNTER, counter), (REFLEX, reflex)):
        if best and ratings.get(name):
            label, skill, weapon = best
            yield Choice(f"{name} + {label}", spec.of(fighter.name, skill=skill, weapon=weapon))
    yield from defences[2:]


def _defences(table: Table, fighter: Fighter, reach: Range) -> list[str]:
    """Return the trained skills that can defend, and one untrained for each attribute and limb."""
    trained = []
    untrained: dict[tuple[str, Limb], str] = {}
    for skill, row in table.rules.skills.items():
        if row.against(reach):
            if fighter.sheet.skills.get(skill):
                trained.append(skill)
            else:
                untrained.setdefault((row.attribute, row.uses), skill)
    return [*trained, *untrained.values()]


def actions(table: Table, fighter: Fighter) -> Iterator[Choice]:
    """Yield each way of attacking, against each opponent in turn. The rules let even Dodging attack."""
    strikes = _strikes(table, fighter)
    rows = table.rules.skills
    others = [
        name for name, row in rows.items() if row.wields is Wields.NONE and fighter.sheet.skills.get(name)
    ]
    foes = table.opponents(fighter)
    for foe in foes:
        for label, skill, weapon in strikes:
            yield Choice(label, attack.of(fighter.name, skill=skill, weapon=weapon, target=foe.name))
        yield Choice("Kick", attack.of(fighter.name, limb=Limb.LEGS, target=foe.name))
        for skill in others:
            if rows[skill].range is Range.MIND:
                yield Choice(f"Contest of {skill}", contest.of(fighter.name, skill=skill, target=foe.name))
    for foe, skill in product(foes, others):
        if rows[skill].range in (Range.MELEE, Range.RANGED):
            improvised = attack.of(fighter.name, skill=skill, target=foe.name)
            yield Choice(f"Attack with {_rated(fighter, skill)}", improvised, far_fetched=True)


def _strikes(table: Table, fighter: Fighter) -> list[tuple[str, str, str | None]]:
    """Return a label, a skill and a weapon for each weapon and for bare hands, the hardest hitting first."""
    rules = table.rules
    found: list[tuple[str, Weapon | None]] = []
    for skill, row in rules.skills.items():
        if row.wields is Wields.BODY:
            found.append((skill, None))
        elif row.wields is not Wields.NONE:
            found += ((skill, held) for held in unbroken(fighter) if held.goes_with(row.wields))

    def usual_total(strike: tuple[str, Weapon | None]) -> int:
        skill, held = strike
        technique = totals.defending(rules, [skill])._replace(weapon=held)
        return totals.formula(rules, fighter, technique).total(_USUAL_FACE)

    found.sort(key=usual_total, reverse=True)
    return [(held.name, skill, held.name) if held else (skill, skill, None) for skill, held in found]


def _rated(fighter: Fighter, skill: str) -> str:
    return f"{skill} {fighter.sheet.skills.get(skill, 0)}"
