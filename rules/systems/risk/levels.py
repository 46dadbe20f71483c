"""The two spells that come with each new level: one drawn at random, then one picked."""

from rules.core import Kind, Refusal, Spell, key, move, nearest, quoted
from rules.systems.risk.models import Pick, Sheet, Spec, T, V
from rules.systems.risk.modifiers import top_spell_level
from rules.systems.risk.study import barred_lookalike, is_barred


def note_new_levels(turn: T, before: Sheet) -> None:
    sheet = turn.sheet
    if sheet.level == before.level:
        return
    gained = tuple(range(max(before.level, sheet.claimed_to) + 1, sheet.level + 1))
    # A level that is taken back, as when a slip is corrected, takes its unclaimed spells with it.
    kept = tuple(level for level in sheet.spells_due if level <= max(sheet.level, sheet.claimed_to))
    turn.change(spells_due=kept + gained, spell_drawn=sheet.spell_drawn and bool(kept))
    if gained:
        turn.note("Each new level brings {who} two spells. Draw the first and pick the second from /character show.")


def why_not(view: V, spell: Spell) -> str:
    """Why a spell cannot be one of those for the level now being settled."""
    level = view.sheet.spells_due[0]
    top = top_spell_level(level, view.rules)
    if Spec.model_validate(spell.values).spell_level > top:
        return f"{spell.name} is too high: the spells for level {level} go up to spell level {top}."
    if any(key(known.name) == key(spell.name) for known in view.known):
        return f"{spell.name} is already in the spellbook."
    if is_barred(view.sheet, spell.name):
        return f"The one chance at {spell.name} is gone."
    return ""


def candidates(view: V) -> list[Spell]:
    return [spell for spell in view.listed if not why_not(view, spell)]


@move(
    "Draw a spell for the new level",
    Kind.CHOICE,
    on_sheet=True,
    needs_spells=True,
    when=lambda view: bool(view.sheet.spells_due) and not view.sheet.spell_drawn,
)
def draw_spell(turn: T) -> None:
    turn.change(spell_drawn=True, claimed_to=max(turn.sheet.claimed_to, turn.sheet.spells_due[0]))
    if spells := candidates(turn):
        turn.learn(turn.draw("Random spell", spells), "Drawn at a new level")
    else:
        turn.note(
            "The campaign's list (/gm spells) has nothing for {who} to draw. "
            "Roll this spell at the table, and enter it with /spellbook add."
        )


@move(
    "Pick a spell for the new level",
    Kind.CHOICE,
    inputs=Pick,
    on_sheet=True,
    needs_spells=True,
    when=lambda view: bool(view.sheet.spells_due) and view.sheet.spell_drawn,
)
def pick_spell(turn: T, pick: Pick) -> None:
    spell = next((listed for listed in turn.listed if key(listed.name) == key(pick.spell)), None)
    if spell is None:
        if names := [listed.name for listed in candidates(turn)]:
            hint = nearest(pick.spell, names) or f" Pick one that is, such as {names[0]}."
            raise Refusal(f"{quoted(pick.spell)} is not on the campaign's spell list.{hint}")
        if barred := barred_lookalike(turn.sheet, pick.spell):
            raise Refusal(
                f"That name is too like {barred}, which is barred. Pick another, or ask a GM to put it on the "
                "campaign's list with /gm spells."
            )
        spell = Spell(name=pick.spell, values={"spell_level": pick.spell_level})
    if reason := why_not(turn, spell):
        raise Refusal(f"{reason} Pick another.")
    turn.learn(spell, "Picked at a new level")
    turn.change(spells_due=turn.sheet.spells_due[1:], spell_drawn=False)


@move("Cancel the spells for new levels", Kind.OPTION, gm=True, on_sheet=True, when=lambda v: bool(v.sheet.spells_due))
def cancel_spells(turn: T) -> None:
    turn.change(spells_due=(), spell_drawn=False)
    turn.note("{who} has no more spells to claim for past levels.")
