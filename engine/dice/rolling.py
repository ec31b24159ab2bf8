"""Turns a tree into a function that rolls it, so that a cached roll never walks its tree again."""

from collections.abc import Callable
from typing import TypeAlias

from engine.dice.arithmetic import FUNCTIONS, OPERATORS, RELATIONS, Value
from engine.dice.modifiers import Tally
from engine.dice.pool import Pool
from engine.dice.throw import Throw, select
from engine.dice.tree import Brackets, Call, Comparison, Group, Labelled, Node, Number, Operation, Term

Roller: TypeAlias = Callable[[Throw], Value]

_MARKS = {1: "✓", -1: "✗"}


def roller(node: Node) -> Roller:
    """Return a function that rolls `node` from the left, leaving its pools with the throw."""
    match node:
        case Number(value):
            return lambda _: value
        case Term():
            return _term(node)
        case Group():
            return _group(node)
        case Operation():
            operate, left, right = OPERATORS[node.operator], roller(node.left), roller(node.right)
            return lambda throw: operate(left(throw), right(throw))
        case Comparison():
            holds, left, right = RELATIONS[node.relation], roller(node.left), roller(node.right)
            return lambda throw: int(holds(left(throw), right(throw)))
        case Call():
            function, inner = FUNCTIONS[node.function], roller(node.inner)
            return lambda throw: function(inner(throw))
        case Brackets() | Labelled():
            return roller(node.inner)


def _term(term: Term) -> Roller:
    def roll(throw: Throw) -> Value:
        pool = Pool(throw.draw(term.count, term.faces))
        throw.pools.append(pool)
        for modifier in term.modifiers:
            throw.modify(pool, modifier, term.faces)
        return _count(pool, term.tally) if term.tally else pool.total()

    return roll


def _group(group: Group) -> Roller:
    members = [roller(member) for member in group.members]

    def roll(throw: Throw) -> Value:
        pool = Pool([member(throw) for member in members])
        throw.pools.append(pool)
        for modifier in group.modifiers:
            select(pool, modifier)
        return _count(pool, group.tally) if group.tally else pool.total()

    return roll


def _count(pool: Pool, tally: Tally) -> int:
    total = 0
    for place in pool.kept():
        if score := tally.score(pool.values[place]):
            pool.note(place, _MARKS[score])
            total += score
    return total
