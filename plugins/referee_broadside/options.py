"""The options of Broadside, and the settings made from them."""

from referee import BadSetup
from referee.frozen import FrozenMap
from referee.rules import Option, Setup
from referee.tables import read_text
from referee_broadside.content import ExtraCard, ExtraShip, checked_cards, extra_ships
from referee_broadside.gauge import DEFAULT_GAUGE, read_gauge, write_gauge
from referee_broadside.maps import DEFAULT_MAP, DOT, STAR, read_map, south_shore
from referee_broadside.state import Settings

STAND_INS = {"map": read_map(DEFAULT_MAP), "gauge": read_gauge(DEFAULT_GAUGE)}

OPTIONS = (
    Option(
        "map",
        "The board: . is a star, x land, I the island and o a white dot. "
        "The default is this project's own.",
        DEFAULT_MAP,
        read_map,
        values="rows separated by /",
        from_file=read_text,
        recorded="always",
    ),
    Option(
        "gauge",
        "The stars allowed at 0, 45, 90, 135 and 180 degrees from the way the wind blows, "
        "or on all eight headings clockwise from it. The default is this project's own.",
        DEFAULT_GAUGE,
        read_gauge,
        write=write_gauge,
        values="5 or 8 numbers",
        from_file=read_text,
        recorded="always",
    ),
    Option.yes_no("merchant fires", "Whether the merchant has guns.", False),
)


def prepare(setup: Setup[None]) -> Settings:
    terrain, (blue, red) = setup.options["map"], setup.seats
    grid = terrain.grid
    south = grid.cells[south_shore(terrain) * grid.width :]
    added = setup.added(ExtraShip)
    ships = {blue: extra_ships(added, "blue"), red: extra_ships(added, "red")}
    settings = Settings(
        grid,
        terrain,
        grid.set_of(terrain.where(DOT)),
        grid.set_of(south),
        blue,
        red,
        checked_cards(setup.added(ExtraCard)),
        FrozenMap({seat: extra for seat, extra in ships.items() if extra}),
    )
    if added:
        _refuse_without_room(settings)
    return settings


def _refuse_without_room(settings: Settings) -> None:
    water = settings.grid.set_of(settings.map.where(STAR + DOT))
    for seat, fleet in settings.fleets.items():
        if (stars := len(settings.berths(seat) & water)) < len(fleet):
            raise BadSetup(
                "with the added ships {seat} has {ships}, but only {stars:count star} to start on",
                "house rules",
                code="no-room-to-start",
                seat=seat,
                ships=len(fleet),
                stars=stars,
            )
