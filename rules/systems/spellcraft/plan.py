"""The stages and experiments that a recipe calls for, and how far along them a project is."""

from functools import lru_cache
from typing import NamedTuple

from rules.systems.spellcraft.characteristics import Aspect, Characteristic, read, table_modifier
from rules.systems.spellcraft.models import Spec, V

BASE_DC = 10
STAGES_AN_EXPERIMENT = 3
SUGGESTED_MASTER_DC = 15  # plus the spell's level


class Stage(NamedTuple):
    characteristic: Characteristic
    modifier: int
    in_table: int  # what the table gives, which a stated modifier may depart from

    @property
    def name(self) -> str:
        return self.characteristic.name or "custom"

    @property
    def dc(self) -> int:
        return BASE_DC + self.modifier


class Experiment(NamedTuple):
    dc: int
    master: bool
    checkpoint: int  # the stages that are kept if it fails

    @property
    def name(self) -> str:
        return "Master Experiment" if self.master else "Experiment"


def stages(view: V) -> tuple[Stage, ...]:
    return _stages(view.spec.builds_on, view.spec.characteristics, view.rules.conflicts)


@lru_cache(maxsize=256)
def _stages(basis: tuple[str, ...], new: tuple[str, ...], conflicts: tuple[str, ...]) -> tuple[Stage, ...]:
    spell = [read(typed) for typed in basis + new]
    found = []
    for position, one in enumerate(spell[len(basis) :], len(basis)):
        if one.aspect is Aspect.NUMBER and one.size == 1 and one.stated is None:
            continue  # a lone creature needs no stage for its number
        in_table = table_modifier(spell, position, conflicts)
        found.append(Stage(one, in_table if one.stated is None else one.stated, in_table))
    return tuple(found)


def master_dc(spec: Spec) -> int:
    return SUGGESTED_MASTER_DC + spec.spell_level if spec.master_dc is None else spec.master_dc


def experiment_after(view: V, done: int, untested: bool = True) -> Experiment | None:
    """The experiment that follows this many stages, if one does. At the end, two in a row become one."""
    every = stages(view)
    last = done == len(every)
    if untested and done and done % STAGES_AN_EXPERIMENT == 0:
        checkpoint = done - STAGES_AN_EXPERIMENT
        dc = BASE_DC + sum([stage.modifier for stage in every[checkpoint:done]])
        return Experiment(max(dc, master_dc(view.spec)) if last else dc, last, checkpoint)
    return Experiment(master_dc(view.spec), True, done - done % STAGES_AN_EXPERIMENT) if last else None


def experiments(view: V) -> dict[int, Experiment]:
    """Every experiment, by the number of stages before it."""
    return {done: found for done in range(len(stages(view)) + 1) if (found := experiment_after(view, done))}


def stages_done(view: V) -> int:
    """A GM may shorten the recipe of a project that is part-way."""
    return min(view.state.stages, len(stages(view)))


def experiment_due(view: V) -> Experiment | None:
    return experiment_after(view, stages_done(view), view.state.untested)


def next_stage(view: V) -> Stage:
    """The stage in hand. There is one whenever no experiment is due."""
    return stages(view)[view.state.stages]


def stages_saved(view: V) -> int:
    due = experiment_due(view)
    return due.checkpoint if due else view.state.stages - view.state.stages % STAGES_AN_EXPERIMENT
