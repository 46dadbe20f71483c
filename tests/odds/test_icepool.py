"""Our odds, which come from the moves, agree with icepool's, which come from chains written apart from them."""

import pytest

from tests.odds.questions import icepools, ours

ANIMUS = {"intelligence": 12, "academics": 1, "sorcery": 6, "rank": 1, "energy_level": 1, "difficulty_modifier": -5}
HERMIT = ANIMUS | {"sorcery": 1, "academics": 0, "lab": "none", "tools": "none", "helper": "none"}
MAGE = {"level": 8, "intelligence": 12, "spell_level": 3, "library": 8000, "laboratory": 1000}
KARNA = {"level": 5, "wisdom": 15, "spell_level": 2, "sphere": "major", "god": "lesser", "standing": 10}
CHICKENS = {"caster_level": 5, "characteristics": (1, 1, 3, 2, 2), "master_dc": 18}
ALLIES = ({"caster_level": 3, "aid_bonus": 4}, {"caster_level": 2, "aid_bonus": -1})

QUESTIONS = {
    "gurps, Marvin": {"theory": 15, "magery": 2, "prerequisites": 2},
    "gurps, no modifier and a high target": {"theory": 16, "magery": 3, "prerequisites": 0},
    "gurps, a low target": {"theory": 11, "magery": 1, "prerequisites": 2, "magery_required": 1, "very_hard": True},
    "keld, accidents": ANIMUS,
    "keld, accidents with nothing": HERMIT,
    "keld, raises with nothing": HERMIT | {"policy": "raise"},
    "keld, raises": ANIMUS | {"sorcery": 1, "difficulty_modifier": -9, "policy": "raise"},
    "keld, raises with the best": ANIMUS | {"lab": "lavish", "tools": "rare", "policy": "raise"},
    "mage, plain": MAGE,
    "mage, every ceiling": MAGE | {"library": 74_000, "laboratory": 15_000, "extra_gold": 9500, "caster": "bard"},
    "mage, apprentices": MAGE | {"caster": "multi_class", "apprentices": (1, 3), "extra_gold": 2999},
    "mage, Spell Design": MAGE
    | {"laboratory": 9000, "apprentices": (1,), "spell_design": True}
    | {"design_preparation": True, "design_research": True, "design_chance": True},
    "priest, Karna": KARNA,
    "priest, helped": KARNA | {"helpers": ({"level": 12}, {"level": 1, "standing": -20}, {"level": 3, "standing": 9})},
    "priest, enduring": KARNA | {"spell_level": 5, "sphere": "minor", "endurance": True, "constitution": 20},
    "priest, forbidden": KARNA | {"level": 14, "wisdom": 19, "sphere": "forbidden", "god": "dead", "standing": -15},
    "risk, two Risks": {"level": 5, "spell_level": 3, "risk": 2},
    "risk, hopeless and rushed": {"level": 17, "spell_level": 9, "study": "rushed", "risk": 1},
    "risk, careful": {"level": 9, "spell_level": 5, "study": "extended", "familiar": True, "written_copy": True}
    | {"lab": True, "laboratory": 2000},
    "spellcraft, five stages": CHICKENS,
    "spellcraft, a harder last experiment": CHICKENS | {"characteristics": (0, 2, 1, 3, 3, 2), "master_dc": 16},
    "spellcraft, a harder Master Experiment": CHICKENS | {"characteristics": (1, 0, 1), "master_dc": 21},
    "spellcraft, allies and a fine place": CHICKENS
    | {"helpers": ALLIES, "place_bonus": 2, "two_rolls": True, "best_of_two": True},
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_icepool_agrees(name):
    key = name.split(",")[0]
    found, oracle = ours(key, **QUESTIONS[name]), icepools(key, **QUESTIONS[name])
    assert found.unresolved == 0
    assert (found.success, found.mishap, found.days, found.gold) == pytest.approx(
        (oracle.success(), oracle.mishap(), oracle.days(), oracle.gold()), rel=1e-9, abs=1e-9
    )
    assert [found.median_days, found.p90_days, found.p95_days] == oracle.percentiles(50, 90, 95)
