from dataclasses import replace

import pytest

from rules.core import BadInput, Modifier, Outcome, Refusal, ShortOfDays, Spell
from rules.odds.solve import advise, odds
from rules.systems.mage import SYSTEM
from rules.systems.mage.facilities import daily_rent, deposit, laboratory_value, level_of_library, library_level
from rules.systems.mage.formulas import casting_time, chance, preparation_weeks, research_weeks
from rules.systems.mage.models import Apprentice
from rules.systems.mage.spell_level import suggested_level
from tests.rules.desk import Desk

EXAMPLE = {"level": 8, "intelligence": 12, "spell_level": 3, "library": 8000, "laboratory": 1000}
FROM_A_MAGE = {"rent_from": "mage", "owner": "Orla", "owner_level": 7}
SCROLLS = {"kind": "copy", "offer": "scrolls", "scrolls": "Fireball 3, Melf's acid arrow 2"}


def mage(**inputs):
    return Desk(SYSTEM, **EXAMPLE | inputs)


def designer(**inputs):
    return mage(spell_design=True, **inputs).begin()


def prepared(desk):
    while desk.state.phase == "preparation":
        desk.play("prepare")
    return desk


def before_the_check(desk):
    prepared(desk)
    for _ in range(research_weeks(desk.view) - 1):
        desk.play("research", 1)
    return desk


def restarted(desk, name="test-spell", **inputs):
    again = mage(context={"name": name}, **inputs)
    again.view.sheet = desk.apply(SYSTEM.abandon).sheet
    return again.begin()


def figures(desk):
    found = odds(SYSTEM, desk.view)
    return found.success, found.mishap, found.days, found.gold


def test_the_example_prepares_four_weeks_researches_six_and_checks_at_26():
    desk = prepared(mage().begin())
    assert (desk.days, desk.gold) == (28, 0)
    before_the_check(desk).play("research", 10, 27)
    assert (desk.outcome, desk.days, desk.gold) == (None, 70, 5 * 30 + 300)
    desk.play("research", 4, 26)
    assert (desk.outcome, desk.days, desk.gold, desk.sheet.library) == (Outcome.SUCCESS, 77, 570, 8285)
    assert not desk.of("mishap")
    assert not desk.sheet.leases


def test_reference_odds():
    assert figures(mage()) == pytest.approx((1, 0, 89.923077, 1459.615385), abs=1e-6)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"library": 13_999}, 26),
        ({"library": 14_000}, 31),
        ({"library": 74_000}, 46),
        ({"laboratory": 1999}, 27),
        ({"laboratory": 50_000}, 44),
        ({"extra_gold": 2999}, 36),
        ({"extra_gold": 20_000}, 66),
        ({"specialist": "illusion", "school": "illusion"}, 41),
        ({"specialist": "illusion", "school": "alteration"}, 11),
        ({"specialist": "illusion"}, 11),
        ({"caster": "multi_class"}, 19),
        ({"caster": "multi_class", "level": 18}, 36),
        ({"caster": "multi_class", "specialist": "illusion", "school": "illusion"}, 34),
        ({"caster": "bard", "specialist": "illusion", "school": "necromancy"}, 11),
        ({"level": 30, "extra_gold": 8000, "laboratory": 10_000}, 100),
        ({"context": {"modifiers": (Modifier(name="Comet", value=7),)}}, 33),
        ({"specialist": "conjuration", "school": "divination"}, 11),
    ],
)
def test_the_chance(inputs, expected):
    desk = mage(**inputs)
    assert (chance(desk.view), desk.objections) == (expected, "")


def test_the_library_table():
    values = [2000, 4000, 8000, 14_000, 22_000, 32_000, 44_000, 58_000, 74_000]
    assert [level_of_library(value) for value in values] == list(range(1, 10))
    assert [level_of_library(value - 1) for value in values] == list(range(9))


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"level": 4}, "open at class level 5"),
        ({"level": 6, "caster": "bard"}, "open at class level 7"),
        ({"level": 20, "caster": "bard", "spell_level": 7}, "never cast"),
        ({"library": 7999}, "library worth 8,000"),
        ({"laboratory": 999}, "laboratory worth 1,000"),
        ({"specialist": "illusion", "school": "abjuration"}, "opposed"),
        ({"specialist": "conjuration", "school": "divination", "spell_level": 5}, "opposed"),
        ({"design_chance": True}, "need the Spell Design"),
        ({"caster": "multi_class", "specialist": "illusion", "intelligence": 8}, "0%"),
        ({"rent_from": "guild", "guild_members": 29}, "reaches level 2"),
        ({"rent_from": "guild", "guild_members": 24, "renting": "laboratory"}, "worth 0 gp"),
        ({"rent_from": "flat", "missing_schools": "Evocation", "school": "invocation"}, "nothing on invocation"),
    ],
)
def test_objections(inputs, reason):
    assert reason in mage(**inputs).objections


