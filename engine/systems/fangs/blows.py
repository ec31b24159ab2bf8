"""What a blow does when it lands."""

from dataclasses import replace

from engine.dice.formula import parse
from engine.systems.fangs import rolls, wounds
from engine.systems.fangs.body import Attack, Blow, Fighter, Life, Table
from engine.systems.fangs.sheet import Kind, Weapon, divided_up


def blow_from(attacker: Fighter, weapon: Weapon, target: Fighter, *, special: bool) -> Blow:
    modifier = 0 if weapon.kind is Kind.MISSILE else attacker.sheet.damage_modifier
    return Blow(weapon, modifier, special, unopposed=bool(target.body.all_out))


def retarget(_: Table, attack: Attack, target: Fighter) -> Attack:
    return replace(attack, blow=replace(attack.blow, unopposed=bool(target.body.all_out)))


def land(table: Table, attack: Attack, parried_with: Weapon | None = None) -> None:
    """Roll a waiting attack's damage, and deal it."""
    strike(table, attack.attacker, attack.target, attack.blow, parried_with)


def strike(table: Table, attacker: str, name: str, blow: Blow, parried_with: Weapon | None = None) -> None:
    """Roll a blow, and take it off SP and, halved, off HP, each less armour."""
    damage = _damage(table, attacker, name, blow)
    whole = str(damage)
    if parried_with:
        whole = f"({damage} − {parried_with.name} {parried_with.sp})"
        damage = max(damage - parried_with.sp, 0)
    target = table.update(name, treatments=())
    armor = target.sheet.armor
    less_armor = f" − armour {armor}" * bool(armor)
    sp_loss = max(damage - armor, 0)
    if not sp_loss:
        table.note(name, f"The blow does {name} no harm.", f"{whole}{less_armor} leaves nothing.")
    if target.body.helpless:
        target = table.update(name, life=Life.DYING)
        if sp_loss:
            wounds.wound(table, target, sp_loss, f"{whole}{less_armor}, all off HP")
    elif sp_loss:
        impaled = blow.special and blow.weapon.impales
        hp_loss = sp_loss if impaled else max(divided_up(damage, 2) - armor, 0)
        hp_working = f"{whole}{less_armor}, impaled" if impaled else f"{whole} ÷ 2{less_armor}"
        sp_working = whole + less_armor if sp_loss != damage or parried_with else ""
        _lose(table, target, (sp_loss, sp_working), (hp_loss, hp_working))
        _risk_stun(table, table[name], sp_loss)


def _lose(table: Table, target: Fighter, sp: tuple[int, str], hp: tuple[int, str]) -> None:
    """Take both losses before telling either, so that a hidden NPC's health is told once, and rightly."""
    name, before = target.name, target.body
    (sp_loss, sp_working), (hp_loss, hp_working) = sp, hp
    wound = wounds.inflict(table, target, hp_loss) if hp_loss else None
    after = table.change(name, "sp", before.sp - sp_loss, working=sp_working).body
    if wound:
        working = f"{hp_working}: wound {wound.number}"
        table.report(name, "hp", before.hp, after.hp, working=working, routine=target.hidden)


def _damage(table: Table, attacker: str, target: str, blow: Blow) -> int:
    """Return the weapon's dice plus the damage modifier, which a special that cannot impale maximises."""
    weapon, formula = blow.weapon, parse(blow.weapon.dice)
    dice = table.commit()
    if blow.special and not weapon.impales:
        most = (formula.maximum or 0) + blow.modifier
        working = f"{weapon.name}: {formula.notation}" + f" + DM {blow.modifier}" * bool(blow.modifier)
        table.note(attacker, f"{attacker}'s special does its most to {target}: {most}.", working)
        return most
    result = formula.roll(dice)
    sides, odd = blow.modifier // 2 * 2, blow.modifier % 2
    extra = table.roll(1, sides) if sides else []
    terms = [*(f"d{sides} ({face})" for face in extra), *["1"] * odd]
    working = f"{weapon.name}: {result.working}" + f" + DM {' + '.join(terms)}" * bool(terms)
    total = max(result.totals[0] + sum(extra) + odd, 0)
    verb = "impales" if blow.special else "damages"
    table.rolled(attacker, f"{verb} {target}", [*result.faces, *extra], working, total)
    return total


def _risk_stun(table: Table, fighter: Fighter, sp_loss: int) -> None:
    if 2 * sp_loss <= fighter.sheet.full_sp or not fighter.able or fighter.body.stunned:
        return
    check = rolls.attempt(table, fighter.name, rolls.characteristic(fighter, "Constitution"))
    check.tell(table, "reels", "shakes it off", "stunned")
    if not check.succeeds:
        stun(table, fighter.name, stunned=True)


def stun(table: Table, name: str, *, stunned: bool) -> None:
    """Being stunned is owing one's next action."""
    table.put(replace(table.update(name, stunned=stunned), loses_turn=stunned))
