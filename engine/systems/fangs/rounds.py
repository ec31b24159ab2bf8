"""Who goes first, and what happens as turns and rounds go by."""

from engine.state import DEAD, YIELDED, Order
from engine.systems.fangs import blows, rolls
from engine.systems.fangs.body import UNCONSCIOUS, Fighter, Life, Table, awareness
from engine.systems.fangs.rules import Initiative

ROUNDS_A_MINUTE = 10


def initiative(table: Table, fighter: Fighter) -> int:
    if table.rules.initiative is Initiative.AGILITY:
        return fighter.sheet.agility
    odds, face = rolls.characteristic(fighter, "Agility"), table.die(rolls.D20)
    table.rolled(fighter.name, "rolls initiative", [face], odds.working(face), face + odds.sum)
    return face + odds.sum


def turn_starts(table: Table, fighter: Fighter) -> None:
    """In free order all turns begin at once, which would let whoever acts last go all out for nothing."""
    if fighter.body.all_out and table.order is not Order.FREE:
        table.update(fighter.name, all_out=0)


def turn_ends(table: Table, fighter: Fighter) -> None:
    if 0 < fighter.body.all_out < table.round:
        table.update(fighter.name, all_out=0)
    if fighter.body.stunned and not fighter.loses_turn:
        table.update(fighter.name, stunned=False)


def round_ends(table: Table) -> None:
    for fighter in list(table.fighters.values()):
        if fighter.status != DEAD:
            fighter = _bleed(table, fighter)
        if fighter.status != DEAD:
            _tire(table, fighter)
            _stir(table, fighter)


def _bleed(table: Table, fighter: Fighter) -> Fighter:
    name = fighter.name
    if fighter.body.life is Life.DYING:
        fighter = table.change(name, "hp", fighter.body.hp - 1, "Bleeding")
    if fighter.body.hp <= -fighter.sheet.size:
        return table.update(name, life=Life.DEAD)
    if fighter.body.hp <= 0 and fighter.body.life is not Life.STABLE:
        return table.update(name, life=Life.DYING)
    return fighter


def _tire(table: Table, fighter: Fighter) -> None:
    """The board keeps count. A reply mentions fatigue only once it bears on a roll."""
    fp = fighter.body.fp - 1
    if fp < 0 and fighter.able and not fighter.hidden:
        table.change(fighter.name, "fp", fp, "Fatigue", routine=True)
    else:
        table.update(fighter.name, fp=fp)


def _stir(table: Table, fighter: Fighter) -> None:
    on_the_minute = table.round > 0 and table.round % ROUNDS_A_MINUTE == 0
    if on_the_minute and awareness(fighter.sheet, fighter.body) == UNCONSCIOUS:
        table.change(fighter.name, "sp", fighter.body.sp + 1, "A minute passes")


def falls(table: Table, fighter: Fighter) -> None:
    """Attacks that wait on a fighter who falls land at once."""
    compose(table, fighter.name)
    waiting = [] if fighter.status == YIELDED else table.waiting_on(fighter.name)
    for attack in waiting:
        table.resolve(attack)
    for attack in waiting:
        blows.land(table, attack)


def fight_ends(table: Table) -> None:
    """The end of a fight counts as a round's end."""
    round_ends(table)
    for name in table.fighters:
        compose(table, name)


def compose(table: Table, name: str) -> None:
    """Neither being stunned nor being all out means anything to one who has no next action."""
    table.update(name, all_out=0)
    blows.stun(table, name, stunned=False)
