"""Solving a project's chain for its odds."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core import AnySystem, AnyView, Refusal, WhatIf
from rules.core.text import read_choice
from rules.odds.chain import FAILURE, SUCCESS, UNRESOLVED, Budget, Edge, explore
from rules.odds.result import NEGLIGIBLE, Advice, Odds

_AS_IT_IS = WhatIf("")
_BUDGET = Budget()
# Following time costs a pass over the edges for each tick, or several if some take no time.
# These hold it to about a second.
_MOST_WORK, _WORK_TO_BEGIN_A_PASS = 100_000_000, 1_000


class _Chain(NamedTuple):
    """The edges as columns. `to` counts the three endings after the states."""

    size: int
    source: NDArray[np.intp]
    to: NDArray[np.intp]
    chance: NDArray[np.float64]
    days: NDArray[np.intp]
    gold: NDArray[np.float64]
    mishap: NDArray[np.bool_]


def odds(
    system: AnySystem,
    view: AnyView,
    policy: str | None = None,
    *,
    option: WhatIf = _AS_IT_IS,
    follow_to: float = 0.95,
    budget: Budget = _BUDGET,
) -> Odds:
    """The odds of a draft or a running project. Time is followed until `follow_to` of all play has ended."""
    policy = read_choice(policy, list(system.policies)) if policy else next(iter(system.policies))
    view = replace(
        view,
        spec=view.spec.model_copy(update=option.spec),
        sheet=view.sheet.model_copy(update=option.sheet),
        helpers=view.helpers + option.helpers,
    )
    chain = _columns(explore(system, view, policy, option, budget))
    flow = _flow(chain, chain.chance)
    endings = np.bincount(chain.to, flow, chain.size + 3)
    calm = _flow(chain, chain.chance * ~chain.mishap) if chain.mishap.any() else flow
    # A first mishap is a mishap edge taken from a state that was reached with none.
    first_mishaps = _visits(chain, calm)[chain.source] * chain.chance * chain.mishap
    unresolved = float(endings[UNRESOLVED])
    whole = unresolved < NEGLIGIBLE
    curve = _curve(chain, follow_to, budget.ticks) if follow_to else []
    return Odds(
        policy=policy,
        assumes=system.policies[policy],
        success=_chance(endings[SUCCESS]),
        mishap=_chance(first_mishaps.sum()),
        days=float(flow @ chain.days) if whole else None,
        gold=float(flow @ chain.gold) if whole else None,
        median_days=_percentile(curve, 0.5),
        p90_days=_percentile(curve, 0.9),
        p95_days=_percentile(curve, 0.95),
        unresolved=0.0 if whole else unresolved,
        states=chain.size,
        curve=tuple((day, won, ended) for day, won, ended, _ in curve),
    )


def quote(system: AnySystem, view: AnyView, follow_to: float = 0.95) -> tuple[Odds, ...]:
    """The odds under each of the system's policies."""
    return tuple(odds(system, view, policy, follow_to=follow_to) for policy in system.policies)


def weigh(system: AnySystem, view: AnyView, policy: str | None = None) -> tuple[tuple[str, Odds], ...]:
    """The odds with each option that is open to the character, the most helpful first."""
    options = []
    for option in system.what_ifs(view):
        try:
            options.append((option.label, odds(system, view, policy, option=option, follow_to=0)))
        except Refusal:
            continue
    return tuple(sorted(options, key=lambda pair: _standing(pair[1])))


def advise(system: AnySystem, view: AnyView) -> Advice:
    """The odds, followed far enough for a chart, and what would help most."""
    return Advice(quote(system, view, follow_to=0.98), weigh(system, view))


def _standing(found: Odds) -> tuple[float, float, float]:
    """Surer comes first, then quicker, then safer."""
    return -round(found.success, 6), inf if found.days is None else round(found.days, 6), found.mishap


def _columns(edges: list[list[Edge]]) -> _Chain:
    size = len(edges)
    source = np.repeat(np.arange(size), [len(found) for found in edges])
    to, chance, days, gold, mishap = map(np.array, zip(*(edge for found in edges for edge in found), strict=True))
    return _Chain(size, source, to % (size + 3), chance, days, gold, mishap)


def _flow(chain: _Chain, chance: NDArray[np.float64]) -> NDArray[np.float64]:
    """How often each edge is taken, on average, if it is taken with that chance."""
    size = chain.size
    stays = chance * (chain.to == chain.source)
    moves = np.bincount(chain.to * size + chain.source, chance - stays, (size + 3) * size).reshape(-1, size)
    # Summed, because 1 less the chance of staying loses digits in a state that is seldom left.
    leaving = np.bincount(chain.source, chain.chance - stays, size)
    start = np.zeros(size)
    start[0] = 1
    return np.linalg.solve(np.diag(leaving) - moves[:size], start)[chain.source] * chance


def _visits(chain: _Chain, flow: NDArray[np.float64]) -> NDArray[np.float64]:
    visits = np.bincount(chain.to, flow, chain.size + 3).astype(np.float64)
    visits[0] += 1
    return visits


def _curve(chain: _Chain, follow_to: float, ticks: int) -> list[tuple[int, float, float, float]]:
    """By each day on which it changes: the chance of success, of any ending, and left unresolved."""
    width = chain.size + 3
    tick = int(np.gcd.reduce(chain.days)) or 1
    lands = chain.days // tick * width + chain.to
    # Row n holds the chance of arriving in each state n ticks from now.
    arriving = np.zeros((int(chain.days.max()) // tick + 1) * width)
    arriving[0] = 1
    here, endings = arriving[: chain.size], arriving[chain.size : width]
    has_instant_edges = bool(((chain.days == 0) & (chain.to < chain.size)).any())
    curve: list[tuple[int, float, float, float]] = []
    won = ended = lost = 0.0
    now = 0
    for _ in range(_MOST_WORK // (len(lands) + len(arriving) + _WORK_TO_BEGIN_A_PASS)):
        moving = here[chain.source] * chain.chance
        here.fill(0)
        arriving += np.bincount(lands, moving, len(arriving))
        if has_instant_edges and here.sum() >= 1e-18:
            continue
        arrived = endings.tolist()
        if any(arrived):
            won += arrived[SUCCESS]
            ended += arrived[SUCCESS] + arrived[FAILURE]
            lost += arrived[UNRESOLVED]
            curve.append((now * tick, won, ended, lost))
            if ended >= follow_to - NEGLIGIBLE or ended + lost > 1 - 1e-9:
                break
        if (now := now + 1) >= ticks:
            break
        arriving[:-width] = arriving[width:]
        arriving[-width:] = 0
    return curve


def _percentile(curve: list[tuple[int, float, float, float]], share: float) -> int | None:
    """The first day by which that share has ended, unless unresolved play could make it earlier."""
    for day, _, ended, lost in curve:
        if ended + lost >= share - NEGLIGIBLE:
            return day if ended >= share - NEGLIGIBLE else None
    return None


def _chance(value: float) -> float:
    return min(1.0, max(0.0, round(float(value), 12)))
