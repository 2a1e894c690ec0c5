"""What is public: the modules, their names and the commands."""

import ast
import dis
import inspect
from importlib import import_module

import attrs
import click

from referee.cli import main

CONCEPTS = "cards dice fleet fleet.search frozen grid hidden scene tables text turns"
FOR_PLUGINS = ["referee", *(f"referee.{name}" for name in f"rules flags {CONCEPTS}".split())]
PLUGINS = [
    f"referee_{n}" for n in ["sea_battle", "naval_panic", "broadside", "war_at_sea", "battle_board"]
]
OTHERS = ["referee.drawing", "referee.testing", "referee.testing.strategies"]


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


def commands(command=main, path="referee"):
    options = (p for p in command.params if isinstance(p, click.Option))
    yield f"command {path}"
    yield from (f"command {path} {flag}" for option in options for flag in option.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")
