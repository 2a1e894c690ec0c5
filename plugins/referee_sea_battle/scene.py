"""Both fields, with each shot's salvo number and the outlines of the ships."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve, field, frozen

from referee.fleet import Fleet
from referee.grid import Cell, CellSet
from referee.rules import Event
from referee.scene import Board, Colour, Hull, Outline, Outlines, Panel, Scene, side_colours
from referee_sea_battle.declarations import keeps_apart
from referee_sea_battle.events import Hits, Moved, Placed, Salvo
from referee_sea_battle.questions import has_fleet, next_to_fire
from referee_sea_battle.shot_marks import Strike, shots_of
from referee_sea_battle.state import FIRING, Announce, Berth, View, side_of


@frozen
class _Known:
    """All that a viewer knows of one fleet. A miss changes none of it.

    `hit` are the cells of the `berths` that have been fired at. With `apart`, no ships touch.
    """

    # What is long is left out of the hash, since comparing it with itself is much quicker.
    fleet: Fleet = field(hash=False)
    announce: Announce
    apart: bool
    berths: tuple[tuple[str, Berth], ...] = field(hash=False)
    hit: CellSet
    strikes: tuple[Strike, ...] = field(hash=False)
    counted: tuple[tuple[int, Hits], ...] = field(hash=False)
    sunk: tuple[str | None, ...]


def scene(view: View, events: Sequence[Event] | None = None) -> Scene:
    """It picks out what the `events` tell of, or without them the last salvo."""
    events = _last_salvos(view) if events is None else events
    sides = side_colours(view.setup.sides).items()
    return Scene(tuple(_side(view, *side, events) for side in sides if has_fleet(view, side[0])))


def _last_salvos(view: View) -> list[Salvo]:
    """The last salvo, or each side's where the position does not tell which came later."""
    last = {side: salvo for side in view.setup.sides if (salvo := view.public[side].salvos.last)}
    if len(last) < 2:
        return list(last.values())
    if view.outcome or view.turn.waiting[0] not in view.seats:
        final = [salvo for side, salvo in last.items() if not view.public[side].afloat]
        return final or list(last.values())
    side = side_of(view, view.turn.waiting[0])
    own = last[view.settings.enemy[side]]
    damage = any(isinstance(told, Hits) or told.result != "miss" for told in own.answer)
    return [own if next_to_fire(view, side, damage) == side else last[side]]


def _side(view: View, seat: str, colour: Colour, events: Sequence[Event]) -> tuple[Panel, ...]:
    setup, settings, is_own = view.setup, view.settings, view.seat in view.setup.sides[seat]
    waters, layout = view.public[seat], view.private if is_own else view.private_of(seat)
    hit = layout.cells - waters.fresh if layout else settings.grid.set_of()
    shots = shots_of(waters.salvos, settings.announce == "counts", hit)
    known = _Known(
        fleet=settings.fleet,
        announce=settings.announce,
        apart=keeps_apart(setup) and setup.enforces("ship-shape"),
        berths=tuple(layout.berths.items() if layout else ()),
        hit=hit,
        strikes=shots.strikes,
        counted=shots.counted,
        sunk=waters.sunk,
    )
    (hulls, outlines), marks = _fleet(known, colour), shots.marks
    for event in events:
        if isinstance(event, Salvo) and settings.enemy[event.seat] == seat:
            lit = {cell: evolve(marks[cell], latest=True) for cell in event.cells if cell in marks}
            marks = marks | lit
            if names := _struck(event, hulls):
                outlines = tuple(evolve(s, latest=True) if s.name in names else s for s in outlines)
        elif isinstance(event, Placed | Moved) and event.seat in setup.sides[seat]:
            hulls = tuple(evolve(h, latest=True) if h.name == event.ship else h for h in hulls)
    aimed_at = is_own != (view.turn.phase == FIRING)
    active = aimed_at and view.seat in view.turn.waiting
    board = Board(f"{seat}'s field", settings.grid, tuple(marks.values()), hulls, active, seat)
    score = "" if settings.announce == "hits" else f": {len(waters.sunk)} of {len(outlines)} sunk"
    return board, Outlines(f"{seat}'s fleet{score}", outlines)


def _struck(salvo: Salvo, hulls: tuple[Hull, ...]) -> set[str | None]:
    """The ships that a salvo is known to have hit."""
    hits = [told for told in salvo.answer if isinstance(told, Hits) or told.result != "miss"]
    names = {told.ship for told in hits}
    if None in names:
        names |= {hull.name for hull in hulls if not set(hull.cells).isdisjoint(salvo.cells)}
    return names


@lru_cache(maxsize=4)
def _fleet(known: _Known, colour: Colour) -> tuple[tuple[Hull, ...], tuple[Outline, ...]]:
    hulls = [
        _hull(berth.cells, colour, name, sunk=not berth.cells.bits & ~known.hit.bits)
        for name, berth in known.berths
    ] or [Hull(tuple(cells), colour, name, True) for name, cells in _wrecks(known).items()]
    return tuple(hulls), _outlines(known, colour, hulls)


@lru_cache(maxsize=512)
def _hull(cells: CellSet, colour: Colour, name: str, sunk: bool) -> Hull:
    return Hull(tuple(cells), colour, name, sunk)


def _wrecks(known: _Known) -> dict[str, list[Cell]]:
    """The sunk ships whose cells follow from what was announced, by name."""
    grid = known.hit.grid
    named: dict[str | None, list[Cell]] = {}
    wrecks: dict[str, list[Cell]] = {}
    struck = set()
    for cell, _, call in known.strikes:
        struck.add(cell)
        cells = named.setdefault(call.ship, [])
        cells.append(cell)
        if call.result != "sunk":
            continue
        if known.announce != "ships":
            if not known.apart:
                continue
            # Where ships may not touch, hits that touch are on one ship.
            cells = [cell]
            for each in cells:
                cells += [
                    near for near in grid.around(each) if near in struck and near not in cells
                ]
        alike = (ship.name for ship in known.fleet if ship.size == len(cells))
        if name := call.ship or next((name for name in alike if name not in wrecks), None):
            wrecks[name] = cells
    return wrecks


# A ship that has not changed stays the same object, which the drawing recognises at once.
_outline = lru_cache(maxsize=512)(Outline)


def _outlines(known: _Known, colour: Colour, hulls: list[Hull]) -> tuple[Outline, ...]:
    hits: dict[str | None, list[str]] = {}
    for number, told in known.counted:
        hits.setdefault(told.ship, []).extend([str(number)] * told.hits)
    owners = {cell: hull.name for hull in hulls for cell in hull.cells}
    for cell, number, call in known.strikes:
        hits.setdefault(owners.get(cell, call.ship), []).append(str(number))
    down = {*known.sunk, *(hull.name for hull in hulls if hull.sunk)}
    all_down = len(known.sunk) == len(known.fleet)
    outlines = []
    for ship in known.fleet:
        sunk = all_down or ship.name in down
        slots = hits.get(ship.name, []) + ["x" if sunk else ""] * ship.size
        outlines.append(_outline(ship.name, tuple(slots[: ship.size]), colour, sunk))
    return tuple(outlines)
