"""The command line. Each command imports only what it needs, so `odds` starts fast and workers stay small."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path


class Failure(Exception):
    """Ends the program with this message, and no traceback."""


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="spellwright",
        description="A Discord bot that runs spell research. With no command, it connects to Discord.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN, DATABASE_URL.",
        suggest_on_error=True,
    )
    top.set_defaults(run="run:run")
    commands = top.add_subparsers(title="commands")

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="the port to serve on, on this machine only (default: any free one)")
    demo.add_argument("--empty", action="store_true", help="begin with a new server, before /gm setup")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    demo.set_defaults(run="demo:demo")

    commands.add_parser("odds", help="work out a project's exact odds", add_help=False)

    backup = commands.add_parser("backup", help="copy the database to a new file; safe while the bot runs")
    backup.add_argument("file", type=Path)
    backup.set_defaults(run="data:backup")

    restore = commands.add_parser("restore", help="fill an empty database from a backup")
    restore.add_argument("file", type=Path)
    restore.set_defaults(run="data:restore")
    return top


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments[:1] == ["odds"]:  # its help depends on the system, so it reads its own arguments
            import_module("bot.cli.odds").odds(arguments[1:])
        else:
            options = parser().parse_args(arguments)
            module, function = options.run.split(":")
            getattr(import_module(f"bot.cli.{module}"), function)(options)
        sys.stdout.flush()
    except Failure as failure:
        sys.exit(f"spellwright: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
