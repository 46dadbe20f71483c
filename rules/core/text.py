"""Reading values as people type them."""

import re
import unicodedata
from collections.abc import Sequence

from rules.core.errors import BadInput, nearest, quoted

_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[,' ]\d{3})+|\d{1,15})(?:[.,]0{1,2})? ?([a-z%]*)\.?")
_ORDINALS = ("st", "nd", "rd", "th")
_DASHES = str.maketrans("−–—’", "---'")
_YES = {"yes", "y", "true", "on", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "off", "0", "-", ""}


def key(name: str) -> str:
    """A name without its case, accents, spaces or punctuation, so that spellings compare equal."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or letters.strip()


def plain(text: str) -> str:
    """Lower case, with ordinary digits, spaces and minus signs."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().split())


def read_number(text: str, unit: str = "") -> int:
    """A whole number, perhaps with thousands separators and its unit: "2,000 gp", "−3", "3rd"."""
    clean = plain(text)
    if re.fullmatch(r"[+-]?\d{1,3}(\.\d{3})+( ?[a-z]+)?", clean):
        raise BadInput(f"{quoted(text)} could be a fraction or thousands. Write it without the full stop.")
    units = {"", unit, unit.removesuffix("s"), *(("gold", "g") if unit == "gp" else _ORDINALS)}
    match = _NUMBER.fullmatch(clean)
    if not match or match[3] not in units:
        raise BadInput(f"{quoted(text)} is not a whole number{f' of {unit}' if len(unit) > 1 else ''}.")
    return int(match[1] + re.sub(r"\D", "", match[2]))


def read_flag(text: str) -> bool:
    if (word := plain(text)) not in _YES | _NO:
        raise BadInput(f"{quoted(text)} is neither yes nor no.")
    return word in _YES


def read_choice(text: str, choices: Sequence[str]) -> str:
    for choice in choices:
        if key(choice) == key(text):
            return choice
    raise BadInput(f"{quoted(text)} is not one of {', '.join(choices)}.{nearest(text, choices)}")


def read_list(text: str) -> list[str]:
    return [item for part in re.split(r"[,;\n]", text) if (item := part.strip())]
