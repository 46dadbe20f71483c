"""What a player and a GM are told about a recipe before research begins."""

from collections import Counter

from rules.core import Facts, count
from rules.systems.spellcraft.bonuses import best_site, highest_roll
from rules.systems.spellcraft.characteristics import Aspect, kept_as, read
from rules.systems.spellcraft.models import V
from rules.systems.spellcraft.plan import experiments, stages

KEPT_SHOWN = 20
REMARKS_SHOWN = 4


def objections(view: V) -> list[str]:
    found = []
    if not view.sheet.caster_level:
        found.append("Only a spellcaster can craft a spell. Set a caster level on the sheet.")
    if not stages(view):
        found.append(f"List at least one {'new ' if view.spec.builds_on else ''}characteristic.")
    aspects = {read(typed).aspect for typed in view.spec.builds_on + view.spec.characteristics}
    if aspects & {Aspect.HIT_DICE, Aspect.NUMBER} and Aspect.ORIGIN not in aspects:
        found.append("A summoning needs an origin. Add “summon material” or “summon other plane”.")
    if aspects & {Aspect.ORIGIN, Aspect.NUMBER} and Aspect.HIT_DICE not in aspects:
        found.append("A summoning needs its creatures' Hit Dice, such as “3 HD”.")
    return found + _out_of_reach(view)


def _out_of_reach(view: V) -> list[str]:
    found = []
    hardest = max(stages(view), key=lambda stage: stage.dc, default=None)
    if hardest and hardest.dc > (highest := highest_roll(view, view.spec.place_bonus)):
        found.append(
            f"The stage for {hardest.name} is DC {hardest.dc}, and the best possible roll is {highest}. "
            "Simplify the spell, or find allies or a better place."
        )
    done, worst = max(experiments(view).items(), key=lambda pair: pair[1].dc)
    if worst.dc > (highest := highest_roll(view, best_site(view.sheet).value)):
        found.append(
            f"The {worst.name if worst.master else f'experiment after stage {done}'} is DC {worst.dc}, and the best "
            f"possible roll is {highest}. Simplify or reorder the characteristics, or find allies or a better site."
        )
    return found


def notices(view: V) -> list[str]:
    found = _remarks(view)
    if len(found) > REMARKS_SHOWN:
        found[REMARKS_SHOWN:] = [f"The list has {count(len(found) - REMARKS_SHOWN, 'more point')} of this kind."]
    spec = view.spec
    if spec.place and not (spec.place_bonus or spec.two_rolls or spec.best_of_two):
        found.append(f"{spec.place} adds nothing until a GM rates it, under Place.")
    if view.lore:
        kept = [f"{name} {value:+}" for name, value in view.lore.items()]
        more = f" and {len(kept) - KEPT_SHOWN} more" if len(kept) > KEPT_SHOWN else ""
        found.append(f"This campaign's own characteristics: {', '.join(kept[-KEPT_SHOWN:])}{more}.")
    return found


def _remarks(view: V) -> list[str]:
    """Where the recipe departs from the table or from what the campaign keeps, for a GM to judge."""
    found, every = [], stages(view)
    for stage in every:
        one = stage.characteristic
        if one.aspect is not Aspect.CUSTOM:
            if stage.modifier != stage.in_table:
                found.append(f"The table gives {stage.in_table:+} for {one.name}, not {stage.modifier:+}.")
        elif (kept := kept_as(one.name, view.lore)) and view.lore[kept] != stage.modifier:
            found.append(f"The campaign keeps {kept} at {view.lore[kept]:+}. Approval makes it {stage.modifier:+}.")
    names = [stage.characteristic.name for stage in every]
    repeats = Counter(names + [read(typed).name for typed in view.spec.builds_on])
    found += [f"The spell has {name} more than once." for name in dict.fromkeys(names) if name and repeats[name] > 1]
    aspects = Counter(stage.characteristic.aspect for stage in every)
    found += [
        f"The list gives more than one {aspect}, and each takes a stage."
        for aspect in (Aspect.RANGE, Aspect.NUMBER)
        if aspects[aspect] > 1
    ]
    return found


def schedule(view: V) -> Facts:
    """One line for each experiment and the stages that lead up to it."""
    every, facts = stages(view), []
    for done, experiment in experiments(view).items():
        first = experiment.checkpoint + 1
        steps = [f"{stage.name} DC {stage.dc}" for stage in every[experiment.checkpoint : done]]
        label = f"Stages {first}–{done}" if done > first else f"Stage {done}" if done else "No stages"
        suggested = experiment.master and view.spec.master_dc is None and not view.started
        test = f"{experiment.name} DC {experiment.dc}" + " (a GM may change it)" * suggested
        facts.append((label, " · ".join([*steps, test])))
    return facts
