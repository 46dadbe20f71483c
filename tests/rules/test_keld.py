from dataclasses import replace

import pytest

from rules.core import Modifier, Outcome, Refusal
from rules.odds.solve import advise, odds
from rules.systems.keld import SYSTEM, design
from rules.systems.keld.dice import graded
from tests.rules.desk import Desk

ANIMUS = {"intelligence": 12, "academics": 1, "sorcery": 6, "wealth": 6, "status": 9}
DARKSPEAR = {"order": "black", "aimed": True, "base_range": 10, "other_order": True, "material_focus": True}
NOTHING = {"lab": "none", "tools": "none", "helper": "none"}
EFFECTS = {"take_wound", "lose_helper", "lose_lab", "lose_tools", "lose_attribute", "lose_status", "lose_wealth"}


def draft(**inputs):
    return Desk(SYSTEM, **ANIMUS | DARKSPEAR | inputs)


def designed(**inputs):
    """Darkspear at Difficulty 16, which Animus researches on 13 or less."""
    return draft(**inputs).begin().play("design", 2)


def fact(desk, label):
    return dict(SYSTEM.describe(desk.view))[label]


def number(desk, label):
    return int(fact(desk, label).split()[0].replace("−", "-"))


def notices(desk):
    return " ".join(SYSTEM.notices(desk.view))


def needed(desk):
    return int(desk.of("roll")[-1].text.split("needing ")[1].split()[0].replace("−", "-"))


def received(giver, **inputs):
    desk = Desk(SYSTEM, **inputs)
    desk.view = replace(desk.view, spec=giver.view.spec, state=giver.state)
    return desk


def test_the_design_of_darkspear():
    def numbers(**inputs):
        desk = Desk(SYSTEM, other_order=True, **inputs)
        return [number(desk, label) for label in ("Fatigue", "Casting Difficulty", "Research Difficulty")]

    aimed = {"base_range": 10, "aimed": True, "order": "black"}
    assert (fact(draft(), "Rank"), fact(draft(), "Energy Level")) == ("2", "1")
    assert numbers() == numbers(base_range=8) == numbers(aimed=True) == [5, -4, 17]
    assert numbers(**aimed) == numbers(**aimed, existing="modify_standard", castable=False) == [6, -5, 18]
    assert numbers(**aimed, material_focus=True) == [6, -5, 16]


def test_animus_equips_a_lab():
    desk = designed(**NOTHING, treasure=2)
    assert needed(desk.play("buy_lab", 9, grade="basic")) == 10
    assert needed(desk.play("buy_tools", 12, grade="mundane", treasure=2, wealth_levels=1)) == 12
    assert needed(desk.play("find_servant", 15)) == 15
    assert (desk.sheet.wealth, desk.sheet.treasure, desk.days) == (5, 0, 7)
    assert needed(desk.play("research", 10)) == 13


def test_animus_researches_darkspear():
    desk = draft().begin().play("design", 10).play("research", 10)
    assert (desk.state.successes, desk.of("roll")[-1].detail) == (1, "pass, 1 success")
    desk.play("research", 12).play("research", 9).play("research", 19)
    assert (desk.state.successes, desk.of("roll")[-1].detail) == (3, "fail, 2 failures")
    desk.play("raise_difficulty").play("research", 18)
    assert (desk.state.difficulty, needed(desk), desk.of("mishap")) == (17, 12, [])
    desk.play("take_wound")
    assert "research" not in desk.open
    desk.play("recover")
    assert (desk.days, len(desk.of("mishap")), desk.state.difficulty) == (56, 1, 17)
    assert dict(SYSTEM.status(desk.view).facts)["Cycles spent"] == "8"
    assert "research" in desk.open


@pytest.mark.parametrize(
    ("policy", "expected"),
    [("accident", (1, 0.790410, 133.272700, 0)), ("raise", (0.415604, 0.533094, 82.001619, 0))],
)
def test_reference_odds(policy, expected):
    desk = Desk(
        SYSTEM, **ANIMUS, rank=2, energy_level=1, difficulty_modifier=-1, lab="basic", tools="mundane", helper="servant"
    )
    found = odds(SYSTEM, desk.view, policy)
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("policy", SYSTEM.policies)
@pytest.mark.parametrize("sorcery", [2, 12, 16, 22])
def test_the_largest_spell_is_solved_in_full(policy, sorcery):
    found = odds(
        SYSTEM, Desk(SYSTEM, intelligence=14, academics=4, sorcery=sorcery, rank=6, energy_level=3).view, policy
    )
    assert found.unresolved == 0
    assert found.p90_days
    assert found.states < 800


