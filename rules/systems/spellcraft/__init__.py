"""d20 staged spellcrafting: a stage for each characteristic, and an experiment after every three."""

from collections.abc import Sequence
from typing import Any

from rules.core import Decision, Facts, Named, Spell, Status, System, WhatIf, count, working
from rules.systems.spellcraft import days, failures, proposal, text
from rules.systems.spellcraft.bonuses import MOST_ALLIES, aid_another, best_site, stage_terms
from rules.systems.spellcraft.characteristics import Aspect, kept_as, read, with_modifier
from rules.systems.spellcraft.experiments import Site, can_experiment, experiment, rate_site
from rules.systems.spellcraft.models import (
    HIGHEST_BONUS,
    HIGHEST_CASTER_LEVEL,
    MOST_CHARACTERISTICS,
    Ally,
    Rules,
    Sheet,
    Spec,
    State,
    T,
    V,
)
from rules.systems.spellcraft.plan import experiment_due, next_stage, stages, stages_done, stages_saved
from rules.systems.spellcraft.research import (
    can_research,
    confirm_lead,
    dismiss_lead,
    drop_lead,
    follow_lead,
    lead_is,
    research,
    roll_lead,
    stage_die,
)

BETTER_BY = 2  # the step by which odds weigh a better place or site


class Spellcraft(System[Sheet, Spec, State, Rules]):
    key = "spellcraft"
    title = "d20 staged spellcrafting"
    game = "d20"
    credit = "Melzentir, Giant in the Playground forums"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    tables = failures.TABLES | days.TABLES
    policies = text.POLICIES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    # A lead's roll is free, so it comes first and /research roll takes it before spending a day.
    moves = (roll_lead, research, experiment, follow_lead, drop_lead, confirm_lead, dismiss_lead, rate_site)
    helper = Ally
    most_helpers = MOST_ALLIES
    level_input = "caster_level"
    modifier_unit = "every stage and experiment roll"

    def complete(self, view: V) -> Spec:
        recipe = tuple(with_modifier(typed, view.lore) for typed in view.spec.characteristics)
        return view.spec.model_copy(update={"characteristics": recipe})

    def derive(self, parent: Spec) -> dict[str, Any]:
        """Only what is added takes stages. The GM judges the place and the Master Experiment afresh."""
        basis = list(parent.builds_on + parent.characteristics)
        while len(basis) > MOST_CHARACTERISTICS:
            # Custom characteristics go first, since no later modifier depends on them.
            basis.remove(next((typed for typed in basis if read(typed).aspect is Aspect.CUSTOM), basis[0]))
        return {"builds_on": basis, "characteristics": [], "spell_level": parent.spell_level}

    def objections(self, view: V) -> list[str]:
        return proposal.objections(view)

    def notices(self, view: V) -> list[str]:
        return proposal.notices(view)

    def describe(self, view: V) -> Facts:
        # Once work has begun, the status shows the bonuses.
        return proposal.schedule(view) + ([] if view.started else _bonuses(view))

    def begin(self, turn: T) -> None:
        for stage in stages(turn):
            one = stage.characteristic
            if one.aspect is Aspect.CUSTOM and one.name and one.stated is not None:
                turn.remember(kept_as(one.name, turn.lore) or one.name, one.stated)

    def pause(self, turn: T) -> None:
        turn.state.second_roll = False

    def status(self, view: V) -> Status:
        due = experiment_due(view)
        facts = [("Saved", count(saved, "stage"))] if (saved := stages_saved(view)) else []
        facts += _bonuses(view)
        if lead_is(view, "found"):
            facts.append(("Lead", "Follow it and a GM may grant a free roll, or just carry on."))
        elif lead_is(view, "followed"):
            how = f" (“{view.state.followed_by}”)" if view.state.followed_by else ""
            facts.append(("Lead", f"Followed{how}. You may carry on while a GM decides."))
        if due and view.sheet.sites:
            facts.append(("Rated sites", ", ".join(f"{site.name} {site.value:+}" for site in view.sheet.sites)))
        return Status(stages_done(view), max(1, len(stages(view))), "stages", _coming(view), facts)

    def helper_objections(self, view: V, helper: Ally) -> list[str]:
        return [] if helper.how else ["An ally must say how they help, for a GM to approve."]

    def teaching_objections(self, view: V) -> list[str]:
        return [] if view.sheet.caster_level else ["Only a spellcaster can learn a spell."]

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        return text.charts(rules, listed)

    def decide(self, view: V, policy: str) -> Decision | None:
        # Dropping a lead at once keeps it from doubling the states that odds must solve.
        if drop_lead.when(view):
            return drop_lead, None
        if can_research(view):
            return roll_lead if view.state.lead == "confirmed" else research, None
        return (experiment, Site(site=best_site(view.sheet).name)) if can_experiment(view) else None

    def what_ifs(self, view: V) -> list[WhatIf]:
        spec, level, found = view.spec, view.sheet.caster_level, []
        if len(view.helpers) < MOST_ALLIES:
            found.append(WhatIf("Add an ally who aids at +0", helpers=(Ally(),)))
            peer = Ally(caster_level=max(1, (level + 1) // 2))
            found.append(WhatIf(f"Add an ally of caster level {peer.caster_level} who aids at +0", helpers=(peer,)))
        if (bonus := spec.place_bonus + BETTER_BY) <= HIGHEST_BONUS:
            found.append(WhatIf(f"Research at a place that a GM rates {bonus:+}", spec={"place_bonus": bonus}))
        if not spec.two_rolls:
            found.append(WhatIf("Find a place that gives two rolls a day", spec={"two_rolls": True}))
        if not spec.best_of_two:
            found.append(WhatIf("Find a place that gives the better of two dice", spec={"best_of_two": True}))
        if (bonus := best_site(view.sheet).value + BETTER_BY) <= HIGHEST_BONUS:
            sites = (Named(name="A better site", value=bonus),)
            found.append(WhatIf(f"Experiment at a site that a GM rates {bonus:+}", sheet={"sites": sites}))
        if level < HIGHEST_CASTER_LEVEL:
            found.append(WhatIf("Gain a caster level first", sheet={"caster_level": level + 1}))
        return found


def _bonuses(view: V) -> Facts:
    twice = ", twice a day" if view.spec.two_rolls else ""
    facts = [("Stage roll", f"{stage_die(view)} + {working(stage_terms(view))}{twice}")]
    if aids := aid_another(view):
        facts.append(
            ("Aid Another", f"up to +{sum(aid.gives for aid in aids)} from {count(len(aids), 'ally', 'allies')}")
        )
    return facts


def _coming(view: V) -> str:
    if due := experiment_due(view):
        what = f"{'The Master Experiment' if due.master else 'An experiment'}, DC {due.dc},"
        if not can_experiment(view):
            return f"{what} is out of reach. Gain a level or allies, or have a GM rate a better site."
        at_stake = stages_done(view) - due.checkpoint
        stake = f" Failure wipes {count(at_stake, 'stage')}." if at_stake else ""
        return f"{what} takes a day, at a site that you name.{stake}"
    stage = next_stage(view)
    what = f"Stage {view.state.stages + 1} ({stage.name}), DC {stage.dc}"
    if not can_research(view):
        return f"{what}, is out of reach. Gain a level or allies, or have a GM set a better place."
    if view.state.lead == "confirmed":
        return f"{what}: the lead gives a free roll."
    return f"{what}: {"today's second roll" if view.state.second_roll else "a day's research"}."


SYSTEM = Spellcraft()
