"""The options and the sides of Naval Panic, and the settings made from them."""

from referee import BadSetup, Unreadable
from referee.fleet import read_numbered
from referee.frozen import FrozenMap
from referee.rules import Fault, Option, Setup
from referee.text import fold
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
            raise Unreadable(Fault.unknown("ship", name, KINDS))
        if kind in numbers:
            raise Unreadable(
                "the {ship} is listed twice; give each type once, with its number",
                code="type-repeated",
                ship=kind,
            )
        if number > SUPPLY:
            raise Unreadable(
                "{number} {ship}s are too many: the game has {most} of each type",
                code="too-many-of-type",
                number=number,
                ship=kind,
                most=SUPPLY,
            )
        numbers[kind] = number
    if not numbers:
        raise Unreadable(
            "expected ships such as '{example}', or 'none'",
            code="no-ships-listed",
            example="destroyer 3, u-boat 2",
        )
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
                "the seat {seat:quoted} would play for {side}, since four seats alternate sides "
                "and the first is entente; rename it or seat it one place on",
                "seats",
                code="seat-on-wrong-side",
                seat=seat,
                side=side,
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
            problem = "the option {side} fleet skips the draft, so {enemy} fleet is needed as well"
            raise BadSetup(problem, f"{side} fleet", code="one-fleet-only", side=side, enemy=enemy)
    if fleets and not any(fleets.values()):
        raise BadSetup("neither fleet has a ship", f"{CENTRAL} fleet", code="fleets-empty")
    for kind in KINDS:
        if (total := sum(fleet.get(kind, 0) for fleet in fleets.values())) > SUPPLY:
            raise BadSetup(
                "the two fleets have {number} {ship}s, which is too many: "
                "the game has {most} of each type",
                f"{CENTRAL} fleet",
                code="too-many-in-all",
                number=total,
                ship=kind,
                most=SUPPLY,
            )
    side_of = FrozenMap({seat: setup.side_of(seat) for seat in setup.seats})
    return Settings(GRID, chosen["mode"], chosen["path"], chosen["winner"], side_of)
