"""The syntax tree of a roll. Rolling, bounds, odds and wording all read this one tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from engine.dice.arithmetic import Function, Operator, Relation, Value
from engine.dice.modifiers import Modifier, Selection, Tally


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    text: str


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice rolled together: `name` is the `4d6` of `4d6kh3`, and `suffix` the `kh3`."""

    count: int
    faces: range
    modifiers: tuple[Modifier, ...]
    tally: Tally | None
    name: str
    suffix: str


@dataclass(frozen=True, slots=True)
class Group:
    """Several rolls whose totals are kept, dropped or counted as if each were a die."""

    members: tuple[Node, ...]
    modifiers: tuple[Selection, ...]
    tally: Tally | None
    suffix: str


@dataclass(frozen=True, slots=True)
class Operation:
    operator: Operator
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Comparison:
    """Worth 1 if it holds, and 0 if not."""

    relation: Relation
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Call:
    function: Function
    inner: Node


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: Node


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: Node
    label: str


Node: TypeAlias = Number | Term | Group | Operation | Comparison | Call | Brackets | Labelled


def walk(tree: Node) -> Iterator[Node]:
    """Yield every node in the order it is worked out: from the left, and parts before their whole."""
    waiting, backwards = [tree], []
    while waiting:
        node = waiting.pop()
        backwards.append(node)
        match node:
            case Operation() | Comparison():
                waiting += (node.left, node.right)
            case Call() | Brackets() | Labelled():
                waiting.append(node.inner)
            case Group():
                waiting += node.members
    return reversed(backwards)


def terms(tree: Node) -> list[Term]:
    """Return the dice of `tree`, from the left."""
    return [node for node in walk(tree) if isinstance(node, Term)]
