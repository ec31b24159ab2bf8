"""What a measure reports."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Figure:
    """One with no target only explains the others."""

    what: str
    shown: str
    target: str = ""
    is_missed: bool = False

    @classmethod
    def at_most(cls, what: str, value: float, limit: float, form: str = "{:,}") -> Self:
        return cls(what, form.format(value), f"≤ {form.format(limit)}", value > limit)

    @classmethod
    def under(cls, what: str, value: float, limit: float, form: str = "{:,}") -> Self:
        return cls(what, form.format(value), f"< {form.format(limit)}", value >= limit)

    @classmethod
    def at_least(cls, what: str, value: float, limit: float, form: str = "{:,}") -> Self:
        return cls(what, form.format(value), f"≥ {form.format(limit)}", value < limit)
