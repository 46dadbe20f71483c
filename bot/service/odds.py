"""Asking the workers for odds."""

import logging
import pickle
from collections import OrderedDict
from dataclasses import dataclass, replace
from hashlib import blake2b

from bot.service import find, workers
from bot.service.call import Call
from bot.service.records import OPEN
from rules.core import AnySystem, AnyView, Audience, Refusal
from rules.odds.result import Advice, Odds

log = logging.getLogger(__name__)

_CACHE_SIZE = 256
_quotes: OrderedDict[bytes, tuple[Odds, ...]] = OrderedDict()


@dataclass(frozen=True)
class Outlook:
    name: str
    character: str
    started: bool
    advice: Advice
    neutral: bool  # secrets were treated as neutral, and the reader should be told


async def quote(system: AnySystem, view: AnyView) -> tuple[Odds, ...]:
    """Odds for a card. A card without them beats no card, so a fault here is logged and gives none."""
    question = pickle.dumps((system, _bare(view)))
    digest = blake2b(question).digest()
    if digest not in _quotes:
        try:
            _quotes[digest] = await workers.quick.run(_quote, question)
        except Exception:
            log.exception("Could not quote odds for %s", system.key)
            return ()
        if len(_quotes) > _CACHE_SIZE:
            _quotes.popitem(last=False)
    return _quotes[digest]


async def outlook(call: Call, ref: find.Ref) -> Outlook:
    async with call.read() as game:
        case = await find.project(game, ref, anyones=True)
        if case.work.phase not in OPEN:
            raise Refusal(f"{case.work.name} has ended, so there are no odds left. /research log tells how it went.")
        gm = game.reader(case.character) is Audience.GM
        view = case.view() if gm else case.view().concealed()
    advice = await workers.slow.run(_advise, case.system, _bare(view))
    return Outlook(
        case.work.name, case.character.name, view.started, advice, not gm and may_hold_secrets(case.system, case.rolls)
    )


def may_hold_secrets(system: AnySystem, rolls: str) -> bool:
    """Whether there could be a secret. Whether there is one must not show."""
    return rolls == "blind" or any(one.secret for part in (system.sheet, system.spec) for one in part.inputs().values())


def _bare(view: AnyView) -> AnyView:
    """Without what odds never read."""
    return replace(view, known=(), listed=(), days_in_hand=None, purse=None, lore=dict(view.lore), seed="")


# These two run in a worker, so that the bot's own process never loads NumPy.


def _quote(question: bytes) -> tuple[Odds, ...]:
    from rules.odds.solve import quote

    return tuple(replace(odds, curve=()) for odds in quote(*pickle.loads(question)))


def _advise(system: AnySystem, view: AnyView) -> Advice:
    from rules.odds.solve import advise

    return advise(system, view)
