"""What a picture marks as being at fault: cells, or else the pieces that the fault is about."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import evolve, frozen

from referee.grid import Cell
from referee.scene import Board, Hull, Mark, Outline, Outlines, Panel, Piece, Scene, Zones

Markable: TypeAlias = Cell | Outline | Piece
Lit = TypeVar("Lit", Hull, Mark, Outline, Piece)


class _Named(NamedTuple):
    """Something in a panel, with its name and the title or board's owner that it is under."""

    name: str
    title: str
    panel: Panel
    thing: Markable


@frozen
class Marking:
    """`cells` by name, on the board of `owner`, or else on the only board or the active ones.

    `pieces` are lists of names, of which the first that names anything counts. Where two sides
    have a piece of one name, it is the one under a title that begins with one of `actors`.
    """

    cells: tuple[str, ...] = ()
    owner: str | None = None
    pieces: tuple[tuple[str, ...], ...] = ()
    actors: tuple[str, ...] = ()

    def found_in(self, scene: Scene) -> dict[int, list[Markable]]:
        """What is marked, by the `id` of its panel."""
        found: dict[int, list[Markable]] = {}
        for board in self._boards(scene) if self.cells else ():
            known = {str(cell): cell for cell in board.grid.cells}
            found[id(board)] = [known[name] for name in map(str, self.cells) if name in known]
        for each in self._pieces(scene):
            found.setdefault(id(each.panel), []).append(each.thing)
        return {panel: list(dict.fromkeys(things)) for panel, things in found.items()}

    def _boards(self, scene: Scene) -> list[Board]:
        boards = boards_of(scene)
        if self.owner is None:
            return [board for board in boards if board.active or len(boards) == 1]
        return [board for board in boards if board.owner in (self.owner, "")]

    def _pieces(self, scene: Scene) -> list[_Named]:
        for names in self.pieces:
            wanted = set(map(bare, names)) - {""}
            if named := [each for each in _named(scene) if bare(each.name) in wanted]:
                own = [each for each in named if self._is_own(str(each.title))]
                return [each for each in named if not own or each in own or not each.title]
        return []

    def _is_own(self, title: str) -> bool:
        return any(re.match(rf"{re.escape(actor)}(?![\w-])", title) for actor in self.actors)


UNMARKED = Marking()


def bare(name: object) -> str:
    """A name as it is compared, since a picture may punctuate it otherwise than a record."""
    return "".join(filter(str.isalnum, str(name).casefold()))


def boards_of(scene: Scene) -> list[Board]:
    return [panel for column in scene.columns for panel in column if isinstance(panel, Board)]


def _named(scene: Scene) -> Iterator[_Named]:
    for panel in (panel for column in scene.columns for panel in column):
        if isinstance(panel, Board):
            counters = (mark for mark in panel.marks if mark.shape == "counter")
            cells = [(str(mark.hint).partition(",")[0], mark.cell) for mark in counters]
            cells += [(hull.name, cell) for hull in panel.hulls for cell in hull.cells]
            for name, cell in cells:
                if cell in panel.grid:
                    yield _Named(name, panel.owner, panel, panel.grid.cell(*cell))
        elif isinstance(panel, Outlines):
            yield from (_Named(ship.name, panel.title, panel, ship) for ship in panel.ships)
        elif isinstance(panel, Zones):
            for zone in panel.zones:
                for title in panel.title, zone.title:
                    yield from (_Named(piece.name, title, panel, piece) for piece in zone.pieces)


def unlit(scene: Scene) -> Scene:
    """The scene with nothing picked out, and no arrows."""
    return evolve(scene, columns=tuple(tuple(map(_unlit, column)) for column in scene.columns))


def _unlit(panel: Panel) -> Panel:
    if isinstance(panel, Board):
        return evolve(panel, marks=_dimmed(panel.marks), hulls=_dimmed(panel.hulls), arrows=())
    if isinstance(panel, Outlines):
        return evolve(panel, ships=_dimmed(panel.ships))
    if isinstance(panel, Zones):
        zones = (evolve(zone, pieces=_dimmed(zone.pieces)) for zone in panel.zones)
        return evolve(panel, zones=tuple(zones))
    return panel


def _dimmed(things: tuple[Lit, ...]) -> tuple[Lit, ...]:
    return tuple(evolve(each, latest=False) for each in things)
