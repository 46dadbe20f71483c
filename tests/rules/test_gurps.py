import pytest

from rules.core import Outcome, Spell
from rules.odds.solve import odds
from rules.systems.gurps import SYSTEM
from rules.systems.gurps.research import skill_roll
from tests.rules.desk import Desk

MARVIN = {"theory": 15, "magery": 2, "prerequisites": 2}


def in_week_three(**inputs):
    return Desk(SYSTEM, **MARVIN | inputs).begin().play("research").play("research")


def test_marvin_creates_water_in_five_weeks():
    desk = in_week_three().play("research", 4, 5, 5).play("research", 6, 5, 5).play("research", 2, 3, 3)
    assert [roll.detail for roll in desk.of("roll")] == ["success", "failure", "success"]
    assert "needing 15 or less" in desk.of("roll")[0].text
    assert (desk.outcome, desk.days) == (Outcome.SUCCESS, 35)
    assert (desk.sheet.study_points, desk.sheet.study_hours, desk.sheet.theory) == (1, 20, 15)


def test_reference_odds():
    found = odds(SYSTEM, Desk(SYSTEM, **MARVIN).view)
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx((1, 0.036825, 28.853803, 0), abs=1e-6)


@pytest.mark.parametrize(
    ("roll", "target", "result"),
    [
        (4, 3, "critical success"),
        (5, 14, "success"),
        (5, 15, "critical success"),
        (6, 15, "success"),
        (6, 16, "critical success"),
        (17, 15, "critical failure"),
        (17, 20, "failure"),
        (18, 25, "critical failure"),
        (15, 6, "failure"),
        (16, 6, "critical failure"),
    ],
)
def test_criticals(roll, target, result):
    assert skill_roll(roll, target) == result


def test_a_critical_success_saves_a_week():
    desk = in_week_three().play("research", 1, 1, 2)
    assert (desk.outcome, desk.days) == (Outcome.SUCCESS, 21)


def test_a_critical_failure_costs_two_weeks_and_keeps_successes():
    desk = in_week_three().play("research", 3, 3, 3).play("research", 6, 6, 6)
    assert (desk.days, desk.state.successes, len(desk.of("mishap"))) == (42, 1, 1)


def test_an_early_break_restarts_the_three_weeks():
    desk = in_week_three().apply(SYSTEM.pause).apply(SYSTEM.resume).play("research").play("research")
    assert not desk.of("roll")


def test_a_later_break_costs_one_week():
    desk = in_week_three().play("research", 3, 3, 3).apply(SYSTEM.pause).apply(SYSTEM.resume)
    desk.play("research").play("research", 3, 3, 3)
    assert (desk.outcome, desk.days) == (Outcome.SUCCESS, 35)


def test_translation_uses_half_the_destination_skill():
    desk = Desk(
        SYSTEM, **MARVIN | {"prerequisites": 8}, main_school="Hermetic", schools="Runic 13", school="runic",
        translated_from="Hermetic",
    )  # fmt: skip
    facts = dict(SYSTEM.describe(desk.view))
    assert not desk.objections
    assert facts["Weekly roll"].startswith("3d6, 13 or less")
    assert facts["Successes needed"] == "2"


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"prerequisites": 15}, "target is 2"),
        ({"magery_required": 3}, "requires Magery 3"),
        ({"main_school": "Hermetic", "school": "Runic"}, "no Theoretical Magery in Runic"),
        ({"schools": "Runic 10", "school": "Runik"}, "no Theoretical Magery in Runik"),
        ({"translated_from": "the main school", "school": "Runic"}, "a second school"),
        ({"translated_from": "Runic"}, "a second school"),
        ({"translated_from": "Druidic", "schools": "Runic 10"}, "in Druidic too"),
        ({"translated_from": "runic", "schools": "Runic 10", "school": "Runic"}, "needs another school"),
        ({"translated_from": "Hermetic", "main_school": "Hermetic", "schools": "A 9, B 9"}, "needs another school"),
    ],
)
def test_objections(inputs, reason):
    assert reason in Desk(SYSTEM, **MARVIN | inputs).objections


def test_a_mage_of_one_unnamed_school_researches_any_spell():
    assert not Desk(SYSTEM, **MARVIN, school="Water").objections


def test_a_study_point_comes_about_every_33_days():
    desk = in_week_three()
    for _ in range(98):
        desk.play("research", 6, 5, 5)
    assert (desk.days, desk.sheet.study_points, desk.sheet.study_hours) == (700, 21, 0)


def test_a_lowered_goal_still_waits_for_a_success():
    desk = in_week_three().play("research", 3, 3, 3)
    desk.view.spec = SYSTEM.spec(prerequisites=1)
    assert (SYSTEM.status(desk.view).done, SYSTEM.status(desk.view).total) == (1, 2)
    assert desk.play("research", 3, 3, 3).outcome is Outcome.SUCCESS


def test_the_chart_and_the_starting_limit():
    values = {"prerequisites": 2, "magery_required": 1, "very_hard": True}
    assert SYSTEM.reference(SYSTEM.rules(), [Spell(name="Gate", values=values)])[0][1].endswith(" 5  Gate")
    assert SYSTEM.known_notices(Desk(SYSTEM, **values).view)
    assert not SYSTEM.known_notices(Desk(SYSTEM, prerequisites=3).view)
