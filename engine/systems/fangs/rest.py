"""What time heals."""

from engine.game import Rest
from engine.refusal import Refused
from engine.systems.fangs import rounds, wounds
from engine.systems.fangs.body import DYING, Fighter, Table, restored

HOUR = 60
DAY = 24 * HOUR
SP_AN_HOUR = 2
HOURS_OF_SLEEP = 8


def rest(table: Table, fighter: Fighter, time: Rest) -> None:
    name, sheet, body = fighter.name, fighter.sheet, fighter.body
    if fighter.status == DYING:
        raise Refused(
            f"{name} is dying, and cannot rest: stop the bleeding with `first aid`, or play `GM: round`."
        )
    rounds.compose(table, name)
    if time.days and body.hp < sheet.full_hp:
        wounds.recover(table, table[name], time.days)
    rested = {"sp": _sp_after(fighter, time)}
    if time.hours >= HOURS_OF_SLEEP:
        rested |= {"fp": max(body.fp, sheet.full_fp), "pp": max(body.pp, sheet.full_pp)}
        table.update(name, flustered=False)
    for key, value in rested.items():
        if value != getattr(body, key):
            table.change(name, key, value)
    _forget_what_has_healed(table, table[name])


def _sp_after(fighter: Fighter, time: Rest) -> int:
    """The time goes first on a coma, then on waking, and what is left on ordinary recovery."""
    sp, minutes = fighter.body.sp, time.minutes
    stages = ((-fighter.sheet.constitution, HOUR if time.care else DAY), (1, 1))
    for ends_at, minutes_a_point in stages:
        gained = min(max(ends_at - sp, 0), minutes // minutes_a_point)
        sp, minutes = sp + gained, minutes - gained * minutes_a_point
        if sp < ends_at:
            return sp
    return restored(sp, SP_AN_HOUR * (minutes // HOUR), fighter.sheet.full_sp)


def _forget_what_has_healed(table: Table, fighter: Fighter) -> None:
    if fighter.body.sp >= fighter.sheet.full_sp:
        table.update(fighter.name, treatments=())
    if fighter.body.hp >= fighter.sheet.full_hp:
        table.update(fighter.name, wounds=(), wounds_taken=0)
