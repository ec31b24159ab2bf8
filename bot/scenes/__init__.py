"""Scenes: short fights in TOML, which serve as rule tests, examples and exports."""
