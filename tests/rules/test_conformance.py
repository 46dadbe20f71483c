"""What every system must do, whatever its rules."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import fmean, pstdev

import pytest

from rules.core import Kind, Modifier, Outcome, RandomDice, Refusal, Turn
from rules.core.flat import PARTS
from rules.odds.chain import Budget
from rules.odds.solve import advise, odds
from tests.rules import randomly
from tests.rules.desk import Desk


@pytest.fixture(params=randomly.SYSTEMS)
def system(request):
    return randomly.SYSTEMS[request.param]


def models(system):
    forms = [move.inputs for move in system.moves] + [system.helper]
    return [system.sheet, system.spec, system.state, system.rules, *filter(None, forms)]


def assert_sound(made):
    """The project survives storage, and all that describes it can be shown."""
    system, view = made.system, made.view
    for values in (view.sheet, view.spec, view.state):
        assert type(values).model_validate(json.loads(json.dumps(values.dump()))).dump() == values.dump()
    if view.started and not made.outcome:
        status = system.status(view)
        assert status.next
        assert status.total > 0
        assert status.done >= 0
    facts = system.describe(view) + system.sheet_facts(view)
    assert all(label and text for label, text in facts)
    assert all(system.objections(view) + system.notices(view) + system.teaching_objections(view))


def test_inputs_are_bounded_and_labelled(system):
    for model in models(system):
        for one in model.inputs().values():
            assert len(one.label) <= 45, one
            assert len(one.help) <= 100, one
            assert len(one.choices) <= 24, one
            assert one.kind != "number" or None not in (one.low, one.high), one
            assert one.kind not in ("text", "list") or one.length, one


def test_forms_are_short(system):
    def essentials(model):
        return [one for one in model.inputs().values() if one.essential and not one.gm]

    assert len(essentials(system.sheet)) <= 4
    assert len(essentials(system.spec)) <= 3
    assert all(len(move.inputs.inputs()) <= 5 for move in system.moves if move.inputs)
    assert all(len(move.label) <= 40 and len(move.name) <= 24 for move in system.moves)
    assert len({move.name for move in system.moves}) == len(system.moves)


def test_input_names_are_unique(system):
    names = [name for part in PARTS for name in getattr(system, part).inputs()]
    assert len({*names, "name", "effect", "policy", "days"}) == len(names) + 4


def test_defaults_are_eligible_and_can_succeed(system):
    made = Desk(system)
    assert not made.objections
    assert odds(system, made.view).success > 0


def test_written_values_read_back(system):
    random = Random(1)
    for _ in range(30):
        view = randomly.desk(system, random, wild=True).view
        for values in (view.sheet, view.spec, view.rules):
            typed = {name: one.write(getattr(values, name)) for name, one in values.inputs().items()}
            assert type(values).read(typed, values.dump()) == values


def test_flavour_is_varied(system):
    for table in system.tables.values():
        assert len(set(table.lines)) == len(table.lines) >= 8, table.title
        assert max(map(len, table.lines)) <= 300


@pytest.mark.parametrize("seed", range(25))
def test_random_play_never_dead_ends(system, seed):
    random = Random(seed)
    made = randomly.desk(system, random)
    made.view.started = True
    made.run(system.begin, RandomDice(random))
    for _ in range(150):
        assert_sound(made)
        if made.outcome:
            break
        if not any(move.kind is not Kind.OPTION for move in made.moves):
            made.run(system.abandon, RandomDice(random))
            assert made.outcome
        else:
            randomly.play(made, random)
    words = " ".join(event.text + event.detail + event.title for event in made.events)
    assert set(re.findall(r"\{(\w+)\}", words)) <= {"who", "spell"}
    assert not any("{" in mark.text for mark in made.sheet.marks)


@pytest.mark.parametrize("seed", range(40))
def test_nothing_a_gm_can_enter_crashes(system, seed):
    random = Random(seed)
    made = randomly.desk(system, random, wild=True)
    assert_sound(made)
    made.view.started = True
    with suppress(Refusal):
        made.run(system.begin, RandomDice(random))
    for _ in range(40):
        if made.outcome:
            break
        with suppress(Refusal):
            if random.random() < 0.2:
                part = random.choice(["sheet", "spec", "state", "rules"])
                values = getattr(made.view, part)
                typed = randomly.some(values.inputs(), random, 0.3, wild=True)
                setattr(made.view, part, type(values).read(typed, values.dump()))
                made.view.modifiers = (Modifier(name="Whim", value=random.randint(-100, 100), secret=seed % 2),)
            elif random.random() < 0.1:
                made.run(system.pause, RandomDice(random))
                made.run(system.resume, RandomDice(random))
            elif made.moves:
                randomly.play(made, random, wild=True)
        assert_sound(made)
    if not made.outcome:
        found = odds(system, made.view, budget=Budget(states=60, branches=2000, ticks=200))
        assert 0 <= found.success + found.unresolved <= 1 + 1e-6


def simulate(system, view, policy, dice):
    """Play to the end on real dice, with the sheet held as odds hold it."""
    events, decision, sheet = [], (system.begin,), view.sheet
    view = replace(view, started=True)
    while decision:
        turn = Turn(view, dice)
        change = turn.change
        turn.change = lambda change=change, **values: change(**{k: v for k, v in values.items() if k in system.carried})
        decision[0](turn, *decision[1:])
        events += turn.events
        if turn.outcome:
            break
        carried = {name: getattr(turn.sheet, name) for name in system.carried}
        view = replace(view, state=turn.state, sheet=sheet.model_copy(update=carried))
        decision = system.decide(view, policy)
    return {
        "success": turn.outcome is Outcome.SUCCESS,
        "mishap": any(event.kind == "mishap" for event in events),
        "days": sum(event.amount for event in events if event.kind == "time"),
        "gold": sum(event.amount for event in events if event.kind == "cost"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_odds_agree_with_simulated_play(system, seed):
    random = Random(seed)
    policy = list(system.policies)[seed % len(system.policies)]
    while True:
        view = randomly.desk(system, random).view
        exact = odds(system, view, policy)
        assert exact.unresolved == 0
        if exact.days < 300:
            break
    games = [simulate(system, view, policy, RandomDice(random)) for _ in range(200)]
    for name in ("success", "mishap", "days", "gold"):
        sample = [game[name] for game in games]
        slack = 4.5 * pstdev(sample) / len(games) ** 0.5 + 0.02 * max(1, getattr(exact, name))
        assert fmean(sample) == pytest.approx(getattr(exact, name), abs=slack), name
    assert fmean(game["days"] <= exact.p90_days for game in games) > 0.8
    assert fmean(game["days"] < exact.median_days for game in games) < 0.65


@pytest.mark.parametrize("seed", range(3))
def test_what_ifs_can_be_weighed(system, seed):
    random = Random(seed)
    made = randomly.desk(system, random) if seed else Desk(system)
    for _ in range(2):
        offered = system.what_ifs(made.view)
        assert len(offered) <= 8
        assert {label for label, _ in advise(system, made.view).options} == {option.label for option in offered}
        if not made.view.started:
            made.view.started = True
            made.run(system.begin, RandomDice(random))
