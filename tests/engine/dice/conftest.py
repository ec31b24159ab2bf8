"""Rolls with dice that fall as a test says."""

from collections.abc import Callable

import pytest

from engine.dice import Result
from engine.dice.formula import parse


class LoadedDice:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self.left = list(faces)

    def roll(self, count: int, sides: int) -> list[int]:
        faces = [self.left.pop(0) for _ in range(count)]
        assert all(1 <= face <= sides for face in faces)
        return faces


@pytest.fixture
def rolled() -> Callable[..., Result]:
    """`rolled("2d6", 3, 4)` makes the roll, and checks that it drew exactly those faces."""

    def roll(text: str, *faces: int) -> Result:
        dice = LoadedDice(faces)
        result = parse(text).roll(dice)
        assert dice.left == []
        return result

    return roll
