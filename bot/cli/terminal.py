"""Replies and refusals in a terminal."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime

import typer
from rich.text import Text

from engine import Refused

_MARKDOWN = re.compile(
    r"\\(?P<escaped>.)|\*\*(?P<bold>(?:\\.|.)+?)\*\*|~~(?P<strike>.+?)~~"
    r"|^(?:> )?-# (?P<dim>.*)|^#+ (?P<heading>.*)|<@(?P<user>\d+)>|<t:(?P<time>\d+):R>",
    re.MULTILINE,
)


@contextmanager
def refusals(exit_code: int = 1) -> Iterator[None]:
    """End the program on a refusal, with its sentence and no traceback."""
    try:
        yield
    except Refused as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(exit_code) from None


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
