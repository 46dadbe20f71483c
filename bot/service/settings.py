"""A campaign's settings."""

from typing import Literal

from rules.core import Inputs, field

type Rolls = Literal["open", "private", "blind"]


class Settings(Inputs):
    time: Literal["granted", "accruing", "free"] = field(
        "granted", "Time", "Days are granted by a GM, accrue with real time, or are free and only tallied", group="Pace"
    )
    gold: Literal["tallied", "purse"] = field(
        "tallied", "Gold", "Costs are only tallied, or drawn from each character's purse", group="Pace"
    )
    days_a_week: int = field(7, "Days that accrue in a real week", low=1, high=700, unit="days", group="Pace")
    cap: int = field(
        60, "Accrual stops at", "It goes higher when a step needs more", low=1, high=3650, unit="days", group="Pace"
    )
    accrual_paused: bool = field(False, "Accrual is paused", group="Pace")
    rolls: Rolls = field(
        "open", "Rolls", "Open to all; private to the player and GMs; or blind, where only GMs see dice", group="Trust"
    )
    approval: Literal["any_gm", "another_gm", "automatic"] = field(
        "any_gm", "Approval", "With “another GM”, GMs are mere players on their own characters", group="Trust"
    )
    sheets: Literal["approved", "trusted"] = field(
        "approved", "Sheet changes", "Once research has begun they take a GM's tap, unless trusted", group="Trust"
    )
    mishaps: Literal["at_once", "held"] = field(
        "at_once", "Mishaps", "Announced at once, or held for a GM to reword or release", group="Trust"
    )
    real_dice: Literal["gms", "everyone"] = field(
        "gms", "Real dice", "Who may type in a roll made at the table", group="Trust"
    )
