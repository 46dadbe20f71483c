"""The outbox, as whoever delivers it sees it. A post is marked only after delivery."""

from dataclasses import dataclass

from bot.service.call import Call
from bot.service.records import Campaign, Post
from bot.store import campaigns, outbox
from bot.store.database import Database

LEASE = 120  # seconds for which a claimed post is left to its claimant
MOST_ATTEMPTS = 30  # about a day of retries


@dataclass(frozen=True)
class Parcel:
    id: int
    campaign: Campaign
    nonce: str
    attempts: int
    post: Post
    user: int | None

    @property
    def channel(self) -> int | None:
        if self.post.kind in ("gm", "secret"):
            return self.campaign.gm_channel or self.post.channel or None
        return self.post.channel if self.post.kind == "player" else self.campaign.mishap_channel or self.post.channel

    @property
    def for_gm_channel(self) -> bool:
        return self.post.kind in ("gm", "secret") and bool(self.campaign.gm_channel)


@dataclass(frozen=True)
class Undelivered:
    parked: list[str]  # what went wrong with each
    retrying: int


async def claim(database: Database, guild: int, now: int) -> Parcel | None:
    async with database.write() as link:
        if not (row := await link.first(outbox.CLAIM, guild=guild, now=now, until=now + LEASE)):
            return None
        stored = await link.first(campaigns.READ_NUMBERED, guild=guild, campaign=row.campaign_id)
    assert stored
    campaign = Campaign.model_validate_json(stored.doc).model_copy(update={"id": row.campaign_id})
    nonce = f"{row.interaction_id % 16**12:x}-{row.id:x}"
    return Parcel(row.id, campaign, nonce, row.attempts, Post.model_validate_json(row.doc), row.user_id)


async def delivered(database: Database, parcel: Parcel) -> None:
    await _settle(database, parcel, status="sent", problem="")


async def failed(database: Database, parcel: Parcel, problem: str, now: int, *, lasting: bool) -> None:
    """Retry a passing fault, ever less often. Park a lasting one for /gm doctor."""
    status = "parked" if lasting or parcel.attempts >= MOST_ATTEMPTS else "due"
    await _settle(database, parcel, status=status, problem=problem, due_at=now + min(3600, 5 * 2**parcel.attempts))


async def next_due(database: Database, guild: int) -> int | None:
    async with database.read() as link:
        row = await link.first(outbox.NEXT_DUE, guild=guild)
    return row.due_at if row else None


async def guilds_due(database: Database) -> list[int]:
    async with database.read() as link:
        return [row.guild_id for row in await link.all(outbox.GUILDS_DUE)]


async def undelivered(call: Call) -> Undelivered:
    async with call.read(gm=True) as game:
        rows = await game.rows(outbox.UNSENT)
    retrying = sum(row.status == "due" and bool(row.problem) for row in rows)
    return Undelivered([row.problem for row in rows if row.status == "parked"], retrying)


async def unpark(call: Call, *, retry: bool) -> None:
    async with call.write(gm=True) as game:
        await game.run(outbox.UNPARK if retry else outbox.DROP_PARKED)
        game.posted = retry
    call.saved = True


async def _settle(database: Database, parcel: Parcel, **values: object) -> None:
    async with database.write() as link:
        await link.run(outbox.SETTLE, campaign=parcel.campaign.id, post=parcel.id, **values)
