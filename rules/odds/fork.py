"""Forking dice: a Turn that follows every outcome of a move and keeps only what odds need."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import ge, le
from typing import Any

from rules.core import Aid, AnyView, Audience, Die, Outcome, ScriptedDice, Terms, Turn, total
from rules.core.turn import Judge

type Fork = tuple[tuple[Any, float], ...]


@lru_cache(maxsize=1024)
def _ways(die: Die, aids: tuple[Aid, ...]) -> Counter[int]:
    """In how many ways each total comes up."""
    if aids:
        steps = Counter(aids[-1].added(face) for face in range(1, 21))
        return _combine(_ways(die, aids[:-1]), steps, sum)
    faces = Counter(range(1, die.sides + 1))
    return faces if die.number == 1 else _combine(_ways(die._replace(number=die.number - 1), ()), faces, die.total)


def _combine(first: Counter[int], second: Counter[int], join: Callable[[tuple[int, int]], int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            ways[join((one, other))] += one_ways * other_ways
    return ways


@lru_cache(maxsize=8192)
def _fork(die: Die, aids: tuple[Aid, ...], judge: Judge[Any], bonus: int, target: int) -> Fork:
    """Each outcome of a check, with its chance. Totals that the judge treats alike are one branch."""
    ways = _ways(die, aids)
    outcomes: Counter[Any] = Counter()
    for rolled, number in ways.items():
        outcomes[judge(rolled + bonus, target)] += number
    everything = ways.total()
    return tuple((outcome, number / everything) for outcome, number in outcomes.items())


def _itself(rolled: int, _: int) -> int:
    return rolled


class ForkingTurn(Turn[Any, Any, Any, Any]):
    """Reused for every branch of every move, so that a branch costs little more than the rule itself."""

    def __init__(self, view: AnyView, carried: tuple[str, ...]) -> None:
        super().__init__(view, ScriptedDice())
        self.days_in_hand = self.purse = None
        self._carried = carried
        self._path: list[list[Any]] = []
        self._depth = 0
        self.chance, self.days, self.gold, self.mishapped = 1.0, 0, 0.0, False

    def branches(self, act: Callable[..., None], *inputs: Any) -> Iterator[None]:
        """Run `act` from the present state once for each way its dice can fall, yielding after each."""
        state, sheet = self.state, self.sheet
        path = self._path = []
        while True:
            self.state, self.sheet, self.outcome = state.__copy__(), sheet, None
            self.chance, self.days, self.gold, self.mishapped, self._depth = 1.0, 0, 0.0, False, 0
            act(self, *inputs)
            yield
            while path and path[-1][1] + 1 == len(path[-1][0]):
                path.pop()
            if not path:
                return
            path[-1][1] += 1

    def _follow(self, die: Die, aids: tuple[Aid, ...], judge: Judge[Any], bonus: int, target: int) -> Any:
        if self._depth == len(self._path):
            self._path.append([_fork(die, aids, judge, bonus, target), 0])
        fork, taken = self._path[self._depth]
        self._depth += 1
        outcome, chance = fork[taken]
        self.chance *= chance
        return outcome

    def under(self, label: str, die: Die, terms: Terms, judge: Judge[Any] = le, **_: Any) -> Any:
        return self._follow(die, (), judge, 0, total(terms))

    def over(
        self,
        label: str,
        die: Die,
        terms: Terms,
        dc: int,
        judge: Judge[Any] = ge,
        *,
        aids: tuple[Aid, ...] = (),
        **_: Any,
    ) -> Any:
        return self._follow(die, aids, judge, total(terms), dc)

    def roll(self, label: str, die: Die) -> int:
        return int(self._follow(die, (), _itself, 0, 0))

    def amount(self, label: str, die: Die) -> int:
        return die.number

    def draw[Item](self, label: str, items: Sequence[Item]) -> Item:
        return items[0]

    def spend(self, days: int, label: str) -> None:
        self.lose(days, label)

    def lose(self, days: int, label: str) -> None:
        self.days += days
        if "today" in self._carried:
            self.change(today=self.sheet.today + days)

    def pay(self, label: str, gold: int = 0, die: Die | None = None, times: int = 1) -> int:
        mean = gold + (times * sum(n * p for n, p in _fork(die, (), _itself, 0, 0)) if die else 0)
        self.gold += mean
        return round(mean)

    def change(self, **values: Any) -> None:
        if kept := {name: values[name] for name in self._carried if name in values}:
            self.sheet = self.sheet.model_copy(update=kept)

    def mark(self, *_: Any, **__: Any) -> None:
        return

    def note(self, text: str, audience: Audience = Audience.TABLE) -> None:
        return

    def tell(self, table: str, **words: str) -> str:
        return ""

    def mishap(self, title: str, text: str, detail: str = "") -> None:
        self.mishapped = True

    def finish(self, outcome: Outcome, text: str, **values: Any) -> None:
        self.outcome = outcome

    def _emit(self, *_: Any, **__: Any) -> None:
        return
