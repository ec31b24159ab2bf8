"""Ending a fight, which is final: its seed is shown, and its marks are written or put up for consent."""

from bot.cards.board import board
from bot.cards.card import Button, Style, Verb, mention
from bot.service import consent, marks
from bot.service.outcome import Board
from bot.service.sitting import Sitting, new_seed
from bot.service.stepping import StepDice, Undoing, record
from bot.store import fights as records
from bot.store.seating import Staffing, Stake
from engine import Refused, fights
from engine.events import Note
from engine.play import Played

SILENCE = 72 * 3600


async def end(sitting: Sitting, lasting: bool | None = None) -> None:
    """`lasting` says whether marks last. It binds only those characters for whom the asker can speak."""
    state = sitting.state
    if state.fight is None and lasting and sitting.seating.stakes:
        await confirm_marks(sitting, sitting.channel.fight)
    elif not sitting.fight.round:
        _require_may_call_off(sitting)
        await finish(sitting)
    elif sitting.is_gm or (sitting.mine and state.winner and not state.attacks):
        await finish(sitting, lasting)
    elif sitting.is_refereed or not sitting.mine:
        raise Refused("Only a GM can end this fight now: ask one, or if you are in it use `/fight leave`.")
    elif _are_silent(sitting, consent.opponents(sitting, sitting.me)):
        await finish(sitting, abandoned=True)
    elif consent.is_agreed(sitting, consent.ENDING, "end the fight", "`/fight end`"):
        await finish(sitting, lasting)


def _require_may_call_off(sitting: Sitting) -> None:
    idle = sitting.now - sitting.channel.watched_at >= SILENCE
    deserted = not (sitting.is_refereed or sitting.state.fighters)
    if not (sitting.is_gm or idle or deserted or (sitting.mine and not sitting.is_refereed)):
        raise Refused("Only those who run this fight can call it off, until it has been idle for 72 hours.")


def _are_silent(sitting: Sitting, players: set[int]) -> bool:
    seats = sitting.seating.seats.values()
    return all(
        sitting.now - seat.heard >= SILENCE for seat in seats if seat.entered and seat.player in players
    )


async def finish(sitting: Sitting, lasting: bool | None = None, *, abandoned: bool = False) -> None:
    channel, seating, fight = sitting.channel, sitting.seating, sitting.fight
    dice = StepDice(sitting)
    last = fights.last_moments(sitting.state, dice)
    waived = abandoned or fight.spar or not fight.round or (lasting is False and sitting.is_server_gm)
    stakes = [] if waived else await marks.at_stake(sitting, last.state)
    agreed = [s for s in stakes if seating.seats[s.name].consents or (lasting and _speaks_for(sitting, s))]
    closed = fights.close(last.state, {stake.name for stake in agreed})
    verdict = Note(
        "", _verdict(last.state.winner, begun=fight.round > 0, spar=fight.spar, abandoned=abandoned)
    )
    await record(sitting, Played(closed, [*last.events, verdict]), dice=dice, undoing=Undoing.STOPS)
    for stake in agreed:
        await marks.make_last(sitting, stake)
    if fight.round:
        await records.finish(sitting.db, channel.id, channel.fight, channel.head)
        sitting.board = Board(channel.fight, channel.board, board(last.state, over=True), over=True)
        seating.stakes = [stake for stake in stakes if stake not in agreed]
        _ask_for_marks(sitting)
        sitting.say(f"-# Its seed was {channel.seed}. To check every die, use `/fight export`.")
    channel.seed, channel.board = new_seed(), None
    seating.staffing, seating.owed_keys = Staffing(), {}
    seating.seats = {fighter.name: seating.seats[fighter.name] for fighter in closed.fighters}
    for seat in seating.seats.values():
        seat.entered = seat.consents = False


def _verdict(winner: str, *, begun: bool, spar: bool, abandoned: bool) -> str:
    if not begun:
        return "The fight is called off."
    how = f", won by {winner}" if winner else " after 72 hours of silence" if abandoned else ""
    after = "Nothing from it lasts." if spar else "Wounds stay in this channel until a rest."
    return f"🏁 The {'spar' if spar else 'fight'} is over{how}. {after}"


def _speaks_for(sitting: Sitting, stake: Stake) -> bool:
    return sitting.is_server_gm or stake.player == sitting.me


def _ask_for_marks(sitting: Sitting) -> None:
    if stakes := sitting.seating.stakes:
        sitting.say("These marks last only if the character's player or a server GM confirms them:")
        sitting.say(*(f"- {mention(s.player)} {marks.described(s.name, s.marks)}" for s in stakes))
        sitting.offer(Button("Confirm marks", Verb.MARKS.of(sitting.channel.fight), Style.DANGER))


async def confirm_marks(sitting: Sitting, fight: int) -> None:
    seating = sitting.seating
    if fight != sitting.channel.fight or not seating.stakes:
        raise Refused("No marks are waiting from that fight: `/sheet list` shows those that lasted.")
    confirmed = [stake for stake in seating.stakes if _speaks_for(sitting, stake)]
    if not confirmed:
        raise Refused("Only the character's player or a server GM can confirm those marks.")
    seating.stakes = [stake for stake in seating.stakes if stake not in confirmed]
    for stake in confirmed:
        await marks.make_last(sitting, stake)
