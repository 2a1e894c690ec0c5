"""Both fields, with each shot's salvo number and the outlines of the ships."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from referee.fleet import Call, Hits, Layout
from referee.frozen import Log
from referee.grid import Cell
from referee.rules import Event
from referee.scene import Board, Colour, Hull, Mark, Outline, Outlines, Panel, Scene, side_colours
from referee_sea_battle.declarations import keeps_apart
from referee_sea_battle.events import Moved, Placed, Salvo, written
from referee_sea_battle.questions import has_fleet, is_sunk, next_to_fire
from referee_sea_battle.state import FIRING, View, Waters, defender, fleet_of, side_of


class _Shot(NamedTuple):
    """The `salvo` that left the mark on a cell, and the `call` on that shot, if shots get one."""

    salvo: Salvo
    call: Call | None


class _Chart:
    """The marks on one side's field. The steps of a replay share one, and add only their own."""

    def __init__(self, waters: Waters, layout: Layout | None, counted: bool) -> None:
        self._repairs, self._layout, self._counted = waters.repairs, layout, counted
        self._salvos: Log[Salvo] = Log()
        self.marks: dict[Cell, Mark] = {}
        self.strikes: dict[Cell, _Shot] = {}

    def leads_to(self, waters: Waters, layout: Layout | None) -> bool:
        """Whether nothing has happened since it was drawn but more salvos."""
        same = (self._repairs, self._layout) == (waters.repairs, layout)
        return same and len(self._salvos) + len(self._new(waters)) == len(waters.salvos)

    def catch_up(self, waters: Waters) -> None:
        """Mark the first shot at each cell, or the first since its last repair."""
        repaired = {cell: salvos for salvos, cell in waters.repairs}
        for salvo in reversed(self._new(waters)):
            for place, cell in enumerate(salvo.cells):
                if cell not in self.marks and salvo.number > repaired.get(cell, 0):
                    call = None if self._counted else salvo.answer[place]
                    shot = _Shot(salvo, call if isinstance(call, Call) else None)
                    self.marks[cell] = _mark(cell, shot, self._layout)
                    if shot.call and shot.call.result != "miss":
                        self.strikes[cell] = shot
        self._salvos = waters.salvos

    def _new(self, waters: Waters) -> list[Salvo]:
        last = self._salvos.last
        return list(takewhile(lambda salvo: salvo is not last, reversed(waters.salvos)))


def scene(
    view: View, events: Sequence[Event] | None = None, memo: dict[str, _Chart] | None = None
) -> Scene:
    """It picks out what the `events` tell of, or without them the last salvo."""
    events, charts = _last_salvos(view) if events is None else events, {} if memo is None else memo
    sides = (each for each in side_colours(view.setup.sides).items() if has_fleet(view, each[0]))
    return Scene(tuple(_side(view, *side, events, charts) for side in sides))


def _last_salvos(view: View) -> list[Salvo]:
    """The last salvo, or each side's where the position does not tell which came later."""
    last = {side: salvo for side in view.setup.sides if (salvo := view.public[side].salvos.last)}
    if len(last) < 2 or len(view.setup.sides) > 2:
        return list(last.values())
    if view.outcome or view.turn.waiting[0] not in view.seats:
        final = [salvo for side, salvo in last.items() if not view.public[side].afloat]
        return final or list(last.values())
    side = side_of(view, view.turn.waiting[0])
    own = last[view.settings.enemy[side]]
    damage = any(isinstance(told, Hits) or told.result != "miss" for told in own.answer)
    return [own if next_to_fire(view, side, damage) == side else last[side]]


