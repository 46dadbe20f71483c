"""Starting, stopping and the command line, as whoever hosts the bot meets them."""

import asyncio
import json
import logging
import signal
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import discord
import pytest
from discord import app_commands

import bot
from bot.cli import run
from bot.cogs.sync import sync_if_changed
from bot.store import campaigns
from bot.store.database import Database, StorageError
from tests.storage import load
from tests.storage.test_outages import out_of_reach

TOKEN = "not.a-real.token"
LAUNCH = "import sys, discord, bot.cli; discord.http.Route.BASE = sys.argv[1]; bot.cli.main(sys.argv[2:])"


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def spellwright(tmp_path, closed_port):
    """Run the command in an empty folder. Its requests go to a port on this machine, never to Discord."""

    def launch(*arguments, port=closed_port, prelude="", **settings):
        done = subprocess.run(
            [sys.executable, "-c", prelude + LAUNCH, f"http://127.0.0.1:{port}", *arguments],
            cwd=tmp_path,
            env={"PYTHONPATH": str(Path(bot.__file__).parents[1])} | settings,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert TOKEN not in done.stdout + done.stderr
        return done.returncode, done.stdout + done.stderr

    return launch


@pytest.fixture
def refusing():
    """A server that answers with its `status`, and quotes the token back."""

    class Refuse(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(server.status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"message": self.headers["Authorization"]}).encode())

    with HTTPServer(("127.0.0.1", 0), Refuse) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_with_no_token_it_says_how_to_get_one(spellwright, tmp_path):
    (tmp_path / ".env").write_text((Path(__file__).parents[2] / ".env.example").read_text())
    code, said = spellwright()
    assert code == 1
    assert said.startswith("spellwright: there is no Discord token")
    assert "Reset Token" in said
    assert "make demo" in said
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


@pytest.mark.parametrize(("status", "message"), [(401, "Discord rejected the token"), (403, "could not reach Discord")])
def test_a_refused_login_is_explained(spellwright, refusing, tmp_path, status, message):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN = 'Bot {TOKEN}'\r\n", encoding="utf-8-sig")
    refusing.status = status
    code, said = spellwright(port=refusing.server_port)
    assert code == 1
    assert message in said
    assert "Traceback" not in said


def test_an_unreachable_discord_is_explained(spellwright):
    code, said = spellwright(DISCORD_TOKEN=TOKEN)
    assert code == 1
    assert "could not reach Discord" in said
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"SHARD_COUNT": TOKEN}, "SHARD_COUNT: Input should be a valid integer"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,2"}, "SHARD_IDS must be from 0 to 1"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,1"}, "SHARD_IDS must name each shard once"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": ","}, "SHARD_IDS must name each shard once"),
        ({"DATABASE_URL": f"mysql://me:{TOKEN}@127.0.0.1/x"}, "DATABASE_URL must look like"),
        ({"DISCORD_TOKEN": f"“{TOKEN}”"}, "characters that no token has"),
    ],
)
def test_a_wrong_setting_is_named(spellwright, settings, message):
    code, said = spellwright(**{"DISCORD_TOKEN": TOKEN} | settings)
    assert code == 1
    assert message in said
    assert "Traceback" not in said


def test_the_token_is_kept_out_of_an_unexpected_crash(spellwright):
    crash = "import discord\nasync def start(_, token): raise RuntimeError(token)\ndiscord.Client.start = start\n"
    code, said = spellwright(prelude=crash, DISCORD_TOKEN=TOKEN)
    assert code == 1
    assert "RuntimeError: [token]" in said


def test_an_unreachable_postgres_is_explained_without_its_password(spellwright, closed_port):
    code, said = spellwright("backup", "copy.db", DATABASE_URL=f"postgres://me:{TOKEN}@127.0.0.1:{closed_port}/x")
    assert code == 1
    assert said.startswith("spellwright: could not back up: ")
    assert "Connect call failed" in said or "needs the postgres extra" in said


