"""The command reference, from the bot's command tree and its argument parsers."""

import argparse

from discord.app_commands import Group

from bot.app import COMMANDS
from bot.cli import parser
from bot.cli.odds import odds_parser
from tests.docs.markdown import fenced, minus, page, paragraph, section, sentences, table

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "True or False",
    "user": "a member",
    "role": "a role",
    "channel": "a channel",
    "attachment": "a file",
}


def commands_page():
    groups = [one for one in COMMANDS if isinstance(one, Group)]
    alone = [one for one in COMMANDS if one not in groups]
    return page(
        "Commands",
        "bot/cogs and bot/cli",
        paragraph(
            "Every slash command, and then [the command line](#the-command-line). An option in **bold** is needed, "
            "and the rest may be left out. Where one takes *a name*, Discord offers the names as you type."
        ),
        table(
            ("commands", "for"),
            [(f"[`/{group.name}`](#{group.name})", group.description) for group in groups]
            + [(f"[`/{one.name}`](#{one.name})", one.description) for one in alone],
        ),
        *(
            section(f"## `/{group.name}`", sentences(group.description), *(_slash(one, 3) for one in group.commands))
            for group in groups
        ),
        *(_slash(one, 2) for one in alone),
        _command_line(),
    )


def _slash(command, depth):
    rows = [
        (f"**`{one.display_name}`**" if one.required else f"`{one.display_name}`", _takes(one), one.description)
        for one in command.parameters
    ]
    return section(
        f"{'#' * depth} `/{command.qualified_name}`",
        paragraph(sentences(command.description)),
        table(("option", "takes", "meaning"), rows),
    )


def _takes(option):
    if option.choices:
        takes = ", ".join(choice.name for choice in option.choices)
    elif option.type.name == "integer" and None not in (option.min_value, option.max_value):
        takes = minus(f"{option.min_value:,} to {option.max_value:,}")
    else:
        takes = "a name" if option.autocomplete else _TYPES[option.type.name]
    return takes if option.required or option.default in (None, "") else f"{takes}; {option.default} if left out"


def _command_line():
    top = parser()
    # argparse has no public way to list what a parser takes.
    (commands,) = (action for action in top._actions if isinstance(action, argparse._SubParsersAction))
    parsers = commands.choices | {"odds": odds_parser()}
    return section(
        "## The command line",
        fenced("spellwright [COMMAND]"),
        paragraph(f"{top.description} {top.epilog} See [hosting](hosting.md), and [odds](odds.md) for `odds`."),
        *(_subcommand(one.dest, one.help, parsers[one.dest]) for one in commands._choices_actions),
    )


def _subcommand(name, purpose, arguments):
    told = [(_written(one), one.help or "") for one in arguments._actions if one.dest != "help"]
    needed = [_written(one) for one in arguments._actions if one.required]
    return section(
        f"### `{' '.join(['spellwright', name, *needed])}`",
        paragraph(sentences(purpose)),
        table(("argument", "meaning"), [(f"`{one}`", text[0].upper() + text[1:]) for one, text in told if text]),
    )


def _written(argument):
    value = "" if argument.nargs == 0 else argument.metavar or argument.dest.upper()
    return " ".join(filter(None, [*argument.option_strings[-1:], value]))
