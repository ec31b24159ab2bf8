"""Characters for whoever has no sheet yet. Their tests hold the heroes evenly matched."""

from engine.systems.saah.sheet import Role, Sheet

READY_MADE = (
    Sheet(name="Colt", archetype="military", fitness=3, sweetness=3, guns=1, barehands=1),
    Sheet(name="Kage", archetype="ninja", fitness=1, sweetness=5, melee=1, barehands=1),
    Sheet(name="Roxy", archetype="pirate", fitness=2, sweetness=4, guns=2, melee=1),
    Sheet(name="Lotus", archetype="mystic", fitness=4, sweetness=2, barehands=2),
    Sheet(name="Guard", role=Role.FODDER, guns=1),
)
