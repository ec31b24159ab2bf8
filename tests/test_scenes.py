from pathlib import Path

import pytest

from bot.scenes.expectations import unmet
from bot.scenes.format import read_scene
from engine import Refused
from tests.support.arena import Arena

SCENES = Path(__file__).parent / "scenes"


@pytest.mark.parametrize("path", sorted(SCENES.glob("*/*.toml")), ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_the_scene_plays_as_written(path):
    scene = read_scene(path)
    if any("undo" in post.text or "skip" in post.text for post in scene.posts):
        pytest.skip("needs the service")
    sheets = [{**f.sheet, "side": f.side, "npc": f.npc} for f in scene.fighters]
    arena = Arena(
        scene.system, *sheets, dice=scene.dice or (), rules=scene.rules, start=scene.start, order=scene.order
    )
    assert list(unmet(scene.expect, arena.state, arena.events)) == []
    for post in scene.posts:
        if post.expect.get("refused"):
            with pytest.raises(Refused):
                arena.post(post.by, post.text)
            arena.events = []
        else:
            arena.post(post.by, post.text, *(post.dice or ()))
        assert list(unmet(post.expect, arena.state, arena.events)) == [], post.text
