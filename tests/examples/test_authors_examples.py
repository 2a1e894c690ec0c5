from pathlib import Path

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_example_house_rule_keeps_ships_off_every_edge():
    terms = {"plugins": [EXAMPLES / "house_rules/open_water.py"], "house_rules": ["open-water"]}
    match = referee.start("battleship", **terms)
    for cells in ("A5-B5", "I5-J5", "E1-E2", "E9-E10"):
        assert_breaks(match, "red", f"place destroyer {cells}", "off-the-edge")
    assert_legal(match, "red", "place destroyer B2-B3")
    assert assert_conforms("battleship", twins=4, games=1, **terms).finished == 1


def test_the_example_game_passes_its_own_tests(pytester):
    quick = "-p", "no:cacheprovider", "-p", "no:hypothesispytest"
    pytester.inline_run(EXAMPLES / "liars_dice", *quick).assertoutcome(passed=9)