def test_the_check_uses_the_library_as_it_has_grown():
    desk = before_the_check(mage(library=13_900).begin()).play("research", 10, 31)
    assert desk.outcome is Outcome.SUCCESS
    assert any("now reaches level 4" in note.text for note in desk.of("note"))


def test_house_rules_charge_for_preparation_and_change_the_multiplier():
    desk = mage(paid_preparation=True, cost_multiplier=100).begin().play("prepare", 2)
    assert (desk.gold, desk.sheet.library) == (600, 8300)


def test_extra_gold_is_paid_once_lasts_and_buys_no_books():
    desk = before_the_check(mage(extra_gold=1000).begin()).play("research", 1, 32).play("add_gold", gold=2000)
    desk.play("research", 1, 42).play("research", 1, 41)
    assert (desk.outcome, desk.gold, desk.sheet.library) == (Outcome.SUCCESS, 3000 + 8 * 30, 8000 + 8 * 15)


def test_added_gold_must_help():
    desk = mage(extra_gold=6500).begin()
    with pytest.raises(Refusal, match="at most 1,500"):
        desk.play("add_gold", gold=2500)
    with pytest.raises(Refusal, match="Add 500"):
        desk.play("add_gold", gold=1000)
    assert "add_gold" not in desk.play("add_gold", gold=1500).open


def test_approval_needs_no_gold_but_a_week_needs_its_known_prices_and_days():
    desk = mage(context={"purse": 0}, rent_from="guild", extra_gold=8000).begin()
    with pytest.raises(Refusal, match="needs 13,745 gp"):
        desk.play("prepare")
    with pytest.raises(ShortOfDays):
        mage(context={"days_in_hand": 6}).begin().play("prepare")


@pytest.mark.parametrize(
    ("inputs", "weeks"),
    [
        ({"apprentices": "1"}, (3, 5)),
        ({"apprentices": "1", "helpers": [{"level": 2}]}, (1, 3)),
        ({"apprentices": "4, 5"}, (1, 1)),
        ({"apprentices": "1, 1", "helpers": [{"level": 3}]}, (1, 2)),
    ],
)
def test_apprentices_shorten_both_phases(inputs, weeks):
    view = mage(**inputs).view
    assert (preparation_weeks(view), research_weeks(view)) == weeks


def test_two_apprentices_at_most_in_all():
    assert not SYSTEM.helper_objections(mage(apprentices="1").view, Apprentice())
    assert SYSTEM.helper_objections(mage(apprentices="1", helpers=[{}]).view, Apprentice())
    with pytest.raises(BadInput):
        mage(apprentices="1, 1, 1")


def test_a_late_apprentice_brings_the_check_forward_once():
    desk = before_the_check(mage().begin()).edit(apprentices="2").play("research", 99)
    assert desk.days == 63
    assert desk.play("research", 1, 99).days == 70


@pytest.mark.parametrize(
    ("use", "faces", "figure", "expected"),
    [
        ("preparation", (9, 2), preparation_weeks, 2),
        ("preparation", (9, 4), preparation_weeks, 1),
        ("preparation", (10, 6), preparation_weeks, 10),
        ("research", (9, 6), research_weeks, 1),
        ("research", (10, 4, 3), research_weeks, 13),
        ("chance", (9,), chance, 41),
        ("chance", (10,), chance, 1),
        ("casting", (9, 1), casting_time, 2),
        ("casting", (9, 3), casting_time, 1),
        ("casting", (10, 6), casting_time, 9),
    ],
)
def test_each_use_of_spell_design_is_rolled_once_for_a_spell(use, faces, figure, expected):
    desk = designer().play(f"design_{use}", *faces)
    assert len(desk.of("mishap")) == (faces[0] > 9)
    for same in (desk, restarted(desk)):
        assert figure(same.view) == expected
        assert f"design_{use}" not in same.open
    assert f"design_{use}" in restarted(desk, "Another").open


