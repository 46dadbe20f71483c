"""The chart of the odds. It runs in a worker, so the bot's own process never loads matplotlib."""

import io
from collections.abc import Sequence

from rules.odds.result import Odds

_PAPER, _INK, _GRID = "#2b2d31", "#e8e9ec", "#484b53"
_LINES = ("#8fa2ff", "#ffc266", "#6fd69a")


def draw_chart(quotes: Sequence[Odds]) -> bytes:
    """A PNG with few marks and large type, since most players see it on a phone."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

    figure = Figure(figsize=(6, 4), dpi=130, facecolor=_PAPER)
    figure.subplots_adjust(left=0.15, right=0.96, top=0.88, bottom=0.18)
    axes = figure.add_subplot(facecolor=_PAPER)
    drawn = [odds for odds in quotes if odds.curve]
    edge = max(1, *(odds.curve[-1][0] for odds in drawn))
    for odds, colour in zip(drawn, _LINES, strict=False):
        days, won, ended = zip((0, 0.0, 0.0), *odds.curve, strict=True)
        if ended[-1] > 1 - 1e-9:
            days, won, ended = (*days, edge * 1.08), (*won, won[-1]), (*ended, ended[-1])
        name = odds.policy if len(drawn) > 1 else "Has the spell"
        axes.step(days, won, where="post", color=colour, linewidth=3, label=name)
        if len(drawn) == 1:
            axes.fill_between(days, won, step="post", color=colour, alpha=0.2)
            if ended[-1] - won[-1] > 0.005:
                axes.step(days, ended, where="post", color=_INK, linewidth=2, linestyle=":", label="Done or failed")
    axes.set(xlim=(0, edge * 1.08), ylim=(0, 1.03))
    axes.set_title("Chance of having the spell", color=_INK, fontsize=18, pad=12)
    axes.set_xlabel("Days of game time", color=_INK, fontsize=16)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(colors=_INK, labelsize=15, length=0, pad=6)
    axes.grid(color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    if len(axes.lines) > 1:
        legend = axes.legend(loc="best", fontsize=14, facecolor=_PAPER, edgecolor=_GRID, labelcolor=_INK)
        if len(drawn) > 1:
            legend.set_title("If you choose")
            legend.get_title().set(color=_INK, fontsize=14)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", facecolor=_PAPER)
    return picture.getvalue()
