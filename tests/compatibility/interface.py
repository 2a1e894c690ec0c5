"""Lists all that is public, a line each. `python -m tests.compatibility.interface` prints it."""

import ast
import dis
import enum
import inspect
from importlib import import_module

import attrs
import click
from referee.cli.rpc.dispatch import METHODS
from referee.rules.assembly import assemble
from referee.rules.discovery import catalog
from referee.schemas.game import game_schemas

import referee
from referee.cli import main
from referee.rules import hooks
from referee.rules.common import CORE_RULES

CONCEPTS = "cards dice fleet frozen grid hidden scene tables text turns"
FOR_PLUGINS = ["referee", *(f"referee.{name}" for name in f"rules flags {CONCEPTS}".split())]
PLUGINS = [
    f"referee_{n}" for n in ["sea_battle", "naval_panic", "broadside", "war_at_sea", "battle_board"]
]
OTHERS = ["referee.drawing", "referee.testing", "referee.testing.strategies"]


def signature(function):
    """The parameters, with `=` where one is optional."""
    try:
        found = inspect.signature(function)
    except ValueError:
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in found.parameters.values()
        if p.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def members(cls):
    for owner in reversed(cls.__mro__):
        if owner.__module__.startswith("referee"):
            yield from ((name, thing) for name, thing in vars(owner).items() if name[0] != "_")
            if "__init__" in vars(owner) and not attrs.has(owner) and not issubclass(owner, tuple):
                stores = dis.get_instructions(owner.__init__)
                fields = (each.argval for each in stores if each.opname == "STORE_ATTR")
                yield from ((name, None) for name in fields if name[0] != "_")


def names():
    """Each public name with its object, and the members of classes."""
    for module in map(import_module, FOR_PLUGINS + OTHERS + PLUGINS):
        for name in sorted(module.__all__):
            yield f"{module.__name__}.{name}", (thing := getattr(module, name))
            if inspect.isclass(thing):
                for member, value in sorted(dict(members(thing)).items()):
                    yield f"{module.__name__}.{name}.{member}", getattr(value, "__func__", value)


def described_constants(module):
    """The names whose assignment is followed by a docstring."""
    body = ast.parse(inspect.getsource(import_module(module))).body
    for statement, after in zip(body, body[1:], strict=False):  # noqa: RUF007
        if isinstance(after, ast.Expr) and isinstance(statement, ast.Assign | ast.AnnAssign):
            target = getattr(statement, "target", None) or statement.targets[0]
            yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))


# The core makes these; a program only receives them.
RECEIVED = {"Match", "View", "Step", "Setup", "Chance", "ChanceRequest", "Note", "Words"}
RECEIVED |= {"Report", "Case", "Row", "Hint"}


def python():
    for name, thing in names():
        made = inspect.isclass(thing) and thing.__name__ not in RECEIVED
        made = made and not issubclass(thing, enum.Enum)
        ours = inspect.isfunction(thing) and thing.__module__.startswith("referee")
        yield f"name {name}{signature(thing) if made or ours else ''}"
    for name, hook in vars(hooks).items():
        if name.startswith("referee_"):
            yield f"hook {name}{signature(hook)}"


def commands(command=main, path="referee"):
    options = (p for p in command.params if isinstance(p, click.Option))
    yield f"command {path}"
    yield from (f"command {path} {flag}" for option in options for flag in option.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def keys(schema, root, place, seen=()):
    """The path of every key that a JSON Schema describes."""
    if isinstance(schema, list):
        for part in schema:
            yield from keys(part, root, place, seen)
    if not isinstance(schema, dict):
        return
    if (reference := schema.get("$ref")) and reference not in seen:
        yield from keys(
            root["$defs"][reference.rpartition("/")[2]], root, place, (*seen, reference)
        )
    if properties := schema.get("properties"):
        tags = (properties.get(tag, {}).get("const") for tag in ("event", "action", "panel"))
        place += "".join(f"({tag})" for tag in tags if tag)
        yield f"{place}: {' '.join(properties)}"
        for name, part in properties.items():
            yield from keys(part, root, f"{place}.{name}", seen)
    for way in "items", "prefixItems", "additionalProperties", "anyOf", "oneOf":
        yield from keys(schema.get(way), root, place, seen)


def games():
    yield from (f"rule {id}" for id in (*CORE_RULES, "core/undo"))
    for game, plugin in sorted(catalog().games, key=lambda found: found[0].name):
        if plugin.name not in PLUGINS:
            continue
        book = assemble(game.name)
        yield f"game {game.name}: {', '.join(game.seats)}"
        yield from (f"rule {id}" for id in book.parts.rules)
        yield from (f"option {game.name} {option.name}" for option in game.options)
        for asked in game.questions:
            yield f"question {game.name} {asked.question.name}{signature(asked.question.default)}"
        for rule, source in catalog().fitting(game):
            if source in PLUGINS:
                yield f"house rule {game.name} {rule.name}"
                yield from (
                    f"rule {rule.name}/{r.id}" for r in rule.checks + rule.scoring + rule.endings
                )
                yield from (f"option {rule.name} {option.name}" for option in rule.options)
        for kind, schema in game_schemas(book).items():
            shared = kind in ("record", "scene")
            if kind in ("action", "event", "view") or (shared and game.name == "sea-battle"):
                owner = "" if shared else f"{game.name} "
                yield from (f"json {owner}{key}" for key in keys(schema, schema, kind))


def protocol():
    for name, method in METHODS.items():
        yield f"method {name}{signature(method).replace('hall, ', '').replace('hall', '')}"
    for kind in referee.Report, referee.Problem:
        fields = (field.name for field in attrs.fields(kind) if field.name[0] != "_")
        yield f"json {kind.__name__.lower()}: {' '.join(fields)}"


def lines():
    return list(dict.fromkeys([*python(), *commands(), *protocol(), *games()]))


if __name__ == "__main__":
    print("\n".join(lines()))
