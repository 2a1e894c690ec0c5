"""Both fields, with each shot's salvo number and the outlines of the ships."""

from collections.abc import Iterator
from functools import lru_cache

from referee.grid import Cell
from referee.scene import Board, Colour, Hull, Mark, Outline, Outlines, Panel, Scene
from referee_sea_battle.events import Call, Hits, Reply, Salvo, written
from referee_sea_battle.questions import has_fleet, is_sunk
from referee_sea_battle.state import FIRING, View


def scene(view: View) -> Scene:
    one, other = (seat.casefold() for seat in view.seats)
    colours: tuple[Colour, ...] = ("red", "blue")
    if one == "blue" or other == "red":
        colours = colours[::-1]
    seats = zip(view.seats, colours, strict=True)
    return Scene(tuple(_side(view, seat, tint) for seat, tint in seats if has_fleet(view, seat)))


def _side(view: View, seat: str, colour: Colour) -> tuple[Panel, ...]:
    waters, layout = view.public[seat], view.private_of(seat)
    wrecks = {} if layout else _wrecks(view, seat)
    hulls = [Hull(tuple(cells), colour, name, True) for name, cells in wrecks.items()]
    hulls += [
        Hull(tuple(berth.cells), colour, name, berth.cells.isdisjoint(waters.fresh))
        for name, berth in (layout.berths.items() if layout else ())
    ]
    aimed_at = (seat != view.seat) == (view.turn.phase == FIRING)
    active = aimed_at and view.seat in view.turn.waiting
    field = Board(f"{seat}'s field", view.settings.grid, _marks(view, seat), tuple(hulls), active)
    return field, _outlines(view, seat, colour, hulls)


def _marks(view: View, seat: str) -> tuple[Mark, ...]:
    salvos, layout = view.public[seat].salvos, view.private_of(seat)
    # Which shots of a Sea Battle salvo hit is drawn only from the layout, if that is known.
    ships = frozenset(layout.cells if layout else ())
    numbered, last = view.settings.announce == "counts", len(salvos)
    marks: dict[Cell, Mark] = {}
    for salvo in salvos:
        for place, cell in enumerate(salvo.cells):
            if cell not in marks:
                told = salvo.answer if numbered else salvo.answer[place : place + 1]
                hit = cell in ships or _is_hit(salvo, place)
                marks[cell] = _mark(cell, salvo.number, told, numbered, hit, salvo.number == last)
    return tuple(marks.values())


# A replay draws the same shots again at every step. Cells of two alphabets differ in type.
@lru_cache(maxsize=1 << 15, typed=True)
def _mark(cell: Cell, number: int, told: Reply, numbered: bool, hit: bool, latest: bool) -> Mark:
    text, hint = str(number) if numbered else "", f"salvo {number}: {written(told)}"
    if hit:
        return Mark(cell, "cross", "gold", text, hint=hint, latest=latest)
    return Mark(cell, "peg" if numbered else "dot", "white", text, hint=hint, latest=latest)


def _is_hit(salvo: Salvo, place: int) -> bool:
    call = salvo.answer[place] if place < len(salvo.answer) else None
    return isinstance(call, Call) and call.result != "miss"


def _calls(view: View, seat: str) -> Iterator[tuple[Cell, int, Call]]:
    """The first hit on each cell, where shots are answered one by one."""
    seen = set()
    for salvo in view.public[seat].salvos:
        for cell, call in zip(salvo.cells, salvo.answer, strict=False):
            if isinstance(call, Call) and call.result != "miss" and cell not in seen:
                seen.add(cell)
                yield cell, salvo.number, call


def _wrecks(view: View, seat: str) -> dict[str, list[Cell]]:
    """The sunk ships whose cells follow from what was announced, by name."""
    setup, grid = view.setup, view.settings.grid
    apart = setup.game == "morskoi-boi" or "no-touching" in setup.house_rules
    apart = apart and setup.enforces("ship-shape")
    named: dict[str | None, list[Cell]] = {}
    wrecks: dict[str, list[Cell]] = {}
    struck = set()
    for cell, _, call in _calls(view, seat):
        struck.add(cell)
        cells = named.setdefault(call.ship, [])
        cells.append(cell)
        if call.result != "sunk":
            continue
        if view.settings.announce != "ships":
            if not apart:
                continue
            # Where ships may not touch, hits that touch are on one ship.
            cells = [cell]
            for each in cells:
                cells += [
                    near for near in grid.around(each) if near in struck and near not in cells
                ]
        alike = (ship.name for ship in view.settings.fleet if ship.size == len(cells))
        if name := call.ship or next((name for name in alike if name not in wrecks), None):
            wrecks[name] = cells
    return wrecks


def _outlines(view: View, seat: str, colour: Colour, hulls: list[Hull]) -> Outlines:
    waters, fleet = view.public[seat], view.settings.fleet
    hits: dict[str | None, list[str]] = {}
    if view.settings.announce == "counts":
        for salvo in waters.salvos:
            for told in salvo.answer:
                assert isinstance(told, Hits)
                hits.setdefault(told.ship, []).extend([str(salvo.number)] * told.hits)
    else:
        owners = {cell: hull.name for hull in hulls for cell in hull.cells}
        for cell, number, call in _calls(view, seat):
            hits.setdefault(owners.get(cell, call.ship), []).append(str(number))
    down = {*waters.sunk, *(hull.name for hull in hulls if hull.sunk)}
    outlines = []
    for ship in fleet:
        sunk = ship.name in down or is_sunk(view, seat)
        slots = hits.get(ship.name, []) + ["x" if sunk else ""] * ship.size
        outlines.append(Outline(ship.name, tuple(slots[: ship.size]), colour, sunk))
    score = "" if view.settings.announce == "hits" else f": {len(waters.sunk)} of {len(fleet)} sunk"
    return Outlines(f"{seat}'s fleet{score}", tuple(outlines))
