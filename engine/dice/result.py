"""A finished roll, and its reply in Discord's markdown."""

from engine.dice import limits
from engine.dice.throw import Throw
from engine.dice.wording import Wording
from engine.markup import escape

_WORKING_DICE = 10
_SUMMARY_TITLE = 80
_NARROWEST_DIE = len("1, ")
_VERDICTS = ("(failure)", "(success)")
_CUT_SHORT = f"stopped at {limits.DICE_ROLLED:,} dice"


class Result:
    """What a roll came to. `totals` has one number for each repeat, and `str()` gives the reply."""

    __slots__ = ("_throw", "_wording", "totals")

    def __init__(self, totals: list[int], throw: Throw, wording: Wording) -> None:
        self.totals = totals
        self._throw = throw
        self._wording = wording

    @property
    def faces(self) -> list[int]:
        """Every face rolled, in the order drawn, whether or not it counted."""
        return list(self._throw.faces)

    @property
    def working(self) -> str:
        """The dice and the arithmetic in short, such as `1d8 (5) + 2`: no markdown, labels or totals."""
        pools = [pool.plain(_WORKING_DICE) for pool in self._throw.pools]
        working = "; ".join([self._wording.working] * len(self.totals)) % tuple(pools)
        return f"{working}, {_CUT_SHORT}" if self._throw.cut_short else working

    def show(self, limit: int = limits.REPLY) -> str:
        """Return the reply in at most `limit` characters, unless the totals alone need more.

        Fewer dice are listed until it fits. Failing that, only the totals and a title are left.
        """
        most = limit // _NARROWEST_DIE
        while len(reply := self._reply(most)) > limit:
            longest = max((len(pool.values) for pool in self._throw.pools), default=0)
            most = min(most, longest) * 7 // 8
            if not most:
                return self._summary(limit)
        return reply

    __str__ = show

    def _reply(self, most: int) -> str:
        wording, totals = self._wording, self.totals
        pools = tuple([pool.markdown(most) for pool in self._throw.pools])
        if len(totals) == 1:
            reply = f"{wording.line % pools} = {self._bold(totals[0])}"
        else:
            line = wording.line
            reply = "\n".join(f"{line} = {self._bold(total)}" for total in totals) % pools
        if wording.heading:
            reply = wording.heading + (": " if len(totals) == 1 else "\n") + reply
        if wording.reading:
            reply += f"\n-# {wording.reading}"
        return f"{reply}; {_CUT_SHORT}" if self._throw.cut_short else reply

    def _summary(self, limit: int) -> str:
        totals = ", ".join(map(self._bold, self.totals))
        if self._throw.cut_short:
            totals += f" ({_CUT_SHORT})"
        title = ": ".join(filter(None, (self._wording.comment, self._wording.notation)))
        # The title is cut before it is escaped, so that no backslash is parted from what it escapes.
        for length in range(min(len(title), _SUMMARY_TITLE), 0, -1):
            reply = f"{escape(title[:length])}{'…' if length < len(title) else ''} = {totals}"
            if len(reply) <= limit:
                return reply
        return totals

    def _bold(self, total: int) -> str:
        return f"**{total}** {_VERDICTS[total]}" if self._wording.verdict else f"**{total}**"
