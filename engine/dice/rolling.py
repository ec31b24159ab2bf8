"""Turns a tree into a function that rolls it, so that a cached roll never walks its tree again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from engine.dice.arithmetic import FUNCTIONS, OPERATORS, RELATIONS, Value
from engine.dice.modifiers import Tally
from engine.dice.pool import Pool
from engine.dice.source import Dice
from engine.dice.throw import Throw, select
from engine.dice.tree import Brackets, Call, Comparison, Group, Labelled, Node, Number, Operation, Term

Roller: TypeAlias = Callable[[Throw], Value]


@dataclass(frozen=True, slots=True)
class Plan:
    """How to make a whole roll, with `spare` dice for its rerolls and explosions."""

    roll_once: Roller
    repeats: int
    spare: int

    def throw(self, dice: Dice) -> Throw:
        """Roll every repeat, rounding each total down."""
        throw = Throw(dice, self.spare)
        throw.totals = [math.floor(self.roll_once(throw)) for _ in range(self.repeats)]
        return throw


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
    modifiers = term.modifiers if term.count else ()

    def roll(throw: Throw) -> Value:
        pool = Pool(throw.draw(term.count, term.faces))
        throw.pools.append(pool)
        for modifier in modifiers:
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
    successes = pool.matching(tally.success)
    failures = pool.matching(tally.failure) if tally.failure else []
    pool.note(successes, "✓")
    pool.note(failures, "✗")
    return len(successes) - len(failures)
