"""A quick way to make the rolls that people make most, such as `2d20kh1+7` or `(2d6+1d8+3)*2`.

Such a roll is a constant plus whole multiples of its pools, and always has the same dice. So its arithmetic
is folded and its reply laid out in advance. The result is the same as by the general way.
"""

from typing import NamedTuple

from engine.dice.arithmetic import Function, Operator
from engine.dice.modifiers import Rank
from engine.dice.pool import MOST_LISTED, struck
from engine.dice.reply import bold, line
from engine.dice.source import Dice
from engine.dice.tree import Brackets, Call, Labelled, Node, Number, Operation, Term
from engine.dice.wording import GAP, Wording


class _Part(NamedTuple):
    """A pool that is added `weight` times, less the dice at `dropped` when it is sorted."""

    weight: int
    size: int
    sides: int
    dropped: slice | None


class _Sum(NamedTuple):
    constant: int
    parts: tuple[_Part, ...] = ()

    def plus(self, other: "_Sum") -> "_Sum":
        return _Sum(self.constant + other.constant, self.parts + other.parts)

    def times(self, factor: int) -> "_Sum":
        parts = tuple(part._replace(weight=part.weight * factor) for part in self.parts)
        return _Sum(self.constant * factor, parts)


class Shortcut:
    """Rolls one folded sum."""

    __slots__ = ("_constant", "_parts", "_template")

    def __init__(self, folded: _Sum, wording: Wording) -> None:
        self._constant = folded.constant
        # Plain tuples unpack faster than named ones.
        self._parts = [(part.weight, part.size, part.sides, part.dropped) for part in folded.parts]
        pools = [", ".join(GAP * part.size) for part in folded.parts]
        self._template = (
            wording.framed([line(wording, pools, bold(GAP))]).replace("%", "%%").replace(GAP, "%s")
        )

    def roll(self, dice: Dice) -> tuple[int, list[int], str]:
        """Return the total, the faces, and the reply with every die in it."""
        total = self._constant
        faces: list[int] = []
        shown: list[int | str] = []
        for weight, size, sides, dropped in self._parts:
            drawn = dice.roll(size, sides)
            faces += drawn
            shown += drawn
            total += weight * sum(drawn)
            if dropped:
                for place in sorted(range(size), key=drawn.__getitem__)[dropped]:
                    total -= weight * drawn[place]
                    shown[place - size] = struck(drawn[place])
        shown.append(total)
        return total, faces, self._template % tuple(shown)


def shortcut(tree: Node, wording: Wording) -> Shortcut | None:
    """Return the quick way to roll `tree` once, if it has one."""
    folded = _fold(tree)
    return folded and Shortcut(folded, wording)


def _fold(node: Node) -> _Sum | None:
    match node:
        case Number(int(value)):
            return _Sum(value)
        case Term(tally=None) if node.faces.start == 1 and 0 < node.count <= MOST_LISTED:
            return _pool(node)
        case Brackets(inner) | Labelled(inner):
            return _fold(inner)
        case Call(Function.NEGATE, inner) if folded := _fold(inner):
            return folded.times(-1)
        case Operation() if (left := _fold(node.left)) and (right := _fold(node.right)):
            return _combine(node.operator, left, right)
        case _:
            return None


def _pool(term: Term) -> _Sum | None:
    match term.modifiers:
        case []:
            dropped = None
        case [Rank(keep, highest, count)]:
            dropped = Rank(not keep, highest, count).window(term.count)
        case _:
            return None
    return _Sum(0, (_Part(1, term.count, len(term.faces), dropped),))


def _combine(operator: Operator, left: _Sum, right: _Sum) -> _Sum | None:
    match operator:
        case Operator.ADD:
            return left.plus(right)
        case Operator.SUBTRACT:
            return left.plus(right.times(-1))
        case Operator.MULTIPLY if not right.parts:
            return left.times(right.constant)
        case Operator.MULTIPLY if not left.parts:
            return right.times(left.constant)
        case _:
            return None
