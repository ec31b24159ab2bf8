"""Losing and regaining HP. Every loss but bleeding is a numbered wound, to be healed by itself."""

from dataclasses import replace

from engine.systems.fangs.body import Fighter, Life, Table, Wound, restored


def inflict(table: Table, fighter: Fighter, loss: int) -> Wound:
    """Take HP off as a new wound, silently."""
    body = fighter.body
    wound = Wound(body.wounds_taken + 1, loss, loss)
    table.update(fighter.name, hp=body.hp - loss, wounds=(*body.wounds, wound), wounds_taken=wound.number)
    return wound


def wound(table: Table, fighter: Fighter, loss: int, working: str = "") -> None:
    """Take HP off as a new wound, and report it."""
    number = inflict(table, fighter, loss).number
    hp = fighter.body.hp
    table.report(
        fighter.name, "hp", hp, hp - loss, working=f"{working}: " * bool(working) + f"wound {number}"
    )


def close_oldest(table: Table, fighter: Fighter, amount: int) -> None:
    """Give HP back, silently, to the oldest wounds first."""
    wounds, spare = [], amount
    for old in fighter.body.wounds:
        closed = min(spare, old.left)
        spare -= closed
        wounds.append(replace(old, left=old.left - closed))
    _mend(table, fighter, fighter.body.hp + amount, wounds)


def recover(table: Table, fighter: Fighter, amount: int) -> None:
    """Give HP back up to full, and report it."""
    before = fighter.body.hp
    after = restored(before, amount, fighter.sheet.full_hp)
    close_oldest(table, fighter, after - before)
    table.report(fighter.name, "hp", before, after)


def treat(table: Table, fighter: Fighter, treated: Wound, roll: int) -> None:
    """Restore what a healing roll beats the wound's best by, up to what is left of the wound."""
    name, body = fighter.name, fighter.body
    if roll <= treated.best_healing:
        table.note(name, f"It does no more for {name}.", f"The roll to beat is {treated.best_healing}.")
        return
    amount = min(roll - treated.best_healing, treated.left)
    mended = replace(treated, left=treated.left - amount, best_healing=roll)
    hp = restored(body.hp, amount, fighter.sheet.full_hp)
    _mend(table, fighter, hp, [mended if old is treated else old for old in body.wounds])
    beaten = f"{roll} − earlier {treated.best_healing}: " * bool(treated.best_healing)
    remains = f"has {mended.left} left" if mended.left else "closes"
    table.report(name, "hp", body.hp, hp, working=f"{beaten}wound {mended.number} {remains}")


def _mend(table: Table, fighter: Fighter, hp: int, wounds: list[Wound]) -> None:
    """Above 0 HP nobody is dying or stable."""
    life = Life.SAFE if hp > 0 and fighter.body.helpless else fighter.body.life
    still_open = tuple(old for old in wounds if old.left) if hp < fighter.sheet.full_hp else ()
    table.update(fighter.name, hp=hp, life=life, wounds=still_open)
