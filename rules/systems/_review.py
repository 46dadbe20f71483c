"""The seven questions with which a GM reviews an AD&D spell, a mage's or a priest's."""

from typing import Any

from rules.core import Inputs, field

TARGETS = "Targets and reach"
EFFECTS = "Game effects"


def _question(label: str, group: str, hint: str) -> Any:
    return field("", label, hint, length=100, group=group)


class ReviewQuestions(Inputs):
    """All are optional, and none changes a roll."""

    subjects: str = _question("Number affected", TARGETS, "Such as: one for each caster level")
    subject_kinds: str = _question("What it can affect", TARGETS, "Such as: living creatures only")
    reach: str = _question("Duration, range and area", TARGETS, "Such as: 1 turn, 30 yards, a 10-foot cube")
    saving_throw: str = _question("Saving throw", EFFECTS, "Such as: half damage")
    damage: str = _question("Damage", EFFECTS, "Its dice at their greatest, and its kind: 3d6 fire")
    mechanics: str = _question("Game rules that it touches", EFFECTS, "Such as: −2 to attack rolls")
    save_changes: str = _question("Changes to saving throws", EFFECTS, "Such as: +1 against fire")
