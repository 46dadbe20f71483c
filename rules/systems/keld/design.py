"""The design calculator: Rank, Energy Level, Fatigue, Casting Difficulty and Research Difficulty."""

from rules.core import Named, Terms, key, total
from rules.systems.keld.models import MOST_DIFFICULTY, Spec, V

ENERGY_LEVELS = {"simple": 1, "complex": 2, "involved": 3, "monumental": 4}
EXISTING_SPELL_FACTORS = {
    "none": 0,
    "replicate_normal": -2,
    "replicate_restricted": 0,
    "modify_known": -2,
    "modify_standard": -1,
    "modify_restricted": 1,
}
LONGEST_FREE_RANGE = 8
MOST_OVER_STANDARD = 5
RANK_UP_RELIEF = 4
RUIN_PENALTY = 2


def suggested_rank(spec: Spec) -> int:
    limits_broken = spec.far_reaching + spec.powerful + spec.irresistible + spec.long_lasting
    return max(spec.minimum_rank, 1 + limits_broken + spec.other_order)


def suggested_energy_level(spec: Spec) -> int:
    return max(spec.minimum_energy, ENERGY_LEVELS[spec.casting] + (spec.order == "earth_cleric"))


def rank(spec: Spec) -> int:
    return (spec.rank or suggested_rank(spec)) + spec.rank_up


def energy_level(spec: Spec) -> int:
    return spec.energy_level or suggested_energy_level(spec)


def skill_needed(spec: Spec) -> int:
    """To learn the spell, and so to research it."""
    return rank(spec) + 10


def standard_fatigue(spec: Spec) -> int:
    return 3 * energy_level(spec) + rank(spec)


def standard_casting_difficulty(spec: Spec) -> int:
    return 2 * energy_level(spec) + rank(spec)


def fatigue_terms(spec: Spec) -> Terms:
    return [
        ("standard", standard_fatigue(spec)),
        ("low power", -spec.low_power),
        ("creation", min(spec.creation, standard_fatigue(spec))),
        ("Extended", -2 * spec.extended),
        ("range", int(spec.base_range > LONGEST_FREE_RANGE)),
        *_terms(spec.keyword_fatigue),
        ("trade", -spec.trade),
    ]


def fatigue(spec: Spec) -> int:
    return max(0, total(fatigue_terms(spec)))


def casting_terms(spec: Spec) -> Terms:
    """Higher is harder. The Channel roll takes the total as a penalty."""
    return [
        ("standard", standard_casting_difficulty(spec)),
        ("challenge", spec.challenge),
        ("range", int(spec.base_range > LONGEST_FREE_RANGE)),
        *_terms(spec.keyword_casting),
        ("trade", 2 * spec.trade),
        ("moved up a Rank", -RANK_UP_RELIEF * spec.rank_up),
    ]


def research_terms(view: V) -> Terms:
    spec = view.spec
    return [
        ("base", 10),
        ("Rank", 3 * rank(spec)),
        ("Energy Level", energy_level(spec)),
        ("Aimed in the Black Order", int(spec.aimed and spec.order == "black")),
        ("large trade", int(abs(spec.trade) > 1)),
        *_terms(spec.keywords),
        ("existing spell", EXISTING_SPELL_FACTORS[spec.existing] if spec.castable else 0),
        ("material focus", -2 * spec.material_focus),
        *[(compromise.name, -abs(compromise.value)) for compromise in spec.compromises],
        ("GM's modifier", spec.difficulty_modifier),
        ("ruined designs", RUIN_PENALTY * sum(mark.key == ruin_key(view) for mark in view.sheet.marks)),
    ]


def research_difficulty(view: V) -> int:
    """What the proposal's numbers come to."""
    return min(MOST_DIFFICULTY, max(1, total(research_terms(view))))


def design_difficulty(view: V) -> int:
    """The Difficulty set at the last design roll, or that the next will set."""
    return view.state.design_difficulty or research_difficulty(view)


def difficulty(view: V) -> int:
    """The live Difficulty, which is both the resistance and the goal."""
    return view.state.difficulty or design_difficulty(view)


def ruin_key(view: V) -> str:
    """The key of the marks that ruined designs of this spell have left."""
    return f"ruin:{key(view.name)}"


def suggestions(spec: Spec) -> list[str]:
    """Where the game says "probably" or "most", the GM decides."""
    found = []
    if spec.rank and spec.rank < suggested_rank(spec):
        found.append(f"The limits that it breaks suggest Rank {suggested_rank(spec)}.")
    if energy_level(spec) < suggested_energy_level(spec):
        found.append(f"Its casting and Order suggest Energy Level {suggested_energy_level(spec)}.")
    if energy_level(spec) >= ENERGY_LEVELS["monumental"] and spec.casting != "monumental":
        found.append("Energy Level 4 and above is meant for major, long-lasting effects.")
    if spec.aimed and spec.order == "black" and not spec.other_order and not spec.rank:
        found.append("Aimed attacks are the Red Order's craft, so this may be typical of another Order: +1 Rank.")
    if spec.creation > standard_fatigue(spec):
        found.append(f"Creation can at most double the standard Fatigue, so it adds only {standard_fatigue(spec)}.")
    casting = total(casting_terms(spec))
    if (over := casting - standard_casting_difficulty(spec)) > MOST_OVER_STANDARD:
        found.append(
            f"Its Casting Difficulty is {over} over the standard. It should probably move up a Rank, "
            f"for {RANK_UP_RELIEF} off its modifiers."
        )
    elif casting <= 0:
        found.append("It puts no penalty on the Channel roll, which is very rare.")
    if spec.rank_up and over + RANK_UP_RELIEF <= MOST_OVER_STANDARD:
        found.append(
            f"Moving up a Rank is meant for a Casting Difficulty more than {MOST_OVER_STANDARD} over standard."
        )
    if spec.existing != "none" and not spec.castable:
        found.append("The existing spell is not one that the mage could cast, so it changes nothing.")
    return found


def _terms(numbers: tuple[Named, ...]) -> Terms:
    return [(number.name, number.value) for number in numbers]