def test_a_hosts_url_is_accepted():
    pytest.importorskip("asyncpg")
    database = Database("postgres://me:p%40ss@127.0.0.1:6543/game?sslmode=require&channel_binding=require")
    assert (database.url.password, database.url.query) == ("p@ss", {"ssl": "require"})
    assert str(database) == "postgresql+asyncpg://me:***@127.0.0.1:6543/game"


@pytest.mark.parametrize(
    "url", ["", "spellwright.db", "sqlite://", "sqlite:///:memory:", "postgres://me@127.0.0.1:x/y"]
)
def test_a_url_that_could_keep_nothing_is_refused(url):
    with pytest.raises(StorageError, match="DATABASE_URL must look like"):
        Database(url)


async def test_backup_and_restore_from_the_command_line(spellwright, database, database_url, tmp_path):
    await load.seat_players(database, 1)
    assert spellwright("backup", "copy.db", DATABASE_URL=database_url) == (0, f"Backed up {database} to copy.db\n")
    assert spellwright("restore", "copy.db") == (0, f"Restored copy.db into {tmp_path}/spellwright.db\n")
    restored = Database(f"sqlite:///{tmp_path}/spellwright.db")
    assert await load.rows(restored) == await load.rows(database)
    await restored.close()


async def test_it_logs_an_invite_with_the_least_permissions_and_needs_no_privileged_intent(table, caplog):
    with caplog.at_level(logging.INFO):
        await table.restart()
    needed = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
    )
    link = f"client_id={table.bot.application_id}&scope=bot+applications.commands&permissions={needed.value}"
    assert f"https://discord.com/oauth2/authorize?{link}\n" in caplog.text
    assert table.bot.intents == discord.Intents(guilds=True)


def syncs(table):
    return sum(call.method == "PUT" and call.path.endswith("/commands") for call in table.env.http_requests)


async def test_commands_are_synced_at_the_first_start_and_not_at_the_next(table):
    assert syncs(table) == 1
    await table.restart()
    assert syncs(table) == 1


async def test_any_change_to_an_option_is_synced(table):
    ranges = app_commands.Range
    kinds = (int, ranges[int, 0], ranges[int, 1], ranges[int, 1, 5], str, ranges[str, 1], ranges[str, 1, 5], str | None)
    for number, kind in enumerate(kinds, 2):

        async def extra(interaction: discord.Interaction, option: kind): ...

        table.bot.tree.add_command(app_commands.command()(extra), override=True)
        for _ in range(2):
            await sync_if_changed(table.bot.tree)
            assert syncs(table) == number, kind


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def serving(table, health_file=None):
    """Hand the bot, which SimCord has already connected, to the loop that the real command runs."""
    started = asyncio.Event()

    async def stay_connected(_):
        started.set()
        await until(table.bot.is_closed)

    table.bot.start = stay_connected
    task = asyncio.create_task(run.serve(table.bot, TOKEN, health_file))
    await started.wait()
    return task


async def test_sigterm_finishes_the_roll_in_hand(table, database):
    await table.setup("cauldron")
    await table.ann.begin("cauldron")
    served, dice = await serving(table), table.dice
    dice.script(2, 1)
    async with database.write() as link:  # holds the roll up
        await link.run(campaigns.MARK_PRESENT, guild=table.guild.id)
        rolling = asyncio.create_task(table.ann.slash("research roll"))
        await until(lambda: table.bot._working)
        signal.raise_signal(signal.SIGTERM)
        await until(lambda: table.bot.closing)
        assert dice.faces
    assert "Boiled over" in await rolling
    await served
    assert table.bot.is_closed()
    await table.restart()
    assert "Boiled over" in await table.ann.slash("research log")
    assert len(table.mishaps()) == 1


async def test_the_health_file_is_touched_only_while_discord_and_the_database_answer(table, tmp_path, monkeypatch):
    file, shard = tmp_path / "healthy", table.bot.shards[0]
    async with out_of_reach(table.bot.service.database):
        await run.beat(table.bot, file)
    await shard.disconnect()
    await run.beat(table.bot, file)
    assert not file.exists()

    monkeypatch.setattr(run, "BEAT_SECONDS", 0.01)
    served = await serving(table, file)
    await shard.reconnect()
    await until(file.exists)
    signal.raise_signal(signal.SIGINT)
    await served
