"""What an attack aims at, and what it does when it wins."""

from dataclasses import replace

from engine.refusal import Refused
from engine.systems.clash.body import Attack, Blow, Fighter, Table, unbroken
from engine.systems.clash.rules import Range
from engine.systems.clash.sheet import Part, Weapon

ANY_WEAPON = "weapon"


def aimed(target: Fighter, part: str | None, reach: Range, weapon: Weapon | None = None) -> Blow:
    """Return a blow at a part (by default the torso), a named weapon, or the first unbroken one."""
    breaker = weapon.breaker if weapon else 0
    if part is None or part in Part.__members__.values():
        return Blow(reach, Part(part) if part else Part.TORSO, None, breaker)
    held = next((held for held in unbroken(target) if part in (ANY_WEAPON, held.name)), None)
    if held is None:
        raise Refused(f"{target.name} has no unbroken {part} to break: aim at a body part.")
    return Blow(reach, None, held, breaker)


def aim_in_words(target: Fighter, blow: Blow) -> str:
    if blow.weapon:
        return ANY_WEAPON if target.hidden else blow.weapon.name
    return blow.part.value if blow.part else ""


def retarget(_: Table, attack: Attack, target: Fighter) -> Attack:
    """An attack on a weapon goes for the new target's first."""
    if attack.blow.weapon is None:
        return attack
    blow = replace(attack.blow, weapon=aimed(target, ANY_WEAPON, attack.blow.range).weapon)
    return replace(attack, blow=blow, aim=aim_in_words(target, blow))


def shield_against(defender: Fighter, blow: Blow) -> int:
    """A shield adds its rating (our ruling), unless the weapon's breaker is at least as high."""
    return defender.sheet.shield if defender.sheet.shield > blow.breaker and not blow.contest else 0


def guards(defender: Fighter, blow: Blow) -> tuple[tuple[str, int], ...]:
    """Return a defence's flat bonuses: the shield, and the weapon that is aimed at."""
    found = []
    if shield := shield_against(defender, blow):
        found.append(("shield", shield))
    if blow.weapon and blow.weapon.damage:
        found.append((blow.weapon.name, blow.weapon.damage))
    return tuple(found)


def damage_for(margin: int, part: Part) -> int:
    """One HP for every ten of margin or part of ten, and one less against the core."""
    return -(-margin // 10) - (part is Part.CORE)


def land(table: Table, attack: Attack, defence: int) -> None:
    """Settle an attack against the total that met it. A tie goes to the defender."""
    target, blow = table[attack.target], attack.blow
    margin = attack.total - defence
    if blow.contest:
        winner = attack.attacker if margin > 0 else target.name
        table.note(winner, f"{winner} wins the contest {f'by {abs(margin)}' if margin else 'on a tie'}.")
    elif margin <= 0:
        return
    elif blow.weapon:
        table.update(target.name, broken=tuple(dict.fromkeys([*target.body.broken, blow.weapon.name])))
        table.note(target.name, f"{target.name}'s {aim_in_words(target, blow)} breaks.")
    elif blow.part:
        hp = target.body.hp(blow.part) - damage_for(margin, blow.part)
        table.change(target.name, blow.part.value, hp, f"Hit by {margin}")


def take(table: Table, attack: Attack) -> None:
    """No defence is a total of 0 plus the flat bonuses, by our ruling."""
    target = table[attack.target]
    flat = guards(target, attack.blow)
    working = " + ".join(f"{name} {amount}" for name, amount in flat)
    table.note(target.name, f"{target.name} takes the {attack.total}.", working and f"Less {working}.")
    land(table, attack, sum(amount for _, amount in flat))


def hurt(table: Table, fighter: Fighter, amount: int, part: str | None) -> None:
    where = Part(part or Part.TORSO)
    hp = fighter.body.hp(where)
    table.change(fighter.name, where.value, min(hp - amount, max(hp, fighter.sheet.full_hp(where))))
