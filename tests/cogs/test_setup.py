import pytest

from engine.systems import GAMES
from tests.support.server import said


async def setup(server, **options):
    return said(await server.gm.slash(server.arena, "setup", **options))


async def test_the_gm_role_makes_gms_until_it_is_reset(server):
    role = server.guild.create_role("Keepers")
    keeper = server.member("keeper", role)
    await server.duel()
    assert f"<@&{role.id}>" in await setup(server, gm_role=role)
    await keeper.send(server.arena, "GM: set Brand torso=2")
    await setup(server, reset="gm role")
    await keeper.send(server.arena, "GM: set Brand torso=3")
    assert (await server.state())["Brand"].body.torso == 2


async def test_fights_start_only_in_the_listed_channels_and_their_threads(server):
    lounge = server.guild.create_text_channel("lounge")
    await setup(server, channel=server.arena)
    assert "certain channels" in said(await server.ada.slash(lounge, "fight start"))
    assert f"<#{server.arena.id}>" in said(await server.ada.slash(lounge, "fight status"))
    assert not (await server.ada.slash(lounge, "roll", dice="d20")).ephemeral
    assert "gathering" in said(await server.ada.slash(await server.thread(), "fight start"))
    assert "any channel" in await setup(server, remove_channel=server.arena)


async def test_the_default_game_is_what_a_bare_challenge_plays(server):
    await setup(server, system="fangs")
    await server.duel()
    assert (await server.state()).game is GAMES["fangs"]


async def test_a_channels_house_rule_outranks_the_servers(server):
    await setup(server, rules="deadline=48h drain=0")
    await server.gm.slash(server.arena, "gm rule", values="deadline=10m")
    await server.duel()
    rules = (await server.state()).rules
    assert (rules.deadline, rules.drain) == ("10m", 0)


@pytest.mark.parametrize("rules", ["deadlien=48h", "deadline=soon", "deadline", "// nothing"])
async def test_a_bad_house_rule_saves_none_of_the_command(server, rules):
    await setup(server, rules=rules, system="clash", self_rest=False)
    assert server.query("select * from servers") == []


@pytest.mark.parametrize("system", GAMES)
async def test_the_file_from_help_can_be_changed_and_uploaded(server, system):
    helped = await server.gm.slash(server.arena, "help", topic=f"{system} rules")
    text = (await helped.response.attachments[0].read()).replace(b'deadline = "off"', b'deadline = "3d"')
    expected = GAMES[system].rules(deadline="3d")
    await setup(server, rules_file=("rules.toml", text), rules_for=system)
    await server.refereed(server.ada, server.bo, system=system)
    assert (await server.state()).rules == expected
    await server.gm.slash(server.arena, "gm rule", file=("rules.toml", text.replace(b'"3d"', b'"2h"')))
    assert (await server.state()).rules == expected.model_copy(update={"deadline": "2h"})


async def test_only_a_gm_uploads_house_rules(server):
    await server.duel()
    refused = await server.ada.slash(server.arena, "gm rule", file=("rules.toml", b"drain = 0"))
    assert said(refused).startswith("Only a GM")
