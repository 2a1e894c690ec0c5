from xml.etree import ElementTree

import pytest

import referee
from referee.drawing import to_panels
from referee.grid import Grid
from referee.scene import Board, Scene
from tests.drawing.scenes import GAMES, alone, everything

TWO = Scene(
    (
        (Board("mine", Grid(2, 2, "АБ"), owner="red"),),
        (Board("theirs", Grid(2, 2, "АБ"), active=True, owner='"blue"'),),
    )
)


def panels(scene, **how):
    return [ElementTree.fromstring(svg) for column in to_panels(scene, **how) for svg in column]


def named(panel, attribute):
    return [each.get(attribute) for each in panel.iter() if each.get(attribute)]


def test_every_board_names_its_owner_and_on_request_its_cells():
    found = panels(TWO, clickable=True)
    assert [(each.get("data-owner"), each.get("data-active")) for each in found] == [
        ("red", None),
        ('"blue"', ""),
    ]
    assert [named(each, "data-cell") for each in found] == [["А1", "Б1", "А2", "Б2"]] * 2
    assert [named(each, "data-cell") for each in panels(TWO)] == [[], []]


@pytest.mark.parametrize(
    ("scene", "owner", "wanted"),
    [
        (TWO, None, [[], ["Б2"]]),
        (TWO, "red", [["Б2"], []]),
        (alone(Board("", Grid(2, 2, "АБ"))), None, [["Б2"]]),
        (alone(Board("", Grid(2, 2, "АБ"))), "red", [["Б2"]]),
    ],
)
def test_cells_are_marked_once_on_the_board_that_is_meant(scene, owner, wanted):
    found = panels(scene, marked=["Б2", "Б2", "Б9", "<nonsense>"], owner=owner)
    assert [named(each, "data-marked") for each in found] == wanted


@pytest.mark.parametrize("game", [*GAMES, "WWW <long> " * 9])
def test_only_a_board_is_wider_than_a_phone_and_no_lettering_is_tiny(game):
    scene = referee.start(game).scene("table") if game in GAMES else everything(game)
    for panel in panels(scene):
        assert panel.get("data-panel") == "board" or int(panel.get("width")) <= 352
        assert min(map(float, named(panel, "font-size"))) >= 9
