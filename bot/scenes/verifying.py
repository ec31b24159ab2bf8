"""Checking an export's dice against its seed."""

import re
from collections.abc import Iterator

from bot.scenes.format import Rolled, Scene
from engine.dice.source import SeededDice, seed_hash

_SEED = re.compile(r"[0-9a-fA-F]{64}")


def false_dice(scene: Scene) -> Iterator[str]:
    """Yield each way in which a scene's dice are not those that its sealed seed gives."""
    if not scene.seed:
        yield "it has no seed, which is shown only once a fight has ended: export it again then"
    elif not _SEED.fullmatch(scene.seed) or seed_hash(scene.seed) != scene.seed_hash.lower():
        yield "its seed is not the one that seed_hash sealed"
    else:
        places = ["the opening", *(f"post {number}" for number in range(1, len(scene.posts) + 1))]
        for place, step in zip(places, (scene, *scene.posts), strict=True):
            if fault := _fault(scene.seed, step):
                yield f"{place}: {fault}"


def _fault(seed: str, step: Rolled) -> str:
    given = list(step.dice or ())
    if len(given) != len(step.sides):
        return f"it has {len(given)} dice, but sides for {len(step.sides)}"
    dice = SeededDice(seed, step.key)
    true = [dice.roll(1, sides)[0] for sides in step.sides]
    return "" if given == true else f"dice: the file says {given}, but the seed gives {true}"
