"""The operating system's secure randomness, as dice. Nothing else in the engine reaches for it."""

import os
from array import array
from collections.abc import Iterator
from itertools import islice

_DRAWS = 1 << 32
_BATCH_BYTES = 4096


class SecureDice:
    """Dice from `os.urandom`, read in bulk because one system call costs more than a whole roll.

    A draw that would favour the low faces is passed over. No draw is used twice, even across threads.
    """

    def __init__(self) -> None:
        self._draws: Iterator[int] = iter(())

    def roll(self, count: int, sides: int) -> list[int]:
        fair = _DRAWS - _DRAWS % sides
        faces = [draw % sides + 1 for draw in islice(self._draws, count) if draw < fair]
        if len(faces) < count:
            self._draws = iter(array("I", os.urandom(_BATCH_BYTES)))
            faces += self.roll(count - len(faces), sides)
        return faces

    def forget(self) -> None:
        """Throw away the draws that were read ahead."""
        self._draws = iter(())


SECURE = SecureDice()

# A forked child would otherwise roll the same faces as its parent. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=SECURE.forget)
