import types
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import referee
from referee.discovery.catalog import catalog
from referee.drawing import to_svg, to_text
from referee.grid import Cell, Grid, Heading
from referee.scene import Board, Hull, Mark, Scene
from tests.drawing.scenes import alone, cells, everything

SHAPES = {"svg", "g", "rect", "circle", "path", "text", "title"}


def elements(svg):
    return [(each.tag.partition("}")[2], each) for each in ElementTree.fromstring(svg).iter()]


def texts(svg, tag="text"):
    return [each.text for name, each in elements(svg) if name == tag]


@given(st.text(st.characters(), max_size=40))
@example('"><script>alert(1)</script><a onload="x')
@example("\x00\ud800\uffff]]>&amp;")
def test_any_text_gives_a_well_formed_picture_of_plain_shapes(word):
    found = elements(to_svg(everything(word)))
    assert {name for name, _ in found} <= SHAPES
    assert not [key for _, each in found for key in each.attrib if key.startswith("on")]


def test_markup_in_a_name_is_shown_as_it_was_typed():
    assert texts(to_svg(everything("<b>&amp;"))).count("<b>&amp;") >= 15


def test_only_an_active_board_names_its_cells_for_clicking():
    def named(active):
        svg = to_svg(alone(Board("", Grid(2, 2, "АБ"), active=active)))
        return [each.get("data-cell") for _, each in elements(svg) if each.get("data-cell")]

    assert named(True) == ["А1", "Б1", "А2", "Б2"]
    assert named(False) == []


def test_a_mark_is_named_in_the_letters_of_its_own_grid():
    for grid, name in ((Grid(2, 2), "B1"), (Grid(2, 2, "АБ"), "Б1")):
        board = Board("", grid, (Mark(grid.cell(2, 1), "peg", "red", hint="here"),))
        assert texts(to_svg(alone(board)), "title") == [f"{name}: here"]


@pytest.mark.parametrize(("heading", "degrees"), [("N", 0), ("E", 90), ("SE", 135), ("NW", 315)])
def test_a_counter_points_along_its_heading(heading, degrees):
    mark = Mark(Cell(1, 1), "counter", "red", heading=Heading[heading])
    turns = [
        e.get("transform", "") for _, e in elements(to_svg(alone(Board("", Grid(1, 1), (mark,)))))
    ]
    assert [int(turn[7:-1]) % 360 for turn in turns if turn.startswith("rotate")] == [degrees]


@pytest.mark.parametrize("draw", [to_svg, to_text])
def test_what_lies_off_the_board_is_left_out(draw):
    stray = Mark(Cell(9, 9), "counter", "red", hint="lost")
    assert draw(alone(Board("", Grid(2, 2), (stray,)))) == draw(alone(Board("", Grid(2, 2))))


@pytest.mark.parametrize("draw", [to_svg, to_text])
def test_an_unknown_colour_or_an_empty_scene_is_still_drawn(draw):
    assert "raft" in draw(alone(Board("", Grid(2, 2), (), (Hull(cells("A1"), "mauve", "raft"),))))
    assert "nothing" in draw(Scene(((),), "nothing"))


def test_jupyter_is_shown_a_spectators_picture():
    match = referee.start("sea-battle")
    before = match._repr_svg_()
    match.play("red", "place cruiser A1-A3")
    assert match._repr_svg_() == before
    assert "sea-battle, as a spectator sees it" in texts(before)
    assert "cruiser" in texts(to_svg(match.scene("red")), "title")


def test_a_scene_of_something_other_than_panels_is_the_plugins_fault():
    game = attrs.evolve(catalog().game("sea-battle")[0], name="odd", scene=lambda _: alone("oops"))
    plugin = types.ModuleType("odd_plugin")
    plugin.referee_games = referee.hookimpl(lambda: [game])
    with pytest.raises(referee.PluginError, match=r"odd_plugin.*hold panels, not 'oops'"):
        referee.start("odd", plugins=[plugin]).scene(None)
