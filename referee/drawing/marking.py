"""The cells of a fault, and which board they lie on."""

from functools import lru_cache

from attrs import frozen

from referee.grid import Cell, Grid
from referee.scene import Board, Panel, Scene


@frozen
class Marking:
    """Cells by name, on the board of `owner`, or else on the only board or the active ones."""

    cells: tuple[str, ...] = ()
    owner: str | None = None

    def on(self, panel: Panel, scene: Scene) -> list[Cell]:
        if not self.cells or not isinstance(panel, Board):
            return []
        if self.owner is None:
            meant = panel.active or len(boards_of(scene)) == 1
        else:
            meant = panel.owner in (self.owner, "")
        known = _by_name(panel.grid) if meant else {}
        return [known[name] for name in dict.fromkeys(map(str, self.cells)) if name in known]


UNMARKED = Marking()


def boards_of(scene: Scene) -> list[Board]:
    return [panel for column in scene.columns for panel in column if isinstance(panel, Board)]


@lru_cache(maxsize=4)
def _by_name(grid: Grid) -> dict[str, Cell]:
    return {str(cell): cell for cell in grid.cells}
