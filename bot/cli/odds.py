"""`spellwright odds`: exact odds with no Discord and no database."""

import argparse
import json
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from bot.cli import Failure
from rules.core import AnySystem, BadInput, Input, Refusal, nearest, quoted
from rules.core.flat import PARTS, flat_inputs, read_view
from rules.core.text import read_choice
from rules.odds import solve
from rules.odds.result import Odds
from rules.odds.words import changes, summary
from rules.systems import installed

_HEADINGS = {"sheet": "The character", "spec": "The spell and the project", "rules": "House rules"}


def odds_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spellwright odds", description="Work out a project's exact odds.", add_help=False
    )
    parser.add_argument("system", nargs="?", help=f"one of: {', '.join(installed())}")
    parser.add_argument("inputs", nargs="*", metavar="name=value", help="the system's inputs; the rest have defaults")
    parser.add_argument(
        "--helper", action="append", default=[], metavar="name=value,…", help="add a helper; may be repeated"
    )
    parser.add_argument("--what-if", action="store_true", help="also weigh the options that would help most")
    parser.add_argument("--override", action="store_true", help="go on although the rules object, as a GM may")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("-h", "--help", action="store_true", help="show this, and after a system its inputs")
    return parser


def odds(arguments: list[str]) -> None:
    parser = odds_parser()
    options = parser.parse_intermixed_args(arguments)
    try:
        system = installed()[read_choice(options.system, list(installed()))] if options.system else None
        if options.help or not system:
            print(
                parser.format_help() + (_inputs_help(system) if system else ""),
                file=None if options.help else sys.stderr,
            )
            sys.exit(0 if options.help else 2)
        print(_answer(system, options))
    except Refusal as refusal:
        raise Failure(str(refusal)) from None


def _answer(system: AnySystem, options: argparse.Namespace) -> str:
    typed = _pairs(options.inputs)
    asked = typed.pop("policy", None)
    for wording in ("name", "effect"):  # a spell list's columns, which change no odds
        typed.pop(wording, None)
    if misspelt := [name for name in typed if name not in flat_inputs(system) and nearest(name, ["policy"], 0.8)]:
        raise BadInput(f"{system.key} has no input called {quoted(misspelt[0])}. Did you mean policy?")
    helpers = [_pairs(re.split(r"[,;\s]+(?=\w+=)", helper)) for helper in options.helper]
    view = read_view(system, typed, helpers)
    if (objections := system.objections(view)) and not options.override:
        raise Refusal(" ".join([*objections, "Add --override to see the odds anyway."]))
    quotes = [solve.odds(system, view, asked)] if asked or options.json else solve.quote(system, view)
    weighed = solve.weigh(system, view, quotes[0].policy) if options.what_if else ()
    if options.json:
        more = {"options": [{"option": label, **_fields(one)} for label, one in weighed]} if options.what_if else {}
        return json.dumps({"system": system.key, **_fields(quotes[0]), **more}, indent=2)
    blocks = [system.title]
    for one in quotes:
        heading = [f"policy={one.policy}"] * (len(system.policies) > 1)
        blocks.append("\n".join([*heading, *summary(one), *wrap(one.assumes, 100)]))
    if weighed:
        blocks.append(
            "\n".join(["What would help most", *(f"  {label}: {changes(quotes[0], one)}" for label, one in weighed)])
        )
    return "\n\n".join(blocks)


def _pairs(arguments: Iterable[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        name = re.sub(r"[-\s]", "_", name.strip().lower())
        if not equals:
            raise BadInput(f"{quoted(argument)} should be name=value. Put quotation marks round a value with spaces.")
        if typed.setdefault(name, value) != value:
            raise BadInput(f"{name} is given twice, with different values.")
    return typed


def _fields(found: Odds) -> dict[str, Any]:
    return {name: value for name, value in asdict(found).items() if name != "curve"}


def _inputs_help(system: AnySystem) -> str:
    sections = [(_HEADINGS[part], getattr(system, part).inputs()) for part in PARTS]
    sections.append(("For --helper", system.helper.inputs() if system.helper else {}))
    lines = [f"\n{system.title}"]
    for heading, inputs in sections:
        lines += [f"\n{heading}:", *map(_input_line, inputs.values())] if inputs else []
    if len(system.policies) > 1:
        lines += ["\nChoices:", *(f"  {'policy=' + name:<24} {text}" for name, text in system.policies.items())]
    return "\n".join(lines)


def _input_line(one: Input) -> str:
    line = f"  {one.name:<24} {one.label}: {one.accepts} (default: {one.show(one.default)})"
    return f"{line}\n{'':<29}{one.help}" if one.help else line
