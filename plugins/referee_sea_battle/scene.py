"""Both fields, with each shot's salvo number and the outlines of the ships."""

from attrs import evolve

from referee.grid import Cell
from referee.scene import Board, Colour, Hull, Mark, Outline, Outlines, Panel, Scene
from referee_sea_battle.events import Call, Hits, Salvo, written
from referee_sea_battle.questions import has_fleet, is_sunk
from referee_sea_battle.remembering import remembered
from referee_sea_battle.state import FIRING, View

Strike = tuple[Cell, int, Call]
"""A hit that was called: its cell, the number of its salvo, and the call."""


def scene(view: View) -> Scene:
    one, other = (seat.casefold() for seat in view.setup.sides)
    colours: tuple[Colour, ...] = ("red", "blue")
    if one == "blue" or other == "red":
        colours = colours[::-1]
    seats = zip(view.setup.sides, colours, strict=True)
    return Scene(tuple(_side(view, seat, tint) for seat, tint in seats if has_fleet(view, seat)))


def _side(view: View, seat: str, colour: Colour) -> tuple[Panel, ...]:
    is_own = view.seat in view.setup.sides[seat]
    waters, layout = view.public[seat], view.private if is_own else view.private_of(seat)
    marks, strikes = _shots(view, seat)
    # Which shots of a Sea Battle salvo hit is drawn only from the layout, if that is known.
    for cell in layout.cells - waters.fresh if layout else ():
        if cell in marks and marks[cell].shape != "cross":
            marks[cell] = evolve(marks[cell], shape="cross", colour="gold")
    wrecks = {} if layout and layout.berths else _wrecks(view, strikes)
    hulls = [Hull(tuple(cells), colour, name, True) for name, cells in wrecks.items()]
    hulls += [
        Hull(tuple(berth.cells), colour, name, berth.cells.isdisjoint(waters.fresh))
        for name, berth in (layout.berths.items() if layout else ())
    ]
    aimed_at = is_own != (view.turn.phase == FIRING)
    active = aimed_at and view.seat in view.turn.waiting
    shots = tuple(marks.values())
    field = Board(f"{seat}'s field", view.settings.grid, shots, tuple(hulls), active, seat)
    return field, _outlines(view, seat, colour, hulls, strikes)


def _shots(view: View, seat: str) -> tuple[dict[Cell, Mark], list[Strike]]:
    """What all know of the first shot at each cell: its mark, and its call if it was a hit."""
    numbered, letters = view.settings.announce == "counts", view.settings.grid.columns
    marks: dict[Cell, Mark] = {}
    strikes = []
    for salvo in view.public[seat].salvos:
        for mark, call in _marks_of(salvo, numbered, letters):
            if mark.cell not in marks:
                marks[mark.cell] = mark
                if call is not None:
                    strikes.append((mark.cell, salvo.number, call))
    for cell in salvo.cells if marks else ():
        marks[cell] = evolve(marks[cell], latest=True)
    return marks, strikes


def _bytes(marks: tuple[tuple[Mark, Call | None], ...], *_: object) -> int:
    return sum(400 + len(mark.hint) for mark, _call in marks)


# A replay draws the same shots at every step. Cells of two alphabets can be equal, hence `letters`.
@remembered(16, _bytes)
def _marks_of(salvo: Salvo, numbered: bool, letters: str) -> tuple[tuple[Mark, Call | None], ...]:
    name = f"salvo {salvo.number}"
    if numbered:
        text, hint = str(salvo.number), f"{name}: {written(salvo.answer)}"
        return tuple((Mark(cell, "peg", "white", text, hint=hint), None) for cell in salvo.cells)
    return tuple(
        (Mark(cell, "cross", "gold", hint=f"{name}: {call}"), call)
        if isinstance(call, Call) and call.result != "miss"
        else (Mark(cell, "dot", "white", hint=f"{name}: {call}"), None)
        for cell, call in zip(salvo.cells, salvo.answer, strict=True)
    )


def _wrecks(view: View, strikes: list[Strike]) -> dict[str, list[Cell]]:
    """The sunk ships whose cells follow from what was announced, by name."""
    setup, grid = view.setup, view.settings.grid
    apart = setup.game == "morskoi-boi" or "no-touching" in setup.house_rules
    apart = apart and setup.enforces("ship-shape")
    named: dict[str | None, list[Cell]] = {}
    wrecks: dict[str, list[Cell]] = {}
    struck = set()
    for cell, _, call in strikes:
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


def _outlines(
    view: View, seat: str, colour: Colour, hulls: list[Hull], strikes: list[Strike]
) -> Outlines:
    waters, fleet = view.public[seat], view.settings.fleet
    hits: dict[str | None, list[str]] = {}
    if view.settings.announce == "counts":
        for salvo in waters.salvos:
            for told in salvo.answer:
                assert isinstance(told, Hits)
                hits.setdefault(told.ship, []).extend([str(salvo.number)] * told.hits)
    else:
        owners = {cell: hull.name for hull in hulls for cell in hull.cells}
        for cell, number, call in strikes:
            hits.setdefault(owners.get(cell, call.ship), []).append(str(number))
    down = {*waters.sunk, *(hull.name for hull in hulls if hull.sunk)}
    outlines = []
    for ship in fleet:
        sunk = ship.name in down or is_sunk(view, seat)
        slots = hits.get(ship.name, []) + ["x" if sunk else ""] * ship.size
        outlines.append(Outline(ship.name, tuple(slots[: ship.size]), colour, sunk))
    score = "" if view.settings.announce == "hits" else f": {len(waters.sunk)} of {len(fleet)} sunk"
    return Outlines(f"{seat}'s fleet{score}", tuple(outlines))
