"""`clashbot roll` and `clashbot odds`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.bar import Bar
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

import engine.dice
from bot.odds import Distribution, figures
from bot.odds.bars import bars
from bot.odds.distribution import percent
from engine import Refused
from engine.dice.formula import parse

# Register both commands with these, or `-1d4` is taken for an option.
CONTEXT_SETTINGS = {"ignore_unknown_options": True}

_MOST_BARS = 40
_WIDEST = 80
_MARKDOWN = re.compile(r"\\(?P<escaped>.)|\*\*(?P<bold>.+?)\*\*|~~(?P<strike>.+?)~~|\n-# (?P<dim>.*)")

Notation = Annotated[list[str], typer.Argument(metavar="DICE", help="Dice notation, such as 4d6kh3 + 2.")]


def roll(words: Notation) -> None:
    """Roll dice."""
    with _refusals():
        result = engine.dice.roll(" ".join(words))
    Console().print(_styled(str(result)), soft_wrap=True)


def odds(
    words: Notation,
    at_least: Annotated[int | None, typer.Option(help="Also give the chance of this total or more.")] = None,
) -> None:
    """Show how likely each total of a roll is."""
    text = " ".join(words)
    with _refusals():
        distribution = figures(text, at_least)
    console = Console()
    console.print(Text(parse(text).notation, "bold"))
    console.print(_chart(distribution), width=min(console.width, _WIDEST))
    console.print(Text(f"{distribution.summary} ({distribution.basis})"))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(1) from None


def _styled(reply: str) -> Text:
    """Turn the little markdown that a roll's reply uses into terminal styles."""
    text, start = Text(), 0
    for mark in _MARKDOWN.finditer(reply):
        text.append(reply[start : mark.start()])
        if mark["strike"]:
            # The tildes stay, since many terminals and all pipes lose the line through a dropped die.
            text.append(f"~{mark['strike']}~", "dim strike")
        elif mark["dim"]:
            text.append(f"\n{mark['dim']}", "dim")
        else:
            text.append(mark["escaped"] or mark["bold"], "bold" if mark["bold"] else None)
        start = mark.end()
    return text.append(reply[start:])


def _chart(distribution: Distribution) -> Table:
    shown = bars(distribution, _MOST_BARS)
    tallest = max(bar.chance for bar in shown)
    columns = Column(justify="right"), Column(justify="right"), Column(ratio=1)
    table = Table.grid(*columns, padding=(0, 1), expand=True)
    for bar in shown:
        totals = str(bar.low) if bar.low == bar.high else f"{bar.low} to {bar.high}"
        drawn = Bar(1, 0, float(bar.chance / tallest), color="yellow" if bar.wanted else "blue")
        table.add_row(totals, percent(bar.chance), drawn)
    return table
