from dataclasses import replace

import pytest

from rules.core import BadInput, Modifier, Outcome, Refusal, ShortOfDays, Spell
from rules.odds.solve import advise, odds
from rules.systems.spellcraft import SYSTEM
from rules.systems.spellcraft.characteristics import ELEMENTS, read, spelt
from rules.systems.spellcraft.experiments import failure_band
from rules.systems.spellcraft.failures import COLOURINGS, RAW_MAGIC
from rules.systems.spellcraft.plan import experiments, stages
from tests.rules.desk import Desk

REFERENCE = {"caster_level": 5, "characteristics": "1,1,3,2,2", "master_dc": 18}
CHICKENS = "range 40 ft, cold, summon material, 3 HD, 3 creatures, Exploding +3"


def draft(**inputs):
    return Desk(SYSTEM, **REFERENCE | inputs)


def after(stages_passed, desk, aid=()):
    for _ in range(stages_passed):
        desk.play("research", *aid, 20)
    return desk


def modifiers(characteristics, **inputs):
    return [stage.modifier for stage in stages(draft(characteristics=characteristics, **inputs).view)]


def experiment_dcs(desk):
    return {done: experiment.dc for done, experiment in experiments(desk.view).items()}


def built_on(parent, added):
    desk = draft()
    desk.view.spec = SYSTEM.spec.read({"characteristics": added}, SYSTEM.derive(parent.view.spec))
    return desk


def test_reference_odds():
    found = odds(SYSTEM, draft().view)
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx((1, 0.608889, 19.106727, 0), abs=1e-6)


def test_the_exploding_chickens():
    desk = draft(characteristics=CHICKENS, caster_level=9)
    assert modifiers(CHICKENS) == [1, 1, 1, 9, 2, 3]
    assert experiment_dcs(desk) == {3: 13, 6: 24}
    assert not desk.objections
    desk.begin().play("research", 2).play("research", 2).play("research", 2).play("experiment", 4, site="The yard")
    desk.play("research", 10).play("research", 3).play("research", 4).play("experiment", 15, site="The yard")
    assert (desk.outcome, desk.days) == (Outcome.SUCCESS, 8)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("touch, Range: 10ft, range 40, 41 feet, range 120 ft., 121', range 1 mile", [0, 1, 1, 2, 2, 3, 3]),
        ("fire, acid, Cold damage, radiant, necrotic", [1, 1, 2, 1, 2]),
        ("summon from the Material Plane, summon other plane, summon from the Abyss", [1, 2, 2]),
        ("summon from the Prime Material Plane", [1]),
        ("twin creatures, 2 hit dice", [1, 4]),
        ("7 HD in all, five creatures", [7, 4]),
        ("summon material, 3 HD, 1 creature", [1, 3]),
        ("0, +2, −1, Itema 2, Homing+4, Slow (-2), Fire resistance: 1, 10 ft burst + 2", [0, 2, -1, 2, 4, -2, 1, 2]),
        ("acid +2, range 40 ft +0, 3 HD 5", [2, 0, 5]),
    ],
)
def test_the_characteristics_table(typed, expected):
    assert modifiers(typed) == expected
    assert all(read(spelt(one)) == read(one) for one in typed.split(", "))


def test_a_gm_decides_which_elements_conflict():
    assert modifiers("cold, fire, acid, force", conflicts="Force and acid") == [1, 1, 1, 2]
    with pytest.raises(BadInput, match="not a pair"):
        draft(conflicts="cold/custard")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("lightening", "Did you mean lightning"),
        ("Exploding", r"Exploding \+2"),
        ("Exploding +100", "needs a modifier from"),
        ("x" * 300, "too long"),
        ("1," * 31, "up to 30"),
    ],
)
def test_unreadable_characteristics(typed, reason):
    with pytest.raises(BadInput, match=reason):
        draft(characteristics=typed)


def test_the_campaign_keeps_approved_custom_characteristics():
    kept = draft(characteristics="cold, 2, Exploding +3").begin().of("lore")
    lore = {event.title: event.amount for event in kept}
    assert lore == {"Exploding": 3}
    view = replace(draft().view, lore=lore, spec=SYSTEM.spec.read({"characteristics": "fire, exploding"}))
    assert SYSTEM.complete(view).characteristics == ("fire", "Exploding +3")
    assert "Exploding +3" in SYSTEM.notices(view)[-1]


