"""`clashbot play` and `clashbot verify`."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.cli.terminal import styled
from bot.scenes.format import Scene, read_scene
from bot.scenes.playing import Performance, stage
from bot.scenes.verifying import false_dice
from engine import Refused

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Scene files, such as from /fight export.")
]


def play(
    files: Files, quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures.")] = False
) -> None:
    """Play scenes, and check what they expect."""
    asyncio.run(_check(files, lambda _: (), show=not quiet))


def verify(files: Files) -> None:
    """Check that every die in an ended fight's export came from its seed, and that the fight replays."""
    asyncio.run(_check(files, false_dice, show=False))


async def _check(files: list[Path], inspect: Callable[[Scene], Iterable[str]], *, show: bool) -> None:
    console, failed = Console(highlight=False), 0
    async with stage() as theatre:
        for path in files:
            try:
                scene = read_scene(path)
                performance = await theatre.play(scene)
            except Refused as refusal:
                failures = [str(refusal)]
            else:
                failures = [*inspect(scene), *performance.failures]
                if show:
                    _show(console, scene.title or path.name, performance)
            for failure in failures:
                console.print(Text(f"{path}: {failure}", "red"), soft_wrap=True)
            failed += bool(failures)
    console.print(f"{len(files) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)


def _show(console: Console, title: str, performance: Performance) -> None:
    console.rule(Text(title))
    for exchange in performance.exchanges:
        if exchange.text:
            console.print(
                Text.assemble((f"{exchange.by}\n", "bold green"), exchange.text.strip()), soft_wrap=True
            )
        for reply in exchange.replies:
            text = styled(reply.text, performance.names)
            for row in reply.rows:
                text.append("\n" + " ".join(f"[{button.label}]" for button in row), "cyan")
            console.print(Padding(text, (0, 0, 1, 4), expand=False))
