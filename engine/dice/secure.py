"""The operating system's secure randomness, as dice. Nothing else in the engine reaches for it."""

import os
from array import array
from collections.abc import Iterator
from itertools import islice

_BYTE = 1 << 8
_WORD = 1 << 32
_BATCH = 1024


class SecureDice:
    """Dice from `os.urandom`. A draw that would favour the low faces is passed over.

    Small dice are rolled ahead in batches, because a system call costs as much as a whole roll. Taking
    the next face is a single step to the interpreter, so threads never share one.
    """

    def __init__(self) -> None:
        self._ahead: dict[int, Iterator[int]] = {}

    def roll(self, count: int, sides: int) -> list[int]:
        faces = [*islice(self._ahead.get(sides, ()), count)]
        while (missing := count - len(faces)) > 0:
            if sides < _BYTE:
                self._ahead[sides] = batch = iter(_small_faces(sides))
                faces += islice(batch, missing)
            else:
                faces += _large_faces(missing, sides)
        return faces

    def forget(self) -> None:
        """Throw away the faces that were rolled ahead."""
        self._ahead.clear()


def _small_faces(sides: int) -> bytes:
    fair = _BYTE - _BYTE % sides
    faces = (bytes(range(1, sides + 1)) * _BYTE)[:_BYTE]
    return os.urandom(_BATCH).translate(faces, delete=bytes(range(fair, _BYTE)))


def _large_faces(most: int, sides: int) -> list[int]:
    fair = _WORD - _WORD % sides
    return [draw % sides + 1 for draw in array("I", os.urandom(4 * most)) if draw < fair]


SECURE = SecureDice()

# A forked child would otherwise roll the same faces as its parent. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=SECURE.forget)