def test_a_gm_is_shown_departures_from_the_table_and_the_campaign():
    desk = draft(characteristics="cold, fire +1, EXPLODING 1, cold, touch, 30 ft", context={"lore": {"Exploding": 3}})
    notices = " ".join(SYSTEM.notices(desk.view))
    for remark in ("gives +2 for fire", "keeps Exploding at +3", "cold more than once", "more than one range"):
        assert remark in notices
    assert [(event.title, event.amount) for event in desk.begin().of("lore")] == [("Exploding", 1)]


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"caster_level": 0}, "Only a spellcaster"),
        ({"characteristics": ""}, "at least one"),
        ({"characteristics": "3 HD"}, "needs an origin"),
        ({"characteristics": "summon material"}, "Hit Dice"),
        ({"characteristics": "Huge 16"}, "Huge is DC 26"),
        ({"characteristics": "6,5,5,1", "place_bonus": 9}, "after stage 3 is DC 26"),
        ({"master_dc": 26}, "Master Experiment is DC 26"),
    ],
)
def test_objections(inputs, reason):
    assert reason in draft(**inputs).objections


def test_the_master_dc_is_suggested_when_blank():
    desk = draft(master_dc="", spell_level=4)
    assert experiment_dcs(desk) == {3: 15, 5: 19}
    assert dict(SYSTEM.describe(desk.view))["Stages 4–5"].endswith("DC 19 (a GM may change it)")


@pytest.mark.parametrize(("master_dc", "dc"), [(12, 15), (18, 18)])
def test_three_stages_end_in_one_experiment_at_the_higher_dc(master_dc, dc):
    desk = after(3, draft(characteristics="1,1,3", master_dc=master_dc).begin())
    assert desk.play("experiment", dc - 6, site="A field").state.stages == 0
    assert after(3, desk).play("experiment", dc - 5, site="A field").outcome is Outcome.SUCCESS


def test_a_passed_experiment_is_a_checkpoint():
    desk = after(3, draft().begin())
    assert desk.open == {"experiment", "rate_site"}
    after(2, desk.play("experiment", 10, site="A field")).play("experiment", 12, site="A field")
    assert (desk.state.stages, desk.days, desk.of("mishap")) == (3, 7, [])
    assert "research" in desk.open


def test_no_face_is_automatic():
    assert draft(caster_level=10).begin().play("research", 1).state.stages == 1
    curse = (Modifier(name="Curse", value=-20, secret=True),)
    assert draft(context={"modifiers": curse}).begin().play("research", 20).state.stages == 0


def test_failure_bands():
    bands = [failure_band(30 - miss, 30) for miss in (0, 1, 5, 6, 10, 11, 20, 21)]
    assert bands == ["pass", *["fizzle"] * 2, *["mild failure"] * 2, *["harsh failure"] * 2, "catastrophe"]


@pytest.mark.parametrize(
    ("face", "titles", "marks"),
    [(17, [], 0), (16, ["Mild failure"], 0), (11, ["Harsh failure"], 1), (1, ["Catastrophe"], 1)],
)
def test_a_miss_by_six_is_a_mishap(face, titles, marks):
    desk = after(1, draft(characteristics="1", master_dc=27, helpers=[{"caster_level": 3}]).begin(), aid=(1,))
    desk.play("experiment", 1, face, site="The inn")
    assert ([event.title for event in desk.of("mishap")], len(desk.sheet.marks)) == (titles, marks)


@pytest.mark.parametrize(("typed", "colouring"), [("cold", COLOURINGS["cold"]), ("1", RAW_MAGIC)])
def test_failures_are_coloured_by_the_element(typed, colouring):
    desk = draft(characteristics=typed).begin()
    for _ in SYSTEM.tables["mild"].lines:
        after(1, desk).play("experiment", 5, site="The inn")
    told = " ".join(event.text for event in desk.of("mishap"))
    assert all(word in told for word in colouring)
    assert set(COLOURINGS) == set(ELEMENTS)


def test_a_confirmed_lead_gives_one_free_roll():
    desk = draft().begin().play("research", 3)
    assert "follow_lead" not in desk.open
    desk.play("research", 4).play("follow_lead", how="I hire a translator")
    assert "translator" in dict(SYSTEM.status(desk.view).facts)["Lead"]
    assert desk.open >= {"research", "confirm_lead", "dismiss_lead"}
    assert "roll_lead" not in desk.open
    desk.play("confirm_lead").play("roll_lead", 1)
    assert (desk.days, desk.open) == (2, {"research", "rate_site"})


def test_a_lead_is_kept_until_its_stage_is_passed_or_it_is_dismissed():
    desk = draft().begin().play("research", 5).play("follow_lead").play("research", 5)
    assert desk.state.lead == "followed"
    assert desk.play("dismiss_lead").state.lead == "none"
    assert desk.play("research", 5).play("research", 6).state.lead == "none"


def test_the_lead_margin_is_a_house_rule_and_leaves_odds_alone():
    assert draft(lead_margin=0).begin().play("research", 5).state.lead == "none"
    assert draft(lead_margin=5).begin().play("research", 1).state.lead == "found"
    assert odds(SYSTEM, draft(lead_margin=9).view).days == pytest.approx(odds(SYSTEM, draft(lead_margin=0).view).days)


