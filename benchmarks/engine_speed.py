"""Times the engine alone on random Skill Clash duels: no parsing, wording or database.

Run it with `python -m benchmarks.engine_speed`. Times are the least CPU time of several rounds, since
whatever else the machine is doing can only add to them.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from engine import fights, roster
from engine.choices import choices
from engine.moves import Actor, Move
from engine.play import play
from engine.state import AnyState, Order, State
from engine.systems.clash import CLASH

TARGET = 10_000
DUELS = 40
ROUNDS = 15

Duel = tuple[AnyState, list[tuple[Actor, list[Move]]]]


@dataclass(frozen=True)
class Figures:
    """Moves a second on one core."""

    moves: int
    """How many were timed in each round."""
    playing: float
    """`play` alone, which checks a move, rolls it and reports it."""
    choosing_and_playing: float
    """With every legal option listed first, and one picked at random."""


class _SeededDice:
    def __init__(self) -> None:
        self._random = Random(1)

    def roll(self, count: int, sides: int) -> list[int]:
        return [self._random.randrange(sides) + 1 for _ in range(count)]


def measure() -> Figures:
    """Play the same duels both ways."""
    duels = _random_duels()
    moves = sum(len(posts) for _, posts in duels)
    return Figures(
        moves,
        moves / min(_seconds(lambda: _replay(duels)) for _ in range(ROUNDS)),
        moves / min(_seconds(_random_duels) for _ in range(ROUNDS // 5)),
    )


def _random_duels() -> list[Duel]:
    """Play ready-made characters to a win, with each move picked from all that are on offer."""
    random, dice = Random(1), _SeededDice()
    duels = []
    for _ in range(DUELS):
        state = fights.open_fight(State(CLASH, CLASH.rules()), spar=True, order=Order.TURNS)
        for sheet in random.sample(CLASH.ready_made, 2):
            state = fights.join(state, roster.recruit(state, sheet)).state
        start = state = fights.begin(state, dice).state
        posts = []
        while state.awaited and not state.winner:
            name = (state.waiting or state.up)[0]
            posts.append((Actor((name,)), [random.choice(list(choices(state, name))).move]))
            state = play(state, *posts[-1], dice).state
        duels.append((start, posts))
    return duels


def _replay(duels: list[Duel]) -> None:
    dice = _SeededDice()
    for state, posts in duels:
        for actor, moves in posts:
            state = play(state, actor, moves, dice).state


def _seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def main() -> None:
    figures = measure()
    print(f"{f'{figures.moves:,} moves in {DUELS} duels':40}{'a second':>10}")
    print(f"{f'playing (the target is {TARGET:,})':40}{figures.playing:10,.0f}")
    print(f"{'listing all options, then playing one':40}{figures.choosing_and_playing:10,.0f}")


if __name__ == "__main__":
    main()
