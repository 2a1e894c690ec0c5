"""The cookbook's rules are small, and use only what any stranger can. Each game tests its own."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import referee
from tests.docs import public

FOLDER = Path(__file__).parents[2] / "examples" / "house_rules"
COOKBOOK = {
    "battleship": "mines islands bomb sonar manoeuvre repair reinforcement one_lie",
    "naval-panic": "minefields dreadnought",
    "broadside": "boarding jokers",
    "war-at-sea": "second_wave",
    "battle-board": "weather",
}
GAME_OF = {name: game for game, names in COOKBOOK.items() for name in names.split()}
PUBLIC = {*public.FOR_PLUGINS, *public.PLUGINS}


def trespasses(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [each.name for each in node.names if each.name != "referee"]
        elif isinstance(node, ast.ImportFrom) and node.module != "attrs":
            offered = import_module(node.module).__all__ if node.module in PUBLIC else ()
            found += [each.name for each in node.names if each.name not in offered]
        elif isinstance(node, ast.Attribute):
            sets_state = isinstance(node.ctx, ast.Store) or node.attr == "set_private"
            found += [node.attr] * (sets_state or node.attr.startswith("_"))
    return found


@pytest.mark.parametrize("name", GAME_OF)
def test_a_rule_is_short_and_keeps_to_the_public_interface(name):
    source = (FOLDER / f"{name}.py").read_text("utf-8")
    assert len([line for line in source.splitlines() if line.strip()]) <= 35
    assert trespasses(source) == []


def test_a_trespass_would_be_seen():
    source = "from referee_sea_battle.state import Layout\nstep.turn = view._notes"
    assert sorted(trespasses(source)) == ["Layout", "_notes", "turn"]


@pytest.mark.parametrize("name", GAME_OF)
def test_a_rules_record_is_valid_and_needs_the_rule(name):
    plugins, rule = [FOLDER / f"{name}.py"], name.replace("_", "-")
    text = (FOLDER / "records" / f"{name}.game").read_text("utf-8")
    (report,) = referee.check_text(text, plugins=plugins)
    assert (report.status, report.game) == ("valid", GAME_OF[name])
    match = referee.resume(text, plugins=plugins)
    assert rule in match.record().house_rules
    data = referee.to_data(match.record()) | {"house_rules": [], "revisions": {}}
    assert picture_of(data) != match.scene("table")


def picture_of(record):
    try:
        return referee.resume(record).scene("table")
    except (referee.Illegal, referee.Unreadable):
        return None
