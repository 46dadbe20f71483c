"""What a move may do: roll, spend, change the sheet and report."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields
from operator import ge, le
from random import Random
from typing import Any, Literal

from rules.core.dice import Aid, Dice, Die
from rules.core.errors import BadInput, Refusal, ShortOfDays, count
from rules.core.events import Audience, Event, Outcome
from rules.core.inputs import Inputs
from rules.core.models import BaseSheet, BaseState, Mark, Spell
from rules.core.view import Terms, View, total, working

# Sorts a roll into an outcome, given its target. It must be pure and the same object each time
# (a module-level function, or one from a cached factory), because odds cache its results.
type Judge[Result] = Callable[[int, int], Result]

_VIEW_FIELDS = [one.name for one in fields(View)]


class Turn[Sheet: BaseSheet, Spec: Inputs, State: BaseState, Rules: Inputs](View[Sheet, Spec, State, Rules]):
    """One move in progress, on a private copy of the state. Refuse before the first roll, never after.

    Notes are read by players who may not see the dice, so they hold no face, total or margin.
    """

    def __init__(
        self,
        view: View[Sheet, Spec, State, Rules],
        dice: Dice,
        typed: Sequence[int] = (),
        by_gm: bool = False,
    ) -> None:
        for name in _VIEW_FIELDS:
            setattr(self, name, getattr(view, name))
        self.state = view.state.model_copy()
        self.events: list[Event] = []
        self.outcome: Outcome | None = None
        self.typed = list(typed)
        self._dice = dice
        self._by_gm = by_gm

    # Rolls that rules branch on. Real dice stand in for those marked `main`.

    def under[Result: Hashable](
        self,
        label: str,
        die: Die,
        terms: Terms,
        judge: Judge[Result] = le,
        *,
        main: bool = False,
        secret: bool = False,
    ) -> Result:
        """Roll at or under the sum of `terms`. The result is shown with `str`; a bool as pass or fail."""
        faces, typed = self._faces(die, main and (self._by_gm or not secret))
        target = total(terms)
        result = judge(die.total(faces), target)
        sums = f"{_rolled(die, faces)}, needing {target} or less ({working(terms)})"
        self._report(label, sums, result, faces, typed, secret)
        return result

    def over[Result: Hashable](
        self,
        label: str,
        die: Die,
        terms: Terms,
        dc: int,
        judge: Judge[Result] = ge,
        *,
        aids: tuple[Aid, ...] = (),
        main: bool = False,
        secret: bool = False,
    ) -> Result:
        """Roll each aid, then the die plus `terms` and the aid, at or over `dc`."""
        terms = list(terms)
        for aid in aids:
            face = self._dice.face(20)
            terms.append((f"aid from {aid.name}", aid.added(face)))
            sums = f"d20 → {face} {aid.bonus:+}, needing {aid.dc} or more"
            self._report(f"{aid.name} aids", sums, aid.added(face) > 0, (face,), False, secret)
        faces, typed = self._faces(die, main and (self._by_gm or not secret))
        made = die.total(faces) + total(terms)
        result = judge(made, dc)
        sums = f"{_rolled(die, faces)}, making {made} ({working(terms) or 'no bonus'}), needing {dc} or more"
        self._report(label, sums, result, faces, typed, secret)
        return result

    def roll(self, label: str, die: Die) -> int:
        """A total that changes the state or the time taken. Odds follow every value."""
        faces, _ = self._faces(die)
        self._report(label, _rolled(die, faces), "", faces)
        return die.total(faces)

    # Rolls that change neither the state, the time nor whether a mishap happens. Odds follow one value.

    def amount(self, label: str, die: Die) -> int:
        return self.roll(label, die)

    def draw[Item](self, label: str, items: Sequence[Item]) -> Item:
        return items[self.amount(label, Die(1, len(items))) - 1]

    # Time and gold.

    def spend(self, days: int, label: str) -> None:
        """Take the days of a step. Call it first: it refuses if they are not in hand."""
        if self.days_in_hand is not None and days > max(self.days_in_hand, 0):
            raise ShortOfDays(days, self.days_in_hand)
        self.afford(0)
        self.lose(days, label)

    def lose(self, days: int, label: str) -> None:
        """Take days that nobody chose to spend. They may overdraw the balance."""
        if self.days_in_hand is not None:
            self.days_in_hand -= days
        self.change(today=self.sheet.today + days)
        self._emit("time", label, amount=days)

    def afford(self, gold: int) -> None:
        """Refuse unless the purse holds a price that is known in advance."""
        if self.purse is not None and self.purse < gold:
            need = f"This needs {gold:,} gp" if gold else "Work stops while the purse is overdrawn"
            raise Refusal(f"{need}, and the purse holds {self.purse:,} gp. A GM adds gold with /gm grant.")

    def pay(self, label: str, gold: int = 0, die: Die | None = None, times: int = 1) -> int:
        """Pay `gold` + `die` × `times`, and return the sum. It may overdraw the purse."""
        if die:
            gold += self.amount(label, die) * times
        self._charge("cost", label, gold)
        return gold

    def deposit(self, label: str, gold: int) -> None:
        """Leave gold that is no cost, or with a negative sum take it back."""
        self._charge("deposit", label, gold)

    # The sheet. Odds ignore these changes, except to the system's `carried` fields.

    def change(self, **values: Any) -> None:
        self.sheet = self.sheet.model_copy(update=values)

    def mark(self, kind: Literal["bar", "debt", "affliction"], text: str, key: str = "", level: int = 0) -> None:
        """Leave a lasting consequence. Its text is shown away from the project, so it has no placeholders."""
        self.change(marks=(*self.sheet.marks, Mark(kind=kind, text=text, key=key, level=level)))

    # Reports.

    def note(self, text: str, audience: Audience = Audience.TABLE) -> None:
        self._emit("note", text, audience)

    def tell(self, table: str, **words: str) -> str:
        """The next line of a flavour table, dealt like cards so that none repeats until all are used."""
        lines = self.tables[table].lines
        used = self.sheet.told.get(table, 0)
        self.change(told=self.sheet.told | {table: used + 1})
        deck, card = divmod(used, len(lines))
        line = Random(f"{self.seed}:{table}:{deck}").sample(lines, len(lines))[card]
        return re.sub(r"\{(\w+)\}", lambda match: words.get(match[1], match[0]), line)

    def mishap(self, title: str, text: str, detail: str = "") -> None:
        """Announce a mishap. `title` and `text` may be posted anonymously; `detail` gives the game effect."""
        self._emit("mishap", text, title=title, detail=detail)

    def finish(self, outcome: Outcome, text: str, *, origin: str = "Researched by {who}", **values: Any) -> None:
        """End the project. On success its spell joins the spellbook, with `values` over its spec."""
        self.outcome = outcome
        self._emit("outcome", text, title=outcome.value, data={"origin": origin, "values": values})

    def learn(self, spell: Spell, origin: str) -> None:
        """Add a spell, other than the project's own, to the spellbook."""
        data = spell.model_dump(include=set(Spell.model_fields)) | {"origin": origin}
        self._emit("learn", f"{spell.name} joins the spellbook.", data=data)

    def hand_over(self, to: str) -> None:
        """End the project, and give the character of that name a draft with this spec and state."""
        self._emit("handover", f"The work is handed to {to}.", title=to)
        self.finish(Outcome.HANDED_OVER, "{spell} is now another's to finish.")

    def remember(self, name: str, value: int) -> None:
        """Have the campaign keep a named number, which later views find in `lore`."""
        self._emit("lore", "", Audience.GM, title=name, amount=value)

    def _emit(self, kind: Any, text: str, audience: Audience = Audience.TABLE, **more: Any) -> None:
        self.events.append(Event(kind=kind, audience=audience, text=text, **more))

    def _charge(self, kind: str, label: str, gold: int) -> None:
        if self.purse is not None:
            self.purse -= gold
        if gold:
            self._emit(kind, label, amount=gold)

    def _report(
        self,
        label: str,
        sums: str,
        result: object,
        faces: tuple[int, ...],
        typed: bool = False,
        secret: bool = False,
    ) -> None:
        shown = ("pass" if result else "fail") if isinstance(result, bool) else str(result)
        audience = Audience.GM if secret else Audience.TABLE
        self._emit("roll", sums.replace(" -", " −"), audience, title=label, detail=shown, faces=faces, typed=typed)

    def _faces(self, die: Die, may_type: bool = False) -> tuple[tuple[int, ...], bool]:
        if may_type and self.typed:
            return self._typed_faces(die), True
        return tuple(self._dice.face(die.sides) for _ in range(die.number)), False

    def _typed_faces(self, die: Die) -> tuple[int, ...]:
        as_total = len(self.typed) == 1 and not die.best
        wanted, scale = (1, die.number) if as_total else (die.number, 1)
        faces, self.typed = tuple(self.typed[:wanted]), self.typed[wanted:]
        if len(faces) < wanted or not all(scale <= face <= scale * die.sides for face in faces):
            summed = f", or their total from {die.number} to {die.number * die.sides}"
            raise BadInput(
                f"This check is {die}: type {count(die.number, 'face')} from 1 to {die.sides}"
                f"{summed if die.number > 1 and not die.best else ''}."
            )
        return faces


type AnyTurn = Turn[Any, Any, Any, Any]


def _rolled(die: Die, faces: tuple[int, ...]) -> str:
    each = f" [{', '.join(map(str, faces))}]" if len(faces) > 1 else ""
    return f"{die}{each} → {die.total(faces)}"
