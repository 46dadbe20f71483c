"""Events as lines of a card or a log."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from bot.ui.text import escape, prose
from rules.core import Audience, Event, count

_OUTCOMES = {"success": "✨", "failure": "🥀", "abandoned": "📕", "handed_over": "🤝"}
_TALLIES = ("time", "cost", "deposit")


def lines(events: Sequence[Event], *, flavour: bool = True) -> list[str]:
    """Time and gold share one line. Without `flavour`, a mishap leaves its story to the announcement."""
    written = []
    for is_tally, run in groupby(_priced(events), lambda pair: pair[0].kind in _TALLIES):
        if not is_tally:
            written += [_line(event, flavour) + _lock(event.audience) for event, _ in run]
        elif tallies := [_tally(event.kind, event.text, event.amount) + dice for event, dice in run if event.amount]:
            written.append(f"*{' · '.join(tallies)}*")
    return written


def digest(events: Sequence[Event], *, flavour: bool) -> list[str]:
    """As `lines`, but a long batch tells only its last step in full."""
    # A step begins by spending time. Time that is lost after its last roll, or to its mishap, is still that step's.
    kinds = [event.kind for event in events]
    last_roll = max((index for index, kind in enumerate(kinds) if kind == "roll"), default=len(kinds))
    climax = kinds.index("mishap") if "mishap" in kinds else last_roll
    steps = [index for index, kind in enumerate(kinds[:climax]) if kind == "time"]
    if len(steps) < 3:
        return lines(events, flavour=flavour)
    return [*_totals(events[: steps[-1]]), "", "**Last step**", *lines(events[steps[-1] :], flavour=flavour)]


def _totals(events: Sequence[Event]) -> list[str]:
    spent: Counter[tuple[str, str]] = Counter()
    checks: defaultdict[tuple[str, Audience], Counter[str]] = defaultdict(Counter)
    for event in events:
        if event.kind in _TALLIES:
            spent[event.kind, event.text] += event.amount
        elif event.kind == "roll" and event.detail:
            checks[event.title, event.audience][event.detail.partition(",")[0]] += 1
    written = ["**Earlier steps**, told in full in the log"]
    if tallies := [_tally(kind, label, amount) for (kind, label), amount in spent.items() if amount]:
        written.append(f"*{' · '.join(tallies)}*")
    for (title, audience), results in checks.items():
        told = ", ".join(escape(result) + f" ×{times}" * (times > 1) for result, times in results.items())
        written.append(f"🎲 {escape(title)}: {told}{_lock(audience)}")
    return written


def _priced(events: Sequence[Event]) -> list[tuple[Event, str]]:
    """Each event, with the working of the roll that set its price in place of that roll."""
    pairs: list[tuple[Event, str]] = []
    for event in events:
        before = pairs[-1][0] if pairs else event
        if event.kind == "cost" and (before.kind, before.title, before.detail) == ("roll", event.text, ""):
            pairs[-1] = event, f" ({escape(before.text)})"
        else:
            pairs.append((event, ""))
    return pairs


def _tally(kind: str, label: str, amount: int) -> str:
    spent = count(amount, "day") if kind == "time" else f"{abs(amount):,} gp"
    return f"{escape(label)}: {spent}{' back' * (amount < 0)}"


def _lock(audience: Audience) -> str:
    return " 🔒" * (audience is Audience.GM)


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
