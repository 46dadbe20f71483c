"""The campaign's spell list."""

from dataclasses import dataclass

from bot.service import books, find, limits, workers
from bot.service.call import Call
from bot.service.case import spells
from bot.service.forms import Blank, Typed
from bot.service.game import note
from bot.service.records import SPELL_LIST
from bot.service.spell_file import read_spells
from rules.core import REQUIRED, AnySystem, Audience, Inputs, Refusal, count, field, key


class Pasted(Inputs):
    rows: str = field(
        REQUIRED, "The list", "A header line such as name,effect and then one spell on each line", length=4000
    )
    replace: bool = field(False, "Replace the whole list")


@dataclass(frozen=True)
class Listing:
    campaign: int
    system: AnySystem
    names: list[str]
    notice: str = ""


async def show(call: Call, system: str | None) -> Listing:
    async with call.read(gm=True) as game:
        chosen = find.system(game, system)
        return Listing(game.campaign.id, chosen, [spell.name for spell in await spells(game, SPELL_LIST, chosen.key)])


async def paste_form(call: Call, system: str) -> Blank:
    listing = await show(call, system)
    return Blank("Paste the spell list", list(Pasted.inputs().values()), {}, (listing.campaign, system))


async def paste(call: Call, system: str, typed: Typed) -> Listing:
    pasted = Pasted.read(typed)
    return await load(call, system, pasted.rows.encode(), replace=pasted.replace)


async def load(call: Call, system: str | None, content: bytes, *, replace: bool) -> Listing:
    """Add spells and update those of the same name, or with `replace` make them the whole list."""
    chosen = (await show(call, system)).system
    new, ignored = await workers.slow.run(read_spells, chosen, content)
    async with call.write(gm=True) as game:
        old = await spells(game, SPELL_LIST, chosen.key)
        incoming = {key(spell.name) for spell in new}
        outgoing = [spell for spell in old if replace or key(spell.name) in incoming]
        names = sorted(
            {spell.name for spell in old} - {spell.name for spell in outgoing} | {spell.name for spell in new}
        )
        if len(names) > limits.SPELLS:
            raise Refusal(
                f"That would pass the limit of {limits.SPELLS:,} spells. Set `replace`. Nothing was imported."
            )
        await books.swap(game, SPELL_LIST, remove=outgoing, add=new)
        text = f"{count(len(new), 'spell')} imported for {chosen.title}."
        game.record("Spell list", [note(text, Audience.GM)])
        passed_over = f" These columns were not used: {', '.join(ignored[:20])}." if ignored else ""
        return Listing(game.campaign.id, chosen, names, text + passed_over)
