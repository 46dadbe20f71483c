"""Dice, and the sources of their faces."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol


class Die(NamedTuple):
    """Some dice of one size: summed, or with `best` the highest alone."""

    number: int
    sides: int
    best: bool = False

    def __str__(self) -> str:
        if self.best:
            return f"best of {self.number}d{self.sides}"
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    def total(self, faces: Iterable[int]) -> int:
        return max(faces) if self.best else sum(faces)


D2, D3, D4, D6, D10, D20, D100 = (Die(1, sides) for sides in (2, 3, 4, 6, 10, 20, 100))


class Aid(NamedTuple):
    """A helper's own roll, made before a check: d20 + `bonus` at or over `dc` adds `gives`."""

    name: str
    bonus: int
    dc: int
    gives: int

    def added(self, face: int) -> int:
        return self.gives if face + self.bonus >= self.dc else 0


class Dice(Protocol):
    def face(self, sides: int) -> int: ...


class RandomDice:
    def __init__(self, random: Random) -> None:
        self._random = random

    def face(self, sides: int) -> int:
        return self._random.randint(1, sides)


class ScriptedDice:
    """Gives the listed faces in order, for worked examples."""

    def __init__(self, *faces: int) -> None:
        self.faces = deque(faces)

    def face(self, sides: int) -> int:
        if not self.faces:
            raise LookupError(f"the script has no face left for a d{sides}")
        if not 1 <= (face := self.faces.popleft()) <= sides:
            raise LookupError(f"the script gives {face} for a d{sides}")
        return face