@pytest.mark.parametrize(
    ("roll", "target", "result"),
    [
        (13, 13, "pass, 1 success"),
        (8, 13, "pass, 2 successes"),
        (1, 13, "critical, 3 successes"),
        (1, -9, "critical, 1 success"),
        (17, 13, "fail, 1 failure"),
        (18, 13, "fail, 2 failures"),
        (20, 30, "fumble, 1 failure"),
    ],
)
def test_successes_and_failures(roll, target, result):
    assert str(graded(5)(roll, target)) == result


def test_the_standard_costs_chart():
    rows = [row.split()[2:] for row in SYSTEM.reference(SYSTEM.rules(), [])[0][1].splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows] == [("4/−3", "9/−8"), ("7/−5", "12/−10"), ("10/−7", "15/−12")]


@pytest.mark.parametrize(
    ("inputs", "rank", "energy_level"),
    [
        ({"powerful": True}, 2, 1),
        ({"far_reaching": True, "long_lasting": True}, 3, 1),
        ({"irresistible": True, "casting": "complex", "order": "earth_cleric"}, 2, 3),
        ({"minimum_rank": 3, "minimum_energy": 2}, 3, 2),
        ({"rank": 1, "powerful": True, "energy_level": 1, "casting": "monumental"}, 1, 1),
    ],
)
def test_rank_and_energy_level(inputs, rank, energy_level):
    spec = Desk(SYSTEM, **inputs).view.spec
    assert (design.rank(spec), design.energy_level(spec)) == (rank, energy_level)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"low_power": 2, "challenge": -1}, [3, -3, 17]),
        ({"creation": 9}, [10, -4, 17]),
        ({"extended": True}, [3, -4, 17]),
        ({"trade": 1}, [4, -6, 17]),
        ({"trade": -1}, [6, -2, 17]),
        ({"trade": 2}, [3, -8, 18]),
        ({"keyword_casting": "Area 6", "rank_up": True}, [6, -7, 20]),
        ({"keywords": "Area 3", "keyword_fatigue": "Area 1", "compromises": "Slow 1, Loud -1"}, [6, -4, 18]),
        ({"existing": "replicate_normal"}, [5, -4, 15]),
        ({"existing": "replicate_restricted"}, [5, -4, 17]),
        ({"existing": "modify_known"}, [5, -4, 15]),
        ({"existing": "modify_standard"}, [5, -4, 16]),
        ({"existing": "modify_restricted"}, [5, -4, 18]),
    ],
)
def test_design_modifiers(inputs, expected):
    desk = Desk(SYSTEM, rank=2, **inputs)
    assert [number(desk, label) for label in ("Fatigue", "Casting Difficulty", "Research Difficulty")] == expected


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"rank": 1, "powerful": True}, "suggest Rank 2"),
        ({"energy_level": 1, "order": "earth_cleric"}, "suggest Energy Level 2"),
        ({"energy_level": 4}, "major, long-lasting"),
        ({"keyword_casting": "Area 6"}, "probably move up a Rank"),
        ({"rank_up": True}, "Moving up a Rank is meant for"),
        ({"trade": -2}, "very rare"),
        ({"rank": 6}, "Only a 1"),
    ],
)
def test_suggestions_leave_the_gm_to_decide(inputs, words):
    desk = Desk(SYSTEM, **inputs)
    assert words in notices(desk)
    assert not desk.objections


def test_a_plain_design_draws_no_remark():
    assert not notices(Desk(SYSTEM, keyword_casting="Area 5")) + notices(draft())


def test_keyword_minimums_are_objections():
    found = Desk(SYSTEM, rank=1, energy_level=1, minimum_rank=2, minimum_energy=2).objections
    assert "need Rank 2" in found
    assert "need Energy Level 2" in found


def test_the_design_roll_is_plain_and_its_20_only_fails():
    desk = draft(academics=2, **NOTHING).begin().play("design", 20)
    assert (needed(desk), desk.state.designed, desk.of("mishap")) == (20, False, [])
    assert (desk.play("design", 19).state.difficulty, desk.days) == (16, 14)


