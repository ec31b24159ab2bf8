"""How a fighter answers a blow."""

from engine.moves import Slot, move
from engine.refusal import Refused
from engine.systems.fangs import blows, rolls
from engine.systems.fangs.body import Blow, Fighter, Table
from engine.systems.fangs.options import GuardName, weapon_named
from engine.systems.fangs.rules import DODGE, Rules
from engine.systems.fangs.sheet import Kind, Weapon
from engine.table import Stance

_PARRIED_BY = {
    Kind.MELEE: (Kind.MELEE, Kind.SHIELD),
    Kind.SHIELD: (Kind.MELEE, Kind.SHIELD),
    Kind.THROWN: (Kind.SHIELD,),
    Kind.MISSILE: (),
}


@move(Slot.REACTION, aliases=("dodging", "duck"), rolls=True)
def dodge(table: Table) -> None:
    """Roll Dodge less your armour. A success avoids the blow."""
    _require_guard_up(table)
    roll = rolls.attempt(table, table.mover, dodging(table.rules, table.me), table.bonuses(Stance.DEFENCE))
    roll.tell(table, "dodges", "avoids it", "too slow")
    if not roll.succeeds:
        blows.land(table, table.attack)


def dodging(rules: Rules, fighter: Fighter) -> rolls.Odds:
    return rolls.skill(rules, fighter, DODGE, ("armour", -fighter.sheet.armor))


@move(Slot.REACTION, aliases=("block",), rolls=True, implied=True)
def parry(table: Table, weapon: GuardName | None = None) -> None:
    """Roll a melee weapon's or a shield's skill. A success takes its SP off the damage."""
    _require_guard_up(table)
    me = table.me
    guard = _guard(me, weapon, table.attack.blow)
    odds = rolls.skill(table.rules, me, guard.used_with)
    roll = rolls.attempt(table, me.name, odds, table.bonuses(Stance.DEFENCE))
    roll.tell(table, "parries", "catches it", "too slow", means=guard.name)
    blows.land(table, table.attack, guard if roll.succeeds else None)


def guards(fighter: Fighter, blow: Blow) -> list[Weapon]:
    """Return what a fighter could parry this blow with."""
    return [held for held in fighter.sheet.weapons if held.kind in _PARRIED_BY[blow.weapon.kind]]


def _guard(me: Fighter, name: str | None, blow: Blow) -> Weapon:
    suitable = [held for held in guards(me, blow) if name is None or held == weapon_named(me, name)]
    if suitable:
        return suitable[0]
    if blow.weapon.kind is Kind.MISSILE:
        raise Refused(f"Nothing parries a missile: {me.name} can dodge it, or take it.")
    if blow.weapon.kind is Kind.THROWN:
        raise Refused(f"Only a shield parries a thrown weapon: {me.name} can use one, dodge, or take it.")
    raise Refused(f"A parry needs a melee weapon or a shield: {me.name} can use one, dodge, or take it.")


def _require_guard_up(table: Table) -> None:
    if table.attack.blow.unopposed:
        raise Refused(f"{table.mover} went all out, and cannot dodge or parry this: write `Reaction: take`.")
