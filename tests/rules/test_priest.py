from dataclasses import replace

import pytest

from rules.core import Audience, Modifier, Outcome, Refusal, ScriptedDice, Turn, total
from rules.odds.solve import odds
from rules.systems.priest import SYSTEM
from rules.systems.priest.chance import answer_terms, top_spell_level
from rules.systems.priest.models import Helper
from rules.systems.priest.ritual import pray
from tests.rules.desk import Desk

KARNA = {"level": 5, "wisdom": 15, "spell_level": 2, "sphere": "major", "god": "lesser", "standing": 10}


def karna(**inputs):
    return Desk(SYSTEM, **KARNA | inputs)


def chance(**inputs):
    return total(answer_terms(karna(**inputs).view))


def on_day_three(**inputs):
    return karna(**inputs).begin().play("pray", 4).play("pray", 2, 78)


def answered():
    return on_day_three().play("pray", 1, 13, 49)


def test_karna_is_answered_on_the_third_day():
    desk = answered()
    assert [cost.amount for cost in desk.of("cost")] == [800, 400, 200]
    assert (desk.days, desk.outcome, desk.open) == (3, None, {"grant", "set_quest"})
    assert desk.play("grant").outcome is Outcome.SUCCESS


def test_reference_odds():
    found = odds(SYSTEM, karna().view)
    expected = (0.777385, 0.222615, 2.636042, 1845.229682)
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, 55),
        ({"standing": 0}, 45),
        ({"sphere": "minor"}, 50),
        ({"sphere": "forbidden"}, 35),
        ({"sphere": "forbidden", "forbidden_bonus": False}, 30),
        ({"spell_level": 6}, 20),
        ({"god": "greater"}, 65),
        ({"god": "intermediate"}, 60),
        ({"god": "demigod"}, 50),
        ({"god": "dead"}, 40),
        ({"helpers": [{"level": 12}]}, 60),
        ({"helpers": [{"level": 12, "standing": -1}, {"level": 3, "standing": 20}]}, 64),
        ({"spell_level": 6, "helpers": [{"level": 1, "standing": -20}]}, 20),
        ({"context": {"modifiers": (Modifier(name="Holy day", value=7),)}}, 62),
    ],
)
def test_the_chance_of_an_answer(inputs, expected):
    assert chance(**inputs) == expected


def test_spell_levels_open():
    assert [top_spell_level(level) for level in (1, 2, 3, 11, 13, 14, 40)] == [1, 1, 2, 6, 6, 7, 7]


def test_a_failed_wisdom_check_bars_the_spell_until_the_next_level():
    desk = on_day_three().play("pray", 1, 14)
    assert (desk.outcome, len(desk.of("mishap")), desk.gold) == (Outcome.FAILURE, 1, 1400)
    desk.view.name = "test-SPELL!"
    assert "level 6" in desk.objections
    assert SYSTEM.teaching_objections(desk.view)
    assert not SYSTEM.objections(replace(desk.view, name="Another"))
    assert desk.edit(wisdom=16).edit(level=4).edit(level=5).objections
    assert not desk.edit(level=6).objections
    assert not desk.sheet.marks


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((14, 12, 13, 99), None), ((14, 13), Outcome.FAILURE), ((14, 12, 14), Outcome.FAILURE)],
)
def test_endurance_earns_one_more_check(faces, outcome):
    desk = on_day_three(endurance=True, constitution=12).play("pray", 1, *faces)
    assert (desk.outcome, bool(desk.of("mishap"))) == (outcome, bool(outcome))


def test_endurance_fails_on_a_twenty():
    assert on_day_three(endurance=True, constitution=25).play("pray", 1, 14, 20).outcome is Outcome.FAILURE


def test_a_ritual_can_be_stopped_but_not_paused():
    desk = on_day_three()
    with pytest.raises(Refusal, match="cannot be paused"):
        desk.apply(SYSTEM.pause)
    assert desk.apply(SYSTEM.abandon).outcome is Outcome.ABANDONED
    assert not desk.sheet.marks


def test_a_quest_comes_before_the_grant():
    desk = answered().play("set_quest", quest="Relight the beacon.")
    assert SYSTEM.status(desk.view).facts == [("Quest", "Relight the beacon.")]
    assert desk.open == {"report_quest", "complete_quest"}
    assert odds(SYSTEM, desk.view).success == 1
    assert desk.apply(SYSTEM.pause).apply(SYSTEM.resume).play("complete_quest").outcome is Outcome.SUCCESS


def test_reporting_a_quest_asks_the_gm():
    desk = answered().play("set_quest").play("report_quest")
    assert desk.state.quest in SYSTEM.tables["quest"].lines
    assert desk.outcome is None
    assert all(move.gm for move in desk.moves)


def test_helpers_worship_the_same_god():
    view = karna(deity="Agni").view
    assert not SYSTEM.helper_objections(view, Helper(deity="agni"))
    assert "worships Indra" in SYSTEM.helper_objections(view, Helper(deity="Indra"))[0]


def test_a_hopeless_ritual_is_refused():
    assert "no chance" in karna(level=1, spell_level=5).objections
    assert not karna(level=1, spell_level=4).objections


@pytest.mark.parametrize("spell_level", [2, 6, 7])
def test_nothing_a_player_sees_depends_on_a_secret(spell_level):
    def seen(standing):
        desk = karna(
            spell_level=spell_level,
            standing=standing,
            helpers=[{"level": 9, "standing": standing}],
            context={"modifiers": (Modifier(name="Omen", value=standing, secret=True),)},
        )
        asked = (SYSTEM.objections, SYSTEM.notices, SYSTEM.describe, SYSTEM.what_ifs, SYSTEM.sheet_facts, SYSTEM.status)
        draft = [ask(desk.view) for ask in asked]
        desk.begin().play("pray", 1).play("pray", 1, 100).play("pray", 1, 1, 100)
        return draft, [ask(desk.view) for ask in asked], [e for e in desk.events if e.audience < Audience.GM]

    assert seen(-20) == seen(15)


def test_only_a_gm_types_the_answer_roll():
    view = on_day_three().view
    by_gm, by_player = Turn(view, ScriptedDice(1), (5, 40), by_gm=True), Turn(view, ScriptedDice(1, 99), (5, 40))
    pray(by_gm)
    pray(by_player)
    assert (by_gm.state.phase, by_player.state.phase) == ("answered", "ritual")
