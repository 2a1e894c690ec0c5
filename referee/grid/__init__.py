"""Boards of squares or hexes, with lettered columns, numbered rows, headings and terrain."""

from referee.grid.board import CellSet, Grid
from referee.grid.cell import Cell, heading_of
from referee.grid.heading import Heading
from referee.grid.hexes import HexGrid
from referee.grid.terrain import Terrain

__all__ = ["Cell", "CellSet", "Grid", "Heading", "HexGrid", "Terrain", "heading_of"]
