"""A finished roll."""

from itertools import islice

from engine.dice import limits
from engine.dice.reply import reply, working
from engine.dice.rolling import Plan
from engine.dice.throw import Throw
from engine.dice.wording import Wording


class Result:
    """What a roll came to. `str()` gives its reply, in Discord's markdown and under 1,800 characters.

    `totals` has a number for each repeat. `faces` has every face in the order drawn, kept or not.
    """

    __slots__ = ("_made", "_plan", "_wording", "faces", "totals")

    def __init__(
        self, totals: list[int], faces: list[int], made: Throw | str, plan: Plan, wording: Wording
    ) -> None:
        """`made` is the throw, or the whole reply of a roll that took the shortcut and so has no throw."""
        self.totals = totals
        self.faces = faces
        self._made = made
        self._plan = plan
        self._wording = wording

    @property
    def working(self) -> str:
        """The dice and the arithmetic in short, such as `1d8 (5) + 2`: no markdown, labels or totals."""
        return working(self._throw(), self._wording)

    def show(self, limit: int = limits.REPLY) -> str:
        """Return the reply in at most `limit` characters, unless the totals alone need more."""
        made = self._made
        if isinstance(made, str) and len(made) <= limit:
            return made
        return reply(self._throw(), self._wording, limit)

    __str__ = show

    def _throw(self) -> Throw:
        return self._plan.throw(_Replay(self.faces)) if isinstance(self._made, str) else self._made


class _Replay:
    """Dice that fall as they did before."""

    def __init__(self, faces: list[int]) -> None:
        self._faces = iter(faces)

    def roll(self, count: int, sides: int) -> list[int]:
        return list(islice(self._faces, count))
