"""`clashbot serve`, `sandbox` and `check`."""

import asyncio
import logging
from importlib.util import find_spec
from typing import Annotated

import discord
import typer

from bot.cli.terminal import refusals
from bot.client import PERMISSIONS, create_bot
from bot.service.service import Service
from bot.settings import Settings, load_settings
from engine import Refused

BAD_CONFIGURATION = 78
"""EX_CONFIG. A service manager must not restart on it, since too many logins reset the token."""


def serve() -> None:
    """Connect to Discord."""
    with refusals(BAD_CONFIGURATION):
        settings = load_settings()
        discord.utils.setup_logging(level=logging.getLevelNamesMapping()[settings.log_level])
        asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    if settings.discord_token is None:
        raise Refused("There is no DISCORD_TOKEN: run `clashbot init`, or set it in .env.")
    bot = create_bot(settings.database_url, settings=settings)
    async with bot:
        await bot.login(settings.discord_token.get_secret_value())
        typer.echo(f"Invite: {discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)}")
        await bot.connect()


def sandbox(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
) -> None:
    """Try the bot in a local page that looks like Discord, with two players and a GM."""
    with refusals():
        if not find_spec("simcord"):
            raise Refused("The sandbox needs its extra: pip install 'clashbot[sandbox]'")
        # Imported here because the extra is optional.
        from bot.sandbox import run_sandbox

        run_sandbox(port, lambda url: typer.echo(f"The sandbox is open at {url}\nPress Ctrl+C to close it."))


def check() -> None:
    """Test the settings and the database, without connecting to Discord."""
    with refusals():
        asyncio.run(_check(load_settings()))


async def _check(settings: Settings) -> None:
    service = Service(settings.database_url)
    await service.open()
    await service.close()
    typer.echo("The settings and the database are sound.")
