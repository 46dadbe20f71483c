"""Plays a system's rules directly, with no bot or database."""

from dataclasses import replace

from rules.core import Kind, Refusal, ScriptedDice, Turn
from rules.core.flat import read_view


class Desk:
    """One character and one project. Keywords are the system's inputs, as on the command line."""

    def __init__(self, system, /, helpers=(), context=None, **inputs):
        self.system = system
        self.view = replace(read_view(system, inputs, helpers), **{"name": "Test Spell", **(context or {})})
        self.events = []
        self.outcome = None

    def begin(self, *faces):
        self.view.started = True
        return self.apply(self.system.begin, *faces)

    def play(self, name, /, *faces, **inputs):
        """Make a move with exactly these dice, and any automatic moves that follow it."""
        move = next(move for move in self.system.moves if move.name == name)
        if move not in self.system.open_moves(self.view, on_sheet=move.on_sheet):
            raise Refusal(f"{name} is not open")
        values = move.inputs.read(inputs) if move.inputs else None
        return self.apply(lambda turn: move(turn, values), *faces)

    def apply(self, act, *faces):
        dice = ScriptedDice(*faces)
        self.run(act, dice)
        assert not dice.faces, f"dice left over: {list(dice.faces)}"
        return self

    def run(self, act, dice):
        while act:
            turn = Turn(self.view, dice)
            try:
                act(turn)
            except Refusal:
                assert not [event for event in turn.events if event.kind == "roll"], "refused after rolling"
                raise
            self.view = replace(
                self.view,
                sheet=turn.sheet,
                state=turn.state,
                days_in_hand=turn.days_in_hand,
                purse=turn.purse,
            )
            self.events += turn.events
            self.outcome = self.outcome or turn.outcome
            act = next((move for move in self.moves if move.kind is Kind.AUTO), None)

    def edit(self, *faces, **values):
        before = self.sheet
        self.view.sheet = self.system.sheet.read(values, before.dump())
        return self.apply(lambda turn: self.system.edited(turn, before), *faces)

    @property
    def moves(self):
        running = self.view.started and not self.outcome
        on_project = self.system.open_moves(self.view) if running else []
        return on_project + self.system.open_moves(self.view, on_sheet=True)

    @property
    def open(self):
        return {move.name for move in self.moves}

    @property
    def sheet(self):
        return self.view.sheet

    @property
    def state(self):
        return self.view.state

    @property
    def objections(self):
        return " ".join(self.system.objections(self.view))

    @property
    def days(self):
        return sum(event.amount for event in self.of("time"))

    @property
    def gold(self):
        return sum(event.amount for event in self.of("cost"))

    def of(self, kind):
        return [event for event in self.events if event.kind == kind]
