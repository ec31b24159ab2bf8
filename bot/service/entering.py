"""From a player's character to a fighter in this channel."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count

from bot.service.sitting import Sitting, server_rules
from bot.store import channels, characters
from bot.store.characters import Character
from bot.store.seating import Seat
from engine import Refused, fights, roster
from engine.forms import BaseSheet
from engine.game import AnyGame
from engine.names import either, fold, pick, same
from engine.state import DEAD, AnyFighter, AnyState, State


async def turn_to(sitting: Sitting, game: AnyGame) -> None:
    """Ready the channel for a game, under the server's house rules. Another game's characters are shelved."""
    state, channel = sitting.state, sitting.channel
    if state.fight and game is not state.game:
        raise Refused(f"The fight here is {state.game.title}: use `/{state.game.key}`, or another channel.")
    if state.fight:
        return
    rules = server_rules(sitting.settings, game)
    if game is not state.game:
        await channels.shelve(sitting.db, channel.id, state, sitting.seating.seats)
        shelved = await channels.unshelve(sitting.db, channel.id, game.key)
        state, sitting.seating.seats = shelved or (State(game, rules), {})
        sitting.seating.calls = []
        channel.floor = channel.head + 1
    sitting.state = fights.adopt_rules(state, rules)


async def character_of(sitting: Sitting, name: str) -> Character | None:
    """Return the character behind one of the channel's fighters."""
    seat = sitting.seating.seat(name)
    if seat.player is None:
        return None
    system = sitting.state.game.key
    return await characters.find(sitting.db, sitting.request.server, seat.player, system, seat.character)


def fighter_for(sitting: Sitting, character: Character) -> str | None:
    """Return the name under which a character is in the fight, or between fights in the channel."""
    if character.system == sitting.state.game.key:
        for fighter in sitting.state.fighters:
            seat = sitting.seating.seat(fighter.name)
            if (seat.player, seat.character) == (character.player_id, character.key):
                return fighter.name
    return None


async def own_sheets(sitting: Sitting, game: AnyGame) -> tuple[BaseSheet, ...]:
    return tuple(_sheets(await characters.owned_by(sitting.db, sitting.request.server, sitting.me), game))


def _sheets(owned: list[Character], game: AnyGame) -> list[BaseSheet]:
    return [game.sheet.model_validate(one.sheet) for one in owned if one.sheet and one.system == game.key]


async def own_character(sitting: Sitting, name: str | None) -> Character:
    """Return the asker's character of this name, or else the one that is here, or their only one."""
    server, system = sitting.request.server, sitting.state.game.key
    owned = await characters.owned_by(sitting.db, server, sitting.me)
    here = {}
    for fighter in sitting.mine + [f for f in sitting.state.fighters if f.npc]:
        seat = sitting.seating.seat(fighter.name)
        if seat.player == sitting.me:
            known = next((one for one in owned if (one.system, one.key) == (system, seat.character)), None)
            here[fighter.name] = known or Character(server, sitting.me, system, seat.character, fighter.name)
    saved = {one.name: one for one in reversed(owned) if one.sheet}
    if name:
        return pick(name, saved | here, "character of yours")
    candidates = here or saved
    if not candidates:
        raise Refused("You have no character yet: make one with `/sheet new`, or join a fight.")
    if len({one.key for one in candidates.values()}) > 1:
        raise Refused(f"Say which character: {either(candidates)}.")
    return next(iter(candidates.values()))


async def choose_sheet(
    sitting: Sitting, game: AnyGame, player: int, name: str | None, *, taken: Collection[str] = ()
) -> BaseSheet:
    """Return the sheet named or, by default, the player's one that is here, their newest, or a ready-made."""
    owned = await characters.owned_by(sitting.db, sitting.request.server, player)
    own = {sheet.name: sheet for sheet in _sheets(owned, game)}
    if name:
        ready = {sheet.name: sheet for sheet in game.ready_made if not same(sheet.name, own)}
        return pick(name, own | ready, f"{game.title} character")
    dead = {one.key for one in owned if one.system == game.key and DEAD in one.marks_at(sitting.now)}
    present = {fold(f.name): f for f in _present(sitting.state)} if game is sitting.state.game else {}
    seats = sitting.seating.seats
    theirs = [
        key for key, fighter in present.items() if not fighter.npc and seats[fighter.name].player == player
    ]
    if own:
        return min(own.values(), key=lambda sheet: (fold(sheet.name) in dead, fold(sheet.name) not in theirs))

    def is_free(sheet: BaseSheet) -> bool:
        key = fold(sheet.name)
        if key in dead or same(sheet.name, taken):
            return False
        return (
            key not in present or (present[key].able and key in theirs) or _gives_way(sitting, present[key])
        )

    returning = (
        present[key].sheet for key in theirs if same(present[key].name, (s.name for s in game.ready_made))
    )
    return next(filter(is_free, returning), None) or next(filter(is_free, _ready_made(game)))


