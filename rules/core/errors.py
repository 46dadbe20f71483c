"""The ways in which the rules say no."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """An action that is not allowed. The message names the cause and what to do next."""


class BadInput(Refusal):
    """A value that cannot be read, or is out of range."""


class ShortOfDays(Refusal):
    """A step needs more days than the character has in hand."""

    def __init__(self, needed: int, held: int) -> None:
        super().__init__(f"The next step takes {count(needed, 'day')}, with {held:,} in hand.")
        self.needed = needed


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 day", "2 days"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    """What a user typed, short enough to repeat in an error."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def nearest(text: str, options: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the closest option, or nothing if none is close."""
    by_case = {option.casefold(): option for option in options}
    close = get_close_matches(text[:100].casefold(), by_case, n=1, cutoff=cutoff)
    return f" Did you mean {by_case[close[0]]}?" if close else ""
