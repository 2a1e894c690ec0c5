"""The options and the sides of Naval Panic, and the settings made from them."""

from collections.abc import Mapping
from typing import Any

from referee import BadSetup, Unreadable
from referee.fleet import Copies, read_numbered
from referee.frozen import FrozenMap
from referee.rules import Fault, Option, Setup
from referee.text import fold
from referee.turns import alternating_sides
from referee_naval_panic.board import CENTRAL, ENEMY, ENTENTE, GRID, SIDES
from referee_naval_panic.ships import SPELLINGS, SUPPLY, Fleet, Kind, ShipClass, fleet_of
from referee_naval_panic.state import DRAFT, Settings

_MOST_CARDS = 100


def _kinds(spellings: Mapping[str, Kind]) -> Copies[Kind]:
    return Copies((name, kind, kind) for name, kind in spellings.items())


_USUAL = _kinds(SPELLINGS)


def _read_fleet(text: str) -> Fleet:
    """A name that is not one of the six is kept as typed, since a house rule may add it."""
    if fold(text) in ("none", ""):
        return FrozenMap()
    numbers: dict[Kind, int] = {}
    for name, number in read_numbered(text, "destroyer 3"):
        kind = next(iter(_USUAL.named(name)), name)
        if kind in numbers:
            raise Unreadable(_repeated(kind))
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


def _repeated(kind: Kind) -> Fault:
    problem = "the {ship} is listed twice; give each type once, with its number"
    return Fault("type-repeated", problem, ship=kind)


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
            values="types and numbers, such as: destroyer 3, u-boat 2",
            skips=DRAFT,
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


def given_fleets(options: Mapping[str, Any], settings: Settings) -> FrozenMap[str, Fleet]:
    """The fleets that the options give, by side."""
    given = {side: options[f"{side} fleet"] for side in SIDES}
    return FrozenMap(
        {side: _spelt(side, fleet, settings) for side, fleet in given.items() if fleet is not None}
    )


def _spelt(side: str, typed: Fleet, settings: Settings) -> Fleet:
    known = _kinds(settings.deck.spellings)
    numbers: dict[Kind, int] = {}
    for name, number in typed.items():
        kind, option = next(iter(known.named(name)), None), f"{side} fleet"
        if kind is None or kind in numbers:
            fault = _repeated(kind) if kind else Fault.unknown("ship", name, settings.kinds)
            raise BadSetup(fault.within("option {option}: {}", option=option), option)
        numbers[kind] = number
    return fleet_of(numbers)


def _added_classes(setup: Setup[None]) -> FrozenMap[Kind, ShipClass]:
    taken: set[str] = set()
    for added in setup.added(ShipClass):
        if fold(added.name) in taken:
            problem = "a house rule adds the class {ship}, but another class is called that"
            raise BadSetup(problem, "house rules", code="class-exists", ship=added.name)
        sound = fold(added.name) and 1 <= len(added.letters) <= 3 and added.die.sides > 0
        if not (sound and added.die.lowest >= 0 and 0 <= added.cards <= _MOST_CARDS):
            raise BadSetup(
                "the added class {ship:quoted} needs a name, a die with no face below 0, "
                "1 to 3 letters and 0 to {most} cards",
                "house rules",
                code="bad-class",
                ship=added.name,
                most=_MOST_CARDS,
            )
        taken |= {fold(added.name), fold(added.name + "s")}
    return FrozenMap({added.name: added for added in setup.added(ShipClass)})


def prepare(setup: Setup[None]) -> Settings:
    chosen, added = setup.options, _added_classes(setup)
    side_of = FrozenMap({seat: setup.side_of(seat) for seat in setup.seats})
    settings = Settings(GRID, chosen["mode"], chosen["path"], chosen["winner"], side_of, added)
    fleets = given_fleets(chosen, settings)
    for side in fleets:
        if (enemy := setup.opponent(side)) not in fleets:
            problem = "the option {side} fleet skips the draft, so {enemy} fleet is needed as well"
            raise BadSetup(problem, f"{side} fleet", code="one-fleet-only", side=side, enemy=enemy)
    if fleets and not any(fleets.values()):
        raise BadSetup("neither fleet has a ship", f"{CENTRAL} fleet", code="fleets-empty")
    for kind in settings.kinds:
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
    return settings