def _ready_made(game: AnyGame) -> Iterator[BaseSheet]:
    """Yield the heroes, and then namesakes of theirs without end. The last ready-made sheet is a mook."""
    heroes = game.ready_made[:-1] or game.ready_made
    yield from heroes
    for number in count(2):
        yield from (hero.model_copy(update={"name": f"{hero.name} {number}"}) for hero in heroes)


def _present(state: AnyState) -> tuple[AnyFighter, ...]:
    return state.bench + state.fighters


def _gives_way(sitting: Sitting, fighter: AnyFighter) -> bool:
    """Whether a name can pass to another player, since its bearer has nothing here to lose."""
    state = sitting.state
    if fighter.npc:
        return False
    unhurt = fighter.able and fighter.body == state.game.fresh(fighter.sheet, state.rules)
    seat = sitting.seating.seats[fighter.name]
    return not seat.entered and (unhurt or seat.player is None)


async def require_fit(
    sitting: Sitting, game: AnyGame, player: int, sheet: BaseSheet, *, spar: bool
) -> Character:
    """Return the character behind a sheet, unless they are dead, down or fighting elsewhere."""
    server, key = sitting.request.server, fold(sheet.name)
    game.vet(sheet, sitting.rules_for(game))
    found = await characters.find(sitting.db, server, player, game.key, key)
    character = found or Character(server, player, game.key, key, sheet.name)
    if DEAD in character.marks_at(sitting.now):
        raise Refused(f"{sheet.name} is dead: use another character, or ask a GM to use `/sheet clear`.")
    if not spar and character.engaged != sitting.channel.id and await is_engaged(sitting, character):
        raise Refused(f"{sheet.name} is in another fight: finish that one, spar, or use another character.")
    if game is sitting.state.game and not _arriving(sitting, character, sheet).able:
        raise Refused(f"{sheet.name} is in no state to fight here: use `/sheet rest` first.")
    return character


async def is_engaged(sitting: Sitting, character: Character) -> bool:
    """Whether a character is still in their last real fight. Its channel is asked, so none is released."""
    if character.engaged is None:
        return False
    channel, state, _ = await channels.load(sitting.db, character.server_id, character.engaged)
    if channel is None or state is None or channel.deleted_at or state.fight is None or state.fight.spar:
        return False
    seats = [channel.seating.seats[fighter.name] for fighter in state.fighters if not fighter.npc]
    played = {(state.game.key, seat.player, seat.character) for seat in seats}
    return (character.system, character.player_id, character.key) in played


def _arriving(sitting: Sitting, character: Character, sheet: BaseSheet) -> AnyFighter:
    """Return a character with their marks, and the wounds that they had in this channel."""
    state = sitting.state
    fighter = roster.recruit(state, sheet)
    known = next((f for f in _present(state) if not f.npc and same(f.name, [sheet.name])), None)
    held = same(sheet.name, sitting.seating.seats)
    if held and sitting.seating.seats[held].player != character.player_id:
        if not _gives_way(sitting, known) if known else sitting.seating.seats[held].entered:
            raise Refused(f"Someone else's {held} is here already: use a character with another name.")
    elif known:
        fighter = roster.returning(state, known, fighter)
    return roster.bearing(state, fighter, character.marks_at(sitting.now))


async def seat(
    sitting: Sitting, character: Character, sheet: BaseSheet, *, consents: bool = False
) -> AnyFighter:
    """Give a character their seat, and return the fighter who is to join."""
    state, seats = sitting.state, sitting.seating.seats
    fighter = _arriving(sitting, character, sheet)
    if state.fight and not state.fight.spar:
        character.engaged = sitting.channel.id
    await characters.save(sitting.db, character)
    if state.fight is None:
        sitting.state = replace(
            state, fighters=tuple(f for f in state.fighters if not same(f.name, [sheet.name]))
        )
    sitting.staffing.npcs.pop(fighter.name, None)
    now = sitting.now
    seats[fighter.name] = Seat(
        character.player_id, character.key, consents, state.fight is not None, now, now
    )
    return fighter


async def drop_in(sitting: Sitting, game: AnyGame, name: str | None) -> None:
    """Between fights, bring the asker's character into the channel, so that they can roll or be healed."""
    if sitting.state.fight:
        raise Refused("You have no fighter in this fight: use `/fight join` first.")
    sheet = await choose_sheet(sitting, game, sitting.me, name)
    server, key = sitting.request.server, fold(sheet.name)
    found = await characters.find(sitting.db, server, sitting.me, game.key, key)
    fighter = await seat(sitting, found or Character(server, sitting.me, game.key, key, sheet.name), sheet)
    sitting.state = fights.join(sitting.state, fighter).state