def _side(
    view: View, side: str, colour: Colour, events: Sequence[Event], charts: dict[str, _Chart]
) -> tuple[Panel, ...]:
    settings, seats = view.settings, view.setup.sides[side]
    is_own, waters = view.seat in seats, view.public[side]
    layout = view.private if is_own else view.private_of(side)
    salvos = [e for e in events if isinstance(e, Salvo) and defender(view, e) == side]
    arrived = {e.ship for e in events if isinstance(e, Placed | Moved) and e.seat in seats}
    chart = charts.get(side)
    if chart is None or not chart.leads_to(waters, layout):
        chart = charts[side] = _Chart(waters, layout, settings.announce == "counts")
    chart.catch_up(waters)
    strikes = chart.strikes
    if layout and layout.berths:
        hulls = tuple(
            Hull(tuple(b.cells), colour, name, b.cells.isdisjoint(waters.fresh), name in arrived)
            for name, b in layout.berths.items()
        )
    else:
        wrecks = _wrecks(view, side, strikes).items()
        hulls = tuple(Hull(tuple(cells), colour, name, True) for name, cells in wrecks)
    latest = {cell for salvo in salvos for cell in salvo.cells if cell in chart.marks}
    lit = {cell: evolve(chart.marks[cell], latest=True) for cell in latest}
    marks = tuple((chart.marks | lit).values())
    struck = {name for salvo in salvos for name in _struck(salvo, hulls)}
    outlines = tuple(
        evolve(outline, latest=outline.name in struck)
        for outline in _outlines(view, side, colour, hulls, strikes)
    )
    aimed_at = is_own != (view.turn.phase == FIRING)
    active = aimed_at and view.seat in view.turn.waiting and side not in view.out
    board = Board(f"{side}'s field", settings.grid, marks, hulls, active, side)
    score = "" if settings.announce == "hits" else f": {len(waters.sunk)} of {len(outlines)} sunk"
    return board, Outlines(f"{side}'s fleet{score}", outlines)


def _mark(cell: Cell, shot: _Shot, layout: Layout | None) -> Mark:
    (salvo, call), number = shot, str(shot.salvo.number)
    text, hint = "" if call else number, f"salvo {number}: {call or written(salvo.answer)}"
    # Which shots of a Sea Battle salvo hit is drawn only from the layout, if that is known.
    if (call and call.result != "miss") or (layout and cell in layout.cells):
        return Mark(cell, "cross", "gold", text, hint=hint)
    return Mark(cell, "dot" if call else "peg", "white", text, hint=hint)


def _struck(salvo: Salvo, hulls: tuple[Hull, ...]) -> set[str | None]:
    """The ships that a salvo is known to have hit."""
    hits = [told for told in salvo.answer if isinstance(told, Hits) or told.result != "miss"]
    names = {told.ship for told in hits}
    if None in names:
        names |= {hull.name for hull in hulls if not set(hull.cells).isdisjoint(salvo.cells)}
    return names


def _wrecks(view: View, side: str, strikes: dict[Cell, _Shot]) -> dict[str, list[Cell]]:
    """The sunk ships whose cells follow from what was announced, by name."""
    named: dict[str | None, list[Cell]] = {}
    wrecks: dict[str, list[Cell]] = {}
    fleet = fleet_of(view, side)
    # Where whole ships may not touch, hits that touch are on one ship.
    by_touch = keeps_apart(view.setup) and view.setup.enforces("ship-shape")
    by_touch = by_touch and all(ship.is_joined for ship in fleet)
    for cell, (_, call) in strikes.items():
        assert call is not None
        cells = named.setdefault(call.ship, [])
        cells.append(cell)
        if call.result != "sunk":
            continue
        if view.settings.announce != "ships":
            if not by_touch:
                continue
            cells = [cell]
            for each in cells:
                cells += [n for n in view.grid.around(each) if n in strikes and n not in cells]
        alike = (ship.name for ship in fleet if ship.name not in wrecks and ship.can_take(cells))
        if name := call.ship or next(alike, None):
            wrecks[name] = cells
    return wrecks


def _outlines(
    view: View, side: str, colour: Colour, hulls: tuple[Hull, ...], strikes: dict[Cell, _Shot]
) -> list[Outline]:
    waters = view.public[side]
    hits: dict[str | None, list[str]] = {}
    for salvo in waters.salvos if view.settings.announce == "counts" else ():
        for told in salvo.answer:
            if isinstance(told, Hits):
                hits.setdefault(told.ship, []).extend([str(salvo.number)] * told.hits)
    owners = {cell: hull.name for hull in hulls for cell in hull.cells}
    for cell, (salvo, call) in strikes.items():
        hits.setdefault(owners.get(cell, call.ship if call else None), []).append(str(salvo.number))
    down, outlines = {*waters.sunk, *(hull.name for hull in hulls if hull.sunk)}, []
    for ship in fleet_of(view, side):
        sunk = ship.name in down or is_sunk(view, side)
        slots = hits.get(ship.name, []) + ["x" if sunk else ""] * ship.size
        outlines.append(Outline(ship.name, tuple(slots[: ship.size]), colour, sunk))
    return outlines
