"""Options that several commands share."""

from discord import app_commands

from engine.systems import GAMES


def systems() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=game.title, value=game.key) for game in GAMES.values()]


Suggestions = list[app_commands.Choice[str]]
