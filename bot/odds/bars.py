"""Fits a distribution into a few bars, for a chart or a terminal."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count

from bot.odds.distribution import Distribution

_TAIL = Fraction(1, 2000)


@dataclass(frozen=True, slots=True)
class Bar:
    """The chance of a total from `low` to `high`. A bar is `wanted` if its totals reach `at_least`."""

    low: int
    high: int
    chance: Fraction
    wanted: bool


def bars(distribution: Distribution, most: int) -> list[Bar]:
    """Return about `most` bars or fewer, of one width, none of which straddles `at_least`.

    If the totals do not fit one to a bar, the rarest 0.05% at each end is left out.
    """
    chances, at_least = distribution.chances, distribution.at_least
    totals = list(chances)
    if totals[-1] - totals[0] >= most:
        so_far = zip(totals, accumulate(chances.values()), strict=True)
        totals = [total for total, up_to in so_far if up_to > _TAIL and up_to - chances[total] < 1 - _TAIL]
    lowest, highest = totals[0], totals[-1]
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if highest - lowest < width * most)

    origin = lowest if at_least is None else at_least
    heights: defaultdict[int, Fraction] = defaultdict(Fraction)
    for total in totals:
        heights[total - (total - origin) % width] += chances[total]
    return [
        Bar(low, low + width - 1, heights[low], wanted=at_least is not None and low >= at_least)
        for low in range(min(heights), highest + 1, width)
    ]
