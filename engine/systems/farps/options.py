"""The words of a FARPS line."""

import re
from collections.abc import Mapping
from typing import Annotated

from engine.common.options import POSSESSED, WITH
from engine.moves import Option
from engine.names import fold, spellings
from engine.systems.farps.anatomy import PAIRS, PART_NAMES
from engine.systems.farps.body import Scope
from engine.systems.farps.rules import PUNCH
from engine.systems.farps.sheet import SKILLS
from engine.systems.farps.weapons import HAND_TO_HAND, Mode

# Without the first of these, `Hand to Hand` would read as a called shot at a hand.
_MANEUVER_ALIASES = {
    HAND_TO_HAND: PUNCH,
    "leg sweep": "sweep",
    "fully entangle": "full_entangle",
    "full entanglement": "full_entangle",
}
_MODE_ALIASES = {"single shot": Mode.SINGLE, "burst fire": Mode.BURST, "full auto": Mode.AUTO}

_GAIT_ALONE = re.compile(
    r"[\W_]*(?:run|swim|jump|climb)(?:[\W_]*$| (?:across|away|for|off|over|to|up)\b)", re.IGNORECASE
)


def _one_spelling_each(names: list[str]) -> dict[str, str]:
    """Of names that are typed alike, the first stands for all."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return spellings(first.values())


def _skills(scope: Scope) -> Mapping[str, str]:
    """A GM can call for anyone's skill, so everyone can roll it, if only at 0."""
    in_view = (*scope.speakers, *(fighter for fighter in scope.state.fighters if not fighter.hidden))
    return _one_spelling_each([*(skill for fighter in in_view for skill in fighter.sheet.skills), *SKILLS])


def _weapons(scope: Scope) -> Mapping[str, str]:
    return spellings(weapon.name for fighter in scope.speakers for weapon in fighter.sheet.weapons)


def _guns(scope: Scope) -> Mapping[str, str]:
    return spellings(gun.name for fighter in scope.speakers for gun in fighter.sheet.guns)


def _maneuvers(scope: Scope) -> Mapping[str, str]:
    own = [custom.name for fighter in scope.speakers for custom in fighter.sheet.maneuvers]
    names = _one_spelling_each([*own, *scope.state.rules.maneuvers])
    taken = set(map(fold, names))
    aliases = {a: name for a, name in _MANEUVER_ALIASES.items() if name in names and fold(a) not in taken}
    return names | aliases


SkillName = Annotated[str, Option("The skill", _skills)]
WeaponName = Annotated[str, Option("By default your first that suits", _weapons, after=WITH, implies=True)]
CarriedWeapon = Annotated[str, Option("Any of them; they all change hands", _weapons)]
GunName = Annotated[str, Option("By default the gun that you emptied", _guns)]
ManeuverName = Annotated[
    str,
    Option(
        "Such as kick, sweep, entangle or one of your own",
        _maneuvers,
        after=WITH,
        called=("manoeuvre",),
        implies=True,
    ),
]
PartName = Annotated[
    str,
    Option(
        "A called shot, or what to entangle", lambda _: {**PART_NAMES, **spellings(PAIRS)}, after=POSSESSED
    ),
]
ModeName = Annotated[
    Mode,
    Option("A gun's firing mode; by default single", lambda _: spellings(Mode) | _MODE_ALIASES, implies=True),
]
Shoot = Annotated[bool, Option("Use your first gun", called=("fire",), implies=True, listed=False)]


def translate(text: str) -> str:
    """Rewrite `jump` as `move jump`, or it would be short for a manoeuvre such as Jump Kick."""
    return f"move {text}" if _GAIT_ALONE.match(text) else text
