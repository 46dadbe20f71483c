"""The campaign's spell list."""

import pytest

from bot.service.spell_file import read_spells
from rules.core import BadInput
from rules.systems import installed

CLEAN = 'name,effect,spell_level,extra_gold\nGlow,"Soft, pale light",1,2000\nHush,Silence,3,0\n'


def read(text):
    return read_spells(installed()["mage"], text.encode())[0]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Our spells\n\n,,,\nName;Description;Level;Extra Gold;Page\n"
        'Glow;Soft, pale light;1st;"2,000 gp";12\n;;;\nHush;Silence;3.0;0;9',
        "SPELL\tEFFECT\tSPELL LEVEL\tEXTRA_GOLD\t\n Glow \tSoft, pale light\t1\t2 000\t\nHush\tSilence\t3\t0\t\n",
        "sep=;\n" + "name;effect;spell_level;extra_gold\nGlow;Soft, pale light;1;2000\nHush;Silence;3;0\n",
        f"```csv\n{CLEAN}```",
        f"```{CLEAN.strip()}```",
        "| Name | Effect | Level | Extra gold |\n|:--|---|--:|---|\n"
        "| Glow | Soft, pale light | 1 | 2,000 |\n| Hush | Silence | 3 | 0 |",
    ],
)
def test_as_people_save_it(text):
    assert read(text) == read(CLEAN)
    assert [(spell.name, spell.values["extra_gold"]) for spell in read(text)] == [("Glow", 2000), ("Hush", 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "Nova,Big,12,0", "Line 4: Spell level takes 1 to 9"),
        (CLEAN + "Nova,Big,1,2.000", "Line 4: .* could be a fraction or thousands"),
        (CLEAN + "Nova,Big,1,2,000", "Line 4: it has more cells"),
        (CLEAN + "Nova,Big,1,20 sp", "Line 4: .* not a whole number of gp"),
        (CLEAN + "GLOW,Again,1,0", "Line 4: GLOW is already on line 2"),
        (CLEAN + ",Nameless,1,0", "Line 4: Spell's name is needed"),
        (CLEAN + 'Nova,"Unclosed,1,0\nMore,x,1,0', "Line 4: its quotation marks"),
        (CLEAN.replace("spell_level", "spell_levle"), "Did you mean spell_level"),
        (CLEAN + "Total:,,4,2000", "Line 4: .* looks like a sum"),
        (CLEAN + "Nova,Big,,0", "Line 4: Spell level is blank"),
        (CLEAN + "Fourth-level spells\nNova,Big,4,0", "Line 4: Spell level is blank"),
        (CLEAN + "Nova,“Big, bright”,4,0", "Line 4: .* straight quotes"),
        ("name,school\nShade,Illusion/Necromancy", "Line 2: School: .* is not one of"),
        ("Glow,1\nHush,3", "No header"),
        ('"Every known\nspell"\nGlow,1', "No header"),
        ("name\n", "no spells"),
        ("name\n" + "\n".join(f"Spell {n}" for n in range(2001)), "may hold 2,000"),
    ],
)
def test_a_bad_row_is_named_by_line_and_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_a_blank_cell_is_left_to_its_default_where_that_is_none():
    [spell], _ = read_spells(installed()["gurps"], b"name,prerequisites,magery required\nDamp,,1")
    assert spell.values == {"magery_required": 1}


def test_schools_as_the_rulebook_names_them():
    spells = read("name,school\nImp,Conjuration/Summoning\nBolt,Invocation / Evocation")
    assert [spell.values["school"] for spell in spells] == ["conjuration", "invocation"]


async def test_the_list_feeds_autocomplete_and_drafts_and_is_never_half_imported(table):
    await table.setup("mage")
    before = await table.stored()
    assert "Line 4" in await table.gm.slash("gm spells", file=("list.csv", (CLEAN + "Nova,Big,12,0").encode()))
    assert "CSV UTF-8" in await table.gm.slash("gm spells", file=("list.csv", CLEAN.encode("utf-16")))
    assert await table.stored() == before

    listing = await table.gm.slash("gm spells", file=("list.csv", CLEAN.encode()))
    assert "Glow, Hush, Nova" in await listing.fill("Paste", rows="name,level\nNova,9")
    assert await table.ann.suggestions("research start", "name", "hu") == ["Hush"]
    await table.ann.draft("mage")
    form = await table.ann.slash("research start", name="hush")
    assert form.fields | {"name": "Hush", "effect": "Silence", "spell_level": "3"} == form.fields
    draft = await (await table.ann.slash("research start")).submit(name="Glow")
    assert "Soft, pale light" in draft
    assert "2,000 gp" in draft
    assert "1 spell\nOnly" in await listing.fill("Paste", rows="name\nOnly", replace=True)
