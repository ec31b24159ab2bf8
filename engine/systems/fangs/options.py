"""The words of a FANGS line."""

import re
from collections.abc import Mapping
from typing import Annotated

from engine.common.options import AT, WITH, fighter_names
from engine.markup import code
from engine.moves import Option
from engine.names import fold, same, spellings
from engine.refusal import Refused
from engine.systems.fangs.body import Fighter, Scope
from engine.systems.fangs.rules import ABBREVIATIONS, CHARACTERISTICS, FIST, Rules
from engine.systems.fangs.sheet import BARE_HANDS, Kind, Weapon

_FIST_WORDS = dict.fromkeys(("punch", "fists", "unarmed"), FIST)
_VERBS = {"shoot": Kind.MISSILE, "throw": Kind.THROWN, "hurl": Kind.THROWN}
_VERSUS_AFTER_A_NUMBER = re.compile(r"(?<=\d) (?:vs|versus|dc)\.? (?=\d)", re.IGNORECASE)


def _with_aliases(names: Mapping[str, str], aliases: Mapping[str, str]) -> dict[str, str]:
    return {**names, **{alias: meant for alias, meant in aliases.items() if not same(alias, names)}}


def _held(scope: Scope) -> list[Weapon]:
    return [weapon for fighter in scope.speakers for weapon in fighter.sheet.weapons]


def _weapons(scope: Scope) -> Mapping[str, str]:
    return _with_aliases(spellings(weapon.name for weapon in _held(scope)), {FIST: FIST, **_FIST_WORDS})


def _guards(scope: Scope) -> Mapping[str, str]:
    """`shield` is the first shield, whatever it is called."""
    shields = [weapon.name for weapon in _held(scope) if weapon.kind is Kind.SHIELD]
    names = spellings(weapon.name for weapon in _held(scope))
    return _with_aliases(names, {"shield": shields[0]} if shields else {})


def _patients(scope: Scope) -> Mapping[str, str]:
    oneself = dict.fromkeys(("myself", "self"), scope.me.name) if scope.me else {}
    return _with_aliases(fighter_names(scope), oneself)


def checkable(rules: Rules, *fighters: Fighter) -> dict[str, str]:
    """Return these fighters' skills, the table's, and the characteristics."""
    skills: dict[str, str] = {}
    for name in (*(name for fighter in fighters for name in fighter.sheet.skills), *rules.skills):
        skills.setdefault(fold(name), name)
    scores = spellings(CHARACTERISTICS) | ABBREVIATIONS
    return spellings(skills.values()) | {
        typed.upper() if typed in ABBREVIATIONS else typed.title(): name.title()
        for typed, name in scores.items()
    }


def _checkable(scope: Scope) -> Mapping[str, str]:
    """Anyone can try a skill that is on another's sheet, as when the GM calls for it."""
    in_view = (fighter for fighter in scope.state.fighters if not fighter.hidden)
    return checkable(scope.state.rules, *scope.speakers, *in_view)


WeaponName = Annotated[str, Option("By default your first, or Fist", _weapons, after=WITH, implies=True)]
Delivery = Annotated[
    Kind,
    Option(
        "The kind of weapon, as a verb implies it",
        lambda _: {kind.value: kind for kind in _VERBS.values()},
        bare=lambda _: _VERBS,
        implies=True,
        listed=False,
    ),
]
GuardName = Annotated[
    str,
    Option("A melee weapon or shield; by default your first that suits", _guards, after=WITH, implies=True),
]
Patient = Annotated[str, Option("The patient, who may be you", _patients, after=AT)]
SkillName = Annotated[str, Option("A skill or a characteristic", _checkable)]


def weapon_named(fighter: Fighter, name: str) -> Weapon:
    for weapon in (*fighter.sheet.weapons, BARE_HANDS):
        if same(name, [weapon.name]):
            return weapon
    raise Refused(f"{fighter.name} has no {code(name)}: name a weapon on their sheet.")


def translate(text: str) -> str:
    """In `check Climb +3 vs 25` the 3 is the modifier, though `3 hours` puts a number before its key."""
    return _VERSUS_AFTER_A_NUMBER.sub(" vs=", text)
