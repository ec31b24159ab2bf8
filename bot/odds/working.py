"""Gives the exact odds a time limit, and falls back on an estimate."""

import asyncio
import subprocess
import threading
from dataclasses import dataclass, field
from functools import partial

from bot.odds.distribution import Distribution, calculate, estimate
from bot.odds.worker import in_worker
from engine import Refused
from engine.dice.formula import parse

EXACT_SECONDS = 2.0
# Generous, since matplotlib lists the machine's fonts the first time it is ever used.
_FINISHING_SECONDS = 60.0

_WORKERS = threading.BoundedSemaphore(2)
# A request that waits holds one of the loop's threads, of which there may be only five.
_REQUESTS = threading.BoundedSemaphore(4)


@dataclass(frozen=True, slots=True)
class Odds:
    """The odds of one repeat of `notation`, and their chart as a PNG."""

    notation: str
    distribution: Distribution
    chart: bytes = field(repr=False)


async def work_out(text: str, at_least: int | None, *, seconds: float = EXACT_SECONDS) -> Odds:
    """Return the odds of `text`: exact if they take under `seconds`, and otherwise an estimate.

    Bad notation is refused at once, and so is any request while too many others are waiting.
    """
    parse(text)
    if not _REQUESTS.acquire(blocking=False):
        raise Refused("I am busy working out other odds: ask again in a few seconds.")
    try:
        return await asyncio.to_thread(_charted, text, at_least, seconds)
    finally:
        _REQUESTS.release()


def figures(text: str, at_least: int | None, *, seconds: float = EXACT_SECONDS) -> Distribution:
    """Return the same figures without a chart, blocking until they are ready."""
    parse(text)
    return _exact(text, at_least, seconds) or estimate(text, at_least)


def _charted(text: str, at_least: int | None, seconds: float) -> Odds:
    with _WORKERS:
        exact = _exact(text, at_least, seconds)
        return in_worker(partial(_finish, text, at_least, exact), _FINISHING_SECONDS)


def _exact(text: str, at_least: int | None, seconds: float) -> Distribution | None:
    try:
        return in_worker(partial(calculate, text, at_least), seconds)
    except subprocess.TimeoutExpired:
        return None


def _finish(text: str, at_least: int | None, exact: Distribution | None) -> Odds:
    # Imported here so that only a worker ever loads matplotlib.
    from bot.odds.chart import draw

    notation, found = parse(text).notation, exact or estimate(text, at_least)
    return Odds(notation, found, draw(notation, found))
