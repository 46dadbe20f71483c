"""The game's d20 rolls, as rebuilt from the examples."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rules.core import count
from rules.core.turn import Judge

RESISTED_BASE = 10


class Grade(StrEnum):
    CRITICAL = "critical"
    PASS = "pass"
    FAIL = "fail"
    FUMBLE = "fumble"


class Result(NamedTuple):
    grade: Grade
    number: int  # of successes, or of failures

    @property
    def passed(self) -> bool:
        return self.grade in (Grade.CRITICAL, Grade.PASS)

    def __str__(self) -> str:
        tally = count(self.number, "success", "successes") if self.passed else count(self.number, "failure")
        return f"{self.grade}, {tally}"


def passes(roll: int, target: int) -> bool:
    return roll == 1 or (roll != 20 and roll <= target)


def chance(target: int) -> float:
    return sum(passes(roll, target) for roll in range(1, 21)) / 20


@cache
def graded(margin_step: int) -> Judge[Result]:
    """A judge that counts one success or failure, and another for each full step of the margin."""

    def judge(roll: int, target: int) -> Result:
        if passes(roll, target):
            return Result(Grade.CRITICAL if roll == 1 else Grade.PASS, 1 + max(0, target - roll) // margin_step)
        return Result(Grade.FUMBLE if roll == 20 else Grade.FAIL, 1 + max(0, roll - target) // margin_step)

    return judge
