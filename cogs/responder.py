"""Answering one interaction, which Discord wants acknowledged in three seconds whatever else is going on."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cards.card import Card, Form, private
from cogs import adapt
from cogs.background import Background

log = logging.getLogger(__name__)

_PATIENCE = 1.0
"""Seconds before "thinking…" is shown. Most answers come sooner, and so cost one request."""

_TOO_SLOW = private("I was too slow to open that form: please try again.")


class Responder:
    def __init__(self, interaction: discord.Interaction, background: Background, *, public: bool) -> None:
        """`public` is for an answer that everyone is likely to see, since "thinking…" must say which."""
        self._interaction = interaction
        self._public = public
        self._speaking = asyncio.Lock()
        self._deferred = False
        self._answered = False
        self._timer = asyncio.get_running_loop().call_later(
            _PATIENCE, lambda: background.start(self._defer())
        )

    async def _defer(self) -> None:
        async with self._speaking:
            if not self._answered:
                with suppress(discord.HTTPException):
                    await self._interaction.response.defer(ephemeral=not self._public, thinking=True)
                    self._deferred = True

    async def carry(self, card: Card) -> bool:
        """Send a public card as the answer, unless it is too late for that. A failure is raised."""
        async with self._speaking:
            if self._deferred or self._answered:
                return False
            response = self._interaction.response
            if card.replaces:
                await response.edit_message(**adapt.changes(card))
            else:
                await response.send_message(**adapt.contents(card))
            self._answered = True
            self._timer.cancel()
            return True

    async def answer(self, answer: Card | Form) -> None:
        """Send the answer. If Discord will not take it, there is nobody left to tell."""
        async with self._speaking:
            self._timer.cancel()
            try:
                await self._send(answer)
            except (discord.HTTPException, OSError) as error:
                log.warning(
                    "Channel %s: could not answer an interaction: %s", self._interaction.channel_id, error
                )
            self._answered = True

    async def _send(self, answer: Card | Form) -> None:
        interaction = self._interaction
        if self._deferred or self._answered:
            card = answer if isinstance(answer, Card) else _TOO_SLOW
            if not self._answered and card.private == self._public:
                # The first follow-up takes the place, and the audience, of "thinking…".
                await interaction.edit_original_response(content="…")
                await interaction.followup.send(**adapt.contents(card), ephemeral=card.private)
                await interaction.delete_original_response()
            else:
                await interaction.followup.send(**adapt.contents(card), ephemeral=card.private)
        elif isinstance(answer, Form):
            await interaction.response.send_modal(adapt.modal(answer))
        else:
            await interaction.response.send_message(**adapt.contents(answer), ephemeral=answer.private)

    async def close(self, otherwise: str) -> None:
        """Leave no interaction hanging: say `otherwise` in private if nothing else was said."""
        if not self._answered:
            await self.answer(private(otherwise))

    def abandon(self) -> None:
        self._timer.cancel()
        self._answered = True
