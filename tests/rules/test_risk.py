from dataclasses import replace

import pytest

from rules.core import Kind, Mark, Outcome, Refusal, ShortOfDays, Spell, total
from rules.odds.solve import advise, odds
from rules.systems.risk import SYSTEM
from rules.systems.risk.models import Rules, Tutor
from rules.systems.risk.modifiers import proficiency, roll_terms, top_spell_level
from tests.rules.desk import Desk

BEAST, ADDICTION, EXPLOSION, ALIGNMENT, DEFILEMENT, MONSTER = range(1, 7)
LISTED = tuple(
    Spell(name=name, values={"spell_level": level})
    for name, level in [("Spark", 1), ("Test Spell", 3), ("Mist", 2), ("Storm", 4), ("Wings", 3)]
)


def wizard(**inputs):
    """Level 5 with a level 3 spell, for a base modifier of 0."""
    return Desk(SYSTEM, **{"level": 5, "spell_level": 3} | inputs)


def bonus(desk):
    return total(roll_terms(desk.view))


def suffer(risk, *faces, **inputs):
    """Learn the spell with one Risk, which comes true."""
    desk = wizard(risk=1, **inputs).begin().play("study", *[1] * inputs.get("lab", 0))
    return desk.play("learn_spell", 6, risk, 50, *faces)


def effect(desk):
    return desk.of("mishap")[-1].detail


def learned(desk):
    return [event.data["name"] for event in desk.of("learn")]


def test_reference_odds():
    found = odds(SYSTEM, wizard(risk=2).view)
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx((0.5, 0.75, 7, 0), abs=1e-6)


def test_odds_at_the_most_risk():
    found = odds(SYSTEM, wizard(risk=20, study="extended").view)
    assert (found.success, found.mishap, found.days) == pytest.approx((1, 1 - 0.5**20, 90), abs=1e-9)
    with pytest.raises(Refusal, match="0 to 20"):
        wizard(risk=21)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, 0),
        ({"level": 17, "spell_level": 9}, -3),
        ({"level": 17, "spell_level": 1}, 5),
        ({"study": "extended"}, 1),
        ({"study": "rushed"}, -1),
        ({"lab": True, "laboratory": 2000}, 1),
        ({"lab": True, "laboratory": 1999}, 0),
        ({"laboratory": 2000}, 0),
        ({"library": 2999}, 0),
        ({"library": 2000, "spellbooks": 2}, 1),
        ({"written_copy": True, "familiar": True, "outsider": True}, 3),
        ({"tutor_level": 8, "apprentice": "trained"}, 2),
        ({"tutor_level": 8, "helpers": [{"level": 9}]}, 1),
        ({"apprentice": "new"}, -1),
        ({"risk": 4}, 4),
        ({"withdrawal": True}, -4),
    ],
)
def test_modifiers(inputs, expected):
    assert bonus(wizard(**inputs)) == expected


def test_levels():
    assert [proficiency(level) for level in (1, 4, 5, 16, 17, 20)] == [2, 2, 3, 5, 6, 6]
    assert [top_spell_level(level, Rules()) for level in (1, 2, 3, 13, 17, 20)] == [1, 1, 2, 7, 9, 9]
    assert [top_spell_level(level, Rules(bx=True)) for level in (1, 10, 11, 20)] == [1, 5, 6, 6]


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"spell_level": 4}, "up to level 3"),
        ({"level": 13, "spell_level": 7, "bx": True}, "up to level 6"),
        ({"study": "extended", "comforts": False}, "servant"),
        ({"tutor_level": 7}, "level 8 or higher"),
    ],
)
def test_objections(inputs, reason):
    assert reason in wizard(**inputs).objections


@pytest.mark.parametrize(("kind", "days"), [("normal", 7), ("rushed", 1), ("extended", 90)])
def test_study_comes_before_the_confirmed_roll(kind, days):
    desk = wizard(study=kind).begin()
    while "study" in desk.open:
        assert "learn_spell" not in desk.open
        desk.play("study")
    (step,) = [move for move in desk.moves if move.kind is Kind.STEP]
    assert (desk.days, step.name, step.confirm, step.verb) == (days, "learn_spell", True, "roll")


