"""A match loads the plugins that it needs, and every stranger's."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import referee
from tests import pig

RULE = """
import referee
rule = referee.HouseRule("calm", "Nothing changes.")
referee_house_rules = referee.hookimpl(lambda: [rule])
"""


@pytest.fixture
def run(tmp_path):
    info = tmp_path / "strangers-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: strangers\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[referee]\nanything = a_rule\nwreck = a_wreck\n")
    (tmp_path / "a_rule.py").write_text(RULE)
    (tmp_path / "a_wreck.py").write_text("raise RuntimeError('sunk')")

    def run(code):
        command = [sys.executable, "-c", f"import referee, sys\n{code}"]
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


def test_one_game_loads_one_family_and_still_finds_a_strangers_rule(run):
    code = "referee.start('battleship', house_rules=['calm', 'salvo'])\n"
    code += "print({name.split('.')[0] for name in sys.modules if name.startswith('referee_')})"
    assert run(code) == "{'referee_sea_battle'}\n"


def test_a_name_that_is_missing_is_looked_for_everywhere(run):
    said = run("referee.start('battleship', house_rules=['open-port'])")
    assert "the house rule open-port fits naval-panic, not battleship" in said
    assert "did you mean 'broadside'? (not loaded: a_wreck" in run("referee.start('brodside')")


def install(folder, name, entry_points):
    info = folder / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_bytes(entry_points)


@pytest.mark.parametrize(
    "text", [b"[console_scripts]\nno sign\n", b"\xff[x]", b"[referee]\nno sign\n"]
)
def test_another_packages_broken_entry_points_stop_nothing(run, tmp_path, text):
    install(tmp_path, "rotten", text)
    assert (
        run("print(referee.start('battleship', house_rules=['calm']).seats)") == "('red', 'blue')\n"
    )
    assert ("rotten" in run("referee.start('chess')")) == (b"referee" in text)


def test_a_module_that_is_listed_twice_is_loaded_once(run, tmp_path):
    install(tmp_path, "again", b"[referee]\nbroadside = holder:referee_broadside\n")
    (tmp_path / "holder.py").write_text("import referee_broadside")
    assert run("print(referee.start('broadside').outcome)") == "None\n"


@pytest.mark.parametrize("hook", ["games", "checks", "scoring", "endings", "house_rules"])
def test_a_hook_that_forgets_its_return_is_named(hook):
    hooks = {name: getattr(pig, name) for name in dir(pig) if name.startswith("referee_")}
    forgetful = SimpleNamespace(**hooks | {f"referee_{hook}": referee.hookimpl(lambda: None)})
    with pytest.raises(referee.PluginError, match=f"referee_{hook}: it returns nothing"):
        referee.start("pig", plugins=[forgetful])
