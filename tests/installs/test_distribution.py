"""The wheel in a clean environment; with EVERY_INSTALL=1, every other way and Python too."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.installs.conftest import ROOT, Environment

everywhere = pytest.mark.skipif(not os.environ.get("EVERY_INSTALL"), reason="set EVERY_INSTALL=1")


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    for python in *pyenv.glob(f"{version}.*/bin/python"), shutil.which(f"python{version}"):
        if python and subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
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


@everywhere
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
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
