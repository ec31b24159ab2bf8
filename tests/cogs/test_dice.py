import re

import pytest

from tests.support.server import labels, said


async def roll(server, dice, player=None, **options):
    return await (player or server.ada).slash(server.arena, "roll", dice=dice, **options)


async def save(server, name, dice):
    return await server.ada.slash(server.arena, "macro save", name=name, dice=dice)


async def test_a_roll_is_public_and_a_refusal_private(server):
    rolled, refused = await roll(server, "3d1+4"), await roll(server, "1d1e1")
    assert (rolled.ephemeral, refused.ephemeral) == (False, True)
    assert "**7**" in said(rolled)


async def test_dice_work_in_a_thread_and_in_a_direct_message(server):
    assert "**7**" in said(await server.ada.slash(await server.thread(), "roll", dice="3d1+4"))
    await server.ada.user.slash("macro save", name="sword", dice="3d1")
    assert "**5**" in said(await server.ada.user.slash("roll", dice="sword+2"))
    assert "**3**" in said(await server.ada.user.slash("roll", dice="sword", visibility="secret"))
    assert "GMs" in said(await server.ada.user.slash("roll", dice="d20", visibility="blind"))


async def test_the_largest_roll_fits_in_a_message(server):
    assert len(re.findall(r"\*\*\d{4}\*\*", said(await roll(server, "20#50d100")))) == 20


async def test_a_comment_pings_nobody(server):
    result = await roll(server, f"d20 # @everyone {server.bo.mention}")
    assert "@everyone" not in said(result)
    assert server.pinged(result.response) == set()


async def test_a_secret_roll_is_announced_and_only_its_roller_reveals_it(server):
    result = await roll(server, "1d1+776", visibility="secret")
    notice = server.last()
    assert result.ephemeral
    assert "**777**" in said(result)
    assert notice.content == f"🙈 {server.ada.mention} made a secret roll."
    assert "777" not in said(await server.gm.click(notice, label="See mine"))

    await server.restart()
    again = await server.ada.click(notice, label="See mine")
    await server.ada.click(again.response, label="Reveal")
    assert "**777**" in server.last().content
    assert "already" in said(await server.ada.click(again.response, label="Reveal"))


async def test_a_blind_roll_is_seen_only_by_the_servers_gms(server):
    result = await roll(server, "1d1+776", visibility="blind")
    notice = server.last()
    (button,) = labels(notice)
    assert "777" not in said(result) + said(await server.ada.click(notice, label=button))
    seen = await server.gm.click(notice, label=button)
    assert seen.ephemeral
    assert "**777**" in said(seen)


async def test_every_inline_roll_of_a_post_is_in_one_reply(server):
    await server.ada.send(server.arena, "She cuts [[2d1+3]] and thrusts [[1d1+8]], not `[[d20]]`.\n> [[d20]]")
    (reply,) = server.replies()
    assert re.findall(r"\*\*(\d+)\*\*", reply.content) == ["5", "9"]


async def test_inline_rolls_share_the_reply_of_the_posts_moves(server):
    await server.duel()
    before = len(server.replies())
    await server.bo.send(server.arena, "He leaps [[1d1+776]] feet.\nAction: Unarmed")
    (reply,) = server.replies()[before:]
    assert reply.content.index("**777**") < reply.content.index("attacks")


async def test_inline_rolls_are_not_made_again_by_an_edit(server):
    post = await server.ada.send(server.arena, "[[d20]]")
    await server.ada.edit(post, "[[d20]] and [[d100]]")
    assert len(server.replies()) == 1


async def test_a_refused_post_rolls_its_inline_dice_only_once_it_is_fixed(server):
    await server.duel()
    post = await server.bo.send(server.arena, "[[1d1+776]]\nAction: Unramed")
    assert "777" not in server.last().content
    await server.bo.edit(post, "[[1d1+776]]\nAction: Unarmed")
    assert "**777**" in server.last().content


async def test_a_bad_inline_roll_refuses_the_whole_post(server):
    await server.duel()
    await server.bo.send(server.arena, "[[4d6kq3]]\nAction: Unarmed")
    assert labels(server.last()) == ["Fix"]
    assert server.steps() == 1


async def test_twenty_large_inline_rolls_fit_and_one_more_is_refused(server):
    await server.ada.send(server.arena, "[[20#50d100]] " * 20)
    assert len(server.replies()) == 1
    await server.ada.send(server.arena, "[[d20]] " * 21)
    assert "at most 20 inline rolls" in server.last().content


async def test_a_macro_is_saved_used_listed_and_deleted(server):
    await save(server, "Long Sword", "2d1+3")
    assert "**7**" in said(await roll(server, "long sword+2"))
    await server.ada.send(server.arena, "She swings: [[Long Sword +2]]")
    assert "**7**" in server.last().content
    assert said(await server.ada.slash(server.arena, "macro list")) == "- **long sword**: 2d1+3"
    suggested = await server.ada.autocomplete(server.arena, "roll", "dice", "lo")
    assert [choice["value"] for choice in suggested] == ["lo", "long sword"]
    assert (await roll(server, "long sword", server.bo)).ephemeral

    await server.ada.slash(server.arena, "macro delete", name="LONG SWORD")
    assert "no macros" in said(await server.ada.slash(server.arena, "macro list"))


@pytest.mark.parametrize(("name", "dice"), [("d20", "1d6"), ("sword", "1d6kq"), ("x" * 65, "1d6")])
async def test_a_bad_macro_is_not_saved(server, name, dice):
    await save(server, name, dice)
    assert server.query("select * from macros") == []


async def test_the_hundred_and_first_macro_is_refused(server):
    for number in range(100):
        await save(server, f"m{number}", "1d6")
    assert "at most 100 macros" in said(await save(server, "more", "1d6"))
    assert "Saved" in said(await save(server, "m7", "1d8"))


async def test_odds_gives_the_chance_the_mean_and_a_chart(server):
    result = await server.ada.slash(server.arena, "odds", dice="2d6", at_least=10)
    (message,) = [m for m in server.replies() if m.attachments]
    assert not result.ephemeral
    assert "1/6" in message.content
    assert (await message.attachments[0].read()).startswith(b"\x89PNG")