def test_experiment_sets_the_risk_and_studies_but_never_rolls():
    desk = wizard(study="extended").begin().play("study").play("experiment", risk=2)
    assert (desk.days, bonus(desk), desk.of("roll")) == (90, 3, [])
    assert "experiment" not in desk.open
    assert bonus(desk.play("choose_risk")) == 3
    assert (bonus(desk.play("choose_risk", risk=0)), desk.days) == (1, 90)


def test_study_needs_its_days_in_hand():
    with pytest.raises(ShortOfDays):
        wizard(context={"days_in_hand": 6}).begin().play("experiment", risk=1)


def test_failure_bars_the_spell_for_good():
    desk = wizard().begin().play("study").play("learn_spell", 5)
    assert (desk.outcome, desk.of("mishap")) == (Outcome.FAILURE, [])
    desk.view.name = "tést-SPELL"
    assert "one chance" in desk.edit(level=6).objections
    misspelt = replace(desk.view, name="Test Spel")
    assert dict(SYSTEM.describe(misspelt))["Barred spells"] == "Test Spell"
    assert "close to Test Spell" in SYSTEM.objections(misspelt)[0]
    assert not SYSTEM.objections(replace(desk.view, name="Wings"))


def test_a_second_project_is_no_second_chance():
    second = wizard().begin().play("study")
    second.view.sheet = wizard().begin().play("study").play("learn_spell", 1).sheet
    assert not SYSTEM.open_moves(second.view)
    assert "/gm lift" in SYSTEM.status(second.view).next


def test_abandoning_before_the_roll_keeps_the_chance_and_the_debts():
    desk = wizard(risk=3, familiar=True).begin().play("study").apply(SYSTEM.abandon)
    assert [mark.kind for mark in desk.sheet.marks] == ["debt"]


def test_a_hopeless_roll_is_allowed_and_can_add_a_risk():
    hopeless = {"level": 17, "spell_level": 9, "study": "rushed", "risk": 1}
    desk = wizard(**hopeless)
    assert not desk.objections
    assert "cannot succeed" in SYSTEM.notices(desk.view)[0]
    assert desk.begin().play("study").play("learn_spell", 2, 1, 51, 6, 51).outcome is Outcome.FAILURE
    assert wizard(**hopeless).begin().play("study").play("learn_spell", 3, 1, 51).outcome is Outcome.FAILURE


def test_risks_are_resolved_before_the_end_even_on_a_failure():
    desk = wizard(risk=3).begin().play("study").play("learn_spell", 1, BEAST, 1, MONSTER, 51, BEAST, 50)
    assert (desk.outcome, desk.events[-1].kind, desk.sheet.charisma) == (Outcome.FAILURE, "outcome", 8)
    assert len({mark.text for mark in desk.sheet.marks if mark.key == "mutation"}) == 2


@pytest.mark.parametrize(("faces", "gold"), [((6, 6, 3, 2), 7), ((1, 1, 1, 1), 1)])
def test_addiction_is_paid_for_daily(faces, gold):
    desk = suffer(ADDICTION, *faces).play("pass_time", days=10)
    assert desk.gold == 10 * gold
    assert desk.edit(withdrawal=True).play("pass_time", days=10).gold == 10 * gold


def test_the_dearer_of_two_addictions_stands():
    desk = wizard(risk=2).begin().play("study")
    desk.play("learn_spell", 6, ADDICTION, 1, 6, 6, 6, 6, ADDICTION, 1, 3, 3, 3, 3)
    assert [mark.level for mark in desk.sheet.marks] == [14]


def test_a_cure_drains_levels_that_give_no_spells_twice():
    desk = suffer(ADDICTION, 6, 6, 6, 6).edit(withdrawal=True).play("cure_addiction", 2)
    assert (desk.sheet.level, desk.sheet.marks, desk.sheet.withdrawal) == (3, (), False)
    assert desk.edit(level=6).sheet.spells_due == (6,)
    assert suffer(ADDICTION, 6, 6, 6, 6).play("cure_addiction", drain=False).sheet.level == 5


