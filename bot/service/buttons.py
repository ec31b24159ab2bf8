"""The buttons that make moves. Each names the wait that it was made for, and goes stale with it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from bot.cards import prompt
from bot.cards.card import MAX_MENU, MAX_ROWS, ROW_WIDTH, Button, Card, Form, Menu, Verb, private, tag
from bot.cards.prompt import Awaited
from bot.service import waits
from bot.service.moves import play_text, submit
from bot.service.sitting import Sitting
from engine import Refused
from engine.choices import choices
from engine.game import Choice
from engine.grammar.spell import spell
from engine.markup import escape
from engine.moves import Kind, Param, Scope
from engine.names import together
from engine.state import AnyState

_MOVE = "move"
_TARGET = "target"
_NUMBERS_OFFERED = 10
_STALE = "That button is out of date, as the fight has moved on: `/fight status` has fresh ones."


def _waited_on(sitting: Sitting, step: int, fighter: int) -> Awaited:
    awaited = waits.awaited(sitting.seating, sitting.state)
    found = next((one for one in awaited if (one.step, tag(one.name)) == (step, fighter)), None)
    if found is None:
        raise Refused(_STALE)
    if not (sitting.is_gm or found.name in sitting.actor.fighters):
        raise Refused(f"That button is for {found.name}: only their player or a GM can press it.")
    return found


async def press(sitting: Sitting, step: int, fighter: int, line: int) -> None:
    name = _waited_on(sitting, step, fighter).name
    choice = next((one for one in choices(sitting.state, name) if prompt.choice_tag(one) == line), None)
    if choice is None:
        raise Refused(_STALE)
    await submit(sitting, [choice.move])


async def more(sitting: Sitting, *wait: int) -> Card:
    """List every move of one fighter's or, with no ids, ask which of the presser's fighters moves."""
    if wait:
        return _all_moves(sitting.state, _waited_on(sitting, *wait))
    awaited = waits.awaited(sitting.seating, sitting.state)
    mine = [one for one in awaited if one.name in sitting.actor.fighters] or awaited * sitting.is_gm
    if not mine:
        others = f"it waits on {together(one.name for one in awaited)}" if awaited else "it waits on nobody"
        raise Refused(f"The fight is not waiting on you: {others}.")
    if len(mine) == 1:
        return _all_moves(sitting.state, mine[0])
    return private("Who moves?", *(Button(one.name, Verb.MORE.of(one.step, tag(one.name))) for one in mine))


def _all_moves(state: AnyState, one: Awaited) -> Card:
    *moves, last = prompt.move_buttons(state, one)
    reacting = one.name in state.waiting
    extra = Button("Odds", Verb.ODDS.of(one.step, tag(one.name))) if reacting else prompt.aim_button(one)
    text = (
        f"**{escape(one.name)}** can do any of these. For anything else, use `/{state.game.key}` or `/post`."
    )
    return private(text, *moves[: MAX_ROWS * ROW_WIDTH - 2], last, extra)


async def awaited_name(sitting: Sitting, step: int, fighter: int) -> str:
    return _waited_on(sitting, step, fighter).name


async def aim_form(sitting: Sitting, step: int, fighter: int) -> Form:
    """Offer an action with its target and the game's commonest options, to be made without typing."""
    state, name = sitting.state, _waited_on(sitting, step, fighter).name
    actions = _actions(state, name)
    menus = [Menu(_MOVE, "Move", {key: choice.label for key, choice in actions.items()}, required=True)]
    me = state[name]
    foes = [other.name for other in state.fighters if other.able and state.side(other) != state.side(me)]
    if len(foes) > 1:
        menus.append(Menu(_TARGET, "Target", {foe: foe for foe in foes[:MAX_MENU]}, required=True))
    for key in state.game.menu:
        param = next(filter(None, (choice.move.spec.param(key) for choice in actions.values())), None)
        if param and (values := _values(state, name, param)):
            menus.append(Menu(key, param.key.capitalize(), {typed: typed for typed in values}))
    return Form(Verb.AIM.of(step, fighter), name, tuple(menus))


async def aim(sitting: Sitting, step: int, fighter: int, picked: Mapping[str, str]) -> None:
    state, name = sitting.state, _waited_on(sitting, step, fighter).name
    choice = _actions(state, name).get(picked.get(_MOVE, ""))
    if choice is None:
        raise Refused(_STALE)
    spec, args = choice.move.spec, dict(choice.move.args)
    for key, typed in picked.items():
        if key == _TARGET:
            if key in args:
                args[key] = (typed,) if isinstance(args[key], tuple) else typed
        elif key != _MOVE:
            param = spec.param(key)
            values = _values(state, name, param) if param else {}
            if typed not in values:
                raise Refused(f"{choice.label} does not take that `{key}`: leave it empty.")
            args[key] = values[typed]
    await play_text(sitting, spell(replace(choice.move, args=args)))


def _actions(state: AnyState, name: str) -> dict[str, Choice]:
    """Return a fighter's choices, once each whatever the target, by the values that a menu gives them."""
    distinct: dict[str, Choice] = {}
    for choice in choices(state, name):
        distinct.setdefault(str(tag(choice.label)), choice)
    return dict(islice(distinct.items(), MAX_MENU))


def _values(state: AnyState, name: str, param: Param) -> dict[str, Any]:
    """Return what a menu offers for an option, with no aliases, and those on the fighter's sheet first."""
    option = param.option
    if param.kind is Kind.NUMBER:
        low = max(option.low, 1)
        return {str(number): number for number in range(low, min(option.high + 1, low + _NUMBERS_OFFERED))}
    if param.kind is Kind.FLAG:
        return {"yes": True}
    trained = getattr(state[name].sheet, "skills", ())
    offered = sorted(
        unaliased(param.vocabulary(Scope(state, state[name]))), key=lambda pair: pair[0] not in trained
    )
    return dict(offered[:MAX_MENU])


def unaliased(vocabulary: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield one spelling for each meaning: its own name if that is among them, or else the first."""
    seen: list[Any] = []
    for spelling, meaning in vocabulary.items():
        if meaning not in seen:
            seen.append(meaning)
            yield (
                (str(meaning) if isinstance(meaning, str) and meaning in vocabulary else str(spelling)),
                meaning,
            )
