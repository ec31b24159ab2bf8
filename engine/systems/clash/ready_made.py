"""Characters for whoever has no sheet yet. Their tests hold them evenly matched."""

from engine.systems.clash.sheet import Sheet

READY_MADE = tuple(
    Sheet.model_validate(sheet)
    for sheet in (
        {
            "name": "Vesper",
            "strength": 2, "toughness": 4, "mind": 2, "speed": 4,
            "skills": {
                "Projectile Accuracy": 36, "Dodging": 34, "Acrobatics": 32, "Dashing": 20, "Unarmed": 24,
            },
            "weapons": [{"name": "Buster", "kind": "ranged", "damage": 4}],
        },
        {
            "name": "Brand",
            "strength": 4, "toughness": 4, "mind": 1, "speed": 1,
            "skills": {
                "Solid Melee Weapons": 34, "Solid Weapon Wounds": 20, "Dodging": 32, "Counter": 28,
                "Unarmed": 28,
            },
            "weapons": [{"name": "Maul", "kind": "solid", "damage": 5}],
        },
        {
            "name": "Kite",
            "strength": 3, "toughness": 3, "mind": 2, "speed": 4,
            "skills": {
                "Energy Melee Weapons": 38, "Dodging": 34, "Dashing": 30, "Reflex": 24, "Unarmed": 22,
            },
            "weapons": [{"name": "Saber", "kind": "energy", "damage": 4, "breaker": 3}],
        },
        {
            "name": "Sable",
            "kind": "human",
            "strength": 3, "toughness": 3, "mind": 4, "speed": 2,
            "skills": {"Unarmed": 42, "Creativity": 30, "Tactics": 28, "Dodging": 30, "Counter": 30},
            "shield": 3,
        },
        {
            "name": "Guard",
            "strength": 3, "toughness": 3, "mind": 1, "speed": 3,
            "skills": {
                "Projectile Accuracy": 36, "Solid Melee Weapons": 36, "Dodging": 32, "Projectile Wounds": 20,
                "Unarmed": 26,
            },
            "weapons": [
                {"name": "Carbine", "kind": "ranged", "damage": 4},
                {"name": "Baton", "kind": "solid", "damage": 3},
            ],
            "shield": 3,
        },
    )
)  # fmt: skip
