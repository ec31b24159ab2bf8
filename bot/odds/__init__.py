"""A roll's odds and their chart, worked out in other processes so that the bot never stalls."""

from bot.odds.distribution import Distribution
from bot.odds.working import Odds, figures, work_out

__all__ = ["Distribution", "Odds", "figures", "work_out"]
