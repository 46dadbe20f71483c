"""Past its budget, or where play never ends, the solver says so and gives no wrong figure."""

import pytest

from rules.core import D100, Kind, Outcome, move
from rules.odds.chain import Budget
from rules.odds.solve import odds
from rules.odds.words import changes, summary
from tests.odds.questions import draft, icepools, ours
from tests.toy import Cauldron

RAISING = draft("keld", intelligence=12, academics=1, sorcery=6, rank=2, energy_level=1, policy="raise")
UNHEARD = {"level": 1, "wisdom": 25, "spell_level": 5, "sphere": "forbidden", "god": "dead"}


def system_with(step):
    system = Cauldron()
    system.moves = (move("Stir", Kind.STEP)(step),)
    return system, system.view()


@pytest.mark.parametrize(
    "budget",
    [*(Budget(states=n) for n in (0, 1, 5, 60, 250)), *(Budget(branches=n) for n in (1, 7, 333, 2500))],
    ids=lambda budget: f"{budget.states} states, {budget.branches} branches",
)
def test_a_short_budget_gives_true_bounds(budget):
    whole, part = odds(*RAISING), odds(*RAISING, budget=budget)
    assert 0 < part.unresolved <= 1
    assert part.states <= budget.states + 1
    for name in ("success", "mishap"):
        assert -1e-9 <= getattr(whole, name) - getattr(part, name) <= part.unresolved + 1e-9
    assert (part.days, part.gold) == (None, None)
    for name in ("median_days", "p90_days", "p95_days"):
        assert getattr(part, name) in (None, getattr(whole, name))
    text = "\n".join(summary(part))
    assert "too long to work out" in text
    assert "On average" not in text


def test_a_lower_bound_is_never_rounded_up():
    def rarely_endless(turn):
        turn.spend(1, "Stirring")
        if not turn.state.stirred and (turn.under("First", D100, [("", 91)]) or turn.under("Next", D100, [("", 4)])):
            turn.finish(Outcome.SUCCESS, "")
        turn.state.stirred = 1

    found = odds(*system_with(rarely_endless))
    assert (found.success, found.unresolved) == pytest.approx((0.9136, 0.0864))
    assert summary(found) == [
        "Success at least 91.3% · Mishap at least 0%",
        "8.6% of play runs too long to work out, so there are no averages.",
        "Half end within 1 day; nine in ten, 1 day",
    ]


def test_running_out_of_ticks_costs_only_the_later_percentiles():
    whole = odds(*RAISING)
    part = odds(*RAISING, budget=Budget(ticks=whole.median_days // 7 + 1))
    assert (part.success, part.days, part.unresolved) == (whole.success, whole.days, 0)
    assert (part.median_days, part.p90_days) == (whole.median_days, None)
    assert summary(part)[-1].endswith("nine in ten, too long to work out")


def test_a_ritual_that_can_neither_fail_nor_be_answered_is_unresolved():
    found = ours("priest", **UNHEARD)
    assert (found.success, found.unresolved, found.days, found.median_days) == (0, 1, None, None)
    assert summary(found) == ["This may never end, or runs too long to work out, so there are no odds."]


def test_an_option_is_told_in_full_when_there_is_nothing_to_compare_it_with():
    endless, finite = ours("priest", **UNHEARD), ours("priest", **UNHEARD | {"wisdom": 15})
    assert changes(endless, finite) == "Success 0% · Mishap 100%; On average 4 days and 7,000 gp"


@pytest.mark.parametrize("rolls", [False, True])
def test_a_state_that_grows_for_ever_stops_at_the_budget(rolls):
    def count_up(turn):
        turn.spend(1, "Stirring")
        turn.state.stirred += 1 + (rolls and turn.under("Stir", D100, [("", 50)]))

    found = odds(*system_with(count_up), budget=Budget(states=200, branches=5000))
    assert (found.success, found.days, found.median_days) == (0, None, None)
    assert found.unresolved == pytest.approx(1)


def test_a_long_loop_that_takes_no_time_does_not_hang():
    def dither(turn):
        if all(turn.under("Stir", D100, [("", 1)]) for _ in range(5)):
            turn.spend(3, "Bottling")
            turn.finish(Outcome.SUCCESS, "")

    found = odds(*system_with(dither))
    assert (found.success, found.days) == pytest.approx((1, 3))
    assert found.median_days in (None, 3)


def test_a_project_of_millions_of_days_keeps_its_precision():
    inputs = {"caster_level": 1, "characteristics": (21, 0, 0, 21, 0, 0, 21, 21), "master_dc": 31}
    inputs["helpers"] = ({"caster_level": 1, "aid_bonus": -5},) * 5
    found = ours("spellcraft", **inputs)
    assert found.success == pytest.approx(1, abs=1e-10)
    assert found.days == pytest.approx(icepools("spellcraft", **inputs).days(), abs=0.05)
    assert found.median_days is None
