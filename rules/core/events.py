"""What a move reports. Text is plain, and may hold the placeholders {who} and {spell}."""

from enum import IntEnum, StrEnum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Audience(IntEnum):
    """Who may see something. A reader sees their own level and those below it."""

    TABLE = 0
    PLAYER = 1
    GM = 2


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    ABANDONED = "abandoned"
    HANDED_OVER = "handed_over"


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Literal["roll", "time", "cost", "deposit", "note", "mishap", "outcome", "learn", "handover", "lore"]
    audience: Audience
    text: str
    title: str = ""
    detail: str = ""  # a roll's result, or a mishap's effect in game terms
    amount: int = 0
    faces: tuple[int, ...] = ()
    typed: bool = False
    data: dict[str, Any] = {}
