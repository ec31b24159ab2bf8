"""The real cogs and a real SQLite file, in a local page that looks like Discord."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.settings import Settings
from engine import Refused

_TICK_SECONDS = 2
_SLOWEST_COMMAND_SECONDS = 60

_WELCOME = """\
## Welcome to the arena
You are **ada**, **bo** or the **gm**: switch with **Viewing as**, above.
1. As ada, type `/fight challenge` and pick bo.
2. As bo, press **Accept**.
3. Take turns with the buttons, or write a post that ends with a line like `Action: Unarmed`.

Also try `/help`, `/roll`, `[[2d6+3]]` in any message, and as the gm `/fight start`. \
Nothing here reaches Discord, and nothing is kept."""


def run_sandbox(port: int | None, announce: Callable[[str], None]) -> None:
    """Serve the page, and give its address to `announce`, until interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Ids repeat from run to run, so each needs a database of its own.
    with TemporaryDirectory(prefix="clashbot-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_serve(f"sqlite:///{folder}/sandbox.db", port, announce))


async def _serve(database_url: str, port: int | None, announce: Callable[[str], None]) -> None:
    bot = create_bot(database_url, settings=Settings.model_construct())
    try:
        async with simcord.run(bot, settle_timeout=_SLOWEST_COMMAND_SECONDS, check_errors=False) as env:
            env.backend.bot_user.name = "Clashbot"
            ada, bo, gm = (env.create_user(name) for name in ("ada", "bo", "gm"))
            guild = env.create_guild("Clashbot sandbox", owner=gm)
            arena = guild.create_text_channel("arena")
            people = [guild.add_member(ada), guild.add_member(bo), simcord.MemberActor(env, guild, gm)]
            await guild.create_webhook(arena, "Sandbox").send(_WELCOME)
            async with env.preview(arena, viewers=people, layout="channel", port=port) as page:
                announce(page.url)
                await _keep_time(env, page)
    except (OSError, simcord.SetupError) as error:
        raise Refused(f"The sandbox could not open: {error}") from None
    finally:
        await bot.service.close()


async def _keep_time(env: simcord.Env, page: Preview) -> None:
    """simcord's clock stands still unless it is wound, and so would every deadline."""
    closed = asyncio.ensure_future(page.wait_closed())
    while not (await asyncio.wait([closed], timeout=_TICK_SECONDS))[0]:
        requests = len(env.http_requests)
        # It does one thing at a time, so a tick that meets a click is skipped.
        with suppress(simcord.SetupError):
            await env.advance_time(_TICK_SECONDS)
            if len(env.http_requests) != requests:
                await page.refresh()
