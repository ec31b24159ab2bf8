"""`clashbot play` and `clashbot verify`."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.text import Text

from bot.cli.terminal import forgiving_console, heading, printable, show, styled
from bot.scenes.format import Scene, read_scene
from bot.scenes.playing import Performance, stage
from bot.scenes.verifying import false_dice
from engine import Refused

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Scene files, such as from /fight export.")
]


_INDENT = " " * 4


class Report(NamedTuple):
    lines: Sequence[Text]
    failures: Sequence[str]


def play(
    files: Files, quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures.")] = False
) -> None:
    """Play scenes, and check what they expect."""

    def examine(scene: Scene, performance: Performance) -> Report:
        return Report([] if quiet else [heading(scene.title), *staged(performance)], performance.failures)

    asyncio.run(_check(files, examine))


def verify(files: Files) -> None:
    """Check that every die in an ended fight's export came from its seed, and that the fight replays."""

    def examine(scene: Scene, performance: Performance) -> Report:
        if failures := [*false_dice(scene), *performance.failures]:
            return Report([], failures)
        dice = sum(len(step.sides) for step in scene.steps.values())
        proven = (
            f"Every die ({dice} in all) comes from the seed. Compare its hash with the one shown in Discord:"
        )
        return Report([heading(scene.title), Text(proven), Text(scene.seed_hash), Text()], [])

    asyncio.run(_check(files, examine))


async def _check(files: list[Path], examine: Callable[[Scene, Performance], Report]) -> None:
    console, failed = forgiving_console(), 0
    async with stage() as theatre:
        for path in files:
            try:
                scene = read_scene(path)
                report = examine(
                    scene.model_copy(update={"title": scene.title or path.name}), await theatre.play(scene)
                )
            except Refused as refusal:
                report = Report([], [str(refusal)])
            show(console, report.lines)
            for failure in report.failures:
                console.print(printable(Text(f"{path}: {failure}", "red")), soft_wrap=True)
            failed += bool(report.failures)
    console.print(f"{len(files) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)


def staged(performance: Performance) -> Iterator[Text]:
    """Yield the lines of each post, and indented under it those of the bot's replies."""
    for exchange in performance.exchanges:
        if text := exchange.text.strip():
            yield Text(exchange.by, "bold green")
            yield from map(Text, text.splitlines())
        for reply in exchange.replies:
            rows = (Text(" ".join(f"[{button.label}]" for button in row), "cyan") for row in reply.rows)
            for line in (*styled(reply.text, performance.names).split(), *rows):
                yield Text(_INDENT) + line
        if text or exchange.replies:
            yield Text()
