"""Standing orders: what a fighter does when their player does not."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.cards.card import Card, mention, moment, private
from bot.service import entering
from bot.service.sitting import Sitting
from bot.service.stepping import play_moves
from bot.store import channels, characters
from bot.store.characters import Character
from engine import Refused, roster
from engine.choices import best_free_defence
from engine.common.options import Subjects
from engine.common.staging import pause
from engine.grammar.lines import marked_lines
from engine.grammar.parse import parse
from engine.markup import code, escape
from engine.moves import Actor, Move, Scope, Slot, move
from engine.names import fold, together
from engine.state import AnyState, State
from engine.systems import GAMES

MAX_AWAY_DAYS = 60
MAX_ORDERS = 500

_MOST_STEPS_AT_ONCE = 60
_DAY = 24 * 3600
_NEW_LINE = re.compile(r"(?:\\n|[\s;,|/])+(?=\W{0,3}(?:re)?action\W{0,3}:)", re.IGNORECASE)
_CLEARING = ("none", "off", "clear")


@move(Slot.GM)
async def skip(sitting: Sitting, name: Subjects = ()) -> None:
    """Play a fighter's standing orders now, rather than wait for them."""
    for who in skipped(sitting, name):
        if who in sitting.seating.waits:
            await carry_out(sitting, who, "skipped")


def skipped(sitting: Sitting, names: tuple[str, ...]) -> list[str]:
    """Return whom a skip would move, or refuse it."""
    awaited = list(sitting.seating.waits)
    if not awaited:
        raise Refused("The fight is waiting on nobody: there is nothing to skip.")
    if names and not set(names) & set(awaited):
        raise Refused(f"The fight is not waiting on {together(names)}: skip {together(awaited)} instead.")
    return [name for name in awaited if name in names or not names]


async def carry_out(sitting: Sitting, name: str, why: str, *, acts: bool = True) -> None:
    """Answer all that waits on a fighter, and then use their turn if they hold it."""
    character = await entering.character_of(sitting, name)
    orders = character.orders if character else ""
    heading = f"🕰️ Standing orders for **{escape(name)}** ({why})"
    held = _turn_held(sitting.state, name)
    for attack in [attack for attack in sitting.state.attacks if attack.target == name]:
        if any(waiting.number == attack.number for waiting in sitting.state.attacks):
            ordered = _ordered(sitting.state, name, orders, Slot.REACTION)
            alone = [*ordered, best_free_defence(sitting.state, attack)]
            singly = [replace(line, against=attack.attacker) for line in alone]
            await _first_legal(sitting, [*ordered, *singly], heading)
    state = sitting.state
    if acts and held and held == _turn_held(state, name) and name not in state.waiting and not state.winner:
        passing = state.game.by_name["pass"].of(name)
        await _first_legal(sitting, [*_ordered(state, name, orders, Slot.ACTION), passing], heading)


def _turn_held(state: AnyState, name: str) -> int | None:
    return state.fight.round if state.fight and name in state.up else None


def _ordered(state: AnyState, name: str, orders: str, slot: Slot) -> list[Move]:
    lines = [replace(line, who="") for line in marked_lines(orders) if line.slot is slot]
    with suppress(Refused):
        return parse(lines, Scope(state), Actor((name,)))
    return []


async def _first_legal(sitting: Sitting, moves: list[Move], heading: str) -> None:
    *preferred, last = moves
    for line in preferred:
        with suppress(Refused):
            await play_moves(sitting, Actor(line.fighters), [line], heading)
            return
    await play_moves(sitting, Actor(last.fighters), [last], heading)


async def follow_up(sitting: Sitting) -> None:
    """Move whoever is away or reacts at once, until the fight waits on a person."""
    while sitting.state.begun and not sitting.fight.paused and (found := await _next_automatic(sitting)):
        if len(sitting.steps) >= _MOST_STEPS_AT_ONCE:
            sitting.woken.append(sitting.channel.id)
            return
        name, is_away = found
        await carry_out(sitting, name, "away" if is_away else "automatic", acts=is_away)
        await doze_if_deserted(sitting)


