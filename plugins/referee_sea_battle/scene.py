"""Both fields, with each shot's salvo number and the outlines of the ships."""

from referee.grid import Cell
from referee.scene import Board, Colour, Hull, Mark, Outline, Outlines, Panel, Scene
from referee_sea_battle.events import Call, Hits
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import FIRING, View

COLOURS: tuple[Colour, ...] = ("red", "blue")


def scene(view: View) -> Scene:
    columns: list[tuple[Panel, ...]] = [
        (_field(view, seat, colour), _outlines(view, seat, colour))
        for seat, colour in zip(view.seats, COLOURS, strict=True)
        if has_fleet(view, seat)
    ]
    return Scene(tuple(columns))


def _field(view: View, seat: str, colour: Colour) -> Board:
    waters, layout = view.public[seat], view.private_of(seat)
    numbered = view.settings.announce == "counts"
    marks: dict[Cell, Mark] = {}
    for salvo in waters.salvos:
        text, hint = str(salvo.number) if numbered else "", f"salvo {salvo.number}"
        for place, cell in enumerate(salvo.cells):
            call = None if numbered else salvo.answer[place]
            told = f"{hint}: {call}" if call else hint
            # Which shots of a Sea Battle salvo hit is drawn only from the layout, if that is known.
            told_hit = isinstance(call, Call) and call.result != "miss"
            if told_hit or (layout and cell in layout.cells):
                mark = Mark(cell, "cross", "gold", text, hint=told)
            else:
                mark = Mark(cell, "peg" if numbered else "dot", "white", text, hint=told)
            marks.setdefault(cell, mark)
    hulls = tuple(
        Hull(tuple(berth.cells), colour, name, berth.cells.isdisjoint(waters.fresh))
        for name, berth in (layout.berths.items() if layout else ())
    )
    active = view.seat in view.seats and (seat != view.seat) == (view.turn.phase == FIRING)
    return Board(f"{seat}'s field", view.settings.grid, tuple(marks.values()), hulls, active)


def _outlines(view: View, seat: str, colour: Colour) -> Outlines:
    waters = view.public[seat]
    hits: dict[str | None, list[str]] = {}
    fired: set[Cell] = set()
    for salvo in waters.salvos:
        for place, told in enumerate(salvo.answer):
            if isinstance(told, Hits):
                hits.setdefault(told.ship, []).extend([str(salvo.number)] * told.hits)
            elif isinstance(told, Call) and salvo.cells[place] not in fired:
                fired.add(salvo.cells[place])
                hits.setdefault(told.ship, []).append(str(salvo.number))
    outlines = []
    for ship in view.settings.fleet:
        sunk = ship.name in waters.sunk or len(waters.sunk) == len(view.settings.fleet)
        slots = hits.get(ship.name, []) + ["x" if sunk else ""] * ship.size
        outlines.append(Outline(ship.name, tuple(slots[: ship.size]), colour, sunk))
    title = f"{seat}'s fleet: {len(waters.sunk)} of {len(outlines)} sunk"
    return Outlines(
        f"{seat}'s fleet" if view.settings.announce == "hits" else title, tuple(outlines)
    )
