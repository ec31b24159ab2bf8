"""States and events as versioned JSON."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Generic

from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import from_json

from engine.events import Event
from engine.game import AnyGame
from engine.refusal import Refused
from engine.state import AnyState, B, Fight, Fighter, K, R, S, State
from engine.systems import GAMES

FORMAT = 1

_UPGRADES: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older format, the function that turns it into the next."""

_EVENTS: TypeAdapter[Sequence[Event]] = TypeAdapter(Sequence[Annotated[Event, Field(discriminator="kind")]])


class _Saved(BaseModel, Generic[S, B, R, K]):
    format: int
    system: str
    rules: R
    local_rules: tuple[str, ...]
    fighters: tuple[Fighter[S, B], ...]
    bench: tuple[Fighter[S, B], ...]
    fight: Fight[K] | None


@cache
def _saved(game: AnyGame) -> type[_Saved[Any, Any, Any, Any]]:
    return _Saved[game.sheet, game.body, game.rules, game.blow]  # type: ignore[name-defined]


def dump_state(state: AnyState) -> str:
    saved = _saved(state.game).model_construct(
        format=FORMAT,
        system=state.game.key,
        rules=state.rules,
        local_rules=state.local_rules,
        fighters=state.fighters,
        bench=state.bench,
        fight=state.fight,
    )
    return saved.model_dump_json()


def load_state(text: str) -> AnyState:
    data = from_json(text)
    if data["format"] > FORMAT:
        raise Refused("This channel was saved by a newer Clashbot: ask the host to upgrade.")
    for version in range(data["format"], FORMAT):
        data = _UPGRADES[version](data)
    game = GAMES[data["system"]]
    saved = _saved(game).model_validate(data)
    return State(game, saved.rules, saved.local_rules, saved.fighters, saved.bench, saved.fight)


def dump_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(events).decode()


def load_events(text: str) -> Sequence[Event]:
    return _EVENTS.validate_json(text)