def test_allies_roll_afresh_and_casters_of_half_the_level_add_two():
    allies = [{"caster_level": 3}, {"caster_level": 2, "aid_bonus": 4}]
    desk = draft(helpers=allies).begin()
    assert desk.play("research", 9, 6, 4).state.stages == 0
    assert desk.play("research", 10, 5, 4).state.stages == 1
    desk.play("research", 10, 6, 3).play("research", 1, 1, 20).play("experiment", 10, 6, 7, site="A field")
    assert dict(SYSTEM.status(desk.view).facts)["Saved"] == "3 stages"


def test_allies_say_how_they_help_and_number_five():
    view = draft().view
    assert SYSTEM.helper_objections(view, SYSTEM.helper())
    assert not SYSTEM.helper_objections(view, SYSTEM.helper(how="Pouring coffee"))
    with pytest.raises(BadInput, match="at most 5"):
        draft(helpers=[{}] * 6)


def test_two_rolls_a_day():
    desk = draft(two_rolls=True).begin().play("research", 1).play("research", 20)
    assert (desk.days, desk.state.stages) == (1, 1)
    after(2, desk).play("experiment", 20, site="A field")
    assert after(2, desk).days == 4


def test_the_second_roll_is_lost_to_an_experiment_or_a_pause():
    desk = after(3, draft(two_rolls=True).begin()).play("experiment", 20, site="A field")
    assert after(1, desk).days == 4
    assert after(1, desk.apply(SYSTEM.pause).apply(SYSTEM.resume)).days == 5


def test_the_second_roll_needs_no_day_in_hand():
    desk = after(2, draft(two_rolls=True, context={"days_in_hand": 1}).begin())
    with pytest.raises(ShortOfDays):
        desk.play("research")


def test_a_place_helps_stages_and_not_experiments():
    desk = draft(place_bonus=3, best_of_two=True).begin()
    desk.play("research", 1, 3).play("research", 3, 1).play("research", 5, 5)
    assert desk.state.stages == 3
    assert desk.play("experiment", 9, site="The library").state.stages == 0


def test_a_rated_site_adds_its_bonus():
    desk = after(3, draft().begin()).play("rate_site", site="Old quarry, east", bonus=2)
    assert desk.play("experiment", 8, site="old quarry east").state.stages == 3
    assert desk.play("rate_site", site="OLD QUARRY EAST", bonus=0).sheet.sites == ()


def test_an_experiment_out_of_reach_waits_for_a_better_site():
    desk = after(1, draft(characteristics="1", master_dc=27).begin())
    assert "out of reach" in SYSTEM.status(desk.view).next
    assert odds(SYSTEM, desk.view).success == 0
    desk.play("rate_site", site="The henge", bonus=2)
    with pytest.raises(Refusal, match="Try The henge"):
        desk.play("experiment", site="The inn")
    assert odds(SYSTEM, desk.view).success == 1
    assert desk.play("experiment", 20, site="The henge").outcome is Outcome.SUCCESS


def test_burning_chickens_gain_fire_resistance_in_one_stage():
    desk = built_on(draft(characteristics="summon material, 1 HD, 3 creatures, fire"), "Fire resistance +1")
    assert not desk.objections
    desk.begin().play("research", 6).play("experiment", 11, site="The coop")
    assert (desk.outcome, desk.days) == (Outcome.SUCCESS, 2)


def test_the_basis_still_counts_for_conflicts_and_hit_dice():
    parent = built_on(draft(characteristics="summon material, 1 HD, 3 creatures, fire"), "1," * 30)
    assert [stage.modifier for stage in stages(built_on(parent, "cold, 2 HD").view)] == [2, 6]
    assert "one new characteristic" in built_on(parent, "").objections


def test_a_gm_may_shorten_a_project_that_is_part_way():
    desk = after(2, draft().begin())
    desk.view.spec = desk.view.spec.model_copy(update={"characteristics": ("cold",)})
    assert desk.play("experiment", 13, site="A field").outcome is Outcome.SUCCESS


def test_a_long_project_has_one_state_for_each_roll():
    desk = draft(caster_level=3, characteristics="1,2,3,2," * 5, helpers=[{"aid_bonus": n} for n in range(5)])
    assert odds(SYSTEM, desk.view).states <= 20 + 7 + 1


def test_every_option_saves_time():
    advice = advise(SYSTEM, draft().view)
    assert len(advice.options) == 7
    assert all(option.days < advice.odds[0].days for _, option in advice.options)


def test_the_charts():
    charts = dict(SYSTEM.reference(SYSTEM.rules(), [Spell(name="Hens", values={"characteristics": ["Exploding 3"]})]))
    assert "+2  range up to 120 ft" in charts["Characteristics"]
    assert charts["An experiment failed by"].endswith("21+    catastrophe")
    assert charts["Custom characteristics on the spell list"] == "+3  Exploding"
