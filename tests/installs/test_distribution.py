"""The wheel in a clean environment; with EVERY_INSTALL=1, every other way and Python too."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.installs.conftest import ROOT, Environment

NEWEST = "3.14"

everywhere = pytest.mark.skipif(not os.environ.get("EVERY_INSTALL"), reason="set EVERY_INSTALL=1")


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    for python in *pyenv.glob(f"{version}.*/bin/python"), shutil.which(f"python{version}"):
        if python and subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    assert version != NEWEST or not os.environ.get("NOTHING_MISSING"), f"no Python {version}"
    pytest.skip(f"there is no Python {version} here")


def use(environment):
    """What a user does first, with every dependency and every data file of the package."""
    run, examples = environment.run, ROOT / "examples"
    games = [line.split()[0] for line in run("referee", "games").stdout.splitlines()[2:] if line]
    assert len(games) == 7
    assert "valid" in run("referee", "check", examples / "records").stdout
    kept = run("referee", "check", "--jobs", "2", ROOT / "tests" / "compatibility" / "format-1")
    assert "valid" in kept.stdout
    assert "salvo-size" in run("referee", "check", examples / "faulty.game", code=1).stdout
    run("referee", "show", examples / "records" / "broadside-red-wins.game", "--html", "a.html")
    assert "<svg" in (environment.folder / "a.html").read_text("utf-8")
    forces = run("referee", "battle-board", "forces", examples / "battle-board" / "central.xlsx")
    assert "muster" in forces.stdout
    assert "wins" in run("referee", "play", "battleship", input="red: resign\n").stdout
    request = '{"jsonrpc": "2.0", "id": 1, "method": "schemas", "params": {"game": "war-at-sea"}}'
    assert '"result"' in run("referee", "serve", input=request).stdout
    assert list(environment.home.rglob("referee/py.typed"))


def test_the_wheel_installs_and_works(wheel, clean_venv):
    clean_venv.install(wheel)
    use(clean_venv)


LAZY = """
from typing import TYPE_CHECKING

import referee

if TYPE_CHECKING:
    from referee import HouseRule, View
    from referee_sea_battle import Place

rule = referee.HouseRule("lazy", "No ship lies on A1.", games=["battleship"])


@rule.check("corner", "No ship lies on A1.", on="place")
def corner(view: View, place: Place) -> str | None:
    return "not on A1" if "A1" in map(str, place.cells) else None


@referee.hookimpl
def referee_house_rules() -> list[HouseRule]:
    return [rule]
"""


def test_the_wheel_works_on_the_newest_python_where_annotations_are_lazy(wheel, tmp_path):
    environment = Environment(tmp_path, find_python(NEWEST))
    environment.install(wheel)
    use(environment)
    (tmp_path / "lazy.py").write_text(LAZY)
    record = "game: battleship\nhouse rules: lazy\nred: place destroyer A1-A2\n"
    checked = environment.run("referee", "check", "--plugin", "lazy.py", "-", input=record, code=1)
    assert "lazy/corner" in checked.stdout


def test_an_old_pytest_runs_with_the_plugin_installed(wheel, clean_venv):
    clean_venv.install(wheel, "pytest==6.2.5")
    (clean_venv.folder / "test_own.py").write_text("def test_own():\n    assert 1 + 1 == 2\n")
    # Its rewriting of assertions is older than some of the Pythons that run this.
    assert "1 passed" in clean_venv.run("pytest", "--assert=plain", "test_own.py").stdout


@everywhere
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", NEWEST])
def test_every_way_installs_on_every_python(wheel, tmp_path, version, source):
    environment = Environment(tmp_path, find_python(version))
    sdist = next(wheel.parent.glob("*.tar.gz"))
    environment.install({"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}[source])
    use(environment)


@everywhere
def test_the_lowest_declared_dependencies_work(wheel, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["testing"]
    environment = Environment(tmp_path, sys.executable)
    environment.install(wheel, *(need.replace(">=", "==") for need in needs))
    use(environment)
    environment.run("referee", "new-plugin", "mine", "--into", "mine")
    assert "passed" in environment.run("pytest", "-q", "mine").stdout


def test_pytest_starts_without_a_warning_once_the_games_are_imported(wheel, clean_venv):
    clean_venv.install(wheel, "pytest")
    (clean_venv.folder / "a.game").write_text("game: battleship\n")
    program = "import pytest, referee; referee.games(); "
    program += "exit(pytest.main(['-W', 'error', 'a.game']))"
    assert "1 passed" in clean_venv.run("python", "-c", program).stdout
