import json

import pytest

import referee
from referee.rules import Fault, says

GAMES = [game["name"] for game in referee.games()]


def test_the_games_come_in_order_with_their_house_rules():
    assert sorted(GAMES) == GAMES
    [battleship] = (game for game in referee.games() if game["name"] == "battleship")
    assert (battleship["seats"], battleship["seat_counts"][-1]) == (["red", "blue"], 8)
    assert "no-touching" in [rule["name"] for rule in battleship["house_rules"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_description_is_json_and_holds_the_rules_of_the_core(game):
    described = referee.describe(game)
    assert json.loads(json.dumps(described)) == described
    assert list(described) == ["rules", "options", "actions", "phases", "schemas"]
    assert described["rules"]["core/stale"]["codes"] == {"stale": ["seat", "played"]}
    assert described["actions"]["table: forfeit"]["usage"].startswith("forfeit")
    assert list(described["options"]) == list(described["schemas"]["options"]["properties"])


def test_a_rule_has_the_codes_that_it_declares_or_else_its_own_name():
    from referee_sea_battle import Fire

    house = referee.HouseRule("polite", "Be polite.", games=("battleship",))

    @house.check("corner", "Spare the corner.", on=Fire)
    @says("cornered", "{seat} fires at a corner", "cells")
    def corner(view, fire):
        return Fault("cornered", seat=view.seat, cells=fire.cells)

    @house.check("quiet", "Be quiet.", on=Fire)
    def quiet(view, fire):
        return "too loud"

    rules = referee.describe("battleship", [house])["rules"]
    assert rules["polite/corner"]["codes"] == {"cornered": ["seat", "cells"]}
    assert rules["polite/quiet"] == {"kind": "check", "text": "Be quiet.", "codes": {"quiet": []}}
    assert rules["battleship/fleet-sunk"]["codes"] == {}


def test_a_plugin_is_described_once_it_is_given():
    plugins = ["examples/house_rules/open_water.py"]
    rules = referee.describe("battleship", ["open-water"], plugins=plugins)["rules"]
    assert any(id.startswith("open-water/") for id in rules)
    assert "open-water" in json.dumps(referee.games(plugins=plugins))
    with pytest.raises(referee.BadSetup) as raised:
        referee.describe("battleship", ["open-water"])
    assert raised.value.code == "unknown-house-rule"
