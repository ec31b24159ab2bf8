"""Replies and refusals in a terminal."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from io import TextIOWrapper

import typer
from rich.console import Console
from rich.text import Text

from engine import Refused

_MARKDOWN = re.compile(
    r"\\(?P<escaped>.)|\*\*(?P<bold>(?:\\.|.)+?)\*\*|~~(?P<strike>.+?)~~"
    r"|^(?:> )?-# (?P<dim>.*)|^#+ (?P<heading>.*)|<@(?P<user>\d+)>|<t:(?P<time>\d+):R>",
    re.MULTILINE,
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MEASURE = Console()


@contextmanager
def refusals(exit_code: int = 1) -> Iterator[None]:
    """End the program on a refusal, with its sentence and no traceback."""
    try:
        yield
    except Refused as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(exit_code) from None


def forgiving_console() -> Console:
    """Return a console that prints `?` for what its encoding lacks, as a pipe on Windows lacks emoji."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(highlight=False)


def heading(title: str) -> Text:
    return Text(f"── {' '.join(title.split())} ──", "bold")


def show(console: Console, lines: Iterable[Text]) -> None:
    """Print lines with no trailing space. A terminal gets each wrapped under its own indent."""
    for line in lines:
        for row in wrapped(printable(line), console.width if console.is_terminal else sys.maxsize):
            console.print(row, soft_wrap=True)


def wrapped(line: Text, width: int) -> Iterator[Text]:
    indent = len(line.plain) - len(line.plain.lstrip())
    for part in line[indent:].wrap(_MEASURE, max(width - indent, 1)):
        row = line[:indent] + part
        row.rstrip()
        yield row


def printable(line: Text) -> Text:
    """Keep text from a stranger's file from moving the cursor, or starting a line of its own."""
    return Text(_CONTROL.sub(" ", line.plain), line.style, spans=line.spans)


def styled(reply: str, names: Mapping[int, str] | None = None) -> Text:
    """Turn the little markdown that replies use into terminal styles. `names` are for its mentions."""
    text, start = Text(), 0
    for mark in _MARKDOWN.finditer(reply):
        text.append(reply[start : mark.start()])
        text.append(_piece(mark, names or {}))
        start = mark.end()
    return text.append(reply[start:])


def _piece(mark: re.Match[str], names: Mapping[int, str]) -> Text:
    kind = mark.lastgroup or ""
    inner = mark[kind]
    match kind:
        case "escaped":
            return Text(inner)
        case "strike":
            # The tildes stay, since many terminals and all pipes lose the line through a dropped die.
            return Text(f"~{inner}~", "dim strike")
        case "user":
            return Text(f"@{names.get(int(inner), inner)}", "blue")
        case "time":
            return Text(datetime.fromtimestamp(int(inner), UTC).strftime("at %Y-%m-%d %H:%M UTC"))
    return Text.assemble(styled(inner, names), style="dim" if kind == "dim" else "bold")
