"""The contract between the rule systems and everything that runs them."""

from rules.core.dice import D2, D3, D4, D6, D10, D20, D100, Aid, Dice, Die, RandomDice, ScriptedDice
from rules.core.errors import BadInput, Refusal, ShortOfDays, count, nearest, quoted
from rules.core.events import Audience, Event, Outcome
from rules.core.inputs import NAME_LENGTH, REQUIRED, Input, Inputs, Named, field
from rules.core.models import BaseHelper, BaseSheet, BaseState, Mark, Modifier, Spell, Table
from rules.core.moves import Kind, Move, Verb, move
from rules.core.system import AnySystem, Decision, Facts, Status, System, WhatIf
from rules.core.text import key
from rules.core.turn import AnyTurn, Turn
from rules.core.view import AnyView, Terms, View, total, working

__all__ = [
    "D2", "D3", "D4", "D6", "D10", "D20", "D100", "NAME_LENGTH", "REQUIRED", "Aid", "AnySystem", "AnyTurn",
    "AnyView", "Audience", "BadInput", "BaseHelper", "BaseSheet", "BaseState", "Decision", "Dice", "Die",
    "Event", "Facts", "Input", "Inputs", "Kind", "Mark", "Modifier", "Move", "Named", "Outcome", "RandomDice",
    "Refusal", "ScriptedDice", "ShortOfDays", "Spell", "Status", "System", "Table", "Terms", "Turn", "Verb",
    "View", "WhatIf", "count", "field", "key", "move", "nearest", "quoted", "total", "working",
]  # fmt: skip