def test_house_rules():
    desk = designed(cycle_days=10, margin_step=3).play("research", 7)
    assert (desk.days, desk.state.successes) == (20, 3)


def test_a_critical_lowers_the_goal_and_success_brings_status():
    desk = designed()
    desk.state.successes = 12
    desk.play("research", 1)
    assert (desk.outcome, desk.state.difficulty, desk.sheet.status) == (Outcome.SUCCESS, 15, 11)


def test_one_failure_only_wastes_the_cycle():
    desk = designed().play("research", 17)
    assert "research" in desk.open
    assert not desk.open & EFFECTS


def test_the_choice_is_made_once_for_the_roll():
    desk = designed(**NOTHING).play("research", 17)
    assert desk.open == {"raise_difficulty", "take_wounds"} | EFFECTS - {"lose_helper", "lose_lab", "lose_tools"}
    assert "raise_difficulty" not in desk.play("lose_wealth").open
    desk.play("lose_status")
    assert (desk.sheet.wealth, desk.sheet.status, len(desk.of("mishap"))) == (5, 8, 1)
    assert desk.play("research", 17).play("raise_difficulty").state.difficulty == 18


@pytest.mark.parametrize(("inputs", "effects"), [({"sorcery": 20}, 2), ({}, 2), (NOTHING, 4)])
def test_a_fumble_doubles_the_effects(inputs, effects):
    desk = designed(**inputs).play("research", 20)
    assert "raise_difficulty" not in desk.open
    assert desk.play("take_wounds").sheet.wounds == effects
    assert [mishap.title for mishap in desk.of("mishap")] == ["Catastrophic accident"]


@pytest.mark.parametrize(
    ("effect", "name", "value"),
    [
        ("lose_helper", "helper", "none"),
        ("lose_lab", "lab", "none"),
        ("lose_tools", "tools", "none"),
        ("lose_attribute", "intelligence", 11),
    ],
)
def test_accident_effects(effect, name, value):
    assert getattr(designed().play("research", 19).play(effect).sheet, name) == value


def test_another_attribute_is_marked_on_the_sheet():
    sheet = designed().play("research", 19).play("lose_attribute", attribute="Strength").sheet
    assert sheet.intelligence == 12
    assert "−1 Strength" in sheet.marks[0].text


def test_a_penniless_outcast_loses_neither_wealth_nor_status():
    assert not designed(outcast=True, wealth=0).play("research", 19).open & {"lose_status", "lose_wealth"}


def test_a_ruin_counts_from_the_last_design_roll():
    desk = designed().play("research", 3).play("research", 19).play("raise_difficulty")
    desk.play("research", 20).play("ruin").play("design", 5)
    assert (desk.state.successes, desk.state.difficulty, len(desk.of("mishap"))) == (0, 18, 1)
    assert desk.play("research", 20).play("ruin").play("design", 5).state.difficulty == 20
    desk.state.successes = 19
    assert not desk.play("research", 2).sheet.marks


def test_a_new_project_sheds_neither_ruin_nor_wounds_nor_a_failed_try():
    old = designed().play("research", 20).play("take_wounds").play("buy_lab", 19, grade="lavish")
    assert draft(context={"sheet": old.sheet}).begin().open >= {"design", "recover"}
    assert "buy_lab" not in draft(context={"sheet": old.sheet}).begin().open
    assert "research" not in designed(context={"sheet": old.sheet}).open
    ruined = designed().play("research", 20).play("give_up")
    assert ruined.outcome is Outcome.ABANDONED
    assert designed(context={"sheet": ruined.sheet}).state.difficulty == 18
    assert designed(context={"sheet": ruined.sheet, "name": "Another"}).state.difficulty == 16


def test_odds_count_wounds_on_the_sheet():
    assert odds(SYSTEM, draft(wounds=2).view).days == pytest.approx(odds(SYSTEM, draft().view).days + 28)


def test_no_research_while_distracted():
    desk = designed(distraction="survival")
    assert "research" not in desk.open
    assert "struggling to survive" in SYSTEM.status(desk.view).next
    assert "research" in desk.edit(distraction="none").open


