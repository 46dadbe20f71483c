"""A second opinion on odds: icepool solves a chain in exact fractions. It shares no code with `rules.odds`."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die

# icepool sorts its outcomes, so endings are tuples of numbers, as the other states are.
WON, LOST, MISHAP = ENDINGS = (-1,), (-2,), (-3,)


class Step(NamedTuple):
    to: tuple
    ticks: int = 1  # never 0
    gold: int = 0
    mishap: bool = False


class Chain(NamedTuple):
    start: tuple
    step: Callable[..., Die]  # from a state's parts to a die of Steps
    tick: int = 1  # in days


class Oracle:
    def __init__(self, chain):
        self.start, self.tick = chain.start, chain.tick
        self.step = cache(lambda state: chain.step(*state).simplify())

    def success(self):
        return self._chance_of(WON, lambda step: step.to)

    def mishap(self):
        return self._chance_of(MISHAP, lambda step: MISHAP if step.mishap else step.to)

    def days(self):
        return float(self.tick * self._mean_steps(lambda step: step.ticks - 1))

    def gold(self):
        return float(self._mean_steps(lambda step: step.gold) - self._mean_steps(lambda step: 0))

    def percentiles(self, *percents):
        """The first day by which each percentage of play has ended, in rising order."""

        @cache
        def one_tick(wait, state):
            if wait or state in ENDINGS:
                return max(0, wait - 1), state
            return self.step(state).map(lambda step: (step.ticks - 1, step.to), star=False)

        now, ticks, found = Die([(0, self.start)]), 0, []
        for percent in percents:
            while 100 * sum(now.quantity((0, ending)) for ending in ENDINGS) < percent * now.denominator():
                now, ticks = now.map(one_tick, star=True), ticks + 1
            found.append(ticks * self.tick)
        return found

    def _chance_of(self, ending, where_to):
        def advance(state):
            if state in ENDINGS:
                return state
            steps = self.step(state)
            return Die([where_to(step) for step in steps], times=steps.quantities())

        return float(icepool.map(advance, Die([self.start]), repeat="inf", star=False).probability(ending))

    def _mean_steps(self, extra):
        """The mean number of steps, if each counts as 1 + `extra`.

        icepool counts only steps, so each extra one is a chance of standing still. That keeps the
        mean, and unlike a countdown it adds no states to slow icepool down.
        """

        def advance(state):
            if state in ENDINGS:
                return state
            steps = self.step(state)
            idle = sum(extra(step) * ways for step, ways in steps.items())
            return Die([state, *(step.to for step in steps)], times=[idle, *steps.quantities()])

        return icepool.mean_time_to_absorb(advance, Die([self.start]), star=False)
