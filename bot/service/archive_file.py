"""Writing and reading the export file. Runs in a worker."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json
from pydantic_core import to_json as json_bytes

from bot.service import limits
from bot.service.archive_check import Systems, check, first_problem, refusal, require
from bot.service.archive_format import Archive
from bot.service.game import Caller
from bot.service.records import (
    FORMAT,
    Values,
)

COMPRESS_OVER = 2**20
_NOT_OURS = "it was not made by /gm export"
_PARKED = {"due": {"status": "parked", "problem": "It was still unsent when the campaign was exported."}}


@dataclass(frozen=True)
class Unpacked:
    """A checked archive as rows for each table, less the campaign's number."""

    campaign: Values
    tables: dict[str, list[Values]]


def pack(guild: int, campaign: str, tables: Mapping[str, list[Values]]) -> tuple[str, bytes]:
    """The file's ending and its bytes. Each row's `doc` is JSON text."""
    archive = {"spellwright": FORMAT, "guild": guild, "campaign": json.loads(campaign)}
    for name, rows in tables.items():
        archive[name] = [
            row | {"doc": json.loads(row["doc"])} if len(row) > 1 else json.loads(row["doc"]) for row in rows
        ]
    return to_file(archive)


def to_file(value: Any) -> tuple[str, bytes]:
    content = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
    return ("json.gz", gzip.compress(content, 6, mtime=0)) if len(content) > COMPRESS_OVER else ("json", content)


def unpack(content: bytes, systems: Systems, caller: Caller) -> Unpacked:
    archive = _parse(content)
    try:
        check(archive, systems)
    except ValidationError as error:
        raise refusal(f"{error.title} values: {first_problem(error)}") from None
    if archive.guild != caller.guild:
        _move(archive, caller)
    tables = {
        "characters": [{"id": one.id, **one.columns(), "doc": one.model_dump_json()} for one in archive.characters],
        "projects": [{"id": one.id, **one.columns(), "doc": one.model_dump_json()} for one in archive.projects],
        "spells": [{"character_id": row.character_id, **row.doc.columns()} for row in archive.spells],
        "journal": [
            row.model_dump(mode="json", exclude={"doc"}) | {"doc": row.doc.model_dump_json(exclude_defaults=True)}
            for row in archive.journal
        ],
        # The original may still deliver what was due, so the copy waits for a GM's word.
        "outbox": [
            dict(row) | {"guild_id": caller.guild, "doc": row.doc.model_dump_json()} | _PARKED.get(row.status, {})
            for row in archive.posts
        ],
    }
    return Unpacked(archive.campaign.columns(), tables)


def _move(archive: Archive, caller: Caller) -> None:
    """Another server's roles and channels mean nothing here. A file can lie about its server, so posting checks too."""
    campaign = archive.campaign
    campaign.gm_role = campaign.gm_channel = campaign.mishap_channel = None
    campaign.founder = caller.user
    for row in archive.posts:
        row.doc.channel = row.doc.channel and caller.channel
    for character in archive.characters:
        character.channel = 0


def _parse(content: bytes) -> Archive:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.IMPORT_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise refusal("it is a damaged gzip file") from None
    if len(content) > limits.IMPORT_BYTES:
        raise refusal(f"it holds more than {limits.IMPORT_BYTES // 2**20} MB")
    # These come before parsing, which is what takes time and memory.
    if not (stamp := re.search(rb'"spellwright"\s*:\s*([1-9][0-9]{0,8})', content)):
        raise refusal(_NOT_OURS)
    if int(stamp[1]) > FORMAT:
        raise refusal(f"it is in format {int(stamp[1])}, from a newer Spellwright. Upgrade the bot")
    if _values(content) > limits.IMPORT_VALUES:
        raise refusal(f"it holds more than {limits.IMPORT_VALUES:,} values")
    try:
        # The parser stops by itself at 200 levels of nesting.
        plain = from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise refusal(f"it is not sound JSON ({error})") from None
    # Validation reports every wrong value in a row, and millions of reports would take gigabytes.
    require(isinstance(plain, dict) and plain.keys() == Archive.model_fields.keys(), _NOT_OURS)
    for part in plain.values():
        for row in part if isinstance(part, list) else [part]:
            require(isinstance(row, dict) or row is part, _NOT_OURS)
            require(_values(json_bytes(row)) <= limits.IMPORT_ROW_VALUES, "one of its records holds too many values")
    try:
        return Archive.model_validate(plain)
    except ValidationError as error:
        raise refusal(first_problem(error)) from None


def _values(content: bytes) -> int:
    return sum(map(content.count, b",[{"))
