"""A player resting their own character."""

from collections.abc import Mapping
from dataclasses import replace

from bot.service import marks
from bot.service.sitting import Sitting
from bot.service.stepping import StepDice, Undoing, play_moves, record
from engine import Refused, roster
from engine.common.rulings import rest as rest_move
from engine.moves import Actor
from engine.names import either, pick
from engine.play import Played, play
from engine.state import DEAD, AnyFighter, AnyState

_AS_GM = Actor(gm=True)


async def rest(sitting: Sitting, name: str | None, time: Mapping[str, int | None]) -> None:
    if not (sitting.settings.self_rest or sitting.is_server_gm):
        raise Refused("On this server only a GM can rest a character: ask one for `GM: rest`.")
    await marks.refresh(sitting)
    state, seats = sitting.state, sitting.seating.seats
    mine = {
        f.name: f for f in (*state.bench, *state.fighters) if not f.npc and seats[f.name].player == sitting.me
    }
    if not mine:
        raise Refused(
            "No character of yours is in this channel, and wounds stay where they were taken: rest there."
        )
    if name is None and len(mine) > 1:
        raise Refused(f"Say who rests: {either(mine)}.")
    fighter = pick(name or min(mine), mine, "character of yours here")
    move = rest_move.of("", name=(fighter.name,), **time)
    rested = _unless_death_lasts(state, fighter)
    if any(other.name == fighter.name and not other.npc for other in state.fighters):
        if state.begun:
            raise Refused(f"{fighter.name} is in the fight: rest once it has ended.")
        sitting.state = replace(state, fighters=_with(state.fighters, rested))
        await play_moves(sitting, _AS_GM, [move])
        return
    # They sit the open fight out, so the step is no part of it.
    dice = StepDice(sitting)
    aside = play(replace(state, fighters=(rested,), bench=(), fight=None), _AS_GM, [move], dice)
    benched = replace(state, bench=_with(state.bench, aside.state[fighter.name]))
    await record(sitting, Played(benched, aside.events), dice=dice, undoing=Undoing.PASSES_OVER)


def _unless_death_lasts(state: AnyState, fighter: AnyFighter) -> AnyFighter:
    """A death that nobody agreed to is no lasting mark, so a rest puts it right."""
    if fighter.status != DEAD or DEAD in fighter.marks:
        return fighter
    return roster.bearing(state, roster.recruit(state, fighter.sheet), fighter.marks)


def _with(fighters: tuple[AnyFighter, ...], new: AnyFighter) -> tuple[AnyFighter, ...]:
    return tuple(new if old.name == new.name else old for old in fighters)
