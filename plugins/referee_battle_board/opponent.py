"""The computer opponent. It weighs the morale that each side stands to lose, one choice ahead."""

from collections.abc import Callable, Iterator

from referee.rules import Action
from referee_battle_board import choices, state
from referee_battle_board.actions import (
    Assign,
    Avoid,
    Done,
    Fire,
    Hold,
    Initiate,
    Muster,
    Pass,
    Ready,
    Rejoin,
    Search,
    ShiftDown,
    Stay,
    Target,
    Withdraw,
)
from referee_battle_board.chart import Box, practice_chart
from referee_battle_board.openings import aim, face_up, most_shifts, under_fire
from referee_battle_board.questions import fails_test, morale_loss
from referee_battle_board.scoring import morale
from referee_battle_board.ships import AT_SEA, Ship
from referee_battle_board.state import Volley, World, enemy_of, own

_SQUADRON = (
    Muster("Bulwark", "BB", 8, 3, 2),
    Muster("Courser", "BC", 6, 5),
    Muster("Warden", "AC", 3, 6),
    Muster("Terrier", "DD", 1, 8, 3),
)
# What a ship that only leaves the battle is worth, in morale, for each factor of its attack.
_A_FACTOR = 0.03


def opponent(world: World) -> Action | None:
    phase = world.turn.phase
    actions = _BEST_FIRST[phase](world) if phase in _BEST_FIRST else ()
    return next((action for action in actions if world.allows(world.seat, action)), None)


def _harm(world: World, ship: Ship, result: Box) -> float:
    """What a side can expect to lose by giving a result to this ship."""
    fails = sum(fails_test(world, ship, result, roll) for roll in range(1, 11)) / 10
    return fails * (morale_loss(world, ship) * (result == "sunk") + _A_FACTOR * ship.attack)


def _sinkings(world: World, volley: Volley, shift: int) -> int:
    """The practice chart stands in for one that is on paper."""
    chart = practice_chart() if world.settings.chart.source == "ask" else world.settings.chart
    if volley.factors < 1 or not volley.ships:
        return 0
    return chart.look_up(volley.line, volley.factors, volley.ships, shift).results.sunk


def _odds(world: World) -> float:
    """Its attack factors at sea, as a share of both sides'."""
    ours, theirs = (sum(s.attack for s in f.at(*AT_SEA)) for f in (own(world), enemy_of(world)))
    return ours / (ours + theirs) if ours + theirs else 0.5


def _lead(world: World) -> int:
    return morale(world, world.seat) - morale(world, world.settings.enemy[world.seat])


def _wants_battle(world: World) -> bool:
    lead = _lead(world)
    return _odds(world) >= (0.7 if lead > 0 else 0.4 if lead == 0 else 0.25)


def _muster(world: World) -> Iterator[Action]:
    if not any(ship.place in AT_SEA for ship in world.settings.ships_of(world.seat).values()):
        yield from (muster for muster in _SQUADRON if not own(world).named(muster.ship))
    yield from map(Ready, range(4, -1, -1))


def _initiative(world: World) -> Iterator[Action]:
    if _wants_battle(world):
        ships = sorted(face_up(world, world.seat), key=lambda ship: ship.attack)
        yield from (Initiate(ship.name) for ship in ships)
    yield Pass()


def _surprise(world: World) -> Iterator[Action]:
    yield Rejoin() if _wants_battle(world) else Avoid()
    yield Pass()


def _firing(world: World) -> Iterator[Action]:
    def worth(fire: Fire) -> tuple[float, int]:
        volley, ships = aim(world, world.seat, fire.guns, fire.zone), enemy_of(world).at(fire.zone)
        least = min(_harm(world, ship, "sunk") for ship in ships)
        return least * _sinkings(world, volley, fire.shift), -fire.shift

    yield from sorted(choices.fires(world), key=worth, reverse=True)
    yield Hold()


def _shifting(world: World) -> Iterator[Action]:
    volley = world.public.volleys[-1]
    shifts = range(most_shifts(world, world.seat, volley) + 1)
    if down := min(shifts, key=lambda n: _sinkings(world, volley, volley.shift - n), default=0):
        yield ShiftDown(down)
    yield Pass()


def _by_harm(world: World) -> tuple[Box, list[Ship]]:
    """The next result, and the ships that can take it, from the least harm up."""
    results = world.public.volleys[0].results
    result = (results and results.worst) or "abort"
    return result, sorted(under_fire(world), key=lambda ship: _harm(world, ship, result))


def _targeting(world: World) -> Iterator[Action]:
    result, ships = _by_harm(world)
    if result == "sunk" and _harm(world, ships[-1], result) > _harm(world, ships[0], result):
        yield Target(result, ships[-1].name)
    yield Pass()


def _assigning(world: World) -> Iterator[Action]:
    result, ships = _by_harm(world)
    return (Assign(result, ship.name) for ship in ships)


def _abort(world: World) -> Iterator[Action]:
    yield from (Stay(), Withdraw()) if _wants_battle(world) else (Withdraw(), Stay())


_BEST_FIRST: dict[str, Callable[[World], Iterator[Action]]] = {
    state.MUSTER: _muster,
    state.INITIATIVE: _initiative,
    state.SCOUTING: lambda world: iter([Search()]),
    state.SURPRISE: _surprise,
    state.PLACEMENT: lambda world: iter([Done()]),
    state.FIRING: _firing,
    state.SHIFTING: _shifting,
    state.TARGETING: _targeting,
    state.ASSIGNING: _assigning,
    state.ABORT: _abort,
    state.ADVANCE: lambda world: iter([Pass()]),
}
