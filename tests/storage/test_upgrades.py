import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

import migrations
from bot.store import backup, campaigns, schema
from bot.store.database import Conflict, Database, StorageError
from bot.store.tables import metadata
from tests.storage import load

# SQLite alters a table by building it anew and dropping the old one.
REBUILD = """
    with op.batch_alter_table("campaigns") as table:
        table.alter_column("removed_at", type_=sa.Integer)
"""


@pytest.fixture
async def played(database):
    seats = await load.seat_players(database, 2)
    await load.roll_at_once(database, seats, range(load.FIRST_ROLL, load.FIRST_ROLL + 10))
    return await load.rows(database)


@pytest.fixture
async def next_release(database, tmp_path, monkeypatch):
    """Add one more migration, and return the format before it."""
    current = await format_of(database)

    def add(body):
        scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
        (scripts / "versions/throwaway.py").write_text(
            f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = 'next', {current!r}\n"
            f"def upgrade():{body}"
        )
        monkeypatch.setattr(schema, "SCRIPTS", str(scripts))
        return current

    return add


async def format_of(database):
    async with database.read() as link:
        return await link.connection.run_sync(schema.stored_format)


async def test_the_migrations_build_exactly_the_models(database):
    def compare(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        # Alembic compares neither primary keys nor AUTOINCREMENT.
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()
            if database.file:
                sql = connection.scalar(text("SELECT sql FROM sqlite_master WHERE name = :name"), {"name": name})
                assert ("AUTOINCREMENT" in sql) == table.dialect_options["sqlite"]["autoincrement"]

    async with database.read() as link:
        await link.connection.run_sync(compare)


async def test_an_upgrade_keeps_every_row_and_copies_a_sqlite_file_first(database, played, next_release, tmp_path):
    await schema.migrate(database)
    assert not list(tmp_path.glob("*.bak"))
    old = next_release(REBUILD)
    await schema.migrate(database)
    assert await format_of(database) == "next"
    assert await load.rows(database) == played
    with pytest.raises(Conflict):  # foreign keys are enforced again
        async with database.write() as link:
            await link.run(campaigns.BIND, guild_id=1, place_id=1, campaign_id=999)
    if database.file:
        copy = Database(f"sqlite:///{database.file}.format-{old}.bak")
        assert (await format_of(copy), await load.rows(copy)) == (old, played)
        await copy.close()


async def test_an_upgrade_that_fails_changes_nothing(database, played, next_release):
    old = next_release(f"{REBUILD}    op.drop_table('outbox')\n    op.execute('SELECT nonsense')")
    with pytest.raises(StorageError, match="nonsense"):
        await schema.migrate(database)
    assert (await format_of(database), await load.rows(database)) == (old, played)


async def test_an_upgrade_may_not_orphan_rows(database, played, next_release):
    next_release(" op.execute('UPDATE journal SET campaign_id = 999')")
    with pytest.raises((StorageError, Conflict)):
        await schema.migrate(database)
    assert await load.rows(database) == played


async def test_data_from_a_newer_release_is_refused(database, played):
    async with database.write() as link:
        await link.connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StorageError, match="format 999, from a newer Spellwright"):
        await schema.migrate(database)
    assert (await format_of(database), await load.rows(database)) == ("999", played)


async def test_an_old_backup_restores_into_a_newer_release(database, played, next_release, tmp_path):
    await backup.back_up(database, file := tmp_path / "old.db")
    before = file.read_bytes()
    next_release(REBUILD)
    await backup.restore(file, restored := Database(f"sqlite:///{tmp_path}/new.db"))
    assert (await format_of(restored), await load.rows(restored)) == ("next", played)
    assert file.read_bytes() == before
    await restored.close()


async def test_a_refused_restore_does_not_upgrade_the_database(database, played, next_release, tmp_path):
    await backup.back_up(database, tmp_path / "old.db")
    old = next_release(REBUILD)
    with pytest.raises(StorageError, match="already holds campaigns"):
        await backup.restore(tmp_path / "old.db", database)
    assert (await format_of(database), await load.rows(database)) == (old, played)
