"""Reading a spell list from CSV, as people really save or paste it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from bot.service import forms, limits
from bot.service.forms import Wording
from bot.service.records import Known
from rules.core import AnySystem, BadInput, key, nearest, quoted

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_OTHER_NAMES = {"name": ("spell", "spell name", "title"), "effect": ("description", "text")}
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
_RULED_LINE = re.compile(r"[-–—=_:+]*")
_NO_HEADER = "No header was found. Begin with a line of column names, one of them `name`: see /gm spells."


def read_spells(system: AnySystem, content: bytes) -> tuple[list[Known], list[str]]:
    """The spells, and the columns that were passed over. One bad row refuses them all."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("The file is not UTF-8 text. Save it as “CSV UTF-8” and upload it again.") from None
    text = text.replace("```", "")  # a list copied from a chat message comes inside a code block
    names = _column_names(system)
    rows = _rows(text, _separator(text, names))
    line, header = _header(rows, names)
    columns, ignored = _columns(line, header, names)
    spells: dict[str, tuple[int, Known]] = {}
    problems = []
    for line, cells in rows:
        if _RULED_LINE.fullmatch("".join(cells)) or cells == header:
            continue
        try:
            spell = _spell(system, columns, cells)
            if (first := spells.setdefault(key(spell.name), (line, spell))[0]) != line:
                raise BadInput(f"{spell.name} is already on line {first}.")
        except BadInput as problem:
            problems.append(f"Line {line}: {problem}")
        if len(spells) > limits.SPELLS:
            raise BadInput(
                f"A list may hold {limits.SPELLS:,} spells, and line {line} is past that. Nothing was imported."
            )
        if len(problems) == 10:
            break
    if problems or not spells:
        raise BadInput("\n".join([*(problems or ["There are no spells under the header."]), "Nothing was imported."]))
    return [spell for _, spell in spells.values()], ignored


def _column_names(system: AnySystem) -> dict[str, str]:
    """Each heading that is understood, and the input that it means."""
    inputs = {**system.spec.inputs(), **Wording.inputs()}
    loose = {key(name.removeprefix("spell_")): name for name in inputs}
    loose |= {key(other): name for name, others in _OTHER_NAMES.items() for other in others}
    return loose | {key(one.label): name for name, one in inputs.items()} | {key(name): name for name in inputs}


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"Line {line}: its quotation marks do not pair up ({error}). Nothing was imported.") from None


def _is_header(cells: list[str], names: dict[str, str]) -> bool:
    return any(names.get(key(cell)) == "name" for cell in cells)


def _header(rows: Iterator[tuple[int, list[str]]], names: dict[str, str]) -> tuple[int, list[str]]:
    for line, cells in rows:
        if _is_header(cells, names):
            return line, cells
    raise BadInput(_NO_HEADER)


def _separator(text: str, names: dict[str, str]) -> str:
    """The separator under which an early line is the fullest header."""
    lines = [line for line in text[:100_000].splitlines() if line.strip(_SEPARATORS + " ")][:_TITLE_ROWS]
    for line in lines:
        splits = {separator: next(csv.reader([line], delimiter=separator)) for separator in _SEPARATORS}
        if headers := [separator for separator, cells in splits.items() if _is_header(cells, names)]:
            return max(headers, key=lambda separator: len(splits[separator]))
    raise BadInput(_NO_HEADER)


def _columns(line: int, header: list[str], names: dict[str, str]) -> tuple[list[str | None], list[str]]:
    columns: list[str | None] = []
    for heading in header:
        name = names.get(key(heading))
        if name and name in columns:
            raise BadInput(f"Line {line}: two columns both mean {name}. Remove one. Nothing was imported.")
        columns.append(name)
    ignored = [heading for heading, name in zip(header, columns, strict=True) if heading and not name]
    for heading in ignored[:50]:
        # A misspelt column would otherwise leave every spell at that input's default.
        if hint := nearest(heading, set(names.values()) - set(map(str, columns)), cutoff=0.8):
            raise BadInput(f"Line {line}: there is no column {quoted(heading)}.{hint} Nothing was imported.")
    return columns, ignored


def _spell(system: AnySystem, columns: list[str | None], cells: list[str]) -> Known:
    if any(cells[len(columns) :]):
        raise BadInput('it has more cells than the header. Put straight quotes (") round text that holds a separator.')
    typed = {name: cell for name, cell in zip(columns, cells, strict=False) if name and cell}
    if key(typed.get("name", "")) in _TOTALS:
        raise BadInput(f"{quoted(typed['name'])} looks like a sum of the rows above, and not a spell. Remove the row.")
    for name, one in system.spec.inputs().items():
        if one.kind == "choice" and name in typed:
            typed[name] = _without_second_name(typed[name], one.choices)
        # A blank may fairly mean none. Under merged cells, or in a heading between rows, it does not mean level 1.
        if name in columns and name not in typed and one.kind == "number" and one.essential and one.default:
            raise BadInput(f"{one.label} is blank. Fill it in, or remove the row if it is not a spell.")
    words, spec = forms.read(Wording, typed), forms.read(system.spec, typed, gm=True)
    values = {name: value for name, value in spec.dump().items() if name in typed}
    return Known(**words.dump(), values=values, system=system.key)


def _without_second_name(cell: str, choices: Sequence[str]) -> str:
    """Rulebooks give some choices two names, as in "Enchantment/Charm". Two real choices are left to be refused."""
    first, _, second = cell.partition("/")
    known = set(map(key, choices))
    return first if key(first) in known and key(second) not in known else cell
