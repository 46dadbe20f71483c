"""Odds as sentences, for cards and the command line alike."""

import re
from math import floor

from rules.odds.result import NEGLIGIBLE, Odds


def percent(chance: float) -> str:
    """Never rounds a doubt into a certainty."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def summary(odds: Odds, bold: str = "") -> list[str]:
    if odds.unresolved > 1 - NEGLIGIBLE and not odds.mishap:
        return ["This may never end, or runs too long to work out, so there are no odds."]
    least, shown = ("at least ", _rounded_down) if odds.unresolved else ("", percent)
    lines = [f"Success {least}{bold}{shown(odds.success)}{bold} · Mishap {least}{bold}{shown(odds.mishap)}{bold}"]
    if odds.days is None or odds.gold is None:
        lines.append(
            f"{percent(odds.unresolved).capitalize()} of play runs too long to work out, so there are no averages."
        )
    elif odds.days or odds.gold:
        gold = f" and {bold}{odds.gold:,.0f} gp{bold}" if odds.gold else ""
        lines.append(f"On average {bold}{_days(odds.days)}{bold}{gold}")
    if odds.median_days is not None and not (odds.median_days == odds.p90_days == odds.days):
        late = "too long to work out" if odds.p90_days is None else _days(odds.p90_days)
        lines.append(f"Half end within {_days(odds.median_days)}; nine in ten, {late}")
    return lines


def changes(base: Odds, other: Odds) -> str:
    """How an option moves each figure."""
    if base.days is None or base.gold is None or other.days is None or other.gold is None:
        return "; ".join(summary(other)[:2])
    moved = [
        (other.success - base.success, 0.0005, "success {:+.1%}"),
        (other.mishap - base.mishap, 0.0005, "mishap {:+.1%}"),
        (other.days - base.days, 0.05, "{:+,.1f} days"),
        (other.gold - base.gold, 0.5, "{:+,.0f} gp"),
    ]
    told = " · ".join(words.format(change) for change, least, words in moved if abs(change) >= least)
    return re.sub(r"(?<=[+−]1 day)s", "", told.replace("-", "−").replace(".0", "")) or "no real change"


def _rounded_down(chance: float) -> str:
    """A lower bound that was rounded up would no longer be one."""
    return percent(floor(round(chance * 1000, 6)) / 1000)


def _days(days: float) -> str:
    number = f"{days:,.1f}".removesuffix(".0")
    return f"{number} day{'s' * (number != '1')}"
