"""Boards of lettered columns and numbered rows, with headings and terrain."""

from typing import TYPE_CHECKING

from referee.grid.board import CellSet, Grid
from referee.grid.cell import Cell, heading_of
from referee.grid.heading import Heading

__all__ = ["Cell", "CellSet", "Grid", "Heading", "Terrain", "heading_of"]

if TYPE_CHECKING:
    from referee.grid.terrain import Terrain
else:
    # Imported on use, since most games have none.
    def __getattr__(name: str) -> object:
        if name != "Terrain":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from referee.grid.terrain import Terrain

        return Terrain
