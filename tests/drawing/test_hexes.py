import math
import re

from attrs import evolve

import referee
from referee.drawing import to_svg, to_text
from referee.grid import Cell, Heading, HexGrid
from referee.scene import Board, Compass, Mark
from tests.drawing.scenes import alone
from tests.grid.test_declared import ROAMING, plugin


def test_hexes_as_text_have_outlines_and_even_columns_lie_lower():
    marks = Mark(Cell(2, 1), "counter", "red", "V", Heading.NE), Mark(Cell(3, 2), "ground", "green")
    assert to_text(alone(Board("", HexGrid(3, 2), marks))).splitlines()[:7] == [
        r"   A  B  C",
        r"  __    __",
        "1/  \\__/  \\",
        r" \__/V↗\__/",
        "2/  \\__/##\\",
        r" \__/  \__/",
        r"    \__/",
    ]


def test_a_wide_board_of_hexes_is_cut_into_strips_that_fit():
    text = to_text(alone(Board("", HexGrid(30, 2))), width=41)
    assert max(map(len, text.splitlines())) <= 41 and "AD" in text


def test_a_counter_points_at_the_hex_that_it_would_step_to():
    grid, start = HexGrid(3, 3), Cell(2, 2)
    for heading in grid.headings:
        ahead = Mark(grid.step(start, heading), "peg", "red", hint="ahead")
        ship = Mark(start, "counter", "red", heading=heading, hint="ship")
        svg = to_svg(alone(Board("", grid, (ship, ahead))))
        places = re.findall(r'translate\(([\d.]+) ([\d.]+)\)"><title>', svg)
        (x, y), (far_x, far_y) = (map(float, place) for place in places)
        way = round(math.degrees(math.atan2(far_x - x, y - far_y))) % 360
        assert re.findall(r"rotate\((\d+)\)", svg) == [str(way)]


def test_a_compass_for_hexes_has_six_points():
    scene = alone(Compass("", Heading.SE, tuple("abcdef"), hexes=True))
    assert " ".join(to_text(scene).split()) == "NW f N a NE b (↘ SE) SW e S d SE c"
    assert "rotate(120)" in to_svg(scene) and ">E<" not in to_svg(scene)


def test_a_replay_draws_hexes_and_a_scenes_data_says_so():
    def scene(view):
        return alone(Board("", view.grid, (Mark(view.public, "counter", "red", hint="rover"),)))

    plugins = plugin(evolve(ROAMING, scene=scene))
    match = referee.start("roaming", plugins=plugins)
    match.play("red", "head SE")
    assert "C3: rover" in referee.replay_html(match.record(), plugins=plugins)
    assert referee.to_data(match.scene(None))["columns"][0][0]["grid"]["hexes"] is True