async def _next_automatic(sitting: Sitting) -> tuple[str, bool] | None:
    players = {name: player for name in sitting.seating.waits if (player := sitting.player_of(name))}
    if not players:
        return None
    server = sitting.request.server
    automatic = await characters.on_automatic(sitting.db, server, set(players.values()), sitting.now)
    for name, player in players.items():
        if player not in automatic:
            continue
        if await characters.away_until(sitting.db, server, player) > sitting.now:
            return name, True
        character = await entering.character_of(sitting, name)
        if character and character.auto and name in sitting.state.waiting:
            return name, False
    return None


async def doze_if_deserted(sitting: Sitting) -> None:
    """Pause a fight in which a whole round has passed with no post from a person."""
    fight = sitting.fight
    if fight.round > sitting.staffing.human_round + 1 and not (fight.paused or sitting.state.winner):
        await play_moves(sitting, Actor(gm=True), [pause.of()])
        sitting.staffing.dozing = True
        sitting.say("A whole round passed with no post from anyone. The next move starts the clock again.")


async def set_orders(sitting: Sitting, text: str | None, auto: bool | None, name: str | None) -> Card:
    character = await entering.own_character(sitting, name)
    if text is not None:
        character.orders = "" if fold(text) in _CLEARING else _checked(sitting, character, text)
    if auto is not None:
        character.auto = auto
    await characters.save(sitting.db, character)
    if character.auto:
        await _wake_fights(sitting)
    lines = {line.slot: line.raw for line in marked_lines(character.orders)}
    return private(
        "\n".join(
            [
                f"Standing orders for **{escape(character.name)}**:",
                f"- {escape(lines.get(Slot.REACTION, 'Reaction: the best free defence'))}",
                f"- {escape(lines.get(Slot.ACTION, 'Action: pass'))}",
                "The reaction plays at once." if character.auto else "They play at a deadline or a skip.",
            ]
        )
    )


def _checked(sitting: Sitting, character: Character, text: str) -> str:
    """Return orders as one line for each slot, once they have been read against the character's sheet."""
    example = "`Reaction: take; Action: pass`"
    if len(text) > MAX_ORDERS:
        raise Refused(f"Standing orders hold at most {MAX_ORDERS} characters, as in {example}.")
    rows = [row for row in _NEW_LINE.sub("\n", text).splitlines() if row.strip()]
    lines = marked_lines("\n".join(rows))
    slots = [line.slot for line in lines]
    if len(lines) != len(rows) or len(set(slots)) != len(slots) or set(slots) - {Slot.REACTION, Slot.ACTION}:
        raise Refused(f"{code(text)} is not one reaction line and one action line, as in {example}.")
    state, name = _reading_state(sitting, character)
    parse([replace(line, who="") for line in lines], Scope(state), Actor((name,)))
    return "\n".join(line.raw for line in lines)


def _reading_state(sitting: Sitting, character: Character) -> tuple[AnyState, str]:
    """Return the fight here if the character is in it, so that orders can name a target."""
    if name := entering.fighter_for(sitting, character):
        return sitting.state, name
    game = GAMES[character.system]
    state: AnyState = State(game, sitting.rules_for(game))
    fighter = roster.recruit(state, game.sheet.model_validate(character.sheet))
    return replace(state, fighters=(fighter,)), fighter.name


async def away(sitting: Sitting, days: int) -> None:
    if not 0 <= days <= MAX_AWAY_DAYS:
        raise Refused(f"You can be away for up to {MAX_AWAY_DAYS} days, or give 0 to come back.")
    until = sitting.now + days * _DAY
    await characters.set_away(sitting.db, sitting.request.server, sitting.me, until)
    if days:
        sitting.say(
            f"{mention(sitting.me)} is away, and back {moment(until)}. Their standing orders play meanwhile."
        )
        await _wake_fights(sitting)
    else:
        sitting.say(f"{mention(sitting.me)} is back.")


async def _wake_fights(sitting: Sitting) -> None:
    for channel in await channels.open_on(sitting.db, sitting.request.server):
        seating = channel.seating
        if any(seating.seat(name).player == sitting.me for name in seating.waits):
            sitting.woken.append(channel.id)
