"""The answer to a question of odds."""

from dataclasses import dataclass

# Less than this much unresolved chance cannot change a printed figure.
NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class Odds:
    """From now until the project ends, either way. A figure that could not be worked out is None.

    `unresolved` is the chance of play that never ends or that passed the budget of states.
    `success` and `mishap` may each be higher by that much.
    """

    policy: str
    assumes: str
    success: float
    mishap: float
    days: float | None
    gold: float | None
    median_days: int | None
    p90_days: int | None
    p95_days: int | None
    unresolved: float
    states: int
    curve: tuple[tuple[int, float, float], ...]  # by this day: the chance of the spell, and of any ending


@dataclass(frozen=True)
class Advice:
    """The odds under each policy, and those of each option under the first, the most helpful first."""

    odds: tuple[Odds, ...]
    options: tuple[tuple[str, Odds], ...]
