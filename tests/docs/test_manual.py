import doctest
import re
import shutil
import sys
import types
from functools import cache

import pytest

import referee
from tests.docs.tables import PAGES, ROOT, filled

FENCE = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def pages_with(pattern):
    found = [page for page in PAGES if re.search(pattern, page.read_text("utf-8"))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with("<!-- generated")
def test_generated_tables_match_the_code(page):
    text = page.read_text("utf-8")
    assert text == filled(text), "run `make docs`"


@pages_with("```py|```text\ngame:")
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A page's blocks run in order. One whose fence names a file is saved under that name."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("manual_page")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for language, file, code in FENCE.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(code, "utf-8")
        if language == "python":
            exec(compile(code, page.name, "exec"), vars(module))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, vars(module), page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            vars(module).update(test.globs)
        elif code.startswith("game:") and "..." not in code and not file:
            assert [str(report) for report in referee.check_text(code) if not report.ok] == []


@pages_with(r"\]\((?!http)")
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pages_with(r"\]\((?!http)[^)]*#")
def test_links_to_a_heading_find_it(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    lost = [(f, name) for f, name in links if name not in anchors(page.parent / (f or page.name))]
    assert lost == []


@cache
def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/\S+\.md)\)", (ROOT / "README.md").read_text("utf-8"))
    assert {ROOT / path for path in listed} == set(PAGES) - {ROOT / "README.md"}
