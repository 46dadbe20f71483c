"""Who is asking, and the transactions that serve them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import SystemRandom

from bot.service.game import Caller, Game
from bot.service.records import Campaign
from bot.store import campaigns
from bot.store.database import Conflict, Database
from bot.store.link import Link
from rules.core import AnySystem, Dice, RandomDice, Refusal


class NotSetUp(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign here yet. Someone with Manage Server starts one with /gm setup.")


@dataclass
class Service:
    database: Database
    systems: Mapping[str, AnySystem]
    dice: Dice = field(default_factory=lambda: RandomDice(SystemRandom()))


@dataclass
class Call:
    """One interaction's use of the service."""

    service: Service
    caller: Caller
    saved: bool = False
    posted: bool = False

    @asynccontextmanager
    async def read(self, *, gm: bool = False) -> AsyncIterator[Game]:
        async with self.service.database.read() as link:
            yield await self.open(link, gm=gm)

    @asynccontextmanager
    async def write(self, *, gm: bool = False) -> AsyncIterator[Game]:
        """The one write path. It locks the campaign, and stores all that was recorded or nothing."""
        try:
            async with self.service.database.write() as link:
                game = await self.open(link, gm=gm, lock=True)
                yield game
                changed = await game.flush()
        except Conflict as conflict:
            raise Refusal("That was already done, so nothing more has changed.") from conflict
        self.saved |= changed
        self.posted |= game.posted

    async def open(self, link: Link, *, gm: bool = False, lock: bool = False) -> Game:
        caller = self.caller
        if caller.campaign:
            statement = campaigns.LOCK_NUMBERED if lock else campaigns.READ_NUMBERED
            row = await link.first(statement, guild=caller.guild, campaign=caller.campaign)
        else:
            nearest = (*caller.places, *[caller.guild] * 4)
            where = {f"place{rank}": nearest[rank] for rank in range(4)}
            row = await link.first(campaigns.LOCK_HERE if lock else campaigns.READ_HERE, guild=caller.guild, **where)
        if not row:
            raise NotSetUp
        campaign = Campaign.model_validate_json(row.doc)
        campaign.id = row.id
        game = Game(link, campaign, caller, self.service.systems, self.service.dice)
        if gm:
            game.require_gm()
        return game
