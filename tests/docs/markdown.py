"""The few pieces of Markdown that generated pages need."""

import re
from textwrap import fill

REGENERATE = ".venv/bin/python -m tests.docs"

_CODE = re.compile(r"(`[^`]*`)|(?<![\w/:.])(/(?:(?:research|character|spellbook|gm|privacy) [a-z]+|[a-z]+))")


def page(title, source, *blocks):
    notice = f"<!-- Generated from {source}. Edit there, then run: {REGENERATE} -->"
    return "\n\n".join(filter(None, [f"# {title}", notice, *blocks])) + "\n"


def section(heading, *blocks):
    """Nothing, if it would be empty."""
    return "\n\n".join([heading, *filter(None, blocks)]) if any(blocks) else ""


def prose(text):
    """The bot's own words, with its commands set as code."""
    return _CODE.sub(lambda match: match[1] or f"`{match[2]}`", text)


def paragraph(text, marker=""):
    # A line that began with a lone sign or a number and a stop would start a list.
    glued = re.sub(r" (?=[-+*] |\d+[.)](?: |$))", "\0", prose(text))
    indents = {"initial_indent": marker, "subsequent_indent": " " * len(marker)}
    return fill(glued, 120, break_on_hyphens=False, break_long_words=False, **indents).replace("\0", " ")


def bullets(lines):
    return "\n".join(paragraph(line, "- ") for line in lines)


def numbered(lines):
    return "\n".join(paragraph(line, f"{number}. ") for number, line in enumerate(lines, 1))


def table(headings, rows):
    """Nothing, if there are no rows. A column that is empty all the way down is left out."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    lines = [
        "| " + " | ".join(prose(cell).replace("|", "\\|") for cell in row) + " |" for row in zip(*columns, strict=True)
    ]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]]) if lines else ""


def fenced(text, language="text"):
    return f"```{language}\n{text.rstrip()}\n```"


def sentences(*parts):
    return " ".join(part[0].upper() + part[1:] + "." * (part[-1] not in ".?") for part in parts if part)


def either(words):
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def minus(text):
    """With a true minus sign before each negative number."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)
