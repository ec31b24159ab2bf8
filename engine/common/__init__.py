"""The moves that every game has."""

from engine.common import basics, rulings, staging

COMMON_MOVES = (
    basics.pass_,
    basics.take,
    basics.yield_,
    basics.retarget,
    rulings.set_,
    rulings.damage,
    rulings.heal,
    rulings.effect,
    rulings.clear,
    rulings.call,
    rulings.rest,
    staging.npc,
    staging.side,
    staging.remove,
    staging.rule,
    staging.pause,
    staging.resume,
)
