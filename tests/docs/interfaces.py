"""The manual's lists of the commands and of the protocol's methods."""

import inspect
import re

import click

from referee.cli import main
from referee.server.dispatch import METHODS
from referee.server.openrpc import document


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    cells = ([cell.replace("|", "\\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells) + "\n"


def commands():
    found = list(_contexts(click.Context(main, info_name="referee")))[1:]
    rows = [[_link(each.command_path), each.command.get_short_help_str(200)] for each in found]
    return table(["Command", "Does"], rows) + "".join(map(_command, found))


def _contexts(context):
    yield context
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            yield from _contexts(click.Context(group.get_command(context, name), context, name))


def _link(path):
    return f"[`{path}`](#{path.replace(' ', '-')})"


def _command(context):
    command, path = context.command, context.command_path
    usage = " ".join([path, *command.collect_usage_pieces(context)])
    about = "\n\n".join(inspect.cleandoc(text) for text in (command.help, command.epilog) if text)
    # Click keeps the lines of a paragraph that begins with \b.
    about = re.sub(r"(?s)\x08\n(.*?)(?=\n\n|\Z)", r"```\n\1\n```", about)
    options = (each for each in command.params if isinstance(each, click.Option))
    flags = filter(None, (each.get_help_record(context) for each in options))
    rows = [[f"`{flag}`", " ".join(text.split())] for flag, text in flags]
    return f"## {path}\n\n`{usage}`\n\n{about}\n\n" + (
        table(["Flag", "Does"], rows) if rows else ""
    )


def methods():
    whole = document(METHODS)
    described, named = whole["methods"], whole["components"]["schemas"]
    rows = [
        [
            f"`{_call(each)}`",
            each["x-for"],
            each["summary"],
            _shape(each["result"]["schema"], named),
        ]
        for each in described
    ]
    meanings = {p["name"]: p["description"] for each in described for p in each["params"]}
    parameters = [[f"`{name}`", text] for name, text in sorted(meanings.items())]
    return table(["Method", "For", "Does", "Result"], rows) + table(["Parameter", "Is"], parameters)


def _call(method):
    names = (each["name"] + ("" if each["required"] else "?") for each in method["params"])
    return f"{method['name']}({', '.join(names)})"


def _shape(schema, named):
    """A schema in a few words: an object is its keys."""
    if "$ref" in schema:
        return _shape(named[schema["$ref"].rpartition("/")[2]], named)
    if "anyOf" in schema:
        return " or ".join(_shape(each, named) for each in schema["anyOf"])
    if "items" in schema:
        return f"list of {_shape(schema['items'], named)}"
    if keys := schema.get("properties"):
        more = ", ..." if schema.get("additionalProperties") else ""
        return "`{" + ", ".join(keys) + more + "}`"
    return schema.get("type", "any")
