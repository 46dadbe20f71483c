"""Taps on old cards."""

from bot.service import cards, sheets
from bot.service.cards import Card
from bot.service.case import Case
from bot.service.records import Phase
from bot.service.sheets import SheetCard

STALE = "That card was out of date, so nothing was done. Here is how things stand."


class Stale(Exception):
    """A tap on an old card. It is answered by drawing the card again."""

    def __init__(self, card: Card | SheetCard) -> None:
        self.card = card


async def require_current(case: Case, revision: int | None, *phases: Phase, public: bool = False) -> None:
    if revision is not None and (revision != case.work.revision or (phases and case.work.phase not in phases)):
        raise Stale(await cards.draw(case, notice=STALE, public=public))


async def require_current_sheet(case: Case, revision: int) -> None:
    if revision != case.character.revision:
        raise Stale(await sheets.draw(case.game, case.character, case.system.key, notice=STALE))
