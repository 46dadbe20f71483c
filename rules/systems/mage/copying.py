"""Copying spells from a guild's library, in return for a gift."""

from rules.core import Facts, Kind, Outcome, Spell, count, key, move
from rules.systems.mage.casters import beyond_reach, speciality
from rules.systems.mage.models import NO_TERMS, Spec, T, V
from rules.systems.mage.renting import move_out

XP_A_LEVEL = 200


def levels_wanted(spec: Spec) -> int:
    return spec.spell_level + sum(spell.value for spell in spec.also_wanted)


def days_to_copy(view: V) -> int:
    return levels_wanted(view.spec) * view.rules.copy_days


def guild_has(spec: Spec, name: str) -> bool:
    return key(name) in map(key, spec.guild_has)


def levels_bought(spec: Spec) -> int | None:
    """The spell levels that the offer pays for, or None for one that is not measured in levels."""
    match spec.offer:
        case "potions":
            return spec.potions
        case "item":
            return spec.item_xp // XP_A_LEVEL
        case "scrolls":
            # A second scroll of one spell is no longer new to the guild.
            return sum({key(one.name): one.value for one in spec.scrolls if not guild_has(spec, one.name)}.values())
    return None


def gift(spec: Spec) -> str:
    return {
        "nothing": "nothing",
        "new_spell": f"a copy of {spec.offered or 'a new spell'}",
        "potions": count(spec.potions, "potion"),
        "item": f"a magic item worth {spec.item_xp:,} XP",
        "scrolls": f"scrolls ({', '.join(spell.name for spell in spec.scrolls) or 'blank'})",
        "major_item": spec.offered or "a major magic item",
    }[spec.offer]


def objections(view: V) -> list[str]:
    spec = view.spec
    found = beyond_reach(view.sheet, spec.spell_level, spec.school)
    for spell in spec.also_wanted:
        found += beyond_reach(view.sheet, spell.value, "none")
    known = {key(spell.name) for spell in view.known}
    named = {key(view.name)}
    for spell in spec.also_wanted:
        # A second entry would replace the first in the spellbook.
        if key(spell.name) in known | named:
            found.append(f"{spell.name} is already known or asked for. Take it off the other spells wanted.")
        named.add(key(spell.name))
    bought, wanted = levels_bought(spec), levels_wanted(spec)
    if spec.offer == "nothing":
        found.append("The guild wants something in return. Choose an offer under Copying.")
    elif bought is not None:
        if bought < wanted:
            found.append(f"The offer buys {count(bought, 'spell level')} of the {wanted} wanted. Offer more.")
    elif not spec.offered:
        found.append("Name the spell or item that is offered, under Copying.")
    elif spec.offer == "new_spell":
        if guild_has(spec, spec.offered):
            found.append(f"The guild already has {spec.offered}. Offer a spell that it lacks.")
        if spec.also_wanted:
            found.append("One new spell buys one spell. Ask for the others separately.")
    return list(dict.fromkeys(found))


def notices(view: V) -> list[str]:
    spec, found = view.spec, []
    if spec.offer in ("new_spell", "scrolls"):
        found.append("Only spells that the guild lacks count. A GM lists any that it has.")
    if spec.offer == "new_spell" and spec.offered and key(spec.offered) not in (key(one.name) for one in view.known):
        found.append(f"{spec.offered} is not in this character's spellbook.")
    if spec.also_wanted and speciality(view.sheet) != "none":
        found.append("A GM checks that none of the other spells wanted is of a school opposed to this specialist's.")
    if spec.offer == "major_item":
        found.append("A major item has no set price. Play out the bargain before a GM approves it.")
    return found


def describe(view: V) -> Facts:
    facts = [("Wanted", count(levels_wanted(view.spec), "spell level"))]
    if (bought := levels_bought(view.spec)) is not None:
        facts.append(("The offer buys", count(bought, "spell level")))
    return [*facts, ("Copying takes", count(days_to_copy(view), "day"))]


@move("Copy at the guild", Kind.STEP, verb="roll", when=lambda view: view.spec.kind == "copy")
def copy(turn: T) -> None:
    turn.spend(days_to_copy(turn), "Copying")
    turn.note(f"{{who}} gives the guild {gift(turn.spec)}. {turn.tell('copying')}")
    origin = "Copied from a guild"
    for spell in turn.spec.also_wanted:
        turn.learn(Spell(name=spell.name, values={"spell_level": spell.value}), origin)
    # A GM may have turned rented research into a copy.
    move_out(turn, succeeded=True)
    turn.finish(Outcome.SUCCESS, "{who} has copied {spell} from the guild's books.", origin=origin, **NO_TERMS)
