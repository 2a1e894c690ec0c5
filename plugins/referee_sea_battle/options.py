"""The options of Sea Battle and its relatives, and the settings made from them."""

from attrs import field, frozen, validators

from referee import BadSetup, Unreadable
from referee.fleet import Fleet
from referee.frozen import FrozenMap
from referee.grid import Grid
from referee.rules import Option, Setup
from referee.text import tidy
from referee.turns import alternating_sides
from referee_sea_battle.state import Settings

_COLUMNS_ADVICE = "to letter the columns another way, declare it: 'option: columns = АБВГДЕЖЗИК'"


def _as_listed(name: str) -> str:
    return tidy(name).lower()


def _size_or_shape(added: object, attribute: object, size: int | str) -> None:
    if not isinstance(size, str) and (not isinstance(size, int) or size < 1):
        raise ValueError(f"a ship's size is a number from 1 or a shape, not {size!r}")


@frozen
class ShipClass:
    """A class of ship that a house rule `adds`: so many `copies`, each of `size` cells.

    The `size` may be a shape, such as `XX/X.`. They join each side's fleet, unless the option
    `fleet` lists ships of that name itself. Those of the `reserve` wait for `bring_on`.
    """

    name: str = field(converter=_as_listed, validator=validators.min_len(1))
    size: int | str = field(validator=_size_or_shape)
    copies: int = field(default=1, validator=[validators.instance_of(int), validators.ge(1)])
    reserve: bool = False


def options(fleet: str, announce: str | None = None) -> list[Option]:
    listed = [
        Option.number("width", "The number of columns.", 10, 1, 100),
        Option.number("height", "The number of rows.", 10, 1, 100),
        Option(
            "fleet",
            "Each side's ships. A name given twice means two such ships.",
            fleet,
            Fleet.read,
            values="names, with lengths or shapes",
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


def _ships(usual: str, setup: Setup[None]) -> tuple[Fleet, Fleet]:
    """Each side's fleet, and its reserve."""
    listed: Fleet = setup.options["fleet"]
    classes = setup.added(ShipClass)
    if classes and listed == Fleet.read(usual):
        # A name that the game's own fleet has at another size is the house rule's.
        sizes = {each.name: Fleet.of([(each.name, each.size)]).size for each in classes}
        listed = Fleet(tuple(ship for ship in listed if sizes.get(ship.kind) in (None, ship.size)))
    ships = [(ship.kind, ship.shape or ship.size) for ship in listed]
    reserve: list[tuple[str, int | str]] = []
    for added in classes:
        own = listed.named(added.name)
        if own and own[0].size != (size := Fleet.of([(added.name, added.size)]).size):
            problem = "a house rule gives the {ship} {size:count cell}, not {got}"
            facts = {"ship": added.name, "size": size, "got": own[0].size}
            raise BadSetup(problem, "fleet", code="class-size", **facts)
        if added.reserve or not own:
            (reserve if added.reserve else ships).extend([(added.name, added.size)] * added.copies)
    every = Fleet.of(ships + reserve).ships
    return Fleet(every[: len(ships)]), Fleet(every[len(ships) :])


class _NoEnemy(FrozenMap[str, str]):
    def __missing__(self, seat: str) -> str:
        raise LookupError(
            f"{seat} has several rivals, and no one enemy; "
            "call aim_at first, or give a house rule that needs one conflicts='free-for-all'"
        )


def prepare(usual_fleet: str, setup: Setup[None]) -> Settings:
    chosen = setup.options
    try:
        fleet, reserve = _ships(usual_fleet, setup)
    except BadSetup:
        raise
    except Unreadable as error:
        raise BadSetup(error.fault, "fleet") from None
    columns = chosen["columns"] or ""
    grid = Grid(chosen["width"], chosen["height"], columns, _COLUMNS_ADVICE, numbers=True)
    fleet.must_fit(grid)
    paired = setup.seats if len(setup.sides) == 2 else ()
    enemies = {seat: setup.opponent(setup.side_of(seat)) for seat in paired}
    announce = chosen.get("announce", "counts")
    return Settings(
        grid,
        fleet,
        announce,
        setup.side_of(chosen["first"] or setup.seats[0]),
        FrozenMap(enemies) if paired else _NoEnemy(),
        not setup.enforces("fresh-target"),
        reserve,
        FrozenMap({seat: setup.side_of(seat) for seat in setup.seats}),
        bool(paired),
        announce != "counts" and not setup.house_rules,
    )
