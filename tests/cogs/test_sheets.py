import json

import pytest

from engine.systems import GAMES
from tests.support.server import said

ASH = "Name: Ash\nStrength: 3\nSkills: Unarmed 30"


def text_in(form):
    return next(field["component"] for field in form.modal["components"] if "component" in field)["value"]


async def sheet(server, command, player=None, **options):
    return await (player or server.ada).slash(server.arena, f"sheet {command}", **options)


@pytest.mark.parametrize("system", GAMES)
async def test_the_sample_of_a_new_sheet_saves_and_is_what_its_player_then_fights_as(server, system):
    form = await sheet(server, "new", system=system)
    saved = await server.ada.submit_modal(form, {"text": text_in(form).replace("Newcomer", "Ash")})
    assert saved.ephemeral
    assert said(saved).startswith(f"Saved **Ash** for {GAMES[system].title}.")
    await server.duel(system=system)
    assert (await server.state()).fighters[1].name == "Ash"


async def test_a_broken_sheet_is_refused_and_its_text_kept(server):
    broken = ASH.replace("Unarmed", "Unramed")
    refused = await server.ada.submit_modal(await sheet(server, "new"), {"text": broken})
    assert "Unarmed" in said(refused)
    assert server.query("select * from characters") == []
    form = await server.ada.click(refused.response, label="Fix")
    assert text_in(form) == broken
    assert said(await server.ada.submit_modal(form, {"text": ASH})).startswith("Saved")


async def test_a_new_sheet_never_replaces_another(server):
    await server.give_sheet(server.ada, ASH)
    refused = await server.ada.submit_modal(await sheet(server, "new"), {"text": "Name: ash"})
    assert "already" in said(refused)
    assert "Unarmed 30" in said(await sheet(server, "show"))


async def test_an_edit_in_mid_fight_changes_the_sheet_and_not_the_fighter(server):
    await server.give_sheet(server.ada, ASH)
    await server.duel()
    form = await sheet(server, "edit")
    await server.ada.submit_modal(form, {"text": text_in(form).replace("Unarmed 30", "Unarmed 45")})
    assert "Unarmed 45" in said(await sheet(server, "show", name="Ash"))
    assert "Unarmed 30" in said(await sheet(server, "show", server.bo, name="Ash"))
    assert (await server.state())["Ash"].sheet.skills["Unarmed"] == 30


async def test_an_edit_can_rename(server):
    await server.give_sheet(server.ada, ASH)
    form = await sheet(server, "edit", name="as")
    await server.ada.submit_modal(form, {"text": text_in(form).replace("Ash", "Ember")})
    assert said(await sheet(server, "list")) == "- Skill Clash · **Ember**"


@pytest.mark.parametrize(
    "given",
    [
        {"file": ("ash.txt", ASH.replace("\n", "\r\n").encode("utf-8-sig"))},
        {"file": ("ash.toml", b'name = "Ash"\nstrength = 3\nskills = { Unarmed = 30 }')},
        {"text": json.dumps({"name": "Ash", "strength": 3, "skills": {"Unarmed": 30}})},
    ],
)
async def test_import_takes_text_toml_and_json(server, given):
    assert "Strength 3\n-# Skills: Unarmed 30" in said(await sheet(server, "import", **given))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "either"),
        ({"file": ("ash.txt", ASH.encode("utf-16"))}, "UTF-8"),
        ({"file": ("ash.txt", b"x" * 70_000)}, "64 KiB"),
        ({"file": ("ash.txt", b"x" * 300_000)}, "KiB"),
        ({"file": ("ash.txt", f"System: chess\n{ASH}".encode())}, "chess"),
    ],
)
async def test_a_bad_import_names_its_cause(server, given, cause):
    assert cause in said(await sheet(server, "import", **given))
    assert server.query("select * from characters") == []


async def test_a_deleted_sheet_comes_back_from_the_file_that_is_handed_over(server):
    await server.give_sheet(server.ada, f"System: farps\n{'Name: Ash'}")
    exported = await (await sheet(server, "export")).response.attachments[0].read()
    deleted = await sheet(server, "delete", name="Ash")
    assert "no sheets" in said(await sheet(server, "list"))
    assert await deleted.response.attachments[0].read() == exported
    await sheet(server, "import", file=("sheet.txt", exported))
    assert said(await sheet(server, "list")) == "- FARPS · **Ash**"


async def test_sheets_of_one_name_in_two_games_can_each_be_reached(server):
    await server.give_sheet(server.ada, ASH)
    await server.give_sheet(server.ada, "System: farps\nName: Ash")
    offered = await server.ada.autocomplete(server.arena, "sheet delete", "name", "")
    assert sorted(choice["value"] for choice in offered) == ["Ash (clash)", "Ash (farps)"]
    assert "could be" in said(await sheet(server, "delete", name="Ash"))
    await sheet(server, "delete", name="Ash (farps)")
    assert said(await sheet(server, "list")) == "- Skill Clash · **Ash**"


async def test_a_sheet_is_one_players_on_one_server(server):
    await server.give_sheet(server.ada, ASH)
    elsewhere = server.env.create_guild()
    ada_there, hall = elsewhere.add_member(server.ada.user), elsewhere.create_text_channel("hall")
    assert "no sheets" in said(await ada_there.slash(hall, "sheet list"))
    assert "no sheet" in said(await sheet(server, "delete", server.bo, name="Ash"))


async def test_the_hundred_and_first_sheet_is_refused(server):
    for number in range(100):
        await server.give_sheet(server.ada, f"Name: {'A long name ' * 5}{number}")
    assert "at most 100 sheets" in said(await sheet(server, "import", file=("ash.txt", ASH.encode())))
    assert (await sheet(server, "list")).response.attachments
