from pathlib import Path

import pytest
import pytest_asyncio

from bot.scenes.format import read_scene
from bot.scenes.playing import stage

ROOT = Path(__file__).parent.parent
SCENES = sorted([*ROOT.glob("tests/scenes/*/*.toml"), *ROOT.glob("examples/*.toml")])


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def theatre():
    async with stage() as opened:
        yield opened


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("path", SCENES, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_the_scene_plays_as_written(theatre, path):
    assert (await theatre.play(read_scene(path))).failures == []
