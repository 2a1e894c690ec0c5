import math
import pickle
from itertools import product

import pytest

from referee.grid import Cell, Heading

CLOCKWISE = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]


def test_the_headings_run_clockwise_from_north():
    assert [str(heading) for heading in Heading] == CLOCKWISE


def test_north_is_the_top_of_the_board():
    around = [str(Cell.parse("B2").step(heading)) for heading in Heading]
    assert around == ["B1", "C1", "C2", "C3", "B3", "A3", "A2", "A1"]


def test_the_diagonals_are_those_with_two_letters():
    assert [str(heading) for heading in Heading if heading.diagonal] == ["NE", "SE", "SW", "NW"]


@pytest.mark.parametrize("heading", Heading)
def test_turning_is_a_rotation_by_eighths_of_a_circle(heading):
    for points in range(-17, 18):
        angle = math.radians(45 * (CLOCKWISE.index(heading.name) + points))
        turned = heading.turned(points)
        assert (turned.across, turned.down) == (round(math.sin(angle)), round(-math.cos(angle)))


def test_the_turn_to_another_heading_is_the_shortest_and_about_turn_is_clockwise():
    assert [Heading.W.turn_to(other) for other in Heading] == [2, 3, 4, -3, -2, -1, 0, 1]
    for one, other in product(Heading, Heading):
        assert one.turned(one.turn_to(other)) is other
        assert -3 <= one.turn_to(other) <= 4


def test_a_heading_is_found_by_its_name_and_survives_pickling():
    assert Heading("SW") is Heading.SW is pickle.loads(pickle.dumps(Heading.SW))
    with pytest.raises(ValueError, match="NNE"):
        Heading("NNE")
