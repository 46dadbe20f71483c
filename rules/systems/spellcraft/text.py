"""The words of staged spellcrafting: its procedure, our rulings, and its charts."""

from collections.abc import Sequence
from textwrap import fill
from types import MappingProxyType

from rules.core import Facts, Spell
from rules.systems.spellcraft import characteristics as table
from rules.systems.spellcraft.experiments import BANDS, Result
from rules.systems.spellcraft.models import Rules, Spec

PROCEDURE = (
    "Break your spell into characteristics, and list them in the order you will study them: “range 40 ft, cold, "
    "summon material, 3 HD, 3 creatures, Exploding +3”. Each has a modifier, from the table or, for a custom one, "
    "typed after its name. A GM judges the list.",
    "A campaign keeps the custom characteristics that its GMs approve. A draft lists up to 20, and a kept one "
    "needs only its name.",
    "Each characteristic is one stage. Spend a day and roll d20 + caster level against 10 + its modifier. A miss "
    "loses only the day. A near miss leaves a lead: follow it, and once a GM confirms it you roll again for free.",
    "After every third stage, spend a day on an experiment, at a site of your choosing, against 10 + those three "
    "modifiers. A pass saves your progress. A failure wipes whatever was unsaved, and the wider the miss, the "
    "worse for you and the neighbourhood.",
    "After the last stage comes the Master Experiment, at the DC of using the spell in combat. Pass it and the "
    "spell is yours, with whatever components and preparation your class calls for.",
    "A library or tower may add to stage rolls, allow two a day, or let you keep the better of two dice. A well "
    "chosen site may add to experiments. A GM rates both.",
    "Up to five allies may use Aid Another, if they say how and a GM agrees. Each who succeeds adds +1, or +2 with "
    "at least half your caster level.",
    "To build on a spell that you have finished, list only what you are adding. You get what you asked for, and a "
    "GM is free to take you at your word.",
)

RULINGS = (
    "A roll is d20 + caster level + place + aid, and passes at or over the DC. Neither 1 nor 20 is automatic.",
    "Range is +0 for touch, +1 up to 40 ft, +2 up to 120 ft and +3 beyond.",
    "Each element is a stage. Of two that conflict, the later is +2 in place of +1. Cold conflicts with fire, and "
    "necrotic with radiant (a house rule).",
    "A summoning has a stage for its origin, one for its total Hit Dice and, with more than one creature, one for "
    "their number, at one less than the count. “3 HD” means each creature; for a mixed group, write “7 HD in all”.",
    "Custom characteristics are part of the game, as the source's own chickens need them. A campaign keeps each "
    "named one at the modifier last approved. A bare number is a custom characteristic with no name.",
    "A modifier typed after one of the table's characteristics replaces the table's, and the GM is shown both.",
    "An experiment's DC is 10 + the modifiers of its three stages. The Master Experiment's is the GM's, and 15 + the "
    "spell's level if left blank. When the stages end on a multiple of three there is one last experiment, at the "
    "higher of the two DCs.",
    "Any failed experiment, the Master Experiment too, wipes the stages since the last one that was passed.",
    "Missing a stage by 1 or 2 (a house rule) leaves a lead. Once a GM confirms that it was followed, the stage is "
    "rolled again, with the usual bonuses and at no cost in time. A lead blocks nothing. There is one at a time, "
    "and it lapses when its stage is passed. Odds ignore leads, apart from a free roll that is already confirmed.",
    "Each ally rolls d20 + their own bonus against 10, afresh for every stage and experiment. They add +2 in place "
    "of +1 if twice their caster level reaches the researcher's.",
    "A place has a GM's bonus, and may give two stage rolls a day, the better of two dice, or both. A day's second "
    "roll may retry a failed stage. It is lost if an experiment is due, or if the project is paused.",
    "An experiment takes a whole day and one die, at a site that the player names. The site's bonus, 0 unless a GM "
    "has rated it, stands in for the place's. Ratings stay on the character's sheet for later projects.",
    "The failure bands are 1–5, 6–10, 11–20, and 21 or more. An experiment failed by 6 or more is this system's "
    "mishap; a stage never is. The tables suggest what happens, and a GM sets the effect. The two worst bands leave "
    "a mark on the sheet until a GM lifts it.",
    "Building on a finished spell takes only the new stages, with an experiment after every three, and then a Master "
    "Experiment. The old spell's elements still conflict with new ones, and its creatures still count for Hit Dice.",
    "A researcher needs a caster level. A roll that a 20 and every ally's aid could not pass is not made: the work "
    "waits for a better level, place, site or company. So a catastrophe takes allies whose aid fails, or a "
    "GM's secret modifier.",
)

POLICIES = MappingProxyType(
    {"default": "No new lead is followed, every ally stays, and each experiment is made at the best rated site."}
)

_WIDTH = 32  # of a chart, to fit a phone


def charts(rules: Rules, listed: Sequence[Spell]) -> Facts:
    rows = [
        *((modifier, f"range up to {feet} ft" if feet else "range touch") for feet, modifier in table.RANGES),
        (table.LONG_RANGE, f"range over {table.RANGES[-1][0]} ft"),
        (table.ELEMENT, "each element"),
        (table.CONFLICTING_ELEMENT, "a conflicting element"),
        (table.MATERIAL_PLANE, "summon material"),
        (table.OTHER_PLANE, "summon other plane"),
        (1, "per HD of each creature"),
        (1, "per creature after the first"),
    ]
    found = [
        ("Characteristics", "\n".join(f"{modifier:+}  {name}" for modifier, name in rows)),
        ("Elements", fill(", ".join(table.ELEMENTS), _WIDTH)),
        ("Elements that conflict", fill(", ".join(rules.conflicts), _WIDTH) or "None"),
        ("An experiment failed by", _bands()),
    ]
    used = [table.read(typed) for spell in listed for typed in Spec.model_validate(spell.values).characteristics]
    custom = {one.name: one.stated for one in used if one.aspect is table.Aspect.CUSTOM and one.name}
    if lines := [f"{value:+}  {name}" for name, value in sorted(custom.items()) if value is not None]:
        found.append(("Custom characteristics on the spell list", "\n".join(lines)))
    return found


def _bands() -> str:
    rows, least = [], 1
    for most, band in BANDS:
        rows.append(f"{f'{least}–{most}':<7}{band}")
        least = most + 1
    return "\n".join([*rows, f"{f'{least}+':<7}{Result.CATASTROPHE}"])
