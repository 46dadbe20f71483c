"""Exploring a project into a Markov chain, within a budget."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.core import AnySystem, AnyTurn, AnyView, Outcome, Refusal, WhatIf
from rules.odds.fork import ForkingTurn

# Endings are negative, so that they index the last columns of an array whose first are the states.
SUCCESS, FAILURE, UNRESOLVED = -3, -2, -1

type Edge = tuple[int, float, int, float, bool]  # where to, chance, days, gold, mishap


@dataclass(frozen=True)
class Budget:
    states: int = 2_000  # in which dice are rolled; solving takes the cube of this
    branches: int = 150_000  # runs of a move
    ticks: int = 20_000  # steps of game time that are followed for the median and the chart


def explore(system: AnySystem, view: AnyView, policy: str, option: WhatIf, budget: Budget) -> list[list[Edge]]:
    """Each state's edges, with the start as state 0. States with one way on are skipped over."""
    turn = ForkingTurn(view, system.carried)
    turn.started = True
    # The opening acts happen once, so a state is also known by how many of them are left.
    opening = _opening(system, view, option)
    numbers: dict[Any, int] = {}
    queue = [(turn.state, turn.sheet, len(opening))]
    edges: list[list[Edge]] = []
    forks = runs = 0
    for turn.state, turn.sheet, left in queue:
        if forks >= budget.states or runs >= budget.branches:
            edges.append([(UNRESOLVED, 1.0, 0, 0.0, False)])
            continue
        if left:
            branches, left = turn.branches(opening[-left]), left - 1
        elif decision := system.decide(turn, policy):
            branches = turn.branches(*decision)
        else:
            edges.append([(FAILURE, 1.0, 0, 0.0, False)])
            continue
        found: list[Edge] = []
        for _ in branches:
            if turn.outcome:
                to = SUCCESS if turn.outcome is Outcome.SUCCESS else FAILURE
            else:
                identity = (
                    left,
                    *turn.state.__dict__.values(),
                    *[getattr(turn.sheet, f) for f in system.carried],
                )
                to = numbers.setdefault(identity, len(queue))
                if to == len(queue):
                    queue.append((turn.state, turn.sheet, left))
            found.append((to, turn.chance, turn.days, turn.gold, turn.mishapped))
            if runs + len(found) > budget.branches:
                found.append((UNRESOLVED, max(0.0, 1 - sum(edge[1] for edge in found)), 0, 0.0, False))
                break
        runs += len(found)
        forks += len(found) > 1
        edges.append(found)
    return _shorten(_cut_endless(edges))


def _opening(system: AnySystem, view: AnyView, option: WhatIf) -> list[Callable[[AnyTurn], None]]:
    def take_option(turn: AnyTurn) -> None:
        turn.pay(option.label, option.gold)
        for name, value in option.state.items():
            setattr(turn.state, name, value)
        if option.first:
            move, inputs = option.first
            if not move.when(turn):
                raise Refusal(f"{move.label} is not open.")
            move(turn, inputs)

    return [take_option] if view.started else [system.begin, take_option]


def _cut_endless(edges: list[list[Edge]]) -> list[list[Edge]]:
    """Send each state from which no ending can be reached straight to UNRESOLVED."""
    sources: list[list[int]] = [[] for _ in range(len(edges) + 3)]
    for state, found in enumerate(edges):
        for edge in found:
            sources[edge[0]].append(state)
    ending, stack = set(), [SUCCESS, FAILURE, UNRESOLVED]
    while stack:
        for state in sources[stack.pop()]:
            if state not in ending:
                ending.add(state)
                stack.append(state)
    return [found if state in ending else [(UNRESOLVED, 1.0, 0, 0.0, False)] for state, found in enumerate(edges)]


def _shorten(edges: list[list[Edge]]) -> list[list[Edge]]:
    kept = [state for state, found in enumerate(edges) if state == 0 or len(found) > 1]
    # For each state: the kept state or ending that it leads to, and the days, gold and mishap on the way.
    leads = {state: (number, 0, 0.0, False) for number, state in enumerate(kept)}
    leads |= {end: (end, 0, 0.0, False) for end in (SUCCESS, FAILURE, UNRESOLVED)}
    for state in range(len(edges)):
        trail = []
        while state not in leads:
            trail.append(state)
            state = edges[state][0][0]
        for earlier in reversed(trail):
            following, _, days, gold, mishap = edges[earlier][0]
            to, more_days, more_gold, later_mishap = leads[following]
            leads[earlier] = (to, days + more_days, gold + more_gold, mishap or later_mishap)
    return [
        [
            (lead[0], chance, days + lead[1], gold + lead[2], mishap or lead[3])
            for to, chance, days, gold, mishap in edges[state]
            for lead in (leads[to],)
        ]
        for state in kept
    ]
