"""Challenges: the quickest way into a duel, and one that cannot be used to pester."""

from dataclasses import replace

from bot.cards import card
from bot.cards.card import Button, Style, Verb, mention
from bot.cards.sheets import sheet_lines
from bot.service import ending, entering, fights, orders
from bot.service.scripts import sheet_fields
from bot.service.sitting import Sitting
from bot.store import challenges
from bot.store.challenges import Challenge, Outcome
from bot.store.database import lock
from engine import Refused
from engine import fights as life
from engine.markup import escape
from engine.state import Order
from engine.systems import GAMES


async def challenge(
    sitting: Sitting, opponent: int, system: str | None, spar: bool, character: str | None = None
) -> None:
    fights.require_arena(sitting)
    if opponent == sitting.me:
        raise Refused("A duel takes two: challenge someone else, or use `/fight start` and `GM: npc`.")
    game, request = sitting.game(system), sitting.request
    await lock(sitting.db, sitting.me)
    made = [
        one
        for one in await challenges.recent(sitting.db, request.server, request.now)
        if one.challenger == sitting.me
    ]
    if any(one.outcome == Outcome.OPEN for one in made):
        raise Refused("You have a challenge open already: wait for its answer, or use `/fight decline`.")
    earlier = {one.outcome for one in made if one.opponent == opponent}
    if Outcome.DECLINED in earlier:
        raise Refused("They declined your last challenge: you can ask again a day after that.")
    mine = await entering.choose_sheet(sitting, game, sitting.me, character)
    theirs = await entering.choose_sheet(sitting, game, opponent, None, taken=[mine.name])
    if character is None:
        mine = await entering.choose_sheet(sitting, game, sitting.me, None, taken=[theirs.name])
    pairs = ((sitting.me, mine), (opponent, theirs))
    keys = {(await entering.require_fit(sitting, game, *pair, spar=spar)).key for pair in pairs}
    if len(keys) == 1:
        raise Refused(f"You would both be {mine.name}: choose another `character`.")
    sheets = (sheet_fields(mine), sheet_fields(theirs))
    place = (request.id, request.server, request.channel)
    new = Challenge(*place, sitting.me, opponent, game.key, spar, sheets, Outcome.OPEN, request.now)
    await challenges.save(sitting.db, new)
    stakes = "a spar: nothing lasts" if spar else "**a real fight**: wounds, and even death, will last"
    sitting.say(
        f"⚔️ {mention(opponent)}, {mention(sitting.me)} challenges you to {game.title}. It is {stakes}.",
        ping=[] if Outcome.WITHDRAWN in earlier else [opponent],
    )
    for player, sheet in pairs:
        sitting.say(f"**{escape(sheet.name)}** · {mention(player)}", *sheet_lines(sheet, game))
    sitting.offer(
        Button("Accept", Verb.ACCEPT.of(new.id), Style.GOOD), Button("Decline", Verb.DECLINE.of(new.id))
    )


async def accept(sitting: Sitting, id_: int | None = None) -> None:
    found = await _open_one(sitting, id_)
    if sitting.me != found.opponent:
        raise Refused("That challenge is for someone else: make your own with `/fight challenge`.")
    if found.channel_id != sitting.channel.id:
        raise Refused("That challenge was made in another channel: accept it there.")
    fights.require_arena(sitting)
    game = GAMES[found.system]
    await challenges.save(sitting.db, replace(found, outcome=Outcome.ACCEPTED))
    await fights.open_fight(sitting, game, spar=found.spar, order=Order.TURNS)
    # The opponent joins first, and so moves first where no initiative is rolled.
    for player, fields in ((found.opponent, found.sheets[1]), (found.challenger, found.sheets[0])):
        sheet = game.sheet.model_validate(fields)
        character = await entering.require_fit(sitting, game, player, sheet, spar=found.spar)
        fighter = await entering.seat(sitting, character, sheet, consents=True)
        sitting.state = life.join(sitting.state, fighter).state
    await fights.roll_initiative(sitting)
    sitting.say("-# Press a button, or write a post with `Action:` and `Reaction:` lines. `/help` shows how.")
    await orders.follow_up(sitting)


async def decline(sitting: Sitting, id_: int | None = None) -> None:
    """The opponent declines, or the challenger withdraws."""
    found = await _open_one(sitting, id_)
    if sitting.me not in (found.challenger, found.opponent):
        raise Refused("That challenge is between two other people: only they can call it off.")
    declines = sitting.me == found.opponent
    outcome = Outcome.DECLINED if declines else Outcome.WITHDRAWN
    await challenges.save(sitting.db, replace(found, outcome=outcome, at=sitting.now))
    deed = (
        f"declines the challenge of {mention(found.challenger)}" if declines else "withdraws their challenge"
    )
    sitting.say(f"{mention(sitting.me)} {deed}.")


async def _open_one(sitting: Sitting, id_: int | None) -> Challenge:
    """Return a button's challenge or, for a command, the asker's: best of all one made to them here."""
    recent = await challenges.recent(sitting.db, sitting.request.server, sitting.now)
    found = [
        one
        for one in recent
        if one.outcome == Outcome.OPEN
        and (one.id == id_ if id_ else sitting.me in (one.opponent, one.challenger))
    ]
    if not found:
        raise Refused("That challenge is answered, or has lapsed: make a new one with `/fight challenge`.")
    return min(found, key=lambda one: (one.channel_id != sitting.channel.id, one.opponent != sitting.me))


async def rematch(sitting: Sitting) -> None:
    """End a duel that is won, and challenge the other player on the same terms."""
    state, mine = sitting.state, sitting.mine
    others = [sitting.player_of(fighter.name) for fighter in state.fighters if fighter not in mine]
    if not (state.winner and len(mine) == len(others) == 1 and others[0]):
        raise Refused(
            "Only the two players of a finished duel can ask for a rematch: use `/fight challenge`."
        )
    spar = sitting.fight.spar
    await ending.end(sitting)
    if sitting.state.fight is None:
        try:
            await challenge(sitting, others[0], state.game.key, spar)
        except Refused as refused:
            sitting.say(f"No rematch yet. {card.refusal(refused).text}")
