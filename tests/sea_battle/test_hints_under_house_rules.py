"""There is no hint where a house rule would make it false."""

from pathlib import Path

import pytest

import referee
from referee.rules import Undecided
from referee_sea_battle import hint

COOKBOOK = Path(__file__).parents[2] / "examples" / "house_rules"
GAME = """game: battleship
house rules: {rule}
option: fleet = cruiser 3
red: place cruiser A1-A3
blue: place cruiser A1-A3
red: fire J10
{move}
"""


@pytest.mark.parametrize(
    ("name", "move", "has_hint"),
    [
        ("manoeuvre", "blue: steam cruiser E", False),
        ("one_lie", "blue: lie", False),
        ("sonar", "blue: fire J10\nred: sonar E5", False),
        ("sonar", "blue: fire J10", True),
        ("bomb", "blue: bomb E5", True),
        ("islands", "blue: fire J10", True),
    ],
)
def test_from_a_match_a_record_and_a_view(name, move, has_hint):
    plugins = [str(COOKBOOK / f"{name}.py")]
    text = GAME.format(rule=name.replace("_", "-"), move=move)
    match = referee.resume(text, plugins=plugins)
    for game in (match, text):
        if has_hint:
            assert hint(game, "red", plugins=plugins).chances
        else:
            with pytest.raises(Undecided, match=name.replace("_", "-")):
                hint(game, "red", plugins=plugins)
    with pytest.raises(Undecided, match="a view does not show what its house rules have done"):
        hint(match.view("red"), "red", plugins=plugins, events=match.events("red"))
