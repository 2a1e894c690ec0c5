"""The shape of the source. import-linter holds the layers."""

import ast
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
CORE = sorted((ROOT / "referee").rglob("*.py"))
PACKAGES = ["referee", *sorted(path.name for path in (ROOT / "plugins").glob("referee_*"))]


def circle_in(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def private_reaches(source):
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and not node.attr.endswith("__")
        and ast.unparse(node.value) not in ("self", "cls")
    ]


@pytest.mark.parametrize("package", PACKAGES)
def test_no_files_import_each_other_in_a_circle(package):
    # grimp counts imports inside functions and under TYPE_CHECKING too.
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(imports) > 5
    assert circle_in(imports) is None


def test_no_folder_of_the_core_has_more_than_twenty_files():
    folders = {file.parent for file in CORE}
    sizes = Counter(file.parent for each in folders for file in each.iterdir() if file.is_file())
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_the_core_seldom_reaches_into_private_names():
    found = [each for file in CORE for each in private_reaches(file.read_text("utf-8"))]
    assert len(found) <= 30, found


def test_no_two_classes_of_the_core_share_a_name():
    nodes = (node for file in CORE for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert names["Match"] == 1
    assert [name for name, uses in names.items() if uses > 1] == []


def test_these_checks_see_what_they_look_for():
    assert circle_in({"a": {"b"}, "b": {"c"}, "c": {"a"}})
    assert private_reaches("self._a; cls._b; x.__class__; self.x._c") == ["self.x._c"]
