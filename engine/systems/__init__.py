"""The games. Adding one takes a folder here and a line below."""

from engine.game import AnyGame
from engine.systems.clash import CLASH

GAMES: dict[str, AnyGame] = {
    CLASH.key: CLASH,
}
"""The first is the default."""
