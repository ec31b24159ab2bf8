"""The games. Adding one takes a folder here and a line below."""

from engine.game import AnyGame
from engine.systems.clash import CLASH
from engine.systems.saah import SAAH

GAMES: dict[str, AnyGame] = {
    CLASH.key: CLASH,
    SAAH.key: SAAH,
}
"""The first is the default."""
