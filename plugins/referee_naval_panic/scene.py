"""The cards during the draft, and then the board, with each side's fleet beside them."""

from collections import Counter

from referee.scene import Board, Caption, Colour, Mark, Panel, Piece, Scene, Zone, Zones
from referee.text import count, listing, possessive
from referee_naval_panic.board import AHEAD, CENTRAL, ENTENTE, GRID, SIDES
from referee_naval_panic.questions import die
from referee_naval_panic.ships import LETTERS, Kind, fleet_of
from referee_naval_panic.state import DRAFT, ROLLING, UNDER_WAY, Draft, View

COLOURS: dict[str, Colour] = {ENTENTE: "blue", CENTRAL: "red"}


def scene(view: View) -> Scene:
    fleets: tuple[Panel, ...] = tuple(_fleet(view, side) for side in SIDES)
    if view.turn.phase != DRAFT:
        kinds = view.settings.kinds
        key = tuple(f"{_letters(view, kind)}: {kind}, {die(view, kind)}" for kind in kinds)
        return Scene(((_board(view),), (*fleets, Caption("ships", key))))
    draft = view.public.draft
    return Scene(((_cards(view, draft),), fleets) if draft else (fleets,))


def _letters(view: View, kind: Kind) -> str:
    return LETTERS.get(kind) or view.settings.added[kind].letters


def _cards(view: View, draft: Draft) -> Zones:
    zones = []
    for seat in view.seats:
        colour, hand = COLOURS[view.settings.side[seat]], view.private_of(seat)
        backs = (Piece("", colour, face_down=True),) * draft.hands[seat]
        title = "dealer" if seat == draft.dealer else f"{count(draft.passed[seat], 'card')} waiting"
        cards = tuple(Piece(card, colour) for card in hand) if hand else backs
        zones.append(Zone(f"{seat} ({title})", cards))
    return Zones(f"cards: {draft.stock} in the stock, {draft.discards} discarded", tuple(zones))


def _board(view: View) -> Board:
    public, marks = view.public, []
    mover = view.settings.side.get(view.turn.waiting[0]) if view.turn.waiting else None
    for cell, ship in sorted(public.sea.ships.items()):
        rolled = public.throw and (ship.side, ship.kind) == (mover, public.throw.ship)
        acts = mover is not None and (bool(rolled) or cell == public.attacker)
        colour, hint = COLOURS[ship.side], f"{possessive(ship.side)} {ship.kind}"
        letters, heading = _letters(view, ship.kind), AHEAD[ship.side]
        marks.append(Mark(cell, "counter", colour, letters, heading, hint, latest=acts))
    active = view.seat in view.turn.waiting and view.turn.phase != ROLLING
    return Board("entente sails down, central up", GRID, tuple(marks), active=active)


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
