"""Experiments: their sites, the progress that they save or wipe, and how badly they fail."""

from enum import StrEnum
from functools import lru_cache

from rules.core import D20, NAME_LENGTH, REQUIRED, Inputs, Kind, Named, Outcome, Refusal, count, field, key, move
from rules.core.text import read_list
from rules.systems.spellcraft.bonuses import aid_another, best_site, experiment_terms, highest_roll, site_bonus
from rules.systems.spellcraft.characteristics import read
from rules.systems.spellcraft.failures import COLOURINGS, RAW_MAGIC, Colouring
from rules.systems.spellcraft.models import HIGHEST_BONUS, MOST_SITES, T, V
from rules.systems.spellcraft.plan import experiment_due, stages_done
from rules.systems.spellcraft.research import close_lead


class Result(StrEnum):
    PASS = "pass"
    FIZZLE = "fizzle"
    MILD = "mild failure"
    HARSH = "harsh failure"
    CATASTROPHE = "catastrophe"


BANDS = ((5, Result.FIZZLE), (10, Result.MILD), (20, Result.HARSH))  # failed by up to this much
CONSEQUENCES = {
    Result.MILD: "A small nuisance that soon passes; a GM sets any damage.",
    Result.HARSH: "A serious setback, short of death; a GM sets its terms.",
    Result.CATASTROPHE: "A GM decides who and what survives.",
}


def failure_band(made: int, dc: int) -> Result:
    if made >= dc:
        return Result.PASS
    return next((band for most, band in BANDS if dc - made <= most), Result.CATASTROPHE)


def can_experiment(view: V) -> bool:
    due = experiment_due(view)
    return due is not None and due.dc <= highest_roll(view, best_site(view.sheet).value)


class Site(Inputs):
    site: str = field(REQUIRED, "Where?", "Anywhere you like. A site that a GM has rated adds its bonus", length=100)


@move("Experiment", Kind.STEP, verb="experiment", inputs=Site, when=can_experiment)
def experiment(turn: T, chosen: Site) -> None:
    due, bonus = experiment_due(turn), site_bonus(turn.sheet, chosen.site)
    assert due
    if due.dc > highest_roll(turn, bonus):
        raise Refusal(f"DC {due.dc} is out of reach at that site. Try {best_site(turn.sheet).name}.")
    turn.spend(1, due.name)
    turn.note(f"{{who}} sets up the {due.name if due.master else 'experiment'}: {chosen.site}")
    terms = experiment_terms(turn, bonus)
    result = turn.over(due.name, D20, terms, due.dc, failure_band, aids=aid_another(turn), main=True)
    state, done = turn.state, stages_done(turn)
    state.untested = state.second_roll = False
    close_lead(state)
    if result is not Result.PASS:
        state.stages = due.checkpoint
        go_wrong(turn, result, done - due.checkpoint)
    elif due.master:
        turn.finish(Outcome.SUCCESS, "The Master Experiment works. {spell} is {who}'s, to cast like any other spell.")
    else:
        turn.note(f"{turn.tell('good_experiment')} The experiment works, and progress up to stage {done} is saved.")


def go_wrong(turn: T, band: Result, lost: int) -> None:
    line = turn.tell(band.name.lower(), **colouring(turn)._asdict())
    wiped = f"The experiment fails, and wipes {count(lost, 'stage')}." if lost else "The experiment fails."
    if band is Result.FIZZLE:
        turn.note(f"{line} {wiped}")
        return
    turn.mishap(band.capitalize(), line, f"{wiped} {CONSEQUENCES[band]}")
    if band is not Result.MILD:
        turn.mark("affliction", f"The aftermath of a {band} in an experiment on {turn.name or 'a spell'}")


def colouring(view: V) -> Colouring:
    """A spell's elements take turns, by the day, to colour its failures."""
    choices = _colourings(view.spec.builds_on + view.spec.characteristics)
    return choices[view.sheet.today % len(choices)]


@lru_cache(maxsize=256)
def _colourings(recipe: tuple[str, ...]) -> tuple[Colouring, ...]:
    return tuple(COLOURINGS[name] for typed in recipe if (name := read(typed).name) in COLOURINGS) or (RAW_MAGIC,)


class Rating(Inputs):
    site: str = field(REQUIRED, "Site", length=NAME_LENGTH)
    bonus: int = field(
        0, "Bonus to experiments there", "0 takes the site off the list", low=-HIGHEST_BONUS, high=HIGHEST_BONUS
    )


@move("Rate an experiment site", Kind.OPTION, gm=True, inputs=Rating)
def rate_site(turn: T, rating: Rating) -> None:
    name = " ".join(read_list(rating.site))  # a comma would split it in two when the sheet is edited
    if not name:
        raise Refusal("Give the site a name.")
    sites = [site for site in turn.sheet.sites if key(site.name) != key(name)]
    if rating.bonus:
        sites.append(Named(name=name, value=rating.bonus))
    if len(sites) > MOST_SITES:
        raise Refusal(f"A character keeps up to {MOST_SITES} rated sites. Rate one of them 0 to make room.")
    turn.change(sites=tuple(sites))
    turn.note(f"Experiments at {name} are now made at {rating.bonus:+}.")
