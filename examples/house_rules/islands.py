"""Some cells are land, where no ship may lie and no shot may fall."""

import referee
from referee.grid import Cell
from referee.rules import Fault, Option, says
from referee.scene import Layer, Mark
from referee_sea_battle import Fire, Place


def read_cells(text):
    return tuple(Cell.parse(name) for name in text.replace(",", " ").split())


def write_cells(cells):
    return " ".join(map(str, cells))


land = Option("islands", "The cells that are land.", "C3 D3 H5 E8", read_cells, write=write_cells)
rule = referee.HouseRule("islands", __doc__, games="battleship", options=[land])


@rule.check("keep-to-the-sea", "No ship or shot is on land.", on=(Place, Fire))
@says("land", "{cells} {cells:is/are} land")
def keep_to_the_sea(view, action):
    ashore = [cell for cell in action.cells if cell in view.options["islands"]]
    return Fault("land", cells=ashore) if ashore else None


@rule.adjusts("targets")
def only_the_sea(cells, view, seat):
    return cells - view.options["islands"]


@rule.draws()
def draw(view):
    yield Layer([Mark(cell, "ground", "sand") for cell in view.options["islands"]], "island")


@referee.hookimpl
def referee_house_rules():
    return [rule]
