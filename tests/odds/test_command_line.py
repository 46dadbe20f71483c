"""`spellwright odds`, as someone at a terminal uses it."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from bot.cli import main
from rules.core.flat import flat_inputs
from rules.systems import installed
from tests import toy

ANIMUS = (
    "keld intelligence=12 academics=1 sorcery=6 rank=2 energy_level=1 difficulty_modifier=-1 lab=basic "
    "tools=mundane helper=servant"
)
MAGE = "mage level=8 intelligence=12 spell_level=3 library=8000 laboratory=1000"
KARNA = "priest level=5 wisdom=15 spell_level=2 sphere=major god=lesser standing=10"

# Success, mishap, days and gold, each worked out apart from this program.
REFERENCE = {
    MAGE: (1, 0, 89.923077, 1459.615385),
    KARNA: (0.777385, 0.222615, 2.636042, 1845.229682),
    "risk level=5 spell_level=3 risk=2": (0.5, 0.75, 7, 0),
    "gurps theory=15 magery=2 prerequisites=2": (1, 0.036825, 28.853803, 0),
    ANIMUS: (1, 0.790410, 133.272700, 0),
    f"{ANIMUS} policy=accident": (1, 0.790410, 133.272700, 0),
    f"{ANIMUS} policy=raise": (0.415604, 0.533094, 82.001619, 0),
    "spellcraft caster_level=5 characteristics=1,1,3,2,2 master_dc=18": (1, 0.608889, 19.106727, 0),
}


@pytest.fixture
def run(capsys):
    def run(line):
        main(["odds", *shlex.split(line)])
        return capsys.readouterr().out

    return run


def figures(printed):
    found = json.loads(printed)
    return found["success"], found["mishap"], found["days"], found["gold"]


@pytest.mark.parametrize("line", REFERENCE)
def test_reference_odds(run, line):
    assert figures(run(f"{line} --json")) == pytest.approx(REFERENCE[line], abs=1e-6)


def test_it_loads_neither_discord_nor_a_database(tmp_path):
    script = "import sys, bot.cli; bot.cli.main(['odds', 'risk']); print({'discord', 'sqlalchemy'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Success 50%" in done.stdout
    assert done.stdout.endswith("set()\n")
    assert not list(tmp_path.iterdir())


def test_the_plain_answer(run):
    assert run(KARNA).splitlines()[2:5] == [
        "Success 77.7% · Mishap 22.3%",
        "On average 2.6 days and 1,845 gp",
        "Half end within 2 days; nine in ten, 4 days",
    ]


def test_both_keld_policies_are_shown_unless_one_is_named(run):
    both = run(ANIMUS)
    assert "policy=accident\nSuccess 100% · Mishap 79%" in both
    assert "policy=raise\nSuccess 41.6% · Mishap 53.3%" in both
    assert all(assumed in both for assumed in installed()["keld"].policies.values())
    assert re.findall(r"policy=(\w+)", run(f"{ANIMUS} policy=RAISE")) == ["raise"]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("MAGE Level=8 intelligence=' 12 ' spell-level=3rd 'library=8,000 gp' 'Laboratory = 1 000 GP'", MAGE),
        (f"{MAGE} 'extra gold=2,000 gp' level=8 name=Fireball", f"{MAGE} extra_gold=2000"),
        ("Priest level=5 wisdom=15 spell_level=2 sphere=Major god=LESSER standing=+10%", KARNA),
        ("keld difficulty_modifier=−3 lab=Lavish", "keld difficulty_modifier=-3 lab=lavish"),
        ("risk written_copy=Y familiar=TRUE", "risk written_copy=yes familiar=yes"),
        ("spellcraft 'characteristics=Range 40 ft; Cold, Exploding +3'", "spellcraft characteristics=1,1,3"),
    ],
)
def test_values_are_read_as_people_type_them(run, typed, plain):
    assert run(f"--json {typed}") == run(f"{plain} --json") != run(f"{plain.split()[0]} --json")


def test_a_helper_counts_as_in_play(run):
    # Illona adds 5%, just as 5 more standing would.
    assert run(f"{KARNA} --helper level=12,standing=0") == run(KARNA.replace("standing=10", "standing=15"))


def test_what_if_weighs_the_options_with_the_best_first(run):
    options = json.loads(run("risk --what-if --json"))["options"]
    chances = [option["success"] for option in options]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] == 1
    assert "Take Risk 1: success +16.7% · mishap +50%" in run("risk --what-if")


def test_override_gives_the_odds_of_a_project_that_the_rules_refuse(run):
    with pytest.raises(SystemExit, match="Add --override"):
        run("mage spell_level=9")
    assert figures(run("mage spell_level=9 --override --json"))[0] == 1


def test_endless_play_has_null_figures(run):
    found = json.loads(run("priest level=1 wisdom=25 spell_level=5 sphere=forbidden god=dead --override --json"))
    assert found["unresolved"] == 1
    assert [found[name] for name in ("days", "gold", "median_days", "p90_days")] == [None] * 4


@pytest.mark.parametrize("key", installed())
def test_help_lists_every_input_with_its_range(capsys, key):
    with pytest.raises(SystemExit) as stop:
        main(["odds", key, "--help"])
    assert stop.value.code == 0
    printed = capsys.readouterr().out
    for name, one in flat_inputs(installed()[key]).items():
        assert re.search(rf"^  {name} .*{re.escape(one.accepts)} \(default: ", printed, re.MULTILINE), name
        assert one.help in printed


def test_with_no_system_it_lists_them(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["odds"])
    assert stop.value.code == 2
    printed = capsys.readouterr().err
    assert all(key in printed for key in installed())


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("kled", "Did you mean keld?"),
        ("chess", f"not one of {', '.join(installed())}"),
        ("mage inteligence=12", "Did you mean intelligence?"),
        ("keld polcy=raise", "Did you mean policy?"),
        ("keld policy=rase", "Did you mean raise?"),
        ("priest sphere=majr", "Did you mean major?"),
        ("priest --helper levl=3", "Did you mean level?"),
        ("mage level=99", "1 to 40"),
        ("mage level=high", "1 to 40"),
        ("mage level=", "1 to 40"),
        ("mage library=2.000", "could be a fraction or thousands"),
        ("risk familiar=perhaps", "neither yes nor no"),
        ("mage level 3", "should be name=value"),
        ("mage level=3 LEVEL=4", "level is given twice"),
        ("gurps --helper level=3", "gurps has no helpers"),
        ("mage" + " --helper level=1" * 3, "at most 2"),
    ],
)
def test_a_slip_is_answered_with_the_way_to_mend_it(run, line, advice):
    with pytest.raises(SystemExit, match=f"^spellwright: .*{re.escape(advice)}"):
        run(line)


def test_a_new_system_gets_odds_for_free(run, monkeypatch):
    monkeypatch.setitem(installed(), "cauldron", toy.SYSTEM)
    # Half of all stirs are good, so two take four days, at 2.5 gp a day. Each comes before a boil three times in four.
    assert figures(run("cauldron stirs=2 --json")) == pytest.approx((1, 1 - 0.75**2, 4, 10))
    assert "Half end within 3 days; nine in ten, 7 days" in run("cauldron stirs=2")
