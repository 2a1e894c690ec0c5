"""Boards of lettered columns and numbered rows, with headings and terrain."""

from referee.grid.board import CellSet, Grid
from referee.grid.cell import Cell, heading_of
from referee.grid.heading import Heading
from referee.grid.terrain import Terrain

__all__ = ["Cell", "CellSet", "Grid", "Heading", "Terrain", "heading_of"]