def test_spell_design_fails_on_20_and_comes_before_the_floor():
    desk = designer(intelligence=25, apprentices="6").play("design_preparation", 20, 4)
    assert (len(desk.of("mishap")), preparation_weeks(desk.view)) == (1, 2)


def test_each_use_closes_when_its_work_begins():
    def uses(desk):
        return {name.removeprefix("design_") for name in desk.open if name.startswith("design_")}

    assert not uses(mage().begin())
    desk = designer().play("prepare")
    assert uses(prepared(desk)) == {"research", "chance", "casting"}
    assert uses(before_the_check(desk)) == {"chance", "casting"}
    assert uses(desk.play("research", 1, 99)) == {"casting"}


def test_planned_uses_come_before_the_work_unless_dropped():
    desk = designer(design_preparation=True, design_chance=True)
    assert "prepare" not in desk.open
    prepared(desk.play("planned_shortcut", 1, 1))
    assert "research" not in desk.open
    assert {"research", "design_chance"} <= desk.play("drop_plans").open


def test_the_final_casting_time_is_announced_and_kept():
    desk = before_the_check(designer(casting_time=5).play("design_casting", 1, 2)).play("research", 1, 1)
    assert "3 segments" in desk.of("outcome")[0].text
    assert desk.of("outcome")[0].data["values"]["casting_time"] == 3
    assert not desk.sheet.shortcuts


def test_the_slowest_casting_time_still_fits_a_spellbook():
    desk = before_the_check(designer(casting_time=100).play("design_casting", 20, 6)).play("research", 1, 1)
    assert SYSTEM.spec.model_validate(desk.of("outcome")[0].data["values"]).casting_time == 100


@pytest.mark.parametrize(("face", "expected"), [(11, 26), (12, 1)])
def test_a_gain_made_at_a_lower_spell_level_is_lost_but_a_backfire_is_not(face, expected):
    again = restarted(designer(spell_level=1).play("design_chance", face), spell_level=3)
    assert chance(again.view) == expected
    assert "design_chance" not in again.open


@pytest.mark.parametrize(("use", "amount"), [("chance", ()), ("preparation", (1,))])
@pytest.mark.parametrize("face", [1, 20])
def test_a_proposal_names_other_spells_that_carry_a_backfire(use, amount, face):
    again = restarted(designer().play(f"design_{use}", face, *amount), "Another")
    assert ("backfired on Test Spell" in " ".join(SYSTEM.notices(again.view))) == (face == 20)


def test_checks_stop_at_no_chance_until_it_is_raised():
    desk = before_the_check(designer(intelligence=11).play("design_chance", 20))
    assert "research" not in desk.open
    assert "extra gold" in SYSTEM.status(desk.view).next
    assert desk.play("add_gold").play("research", 1, 5).outcome is Outcome.SUCCESS


def test_odds_count_a_hopeless_backfire_as_abandonment():
    weeks = 5 + 1 / 0.4
    expected = (0.4, 0.6, 28 + 0.4 * 7 * weeks, 0.4 * 165 * weeks)
    assert figures(mage(intelligence=11, spell_design=True, design_chance=True)) == pytest.approx(expected)


def test_odds_of_all_four_uses():
    plans = {f"design_{use}": True for use in ("preparation", "research", "chance", "casting")}
    preparing = 0.45 * 7 / 4 + 0.55 * 7.5
    researching = 0.45 * 16 / 6 + 0.55 * 11 + 0.45 / 0.41 + 0.55 / 0.01 - 1
    expected = (1, 1 - 0.45**4, 7 * (preparing + researching), 165 * researching)
    assert figures(mage(spell_design=True, **plans)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"rent_from": "mage", "owner_level": 5}, (3, 5000, 25, 6500)),
        (FROM_A_MAGE | {"renting": "library"}, (4, 1000, 20, 7000)),
        (FROM_A_MAGE | {"renting": "library", "library_rent": 10}, (4, 1000, 40, 7000)),
        (FROM_A_MAGE | {"renting": "laboratory"}, (3, 7000, 10, 2500)),
        (FROM_A_MAGE | {"rent_waived": True}, (4, 7000, 10, 9500)),
        ({"rent_from": "guild", "guild_members": 49}, (4, 1000, 30, 9500)),
        ({"rent_from": "guild", "guild_members": 200}, (9, 8000, 55, 39_500)),
        ({"rent_from": "guild", "guild_extra_levels": 1, "guild_extra_laboratory": 500}, (6, 2500, 40, 18_500)),
        ({"rent_from": "flat", "equipment": 5000}, (9, 5000, 70, 5000)),
    ],
)
def test_what_a_rental_gives_and_costs(inputs, expected):
    view = mage(**inputs).view
    assert (library_level(view), laboratory_value(view), daily_rent(view), deposit(view)) == expected


