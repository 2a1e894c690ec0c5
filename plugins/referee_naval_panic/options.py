"""The options and the sides of Naval Panic, and the settings made from them."""

from referee import BadSetup, Unreadable
from referee.fleet import read_numbered
from referee.frozen import FrozenMap
from referee.rules import Option, Setup
from referee.text import fold, shown, unknown
from referee.turns import alternating_sides
from referee_naval_panic.board import CENTRAL, ENEMY, ENTENTE, GRID, SIDES
from referee_naval_panic.ships import KINDS, SPELLINGS, SUPPLY, Fleet, Kind, fleet_of
from referee_naval_panic.state import Settings

_BY_FOLD = {fold(name): kind for name, kind in SPELLINGS.items()}


def _read_fleet(text: str) -> Fleet:
    if fold(text) in ("none", ""):
        return FrozenMap()
    numbers: dict[Kind, int] = {}
    for name, number in read_numbered(text, "destroyer 3"):
        kind = _BY_FOLD.get(fold(name))
        if kind is None:
            raise Unreadable(unknown("ship", name, KINDS))
        if kind in numbers:
            raise Unreadable(f"the {kind} is listed twice; give each type once, with its number")
        if number > SUPPLY:
            raise Unreadable(f"{number} {kind}s are too many: the game has {SUPPLY} of each type")
        numbers[kind] = number
    if not numbers:
        raise Unreadable("expected ships such as 'destroyer 3, u-boat 2', or 'none'")
    return fleet_of(numbers)


def _write_fleet(fleet: Fleet) -> str:
    return ", ".join(f"{kind} {number}" for kind, number in fleet.items()) or "none"


OPTIONS = (
    Option.one_of("mode", "Whether the fleets only race, or fight.", "race", ("race", "battle")),
    Option.one_of(
        "path",
        "Whether a move is one straight line, or may turn at every step.",
        "straight",
        ("straight", "bending"),
    ),
    Option.one_of(
        "winner",
        "Who wins a race: the side that clears the board, or the one with more ships in port.",
        "first-off",
        ("first-off", "most-in-port"),
    ),
    *(
        Option(
            f"{side} fleet",
            f"The ships of the side {side}. Giving both fleets skips the draft.",
            None,
            _read_fleet,
            write=_write_fleet,
            values="types and numbers",
        )
        for side in SIDES
    ),
)


def sides(seats: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Sides alternate from Entente. No seat plays against the side that it is named after."""
    teams = alternating_sides(seats, SIDES)
    for side, team in teams.items():
        for seat in team:
            if fold(seat) != ENEMY[side]:
                continue
            if len(team) == 1:
                return {ENTENTE: teams[CENTRAL], CENTRAL: teams[ENTENTE]}
            raise BadSetup(
                f"the seat {shown(seat)} would play for {side}, since four seats alternate sides "
                "and the first is entente; rename it or seat it one place on",
                "seats",
            )
    return teams


def given_fleets(setup: Setup[Settings] | Setup[None]) -> FrozenMap[str, Fleet]:
    """The fleets that the options give, by side."""
    fleets = {side: setup.options[f"{side} fleet"] for side in SIDES}
    return FrozenMap({side: fleet for side, fleet in fleets.items() if fleet is not None})


def prepare(setup: Setup[None]) -> Settings:
    fleets, chosen = given_fleets(setup), setup.options
    for side in fleets:
        if (enemy := setup.opponent(side)) not in fleets:
            problem = f"the option {side} fleet skips the draft, so {enemy} fleet is needed"
            raise BadSetup(f"{problem} as well", f"{side} fleet")
    if fleets and not any(fleets.values()):
        raise BadSetup("neither fleet has a ship", f"{CENTRAL} fleet")
    for kind in KINDS:
        if (total := sum(fleet.get(kind, 0) for fleet in fleets.values())) > SUPPLY:
            problem = f"the two fleets have {total} {kind}s, which is too many"
            raise BadSetup(f"{problem}: the game has {SUPPLY} of each type", f"{CENTRAL} fleet")
    side_of = FrozenMap({seat: setup.side_of(seat) for seat in setup.seats})
    return Settings(GRID, chosen["mode"], chosen["path"], chosen["winner"], side_of)