def test_an_explosion_takes_a_used_lab_and_a_nearby_library():
    owned = {"laboratory": 2000, "library": 500, "spellbooks": 1}
    careless = suffer(EXPLOSION, 6, 4, 1, lab=True, library_nearby=True, **owned)
    careful = suffer(EXPLOSION, 6, 4, 1, **owned)
    assert effect(careless).startswith("11 magic flame damage, or 5 ")
    assert [getattr(careless.sheet, name) for name in owned] == [0, 0, 0]
    assert [getattr(careful.sheet, name) for name in owned] == [2000, 500, 1]


@pytest.mark.parametrize(
    ("before", "coin", "after"),
    [
        ("lawful_good", (1,), "neutral_good"),
        ("lawful_good", (2,), "lawful_neutral"),
        ("neutral", (1,), "chaotic_neutral"),
        ("neutral", (2,), "neutral_evil"),
        ("chaotic_good", (), "chaotic_neutral"),
        ("lawful_evil", (), "neutral_evil"),
        ("neutral_evil", (), "chaotic_evil"),
    ],
)
def test_alignment_shift(before, coin, after):
    sheet = suffer(ALIGNMENT, *coin, alignment=before).sheet
    assert (sheet.alignment, sheet.losing_mind) == (after, False)


def test_madness_waits_for_a_gm():
    desk = suffer(ALIGNMENT, alignment="chaotic_evil")
    assert {move.name for move in desk.moves if move.gm} == {"confirm_madness", "spare_mind"}
    assert (desk.outcome, desk.sheet.marks) == (Outcome.SUCCESS, ())
    assert "lost to madness" in desk.play("confirm_madness").objections
    assert not suffer(ALIGNMENT, alignment="chaotic_evil").play("spare_mind").objections


@pytest.mark.parametrize(
    ("surroundings", "faces", "harm"),
    [("populated", (3,), "3 bystanders"), ("corpses", (), "dead nearby rise"), ("wilderness", (), "uncanny things")],
)
def test_defilement(surroundings, faces, harm):
    desk = suffer(DEFILEMENT, *faces, surroundings=surroundings)
    assert harm in effect(desk)
    assert harm in desk.sheet.marks[0].text


@pytest.mark.parametrize(("face", "rating"), [(1, 9), (2, 6), (4, 6), (5, 3)])
def test_create_monster(face, rating):
    assert f"CR {rating} " in suffer(MONSTER, face).sheet.marks[0].text


def test_materials_and_favours_are_paid_once():
    desk = wizard(
        study="extended", lab=True, laboratory=2000, familiar=True, outsider=True, helpers=[{"level": 8}]
    ).begin()
    desk.play("study", 2).play("experiment").play("learn_spell", 1)
    assert (desk.outcome, desk.gold) == (Outcome.SUCCESS, 500)
    assert [mark.key for mark in desk.sheet.marks] == ["familiar", "outsider", "tutor"]


def test_a_tutor_who_comes_after_the_study_is_still_owed():
    desk = wizard().begin().play("study")
    assert SYSTEM.helper_objections(desk.view, Tutor(level=7))
    assert not SYSTEM.helper_objections(desk.view, Tutor(level=8))
    desk.view.helpers = (Tutor(name="Ysolde", level=8),)
    assert "Ysolde" in desk.play("learn_spell", 5).sheet.marks[0].text


def test_pausing_interrupts_extended_study():
    desk = wizard(study="extended").begin().play("study").apply(SYSTEM.pause).apply(SYSTEM.resume)
    assert (bonus(desk), "learn_spell" in desk.open) == (0, True)
    desk.play("change_study", study="extended").play("experiment")
    assert (bonus(desk.apply(SYSTEM.pause)), desk.days) == (1, 97)


def test_extended_study_allows_one_day_off_a_week():
    desk = wizard(study="extended").begin().play("study").play("pass_time", days=1)
    assert bonus(desk.play("study").play("pass_time", days=1)) == 1
    assert bonus(desk.play("pass_time", days=1)) == 0