def test_renting_from_a_mage_from_first_look_to_settlement():
    desk = mage(context={"purse": 20_000}, library=0, **FROM_A_MAGE).begin().play("inspect_library", 36)
    before_the_check(desk).play("research", 1, 43)
    assert (desk.outcome, desk.gold, desk.sheet.library) == (Outcome.SUCCESS, 70 * 30 + 180, 90)
    assert desk.view.purse == 20_000 - 2280 - 9500
    assert "Owes Orla a copy of Test Spell" in desk.sheet.marks[0].text
    desk.play("settle_rental", damages=400)
    assert (desk.gold, desk.view.purse) == (2680, 20_000 - 2680)
    assert "settle_rental" not in desk.open


def test_waived_rent_leaves_the_books_with_the_owner():
    desk = mage(renting="library", rent_waived=True, **FROM_A_MAGE).begin().play("inspect_library", 100)
    assert (before_the_check(desk).gold, desk.sheet.library) == (150, 8000)


def test_abandoning_owes_a_mage_an_item_and_a_guild_only_damages():
    desk = mage(**FROM_A_MAGE).begin().play("inspect_library", 100).play("prepare").apply(SYSTEM.abandon)
    assert "a magic item" in desk.sheet.marks[0].text
    desk = mage(rent_from="flat", renting="library").begin().play("prepare").apply(SYSTEM.abandon)
    assert not desk.sheet.marks
    assert desk.play("settle_rental", damages=50).gold == 7 * 60 + 50


def test_a_shortfall_lowers_the_rent_and_the_deposit():
    desk = mage(renting="library", **FROM_A_MAGE).begin().play("inspect_library", 35, 1).play("prepare")
    assert (desk.gold, desk.state.deposit) == (7 * 15, 4000)


def test_a_library_that_proves_too_poor_costs_nothing_and_stays_poor():
    assert figures(mage(**FROM_A_MAGE))[0] == pytest.approx(1 - 0.35 / 2)
    desk = mage(**FROM_A_MAGE).begin().play("inspect_library", 35, 2)
    assert "prepare" not in desk.open
    again = restarted(desk, **FROM_A_MAGE)
    assert "reaches level 2" in again.objections
    assert (desk.gold, desk.sheet.marks, desk.sheet.leases) == (0, (), ())
    assert "inspect_library" in restarted(again, **FROM_A_MAGE | {"owner": "Brann"}).open


def test_buying_books_and_apparatus():
    desk = mage(laboratory=0).play("buy_books", books=6, price=1000).play("equip_laboratory", gold=2000)
    assert (desk.gold, chance(desk.view)) == (8000, 33)
    with pytest.raises(Refusal, match="to 8,000 gp"):
        desk.play("equip_laboratory", gold=9000)


