"""A post through simcord, beside the same post to a bot that does the least it could."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.baseline import Baseline
from benchmarks.figure import Figure
from benchmarks.posts import STORY
from benchmarks.simulated import Simulated, clashbot

POSTS = 400
WARM_UP = 50
BUTTONS = 4
"""As many as Clashbot's reply has in a duel."""


def figures() -> list[Figure]:
    ours, least, with_buttons = (1e3 * median(times[WARM_UP:]) for times in _times())
    return [
        Figure.at_most("A post through simcord against the baseline", ours / least, 1.5, "{:.2f}×"),
        Figure("median time: Clashbot, the baseline", f"{ours:.2f} ms, {least:.2f} ms"),
        Figure(f"against the baseline with {BUTTONS} buttons on its reply", f"{ours / with_buttons:.2f}×"),
    ]


def _times() -> tuple[list[float], list[float], list[float]]:
    """The bots take turns, a duel at a time."""
    ours: list[float] = []
    least: list[float] = []
    with_buttons: list[float] = []
    with (
        TemporaryDirectory() as folder,
        clashbot() as (bot, service),
        Simulated.serving(Baseline(Path(folder, "plain.db"))) as plain,
        Simulated.serving(Baseline(Path(folder, "buttoned.db"), buttons=BUTTONS)) as buttoned,
    ):
        while len(ours) < WARM_UP + POSTS:
            played = list(bot.duel(service))
            ours += (cost.seconds for _, cost in played)
            for baseline, times in ((plain, least), (buttoned, with_buttons)):
                baseline.new_channel()
                baseline.send(STORY)  # This makes its row and its board.
                times += (baseline.send(post.text).seconds for post, _ in played)
    return ours, least, with_buttons
