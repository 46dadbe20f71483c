import argparse
import asyncio
import logging
import os
import platform
import sqlite3
from importlib import import_module
from inspect import iscoroutine

PARTS = ("roll", "commands", "crowd", "odds", "memory")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make bench", description="Prints each part's figures as Markdown.")
    parser.add_argument("parts", nargs="*", choices=PARTS, help="all of them, unless some are named")
    logging.disable(logging.WARNING)  # the tour has a post refused on purpose
    print(
        f"{os.cpu_count()} {platform.machine()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
    for part in parser.parse_args().parts or PARTS:
        report = import_module(f"benchmarks.{part}").report()
        print(f"\n## {part}\n\n{asyncio.run(report) if iscoroutine(report) else report}", flush=True)