def test_five_levels_of_scrolls_buy_three_small_spells_but_not_six_levels():
    desk = mage(spell_level=1, also_wanted="Knock 2, Invisibility 2", library=0, **SCROLLS)
    assert not desk.objections
    desk.begin().play("copy")
    assert (desk.outcome, desk.days, desk.gold) == (Outcome.SUCCESS, 5, 0)
    assert [event.data["name"] for event in desk.of("learn")] == ["Knock", "Invisibility"]
    assert "5 spell levels of the 6" in mage(spell_level=4, also_wanted="Invisibility 2", **SCROLLS).objections


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({}, "something in return"),
        ({"offer": "potions", "potions": 3}, ""),
        ({"offer": "potions", "potions": 2}, "buys 2"),
        ({"offer": "item", "item_xp": 600}, ""),
        ({"offer": "item", "item_xp": 599}, "buys 2"),
        (SCROLLS | {"guild_has": "fireball"}, "buys 2"),
        (SCROLLS | {"scrolls": "Web 2, web 2"}, "buys 2"),
        ({"offer": "new_spell", "offered": "Hush"}, ""),
        ({"offer": "new_spell"}, "Name the spell"),
        ({"offer": "new_spell", "offered": "Hush", "guild_has": "hush"}, "already has"),
        ({"offer": "new_spell", "offered": "Hush", "also_wanted": "Web 2"}, "buys one spell"),
        ({"offer": "major_item", "offered": "A staff", "also_wanted": "Web 2"}, ""),
        ({"offer": "major_item", "offered": "A staff", "also_wanted": "Wish 9"}, "class level 18"),
        ({"offer": "potions", "potions": 9, "also_wanted": "Web 2, web 2"}, "already known or asked for"),
        ({"offer": "potions", "potions": 9, "also_wanted": "Test spell 1"}, "already known or asked for"),
        ({"also_wanted": "Web 2", "context": {"known": (Spell(name="web"),)}}, "already known or asked for"),
    ],
)
def test_offers_to_a_guild(inputs, reason):
    found = mage(**{"kind": "copy"} | inputs).objections
    assert reason in found if reason else not found


def test_an_offered_spell_should_be_known():
    view = mage(kind="copy", offer="new_spell", offered="Hush").view
    assert len(SYSTEM.notices(view)) == len(SYSTEM.notices(replace(view, known=(Spell(name="hush"),)))) + 1


@pytest.mark.parametrize(
    ("inputs", "level"),
    [
        ({"damage": "1d4+1"}, 1),
        ({"damage": "d6 cold"}, 2),
        ({"damage": "2-8"}, 2),
        ({"damage": "3D6 fire"}, 3),
        ({"damage": "4d4 + 5"}, 4),
        ({"damage": "2d6+2d8 − 3"}, 5),
        ({"damage": "5d6"}, 6),
        ({"damage": "1d6 a level, up to 10d6"}, 7),
        ({"damage": "10d8"}, 8),
        ({"damage": "20d6"}, 9),
        ({"damage": "2d4", "improves_level": 3}, 5),
        ({"improves_level": 1, "other_class_level": 3}, 4),
    ],
)
def test_the_suggested_level_binds_nobody(inputs, level):
    desk = mage(**inputs)
    assert (suggested_level(desk.view.spec)[0], desk.objections) == (level, "")


def test_five_d6_is_third_to_fifth_level_by_rule_of_thumb():
    assert any("from 3 to 5" in notice for notice in SYSTEM.notices(mage(damage="5d6").view))
    assert suggested_level(mage(damage="none, but it stuns for 2 rounds").view.spec) is None


def test_building_on_a_spell_improves_it_and_teaching_needs_a_fit_pupil():
    parent = mage(school="illusion", extra_gold=1000, **FROM_A_MAGE).view.spec
    assert SYSTEM.derive(parent) == {"spell_level": 5, "school": "illusion", "improves_level": 3}
    assert not SYSTEM.teaching_objections(mage(library=0).view)
    assert SYSTEM.teaching_objections(mage(school="illusion", specialist="necromancy").view)


def test_what_ifs_carry_their_price_and_fit_the_purse():
    options = dict(advise(SYSTEM, mage(spell_design=True).view).options)
    assert len(options) == 8
    assert options["Add 1,000 gp of extra gold"].gold == pytest.approx(1000 + 165 * (5 + 1 / 0.31))
    assert options["Buy 6,000 gp of books"].gold == pytest.approx(6000 + 165 * (5 + 1 / 0.31))
    poor = mage(context={"purse": 1500}, apprentices="1, 1").view
    assert [option.label for option in SYSTEM.what_ifs(poor)] == ["Add 1,000 gp of extra gold"]


def test_the_rules_fit_their_pages():
    assert max(map(len, (*SYSTEM.procedure, *SYSTEM.rulings))) <= 600
    assert "    4  14,000    20   7,000" in SYSTEM.reference(SYSTEM.rules(), [])[0][1]
