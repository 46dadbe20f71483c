"""How fast odds are: against icepool on the same questions, and for the quote on a draft."""

import sys
from math import isclose
from time import perf_counter

from benchmarks.rig import markdown
from rules.odds.solve import odds, quote
from tests.odds.questions import draft, icepools

ANIMUS = {"intelligence": 12, "academics": 1, "sorcery": 6, "rank": 2, "energy_level": 1, "difficulty_modifier": -1}
# The far corner of the source's table of costs: Difficulty 31.
ARCHMAGE = {"intelligence": 16, "academics": 6, "sorcery": 10, "rank": 6, "energy_level": 3}
ARCHMAGE |= {"lab": "lavish", "tools": "rare"}
CHICKENS = {"caster_level": 5, "characteristics": (1, 1, 3, 2, 2), "master_dc": 18}
# As many stages and allies as a project may have, and a caster who can fail at each of them.
MASTERWORK = {
    "caster_level": 7,
    "characteristics": (3, 1, 2, 2, 9, 4, 3, 5, 4, 2, 6, 3, 3, 4, 5) * 2,
    "master_dc": 24,
    "two_rolls": True,
    "best_of_two": True,
    "helpers": tuple({"caster_level": level, "aid_bonus": level} for level in (6, 5, 3, 1, 0)),
}

AGAINST_ICEPOOL = (
    ("keld", "Difficulty 16, accidents", ANIMUS),
    ("keld", "Difficulty 16, raises", ANIMUS | {"policy": "raise"}),
    ("keld", "Difficulty 31, accidents", ARCHMAGE),
    ("keld", "Difficulty 31, raises", ARCHMAGE | {"policy": "raise"}),
    ("spellcraft", "5 stages", CHICKENS),
    ("spellcraft", "30 stages, 5 allies", MASTERWORK),
)

# For each system, a typical draft and then the largest realistic one.
DRAFTS = {
    "gurps": (
        {"theory": 15, "magery": 2, "prerequisites": 2},
        {"theory": 25, "magery": 3, "prerequisites": 13, "magery_required": 3, "very_hard": True},
    ),
    "keld": (ANIMUS, ARCHMAGE),
    "mage": (
        {"level": 8, "intelligence": 12, "spell_level": 3, "library": 8000, "laboratory": 1000},
        {"level": 20, "intelligence": 18, "spell_level": 9, "rent_from": "mage", "owner_level": 20}
        | dict.fromkeys(
            ("spell_design", "design_preparation", "design_research", "design_chance", "design_casting"), True
        )
        | {"casting_time": 9},
    ),
    "priest": (
        {"level": 5, "wisdom": 15, "spell_level": 2},
        {"level": 14, "wisdom": 18, "spell_level": 7, "endurance": True, "helpers": ({"level": 9},) * 10},
    ),
    "risk": (
        {"level": 5, "spell_level": 3, "risk": 2},
        {"level": 17, "spell_level": 9, "risk": 8, "study": "extended", "lab": True, "laboratory": 2000},
    ),
    "spellcraft": (CHICKENS, MASTERWORK),
}

MOST_RUNS, ENOUGH_SECONDS = 15, 2


def report() -> str:
    races = markdown(
        ("system", "project", "states", "Spellwright", "icepool", "times faster"),
        *(_race(*question) for question in AGAINST_ICEPOOL),
    )
    quotes = markdown(
        ("a draft's quote", "typical", "largest realistic"),
        *((key, _quote(key, typical), _quote(key, largest)) for key, (typical, largest) in DRAFTS.items()),
    )
    return f"{races}\n\n{quotes}"


def _race(key, project, inputs):
    """Each side starts from the inputs, and finds the chances of success and of a mishap, and the mean days."""

    def with_icepool():
        oracle = icepools(key, **inputs)
        return oracle.success(), oracle.mishap(), oracle.days()

    our_time, found = _timed(lambda: odds(*draft(key, **inputs), follow_to=0))
    their_time, expected = _timed(with_icepool)
    for ours, theirs in zip((found.success, found.mishap, found.days), expected, strict=True):
        assert isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-9), f"{key}, {project}: {ours} against {theirs}"
    return key, project, found.states, _ms(our_time), _ms(their_time), f"{their_time / our_time:.1f}"


def _quote(key, inputs):
    system, view, _ = draft(key, **inputs)
    assert not system.objections(view), system.objections(view)
    seconds, quotes = _timed(lambda: quote(system, view))
    assert not any(one.unresolved for one in quotes), f"{key} is past the budget"
    return _ms(seconds)


def _timed(work):
    """The seconds of the least disturbed of several runs, with our caches emptied before each, and the answer."""
    times = []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        _empty_caches()
        began = perf_counter()
        answer = work()
        times.append(perf_counter() - began)
    return min(times), answer


def _empty_caches():
    # Finding the systems and describing their inputs is part of starting up, and not of any question.
    for name, module in list(sys.modules.items()):
        if name.startswith(("rules.odds.", "rules.systems.")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def _ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"