def test_a_rushed_day_counts_toward_the_week():
    desk = wizard(study="rushed").begin().play("study").play("change_study", study="normal").play("study")
    assert (desk.days, bonus(desk)) == (7, 0)


def test_the_apprentices_clock():
    desk = wizard().play("pass_time", days=100).edit(1, apprentice="new")
    assert bonus(desk.play("pass_time", days=172)) == -1
    assert bonus(desk.play("pass_time", days=1)) == 1  # trained by the end of a week's study
    assert desk.play("pass_time", days=906).sheet.apprentice == "trained"
    assert desk.play("pass_time", days=1).sheet.apprentice == "none"


def test_odds_follow_an_apprentice_through_a_long_study():
    desk = wizard(level=17, spell_level=6, study="extended", apprentice="new")
    assert odds(SYSTEM, desk.view).success == pytest.approx(0.5)


def test_a_commissioned_lab_takes_six_months():
    desk = wizard().play("commission_lab").play("pass_time", days=179)
    assert (desk.gold, desk.sheet.laboratory, "commission_lab" in desk.open) == (2000, 0, False)
    assert desk.play("pass_time", days=1).sheet.laboratory == 2000


def test_a_new_level_draws_one_spell_and_then_picks_one():
    desk = wizard(context={"listed": LISTED, "known": LISTED[:1]}).begin().play("study").play("learn_spell", 1)
    assert "pick_spell" not in desk.edit(level=6).open
    desk.play("draw_spell", 2)
    for name, reason in [("Storm", "too high"), ("spark", "already"), ("Test Spell", "gone"), ("Mists", "mean Mist")]:
        with pytest.raises(Refusal, match=reason):
            desk.play("pick_spell", spell=name)
    assert learned(desk.play("pick_spell", spell="mist")) == ["Wings", "Mist"]
    assert not desk.open & {"draw_spell", "pick_spell"}


def test_a_new_level_without_a_spell_list():
    desk = wizard().edit(level=7).play("draw_spell").play("pick_spell", spell="Wings", spell_level=3)
    assert (learned(desk), desk.sheet.spells_due) == (["Wings"], (7,))
    assert desk.edit(level=6).sheet.spells_due == ()
    assert desk.edit(level=9).play("cancel_spells").sheet.spells_due == ()


def test_a_level_lost_and_regained_is_no_second_draw():
    desk = wizard(context={"listed": LISTED}).edit(level=6).play("draw_spell", 1).edit(level=5).edit(level=6)
    assert "draw_spell" not in desk.open
    assert desk.play("pick_spell", spell="Mist").edit(level=5).edit(level=7).sheet.spells_due == (7,)


def test_a_pick_from_no_list_cannot_misspell_its_way_past_a_bar():
    desk = wizard().begin().play("study").play("learn_spell", 1).edit(level=6).play("draw_spell")
    with pytest.raises(Refusal, match="too like Test Spell"):
        desk.play("pick_spell", spell="Test Spel")


def test_lifting_an_addiction_ends_withdrawal():
    habit = Mark(kind="affliction", text="Addiction", key="addiction")
    assert not wizard(withdrawal=True).apply(lambda turn: SYSTEM.lifted(turn, habit)).sheet.withdrawal


def test_spells_cannot_be_taught():
    assert SYSTEM.teaching_objections(wizard().view)


def test_the_odds_tables():
    base, equipped, everything = (table.splitlines() for _, table in SYSTEM.reference(Rules(), ()))
    assert base[2] == "1-2   +1"
    assert base[-1] == "17-20 +5 +4 +3 +2 +1 +0 -1 -2 -3"
    assert (equipped[-1].split()[-1], everything[-1].split()[-1]) == ("3", "5")
    assert SYSTEM.reference(Rules(bx=True), ())[0][1].endswith("+1 +0")


def test_what_ifs_price_certainty():
    options = dict(advise(SYSTEM, wizard().view).options)
    certain = options["Take Risk 5, just enough to be certain"]
    assert (certain.success, certain.mishap) == pytest.approx((1, 1 - 0.5**5))
    assert (options["Buy 3,000 gp of books"].gold, options["Turn to Extended Study"].days) == pytest.approx((3000, 90))
