"""Each seat's roll and list and, once the arrival is rolled, its six piles."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from referee.rules import Event
from referee.scene import Caption, Colour, Panel, Piece, Scene, Zone, Zones, side_colours
from referee.text import possessive
from referee_war_at_sea.cards import Card, facts_of
from referee_war_at_sea.events import BatteryFired, Deployed, EmbarkTried, Taken
from referee_war_at_sea.questions import (
    entry_rows,
    points_allowed,
    points_toward_quota,
    quota,
    quota_points,
)
from referee_war_at_sea.roster import Roster, read_label
from referee_war_at_sea.state import TURNS, Unit, View, lists_are_shown
from referee_war_at_sea.units import rows_in_words


def scene(view: View, events: Sequence[Event] = ()) -> Scene:
    colours = side_colours(view.setup.sides)
    return Scene(tuple(_column(view, seat, colours[seat], events) for seat in view.seats))


def _column(view: View, seat: str, colour: Colour, events: Sequence[Event]) -> tuple[Panel, ...]:
    force, draft = view.public.forces[seat], view.private_of(seat)
    roster = force.roster if lists_are_shown(view) else draft.roster if draft else None
    if roster is None:
        zones = [Zone("secret list", (Piece("cards", colour, face_down=True),))]
    elif any(unit.turn for unit in force.units):
        zones = [_pile(view, force.units, turn, colour) for turn in TURNS]
    else:
        carriers = {unit.label: unit.carrier for unit in force.units}
        cards = zip(roster.labels(), roster.cards, strict=True)
        pieces = (
            Piece(_plain(label), colour, _facts(c, carriers.get(label))) for label, c in cards
        )
        zones = [Zone("list", tuple(pieces))]
    latest = set(map(_plain, _involved(seat, roster, events))) if roster else set()
    fleet = Zones(f"{possessive(seat)} fleet", tuple(_picked_out(zone, latest) for zone in zones))
    return Caption(seat, _standing(view, seat, roster)), fleet


def _involved(seat: str, roster: Roster, events: Sequence[Event]) -> Iterator[str]:
    """The labels of the seat's cards that have just been taken, embarked, deployed or fired."""
    for event in events:
        match event:
            case Taken() if event.seat == seat:
                cards = zip(roster.labels(), roster.cards, strict=True)
                yield from [label for label, card in cards if card == event.card][-event.copies :]
            case EmbarkTried() if event.seat == seat:
                yield event.aircraft
            case Deployed() if event.seat == seat:
                yield from (event.card, *event.aboard)
            case BatteryFired() if event.seat == seat:
                yield event.card


def _picked_out(zone: Zone, names: set[str]) -> Zone:
    return Zone(zone.title, tuple(evolve(each, latest=each.name in names) for each in zone.pieces))


def _plain(label: str) -> str:
    """A label without the notation's quotes. `U 47 (2)` keeps the copy apart from the name."""
    name, copy = read_label(label)
    if copy is None:
        return name
    return f"{name} ({copy})" if name[-1].isdigit() else f"{name} {copy}"


def _facts(card: Card, carrier: str | None) -> str:
    facts = facts_of(card, " pt" if card.points == 1 else " pts")
    return f"{facts}, on {_plain(carrier)}" if carrier else facts


def _standing(view: View, seat: str, roster: Roster | None) -> tuple[str, ...]:
    force, share, needed = view.public.forces[seat], quota(view, seat), quota_points(view, seat)
    if force.dice:
        lines = [f"rolled {force.dice[0]} and {force.dice[1]}: {share or 'free'}"]
    else:
        lines = ["has to roll" if seat in view.settings.rollers else "does not roll"]
    if roster is not None:
        lines.append(f"points: {roster.points} of {points_allowed(view, seat)}")
    if share:
        spent = "?" if roster is None else points_toward_quota(view, seat, roster.cards)
        lines.append(f"quota: {spent} of {needed}")
    return (*lines, "locked" if force.locked else "choosing")


def _pile(view: View, units: tuple[Unit, ...], turn: int, colour: Colour) -> Zone:
    pile = {unit.label: unit for unit in units if unit.turn == turn}
    pieces = (
        Piece(_plain(unit.label), colour if unit.deployed else "grey", _detail(view, unit, turn))
        for unit in units
        if unit.label in pile or unit.carrier in pile
    )
    return Zone(f"turn {turn}" + (" (now)" if turn == view.public.turn else ""), tuple(pieces))


def _detail(view: View, unit: Unit, turn: int) -> str:
    if unit.carrier:
        return f"on {_plain(unit.carrier)}"
    if unit.deployed:
        where = "deployed" if unit.row is None else f"entered on row {unit.row}"
    else:
        where = rows_in_words(entry_rows(view, unit.card, turn))
    return (
        f"{where}, fires from turn {unit.rolled}"
        if view.settings.plays_as(unit.card) == "shore-battery"
        else where
    )
