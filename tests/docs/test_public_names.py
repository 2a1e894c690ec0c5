import ast
import inspect
import sys
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

import pytest

from tests.docs import public


def test_every_public_name_has_a_docstring():
    named = list(public.names())
    constants = {
        name
        for module in list(sys.modules)
        if module.startswith("referee") and getattr(sys.modules[module], "__spec__", None)
        for name in public.described_constants(module)
    }
    bare = []
    for name, thing in named:
        own = inspect.isclass(thing) or inspect.isfunction(thing) or isinstance(thing, property)
        if own and (thing.__doc__ or not name.startswith("referee.flags.")):
            inherited = name.endswith((".read", ".usage", ".keyword"))
            bare += [] if thing.__doc__ or inherited else [name]
        elif name.rpartition(".")[0] in sys.modules and name.rpartition(".")[2] not in constants:
            bare.append(name)
    assert bare == []


@pytest.mark.parametrize("plugin", public.PLUGINS)
def test_a_bundled_plugin_imports_only_what_a_stranger_could(plugin):
    private = []
    for file in Path(import_module(plugin).__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "referee":
                known = node.module in public.FOR_PLUGINS
                offered = import_module(node.module).__all__ if known else ()
                private += [
                    f"{file.name}: {node.module}.{alias.name}"
                    for alias in node.names
                    if alias.name not in offered
                    and f"{node.module}.{alias.name}" not in public.FOR_PLUGINS
                ]
    assert private == []


def test_the_type_hints_of_every_public_class_and_function_can_be_read():
    failed = {}
    for name, thing in public.names():
        thing = thing.fget if isinstance(thing, property) else thing
        if inspect.isclass(thing) or inspect.isfunction(thing):
            try:
                get_type_hints(thing)
                if inspect.isclass(thing) and inspect.isfunction(thing.__init__):
                    get_type_hints(thing.__init__)
            except NameError as error:
                failed[name] = str(error)
    assert failed == {}
