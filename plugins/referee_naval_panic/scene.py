"""The cards during the draft, and then the board, with each side's fleet beside them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from referee.rules import Drew, Event
from referee.scene import (
    Arrow,
    Board,
    Caption,
    Colour,
    Mark,
    Panel,
    Piece,
    Scene,
    Zone,
    Zones,
    side_colours,
)
from referee.text import count, listing, possessive
from referee_naval_panic.board import AHEAD, ENEMY, GRID, SIDES
from referee_naval_panic.events import CardReceived, Draws, Fought, Moved, Placed, ReachedPort, Sunk
from referee_naval_panic.questions import die
from referee_naval_panic.ships import LETTERS, Kind, fleet_of
from referee_naval_panic.state import DRAFT, ROLLING, UNDER_WAY, Draft, View


def scene(view: View, events: Sequence[Event] = ()) -> Scene:
    fleets: tuple[Panel, ...] = tuple(_fleet(view, side) for side in SIDES)
    if view.turn.phase != DRAFT:
        kinds = view.settings.kinds
        key = tuple(f"{_letters(view, kind)}: {kind}, {die(view, kind)}" for kind in kinds)
        return Scene(((_board(view, events),), (*fleets, Caption("ships", key))))
    draft = view.public.draft
    return Scene(((_cards(view, draft, events),), fleets) if draft else (fleets,))


def _colours(view: View) -> dict[str, Colour]:
    return side_colours({side: view.setup.sides[side] for side in SIDES}, ("blue", "red"))


def _letters(view: View, kind: Kind) -> str:
    return added.letters if (added := view.settings.added.get(kind)) else LETTERS[kind]


def _cards(view: View, draft: Draft, events: Sequence[Event]) -> Zones:
    zones, colours = [], _colours(view)
    drawers = {event.seat for event in events if isinstance(event, Draws)}
    drawn = [event.card for event in events if isinstance(event, CardReceived | Drew)]
    for seat in view.seats:
        colour, hand = colours[view.settings.side[seat]], view.private_of(seat)
        backs = (Piece("", colour, face_down=True),) * draft.hands[seat]
        title = "dealer" if seat == draft.dealer else f"{count(draft.passed[seat], 'card')} waiting"
        cards = tuple(Piece(card, colour) for card in hand) if hand else backs
        if seat in drawers and cards:
            # A hand is kept sorted, so the new card is known only by its name.
            new = next((n for n, card in enumerate(hand or ()) if card in drawn), None)
            cards = _picked_out(cards, new if hand else len(cards) - 1)
        zones.append(Zone(f"{seat} ({title})", cards))
    return Zones(f"cards: {draft.stock} in the stock, {draft.discards} discarded", tuple(zones))


def _picked_out(cards: tuple[Piece, ...], place: int | None) -> tuple[Piece, ...]:
    return tuple(evolve(card, latest=n == place) for n, card in enumerate(cards))


def _board(view: View, events: Sequence[Event]) -> Board:
    public, colours, arrows = view.public, _colours(view), tuple(_arrows(view, events))
    marks = [mark for mark in _wrecks(view, events) if mark.cell not in public.sea.ships]
    latest = {event.cell for event in events if isinstance(event, Placed | Fought)}
    latest |= {event.end for event in events if isinstance(event, Moved)}
    mover = view.settings.side.get(view.turn.waiting[0]) if view.turn.waiting else None
    for cell, ship in sorted(public.sea.ships.items()):
        rolled = public.throw and (ship.side, ship.kind) == (mover, public.throw.ship)
        acts = mover is not None and (bool(rolled) or cell == public.attacker)
        colour, hint = colours[ship.side], f"{possessive(ship.side)} {ship.kind}"
        letters, heading = _letters(view, ship.kind), AHEAD[ship.side]
        marks.append(Mark(cell, "counter", colour, letters, heading, hint, acts or cell in latest))
    active = view.seat in view.turn.waiting and view.turn.phase != ROLLING
    return Board("entente sails down, central up", GRID, tuple(marks), active=active, arrows=arrows)


def _arrows(view: View, events: Sequence[Event]) -> Iterator[Arrow]:
    for event in events:
        if isinstance(event, Moved):
            yield Arrow(event.start, event.end, str(event))
        elif isinstance(event, ReachedPort):
            port = event.start.step(AHEAD[view.settings.side[event.seat]], GRID.height)
            yield Arrow(event.start, port, str(event))


def _wrecks(view: View, events: Sequence[Event]) -> Iterator[Mark]:
    """A burst in the loser's colour wherever a ship is known to have gone down."""
    colours, moved = _colours(view), None
    for event in events:
        match event:
            case Moved():
                moved = event
            case Sunk(side, _, cell):
                yield Mark(cell, "cross", colours[side], hint=str(event), latest=True)
            case Fought(side, cell=cell, won=True):
                yield Mark(cell, "cross", colours[ENEMY[side]], hint=str(event), latest=True)
            case Fought(side, cell=cell) if moved:
                # A ship that makes for an enemy's square is still on its own when it loses.
                cell = moved.start if moved.end == cell else moved.end
                yield Mark(cell, "cross", colours[side], hint=str(event), latest=True)


def _fleet(view: View, side: str) -> Caption:
    public, seats = view.public, view.setup.sides[side]
    title = side if seats == (side,) else f"{side}: {listing(seats)}"
    if view.turn.phase not in UNDER_WAY:
        state = "won" if view.turn.phase == DRAFT else "to place"
        lines = [f"{count(number, kind)} {state}" for kind, number in public.unplaced[side].items()]
        return Caption(title, tuple(lines) or (f"no ship {state}",))
    afloat = fleet_of(Counter(kind for _, kind in public.sea.of(side)))
    lines = [f"{count(number, kind)} at sea" for kind, number in afloat.items()]
    lines.append(f"{public.in_port[side]} in port")
    if taken := sum(public.fleets[side].values()) - sum(afloat.values()) - public.in_port[side]:
        lines.append(f"{taken} lost")
    return Caption(title, tuple(lines))
