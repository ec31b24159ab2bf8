"""Attacks, Sweet Moves and plain checks. Nobody reacts, so each is settled as it is made."""

from engine.common.options import Target, Targets, Versus, verdict
from engine.moves import Slot, When, move
from engine.refusal import Refused
from engine.systems.saah import chases, cover, harm, rolls, scores
from engine.systems.saah.body import Fighter, Table
from engine.systems.saah.options import AtVehicle, Checked, NamedVehicle, StatName
from engine.systems.saah.scores import Score
from engine.systems.saah.sheet import Stat


@move(Slot.ACTION, aliases=("strike", "hit"), rolls=True, implied=True)
def attack(
    table: Table,
    stat: StatName | None = None,
    target: Target | None = None,
    vehicle: AtVehicle = False,
    driver: NamedVehicle | None = None,
) -> None:
    """Roll to beat the target's Dodge, then roll damage against their Soak."""
    sheet, rules = table.me.sheet, table.rules
    stat = stat or sheet.best_stat(rules)
    to_hit, damage = scores.attack(sheet, stat, rules), scores.damage(sheet, stat, rules)
    foe = table.target(target or driver)
    strike(table, "attacks", foe, stat, to_hit, damage, vehicle=vehicle or driver is not None)


def strike(
    table: Table, verb: str, foe: Fighter, stat: Stat, to_hit: Score, damage: Score, *, vehicle: bool
) -> None:
    """Settle a standard attack on a fighter, or on their vehicle, which has its driver's Dodge."""
    chases.require_reach(table, foe)
    if vehicle:
        foe = _driver_of(table, foe)
        if rolls.hits(table, f"{verb} {foe.name}'s {foe.body.vehicle}", to_hit, foe):
            harm.dent(table, foe)
    else:
        covered = stat is Stat.GUNS and foe.body.covered
        if rolls.hits(table, f"{verb} {foe.name}", to_hit, foe, covered=covered):
            harm.wound(table, foe, damage)
    _expose(table, stat, [foe])


def _driver_of(table: Table, foe: Fighter) -> Fighter:
    driver = table[foe.body.riding or foe.name]
    if driver.name == table.mover or not driver.body.driving:
        raise Refused(f"{foe.name} has no working vehicle for {table.mover} to hit: leave out `vehicle`.")
    chases.require_reach(table, driver)
    return driver


@move(Slot.ACTION, aliases=("sweet move",), rolls=True)
def sweet(table: Table, stat: StatName | None = None, target: Targets = ()) -> None:
    """Spend a Sweet Move on an attack that ignores cover and Soak, and spills from target to target."""
    sheet, rules = table.me.sheet, table.rules
    stat = stat or sheet.best_stat(rules)
    foes = table.targets(target)
    for foe in foes:
        chases.require_reach(table, foe)
    spend_sweet_move(table, instead="use `attack`")
    # Our ruling: the ordinary attack roll decides, against the first target.
    if rolls.hits(table, f"tries a Sweet Move on {foes[0].name}", scores.attack(sheet, stat, rules), foes[0]):
        harm.spill(table, foes, scores.sweet_damage(sheet, stat, rules))
    _expose(table, stat, foes)


def spend_sweet_move(table: Table, *, instead: str) -> None:
    me = table.me
    if not me.body.sweet_moves:
        reason = "is Fodder, and Fodder have no Sweet Moves" if me.sheet.fodder else "has no Sweet Moves left"
        raise Refused(f"{me.name} {'cannot make a Sweet Move' if me.hidden else reason}: {instead}.")
    table.change(me.name, "sweet_moves", me.body.sweet_moves - 1, routine=True)


def _expose(table: Table, stat: Stat, foes: list[Fighter]) -> None:
    """Firing breaks cover. By our ruling, attacking those who lost you puts you back in their reach."""
    if stat is Stat.GUNS:
        cover.break_to_fire(table)
    for foe in foes:
        chases.show_up(table, table.mover, to=foe.name)


@move(Slot.FREE, when=When.ALWAYS, rolls=True)
def check(table: Table, skill: Checked, vs: Versus | None = None) -> None:
    """Roll a d10 plus a stat, in or out of a fight. It costs nothing."""
    sheet = table.me.sheet
    ratings = {"fitness": sheet.fitness, "sweetness": sheet.sweetness}
    rating = ratings[skill] if skill in ratings else sheet.effective(Stat(skill), table.rules)
    throw = rolls.d10(table, Score.of(skill.title(), rating), table.bonuses())
    success, outcome = verdict(throw.total, vs)
    throw.report(table, table.mover, f"checks {skill.title()}", against=vs, success=success, outcome=outcome)
