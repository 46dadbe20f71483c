"""Events as lines of a card or a log."""

from collections.abc import Sequence
from itertools import groupby

from bot.ui.text import escape, prose
from rules.core import Audience, Event, count

_OUTCOMES = {"success": "✨", "failure": "🥀", "abandoned": "📕", "handed_over": "🤝"}


def lines(events: Sequence[Event], *, flavour: bool = True) -> list[str]:
    """Time and gold share one small line. Without `flavour`, a mishap leaves its story to the announcement."""
    written = []
    for is_tally, run in groupby(events, lambda event: event.kind in ("time", "cost", "deposit")):
        if not is_tally:
            written += [_line(event, flavour) + " 🔒" * (event.audience is Audience.GM) for event in run]
        elif tallies := [_tally(event) for event in run if event.amount]:
            written.append(f"-# {' · '.join(tallies)}")
    return written


def _tally(event: Event) -> str:
    amount = count(event.amount, "day") if event.kind == "time" else f"{abs(event.amount):,} gp"
    return f"{escape(event.text)}: {amount}{' back' * (event.amount < 0)}"


def _line(event: Event, flavour: bool) -> str:
    title, text, detail = escape(event.title), prose(event.text), escape(event.detail)
    match event.kind:
        case "roll":
            return f"🎲 {title}: {text}{' (real dice)' * event.typed}{f' — **{detail}**' if detail else ''}"
        case "mishap":
            return " ".join(filter(None, [f"💥 **{title}.**", text * flavour, detail]))
        case "outcome":
            return f"{_OUTCOMES[event.title]} **{escape(event.text)}**"
    return text
