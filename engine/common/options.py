"""Options that the moves of any game may share."""

from collections.abc import Mapping
from typing import Annotated

from engine.moves import AnyScope, Option
from engine.names import spellings
from engine.state import groups

AT = ("at", "on", "against", "to")
"""The little words before a fighter."""
POSSESSED = ("'s", "at", "on", "in", "for")
"""The little words before a part."""
WITH = ("with", "using")


def fighter_names(scope: AnyScope) -> Mapping[str, str]:
    return spellings(fighter.name for fighter in scope.state.fighters)


def group_names(scope: AnyScope) -> Mapping[str, tuple[str, ...]]:
    return groups(scope.state.fighters)


def target_groups(scope: AnyScope) -> Mapping[str, tuple[str, ...]]:
    """Like `group_names`, but a group is only those of it who are still fighting."""
    state = scope.state
    return {
        name: tuple(member for member in members if state[member].able) or members
        for name, members in groups(state.fighters).items()
    }


Target = Annotated[str, Option("Whom; by default your only opponent", fighter_names, after=AT)]
Targets = Annotated[tuple[str, ...], Option("Whom, with commas between several", target_groups, after=AT)]
Subject = Annotated[str, Option("The fighter", fighter_names, after=AT)]
Subjects = Annotated[tuple[str, ...], Option("Fighters or a group, with commas", group_names, after=AT)]
Versus = Annotated[int, Option("The total to meet", called=("versus", "dc"))]
