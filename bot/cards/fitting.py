"""Getting any amount of text into one message."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards.card import MAX_TEXT, Card, File

_AFTER_QUOTE = re.compile(r"^(> .*\n)(?![>\n])", re.MULTILINE)
_ATTACHED = "-# Shortened: the file has it all."


def size(text: str) -> int:
    """Return a length as Discord may count it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def fitted(versions: Iterable[Sequence[str]], tail: Card) -> Card:
    """Return `tail` under the fullest version that fits. If that is not the first, the first is attached."""
    remaining = iter(versions)
    full = next(remaining)
    if size(text := _joined([*full, tail.text])) <= MAX_TEXT:
        return replace(tail, text=text)
    ending = _joined([tail.text, _ATTACHED])
    room = MAX_TEXT - size(ending) - len("\n\n")
    lines = full
    for lines in remaining:
        if size(_joined(lines)) <= room:
            break
    whole = File("full.md", _joined(full).encode())
    return replace(tail, text=_joined([*within(lines, room), ending]), files=(*tail.files, whole))


def within(lines: Sequence[str], room: int) -> Sequence[str]:
    """Return as many whole lines as fit, with a mark in place of the rest."""
    if size(_joined(lines)) <= room:
        return lines
    kept = []
    for line in lines:
        room -= size(line) + 1 + line.startswith(">")
        if room < len("…"):
            break
        kept.append(line)
    return [*kept, "…"]


def _joined(lines: Iterable[str]) -> str:
    """A blank line follows each quotation, since some renderers would run it on."""
    return _AFTER_QUOTE.sub(r"\1\n", "\n".join(filter(None, lines)))