@pytest.mark.parametrize(
    ("inputs", "target"),
    [
        ({"lab": "none"}, 11),
        ({"lab": "lavish", "tools": "basic"}, 15),
        ({"tools": "none"}, 9),
        ({"tools": "rare", "library": 1}, 16),
        ({"helper": "none", "materials": "basic"}, 13),
        ({"helper": "wizard"}, 13),
        ({"helper": "mage", "assist_rating": 3, "materials": "rare"}, 18),
        ({"context": {"modifiers": (Modifier(name="Omen", value=2),)}}, 15),
    ],
)
def test_help_counts_on_research(inputs, target):
    assert needed(designed(**inputs).play("research", 5)) == target


def test_one_try_a_cycle_and_spending_is_lost_on_a_failure():
    desk = designed(treasure=3).play("buy_tools", 19, grade="rare", treasure=3, wealth_levels=2)
    assert (needed(desk), desk.sheet.tools, desk.sheet.wealth, desk.sheet.treasure) == (6, "mundane", 4, 0)
    assert "buy_lab" in desk.open
    assert "buy_tools" not in desk.apply(SYSTEM.pause).apply(SYSTEM.resume).open
    assert desk.play("wait").play("buy_tools", 1, grade="rare").sheet.tools == "rare"


@pytest.mark.parametrize(
    ("name", "inputs", "reason"),
    [
        ("buy_lab", {"grade": "basic"}, "Choose lavish"),
        ("buy_materials", {"treasure": 1}, "Treasure 0"),
        ("buy_materials", {"wealth_levels": 7}, "only 6 Wealth levels"),
        ("find_helper", {"helper": "mage"}, "that mage's Status"),
    ],
)
def test_refused_purchases(name, inputs, reason):
    with pytest.raises(Refusal, match=reason):
        designed().play(name, **inputs)


def test_a_wizard_and_materials_last_one_roll_and_the_servant_stays():
    desk = designed().play("buy_materials", 6, grade="rare").play("find_helper", 10, helper="wizard")
    assert needed(desk.play("rate_helper", assist_rating=1).play("research", 10)) == 16
    assert (desk.sheet.helper, desk.sheet.materials) == ("servant", "none")
    assert needed(desk.play("find_helper", 5, helper="mage", their_status=14)) == 5
    assert "rate_helper" not in desk.open


def test_another_character_is_the_mage_helper():
    desk = designed(helper="none", helpers=[{"status": 12, "rating": 3}])
    assert needed(desk.play("find_helper", 7, helper="mage")) == 7
    assert needed(desk.play("research", 10)) == 16
    assert needed(desk.play("research", 10)) == 12


def test_odds_keep_one_roll_help_for_every_roll():
    assert odds(SYSTEM, draft(materials="rare").view).days == odds(SYSTEM, draft(tools="rare").view).days


def test_a_weak_mage_designs_and_hands_over():
    weak = {"intelligence": 8, "academics": 1, "sorcery": 2, "lab": "lavish", "tools": "rare"}
    assert "Design only" in draft(**weak).objections
    assert not draft(**weak | {"sorcery": 3}).objections
    assert SYSTEM.teaching_objections(draft(**weak).view)
    desk = draft(**weak, design_only=True)
    assert not desk.objections
    assert "hand_over" not in desk.begin().open
    assert "research" not in desk.play("design", 11).open
    assert desk.play("hand_over", to="Animus").of("handover")[0].title == "Animus"

    animus = received(desk, **ANIMUS)
    assert "handed over at Difficulty 16" in notices(animus)
    assert odds(SYSTEM, animus.view).days == pytest.approx(odds(SYSTEM, designed().view).days)
    animus.view.started = True
    assert needed(animus.play("research", 10)) == 13


def test_a_gm_may_override_the_skill_needed():
    assert "research" in designed(intelligence=4).open


def test_a_gm_enters_a_project_part_way():
    desk = draft().begin()
    desk.view.state = SYSTEM.state.read({"designed": "yes", "successes": "15"})
    assert desk.play("research", 13).outcome is Outcome.SUCCESS


def test_refining_drops_the_compromises():
    desk = draft()
    desk.view.spec = SYSTEM.spec.model_validate(SYSTEM.derive(draft(compromises="Slow 1").view.spec))
    assert (desk.view.spec.material_focus, number(desk, "Research Difficulty")) == (False, 16)


def test_what_ifs_weigh_help_and_the_choice_in_hand():
    options = dict(advise(SYSTEM, designed(**NOTHING).play("research", 19).view).options)
    assert {"Raise the Difficulty this once", "Basic lab (Wealth roll, 50% a try)"} <= set(options)
