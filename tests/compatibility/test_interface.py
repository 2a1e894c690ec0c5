import ast
import inspect
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.compatibility import growth, interface


def test_nothing_public_changes_or_goes_and_nothing_becomes_public_by_accident():
    pinned, now = [*growth.pinned(growth.RELEASED), *growth.pinned(growth.ADDED)], growth.lines()
    assert growth.lost(pinned, now) == [], "released programs rely on these; a line may only grow"
    assert sorted(set(now) - set(pinned)) == [], "if these are meant to be public, pin them"


@pytest.mark.parametrize(
    ("old", "new", "grown"),
    [
        ("name f(a, b=)", "name f(a, b=, c=, *, d=, **more)", True),
        ("name f(a, b=)", "name f(a, c=, b=)", False),
        ("name f(a)", "name f(a, b)", False),
        ("name f(a)", "name f(a, *, b)", False),
        ("name f(a, *, b=)", "name f(a)", False),
        ("name f(a)", "name g(a)", False),
        ("json x.y(z): a b", "json x.y(z): a c b", True),
        ("json x.y(z): a b", "json x.y(z): a c", False),
    ],
)
def test_a_line_grows_only_by_what_is_optional(old, new, grown):
    assert growth.has_grown(old, new) == grown


def test_every_public_name_has_a_docstring():
    constants = {
        name
        for module in list(sys.modules)
        if module.startswith("referee") and getattr(sys.modules[module], "__spec__", None)
        for name in interface.described_constants(module)
    }
    bare = []
    for name, thing in interface.names():
        own = inspect.isclass(thing) or inspect.isfunction(thing) or isinstance(thing, property)
        if own and (thing.__doc__ or not name.startswith("referee.flags.")):
            inherited = name.endswith((".read", ".usage", ".keyword"))
            bare += [] if thing.__doc__ or inherited else [name]
        elif name.rpartition(".")[0] in sys.modules and name.rpartition(".")[2] not in constants:
            bare.append(name)
    assert bare == []


@pytest.mark.parametrize("plugin", interface.PLUGINS)
def test_a_bundled_plugin_imports_only_what_a_stranger_could(plugin):
    private = []
    for file in Path(import_module(plugin).__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "referee":
                known = node.module in interface.FOR_PLUGINS
                public = import_module(node.module).__all__ if known else ()
                private += [
                    f"{file.name}: {node.module}.{alias.name}"
                    for alias in node.names
                    if alias.name not in public
                    and f"{node.module}.{alias.name}" not in interface.FOR_PLUGINS
                ]
    assert private == []
