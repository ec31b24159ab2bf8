"""The games. Adding one takes a folder here and a line below."""

from engine.game import AnyGame
from engine.systems.clash import CLASH
from engine.systems.fangs import FANGS
from engine.systems.farps import FARPS
from engine.systems.saah import SAAH

GAMES: dict[str, AnyGame] = {
    CLASH.key: CLASH,
    FARPS.key: FARPS,
    FANGS.key: FANGS,
    SAAH.key: SAAH,
}
"""The first is the default."""
