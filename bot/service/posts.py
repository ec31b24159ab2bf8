"""A roleplay post, whether it is a message, an edit of one, or the text of a form."""

from dataclasses import replace

from bot.cards.card import MAX_TEXT, Card, Form, TextBox, Verb, mention
from bot.cards.fitting import size
from bot.service import drafts, rolls
from bot.service.moves import TABLE_MOVES, play_lines
from bot.service.sitting import Sitting
from bot.store import drafts as stored
from bot.store import steps
from bot.store.drafts import Draft
from engine import Refused
from engine.dice.inline import inline_rolls
from engine.grammar.lines import Line, is_proxy_command, marked_lines, muted_lines
from engine.grammar.parse import leading_move
from engine.markup import escape
from engine.moves import Slot
from engine.systems import GAMES

_PROXY_SECONDS = 10
"""How long after an original its proxy's copy may come."""
_SNOWFLAKE_SECOND = 1000 << 22
_PROSE_LINE = 900
_SHARED_PROSE = 1000


def may_matter(text: str) -> bool:
    """Whether a message might hold a move or a roll. The rest is prose, and costs no query."""
    if is_proxy_command(text):
        return False
    return bool(_commands(text) or inline_rolls(text) or _muted(text))


def _commands(text: str) -> list[Line]:
    """Return the marked lines that are not plainly narration, in whichever game."""
    lines = marked_lines(text, [game.unmarked_action for game in GAMES.values() if game.unmarked_action])
    if not any(line.slot is Slot.GM for line in lines):
        return lines
    rulings = [*TABLE_MOVES, *(spec for game in GAMES.values() for spec in game.moves_in(Slot.GM))]
    return [line for line in lines if line.slot is not Slot.GM or leading_move(line.text, rulings)]


def _muted(text: str) -> bool:
    return any(line.slot is not Slot.GM for line in muted_lines(text))


async def message(sitting: Sitting, text: str, *, edited: bool = False) -> None:
    """Play a message once. An edit counts only if the post was not played, and no step has followed it."""
    request, channel = sitting.request, sitting.channel
    earlier = await stored.find(sitting.db, request.id) if edited or request.id <= channel.cursor else None
    lines = _lines(sitting, text)
    # An edit rolls only what a refusal kept from being rolled.
    may_roll = not edited or (earlier is not None and not earlier.rolled)
    inline = inline_rolls(text)
    kept = "\n".join(
        [line.raw for line in lines] + [f"[[{roll}]]" for roll in inline if not _within(roll, lines)]
    )
    if (edited and channel.last_played > request.id) or (earlier and (not edited or earlier.text == kept)):
        return
    draft = drafts.draft(sitting, Verb.POST.of(request.id), kept, rolled=not may_roll)
    await _play(sitting, draft, lines, inline if may_roll else [])
    if not lines and _muted(text) and set(sitting.actor.fighters) & set(sitting.seating.waits):
        sitting.say("Nothing was played, as that line is in a quote or in code: post it as plain text.")
    if sitting.reply.parts and (earlier or not sitting.steps):
        await stored.save(sitting.db, replace(draft, rolled=True))


def _within(roll: str, lines: list[Line]) -> bool:
    return any(f"[[{roll}]]" in line.raw for line in lines)


def _lines(sitting: Sitting, text: str) -> list[Line]:
    """A channel with nobody in it has no moves."""
    state = sitting.state
    if not (state.fight or state.fighters):
        return []
    return marked_lines(text, [state.game.unmarked_action] if state.game.unmarked_action else [])


async def _play(sitting: Sitting, draft: Draft, lines: list[Line], inline: list[str]) -> None:
    with drafts.kept_if_refused(draft):
        formulas = await rolls.read_inline(sitting, inline)
        place = len(sitting.reply.parts)
        if lines:
            await play_lines(sitting, lines)
    sitting.reply.parts[place:place] = rolls.roll_inline(formulas)


async def orphaned_copy(sitting: Sitting, text: str) -> None:
    """Ask for a proxied post again, if its original came and went while the bot was down."""
    unseen = sitting.request.id - sitting.channel.cursor > _PROXY_SECONDS * _SNOWFLAKE_SECOND
    if unseen and any(not line.dashed for line in _commands(text)):
        sitting.say(
            "This came through a proxy while I was away, so I cannot tell whose it is: please post it again."
        )


async def blank_form(sitting: Sitting) -> Form:
    hint = "Your story, then:\nReaction: …\nAction: …"
    return Form(Verb.POST.of(), "Post", (TextBox(drafts.TEXT, "Your post", hint=hint),))


async def form(sitting: Sitting, text: str, fixes: int | None = None) -> None:
    """Play the text of `/post`, or of a refused post's Fix form, which stands in for that post."""
    earlier = await drafts.require_own(sitting, fixes) if fixes else None
    if earlier:
        sitting.source = str(earlier.id)
        if not earlier.reason or await steps.exists(sitting.db, sitting.channel.id, sitting.source):
            raise Refused("That post has been played already: make a new one.")
    id_ = fixes or sitting.request.id
    draft = drafts.draft(sitting, Verb.POST.of(id_), text, id_=id_, rolled=bool(earlier and earlier.rolled))
    lines = _lines(sitting, text)
    _retell(sitting, text, lines)
    told = len(sitting.reply.parts)
    await _play(sitting, draft, lines, [] if draft.rolled else inline_rolls(text))
    if len(sitting.reply.parts) == told:
        advice = "add an `Action:` or `Reaction:` line" if sitting.state.fight else "start a fight first"
        raise drafts.Fixable(Refused(f"That post makes no move and rolls nothing: {advice}."), draft)
    if earlier:
        await stored.save(sitting.db, replace(draft, text="", rolled=True))


def _retell(sitting: Sitting, text: str, lines: list[Line]) -> None:
    """Nobody else saw the form, so the channel gets its prose: with the reply, or if long, before it."""
    moves = {line.raw for line in _commands(text)} & {line.raw for line in lines}
    prose = [row for row in map(str.strip, text.splitlines()) if row and row not in moves]
    pieces = [row[start : start + _PROSE_LINE] for row in prose for start in range(0, len(row), _PROSE_LINE)]
    if not pieces:
        return
    pages = [f"{mention(sitting.me)} writes:"]
    for quoted in (f"> {escape(piece)}" for piece in pieces):
        if size(pages[-1]) + size(quoted) < MAX_TEXT:
            pages[-1] += f"\n{quoted}"
        else:
            pages.append(quoted)
    if len(pages) == 1 and size(pages[0]) <= _SHARED_PROSE:
        sitting.say(pages[0])
    else:
        sitting.extra_cards += map(Card, pages)
