"""A character with one system and perhaps a project: what the rules are shown."""

from dataclasses import dataclass, field
from typing import Any

from bot.service.game import Game
from bot.service.records import SPELL_LIST, Character, Known, Phase, Project, Values
from bot.service.settings import Rolls
from bot.store import records
from rules.core import AnySystem, AnyView, Audience, Kind, Move, Table


@dataclass
class Case:
    game: Game
    character: Character
    system: AnySystem
    project: Project | None = None
    helpers: dict[int, Character] = field(default_factory=dict)
    known: tuple[Known, ...] = ()
    listed: tuple[Known, ...] = ()
    _parsed: dict[str, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def work(self) -> Project:
        """The project, where there must be one."""
        assert self.project
        return self.project

    @property
    def rolls(self) -> Rolls:
        if not self.project:
            return "blind" if self.game.settings.rolls == "blind" else "private"
        return self.game.settings.rolls if self.project.rolls == "campaign" else self.project.rolls

    @property
    def public(self) -> bool:
        return bool(self.project and self.project.started and self.rolls != "private")

    @property
    def audience(self) -> Audience:
        return Audience.TABLE if self.public else Audience.PLAYER

    async def load_spells(self) -> None:
        self.known = await spells(self.game, self.character.id, self.system.key)
        self.listed = await spells(self.game, SPELL_LIST, self.system.key)

    def view(self) -> AnyView:
        game, character, project, system = self.game, self.character, self.project, self.system
        house_rules = game.campaign.house_rules.get(system.key)
        view = system.view(
            sheet=self._parse("sheet", character.sheets[system.key]),
            spec=self._parse("spec", project.spec if project else None),
            state=self._parse("state", project.state if project else None),
            rules=self._parse("rules", project.rules if project and project.rules is not None else house_rules),
            days_in_hand=None if game.settings.time == "free" else character.days,
            purse=character.gold if game.settings.gold == "purse" else None,
            known=self.known,
            listed=self.listed,
            lore=game.campaign.lore.get(system.key, {}),
            tables=tables(game, system),
            seed=f"{character.id}:{character.name}",
        )
        if project:
            view.name, view.started, view.modifiers = project.name, project.started, project.modifiers
            helpers = [(self.helpers[one.character], one.values) for one in project.helpers]
            view.helpers = tuple(self.helper(helper, values) for helper, values in helpers if not helper.retired)
        return view

    def helper(self, character: Character, values: Values) -> Any:
        """A helper as they are today: a sheet that a GM watches over outranks what they joined with."""
        assert self.system.helper
        sheet = character.vetted_sheet(self.system.key)
        current = {name: sheet[name] for name in self.system.helper.inputs() if name in sheet}
        return self.system.helper.model_validate(values).model_copy(update=current | {"name": character.name})

    def set_sheet(self, sheet: Any) -> None:
        self.character.sheets = self.character.sheets | {self.system.key: sheet.dump()}

    def moves(self, *, on_sheet: bool = False) -> list[Move]:
        if on_sheet and not self.character.retired:
            return self.system.open_moves(self.view(), on_sheet=True)
        return self.system.open_moves(self.view()) if self.project and self.project.phase is Phase.ACTIVE else []

    def choices(self, *, on_sheet: bool = False) -> list[Move]:
        if not any(move.kind is Kind.CHOICE and move.on_sheet == on_sheet for move in self.system.moves):
            return []
        return [move for move in self.moves(on_sheet=on_sheet) if move.kind is Kind.CHOICE]

    def _parse(self, part: str, stored: Values | None) -> Any:
        """Stored values are replaced and never altered, so the same object parses to the same model."""
        if part not in self._parsed or self._parsed[part][0] is not stored:
            self._parsed[part] = stored, getattr(self.system, part).model_validate(stored or {})
        return self._parsed[part][1]


async def spells(game: Game, character: int, system: str) -> tuple[Known, ...]:
    rows = await game.rows(records.SPELLS, character=character, system=system)
    return tuple(Known.model_validate_json(row.doc) for row in rows)


def tables(game: Game, system: AnySystem) -> dict[str, Table]:
    own = game.campaign.tables.get(system.key, {})
    return {
        name: table.model_copy(update={"lines": own[name]}) if name in own else table
        for name, table in system.tables.items()
    }
