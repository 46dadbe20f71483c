"""A system's page, from its rule module."""

import shlex
from contextlib import redirect_stdout
from io import StringIO

from bot.cli import main
from rules.core import Kind
from tests.docs.markdown import bullets, either, fenced, minus, numbered, page, paragraph, section, sentences, table

EXAMPLES = {
    "gurps": "theory=15 magery=2 prerequisites=2",
    "keld": "intelligence=12 academics=1 sorcery=6 rank=2 energy_level=1 difficulty_modifier=-1",
    "mage": "level=8 intelligence=12 spell_level=3 library=8000 laboratory=1000",
    "priest": "level=5 wisdom=15 spell_level=2 sphere=major god=lesser standing=10",
    "risk": "level=5 spell_level=3 risk=2",
    "spellcraft": 'caster_level=5 characteristics="range 40 ft, cold, summon material, 2 HD, Exploding +3"',
}

_COMMANDS = {"roll": "/research roll", "pray": "/pray", "experiment": "/experiment"}
_KINDS = {
    Kind.STEP: "a step of the work",
    Kind.CHOICE: "a decision",
    Kind.OPTION: "optional",
    Kind.AUTO: "automatic",
}


def system_page(system):
    return page(
        system.title,
        f"rules/systems/{system.key}",
        bullets(_at_a_glance(system)),
        section("## How it goes", numbered(system.procedure)),
        _rulings(system),
        _house_rules(system),
        section("## Odds", _example(system), paragraph("[Odds](../odds.md) explains each figure.")),
        _moves(system),
        _inputs(system),
        _charts(system),
    )


def _at_a_glance(system):
    commands = [command for verb, command in _COMMANDS.items() if any(move.verb == verb for move in system.moves)]
    yield f"**Source:** {system.credit}. Its mechanics, in our words."
    yield f"**Set up:** /gm setup, with {system.game} as the game. The system's short name is `{system.key}`."
    yield f"**Play:** propose a spell with /research start. Once it is approved, use {either([*commands, 'its card'])}."
    if system.helper:
        most = "One other character" if system.most_helpers == 1 else f"Up to {system.most_helpers} other characters"
        yield f"**Help:** {most} may join with /research assist."
    yield f"**A GM's bonus or penalty:** /gm modifier adds to {system.modifier_unit}."


def _example(system):
    arguments = f"odds {system.key} {EXAMPLES.get(system.key, '')}".strip()
    with redirect_stdout(StringIO()) as printed:
        main(shlex.split(arguments))
    return fenced(f"$ spellwright {arguments}\n{printed.getvalue()}", "console")


def _moves(system):
    def rows(on_sheet):
        return [
            (
                move.label,
                "" if move.kind is Kind.AUTO else "GM" if move.gm else "player",
                _KINDS[move.kind] + ", confirmed first" * move.confirm,
                "" if move.confirm else _COMMANDS.get(move.verb, ""),
                "; ".join(one.label for one in move.inputs.inputs().values()) if move.inputs else "",
            )
            for move in system.moves
            if move.on_sheet == on_sheet
        ]

    headings = ("by", "kind", "command", "asks")
    return section(
        "## Moves",
        paragraph("A card offers each move only while the rules allow it."),
        table(("on the project's card", *headings), rows(on_sheet=False)),
        table(("on the character's card", *headings), rows(on_sheet=True)),
    )


def _inputs(system):
    return section(
        "## Inputs",
        paragraph(
            "Forms show each input's label, and the command line takes its name. Those in **bold** matter most. The "
            "rest are in the short forms named in *italics*, and can be left at their defaults."
        ),
        section("### The character", _input_table(system.sheet, by_form=True)),
        section("### The spell and the project", _input_table(system.spec, by_form=True)),
        section("### A helper", system.helper and _input_table(system.helper)),
    )


def _house_rules(system):
    rules = _input_table(system.rules)
    titles = [one.title for one in system.tables.values() if one.mishap]
    return section(
        "## House rules",
        rules and paragraph("A GM changes these with /gm houserules."),
        rules,
        titles and paragraph("With /gm mishaps, a GM can write the campaign's own lines for:"),
        bullets(titles),
    )


def _rulings(system):
    return system.rulings and section(
        "## Our rulings",
        paragraph("These are Spellwright's, where the source is silent, unclear or at odds with itself."),
        bullets(system.rulings),
    )


def _charts(system):
    charts = system.reference(system.rules(), ())
    return section("## Charts", *(f"### {title}\n\n{fenced(chart)}" for title, chart in charts))


def _input_table(model, *, by_form=False):
    inputs, rows = model.inputs(), []
    forms = {"": []}
    for one in inputs.values():
        forms.setdefault(one.group if by_form and not one.essential else "", []).append(one)
    for title, members in forms.items():
        rows += [(f"*{title}*", "", "", "", "")] if title else []
        rows += [
            (
                f"**{one.label}**" if one.essential else one.label,
                f"`{one.name}`",
                _takes(one),
                "" if one.default in (None, "", ()) else minus(one.show(one.default)),
                sentences(one.help, _only(one, inputs), "Set by a GM" * one.gm + ", in secret" * one.secret),
            )
            for one in members
        ]
    return table(("label", "name", "takes", "default", "notes"), rows)


def _takes(one):
    match one.kind:
        case "choice":
            return either([one.show(choice) for choice in one.choices])
        case "list":
            return f"a list of up to {one.length}"
        case "text":
            return f"text, {one.accepts}"
    return minus(one.accepts).replace(" %", "%")


def _only(one, inputs):
    if not one.only:
        return ""
    name, *values = one.only
    return f"Only when `{name}` is {either([inputs[name].show(value) for value in values])}"
