"""What a hit does: to a fighter, to a row of them, or to a vehicle."""

from collections.abc import Sequence
from dataclasses import replace

from engine.systems.saah import chases, rolls, scores
from engine.systems.saah.body import HITS_TO_DISABLE, Fighter, Table, status
from engine.systems.saah.scores import Score

CRITICAL = 6


def wound(table: Table, target: Fighter, damage: Score) -> None:
    """Roll the mover's damage. What passes the target's Soak comes off their life."""
    throw = rolls.d10(table, damage)
    throw.report(table, table.mover, "rolls damage")
    soak = scores.soak(target.sheet)
    working = f"{throw.total} − Soak {soak}"
    if throw.total > soak:
        _strike(table, target, throw.total - soak, "Hit", working)
    else:
        table.note(target.name, f"{target.name} shrugs it off.", f"{working} leaves nothing.")


def spill(table: Table, targets: Sequence[Fighter], damage: Score) -> None:
    """Deal a Sweet Move's damage, with no Soak. What exceeds one target's life goes on to the next."""
    all_fodder = all(target.sheet.fodder for target in targets)
    throw = rolls.d10(table, damage) if all_fodder else rolls.Throw(damage, faces=())
    throw.report(table, table.mover, "deals damage")
    left = throw.total
    for target in targets:
        if left <= 0:
            break
        _strike(table, target, left, "Sweet Move" if target is targets[0] else "Spill-over")
        left -= target.body.life


def dent(table: Table, driver: Fighter) -> None:
    """Roll for a critical hit on a vehicle. By our ruling nothing is added to this die."""
    throw = rolls.d10(table, Score())
    critical = throw.total >= CRITICAL
    outcome = "critical" if critical else "only the paintwork"
    throw.report(
        table, table.mover, "rolls for a critical", against=CRITICAL, success=critical, outcome=outcome
    )
    if critical:
        set_vehicle_hits(table, driver, driver.body.vehicle_hits + 1)
        if (body := table[driver.name].body).driving:
            table.note(driver.name, f"{driver.name}'s {body.vehicle} is damaged: {body.dents}.")


def set_vehicle_hits(table: Table, driver: Fighter, hits: int) -> None:
    table.update(driver.name, vehicle_hits=hits)
    if hits == HITS_TO_DISABLE and driver.body.driving:
        table.note(driver.name, f"{driver.name}'s {driver.body.vehicle} is disabled.")
        chases.halt(table, driver.name)


def hurt(table: Table, fighter: Fighter, amount: int, _part: str | None) -> None:
    before = fighter.body.life
    life = min(max(before - amount, 0), max(before, fighter.sheet.full_life(table.rules)))
    set_life(table, fighter, life)
    table.report(fighter.name, "life", before, life)


def set_life(table: Table, fighter: Fighter, life: int, *, spared: bool = False) -> None:
    changed = table.update(fighter.name, life=life, spared=life == 0 and (spared or fighter.body.spared))
    if changed.able and life == 0:
        # A GM may have ruled them fighting with no life left, which must not outlast the next blow.
        table.put(replace(changed, status=status(changed.sheet, changed.body)))


def _strike(table: Table, target: Fighter, amount: int, cause: str, working: str = "") -> None:
    life = max(target.body.life - amount, 0)
    set_life(table, target, life, spared=table.rules.archetype(table.me.sheet.archetype).spares)
    table.report(target.name, "life", target.body.life, life, cause, working)
