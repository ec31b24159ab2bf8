"""Dice as they lie on the table, and how a reply lists them."""

from collections.abc import Iterable

from engine.dice.arithmetic import Value


class Pool:
    """Every die of one term, in the order drawn. A die is known by its place in `values`."""

    __slots__ = ("dropped", "notes", "values")

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = list(values)
        self.dropped: set[int] = set()
        self.notes: dict[int, str] = {}

    def kept(self) -> list[int]:
        """Return the places of the dice that still count."""
        return [place for place in range(len(self.values)) if place not in self.dropped]

    def total(self) -> Value:
        """Return the sum of the dice that still count."""
        total = sum(self.values)
        for place in self.dropped:
            total -= self.values[place]
        return total

    def add(self, values: list[int]) -> range:
        """Add dice, and return their places."""
        first = len(self.values)
        self.values += values
        return range(first, len(self.values))

    def note(self, place: int, mark: str) -> None:
        """Write what happened to a die after it. Do so before its value changes."""
        self.notes[place] = self._shown(place) + mark

    def markdown(self, most: int) -> str:
        """List the first `most` dice, with dropped ones struck through."""
        shown = list(map(str, self.values[:most]))
        for place, note in self.notes.items():
            if place < most:
                shown[place] = note
        for place in self.dropped:
            if place < most:
                shown[place] = f"~~{shown[place]}~~"
        if len(self.values) > most:
            shown.append(f"… {len(self.values) - most} more")
        return ", ".join(shown)

    def plain(self, most: int) -> str:
        """List at most `most` kept dice, and then as many dropped ones, without markdown."""
        kept = self._listed(self.kept(), most)
        if not self.dropped:
            return kept
        return f"{kept or 'none'}; dropped {self._listed(sorted(self.dropped), most)}"

    def _listed(self, places: list[int], most: int) -> str:
        return ", ".join(map(self._shown, places[:most])) + (", …" if len(places) > most else "")

    def _shown(self, place: int) -> str:
        return self.notes.get(place) or str(self.values[place])
