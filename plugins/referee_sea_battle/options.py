"""The options of Sea Battle and its relatives, and the settings made from them."""

from attrs import field, frozen, validators

from referee import BadSetup, Unreadable
from referee.fleet import Fleet
from referee.frozen import FrozenMap
from referee.grid import Grid
from referee.rules import Option, Setup
from referee.text import tidy
from referee.turns import Turn, alternating_sides
from referee_sea_battle.state import FIRING, Settings

_COLUMNS_ADVICE = "to letter the columns another way, declare it: 'option: columns = АБВГДЕЖЗИК'"


def _as_listed(name: str) -> str:
    return tidy(name).lower()


@frozen
class ShipClass:
    """A class of ship that a house rule `adds`: so many `copies`, each of `size` cells.

    They join each side's fleet, unless the option `fleet` lists ships of that name itself.
    """

    name: str = field(converter=_as_listed, validator=validators.min_len(1))
    size: int = field(validator=[validators.instance_of(int), validators.ge(1)])
    copies: int = field(default=1, validator=[validators.instance_of(int), validators.ge(1)])


def options(fleet: str, announce: str | None = None) -> list[Option]:
    listed = [
        Option.number("width", "The number of columns.", 10, 1, 100),
        Option.number("height", "The number of rows.", 10, 1, 100),
        Option(
            "fleet",
            "Each side's ships. A name given twice means two such ships.",
            fleet,
            Fleet.read,
            values="names and lengths",
        ),
        Option.one_of("first", "Who fires first, if not the first seat.", None, (), seats=True),
        Option(
            "columns",
            "The letters of the columns, if not A, B, C.",
            None,
            lambda letters: tidy(letters).upper(),
            values="a letter a column",
        ),
    ]
    if announce:
        text = "What is told: every ship's name, that of one that sinks, none, or only hits."
        listed.append(
            Option.one_of("announce", text, announce, ("ships", "sinkings", "plain", "hits"))
        )
    return listed


def sides(seats: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Seats join the two sides in turn, and each side is named after its first."""
    return alternating_sides(seats, seats[:2])


def _fleet(setup: Setup[None]) -> Fleet:
    listed: Fleet = setup.options["fleet"]
    if not (classes := setup.added(ShipClass)):
        return listed
    ships = [(ship.kind, ship.size) for ship in listed]
    for added in classes:
        if not (own := listed.named(added.name)):
            ships += [(added.name, added.size)] * added.copies
        elif own[0].size != added.size:
            problem = "a house rule gives the {ship} {size:count cell}, not {got}"
            facts = {"ship": added.name, "size": added.size, "got": own[0].size}
            raise BadSetup(problem, "fleet", code="class-size", **facts)
    try:
        return Fleet.of(ships)
    except Unreadable as error:
        raise BadSetup(error.fault, "fleet") from None


def prepare(setup: Setup[None]) -> Settings:
    chosen = setup.options
    width, height, fleet = chosen["width"], chosen["height"], _fleet(setup)
    grid = Grid(width, height, chosen["columns"] or "", _COLUMNS_ADVICE, numbers=True)
    for ship in fleet:
        if ship.size > max(width, height):
            problem = "the {ship}, of {size} cells, is too long for a field of {width} by {height}"
            facts = {"ship": ship.kind, "size": ship.size, "width": width, "height": height}
            raise BadSetup(problem, "fleet", code="ship-too-long", **facts)
    if fleet.size > width * height:
        problem = "the fleet takes {size} cells, and the field has {area:count cell}"
        area = width * height
        raise BadSetup(problem, "fleet", code="fleet-too-large", size=fleet.size, area=area)
    side = {seat: setup.side_of(seat) for seat in setup.seats}
    return Settings(
        grid,
        fleet,
        chosen.get("announce", "counts"),
        setup.side_of(chosen["first"] or setup.seats[0]),
        FrozenMap({seat: setup.opponent(side[seat]) for seat in setup.seats}),
        not setup.enforces("fresh-target"),
        FrozenMap({seat: Turn(FIRING, setup.sides[side[seat]], "firing") for seat in setup.seats}),
    )
