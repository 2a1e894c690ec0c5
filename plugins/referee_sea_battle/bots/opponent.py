"""A computer opponent: it hides its fleet anywhere, and fires where a ship is likeliest."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from referee.dice import sample
from referee.fleet import Call
from referee.fleet.search import members
from referee.grid import CellSet
from referee.rules import Action, Place, Undecided
from referee_sea_battle.actions import Fire
from referee_sea_battle.audit.besides import Besides
from referee_sea_battle.audit.chances import Chances, chances_of
from referee_sea_battle.audit.fair import FairFleets
from referee_sea_battle.bots.sampler import SeaWorld, fleets_of
from referee_sea_battle.questions import shots_due, targets
from referee_sea_battle.state import FIRING, PLACING, facing, rivals, side_of

_STEPS_A_MOVE = 2_500_000
_STEPS_TO_ASK = 200
_SALVOS_TRIED = 200
# A second shot at a ship that the salvo has found already is worth this much of a first.
_FOUND_ALREADY = 0.25


def choose(world: SeaWorld) -> Action | None:
    """A legal action, or None if no good one is found in about a second."""
    if world.turn.phase not in (PLACING, FIRING):
        return None
    with suppress(Undecided), world.budget.at_most(_STEPS_A_MOVE):
        for action in _placements(world) if world.turn.phase == PLACING else _salvos(world):
            world.budget.spend(_STEPS_TO_ASK)
            if world.allows(world.seat, action):
                return action
    return None


def _placements(world: SeaWorld) -> Iterator[Action]:
    """The other ships of a fair fleet that has those placed so far, which keeps the whole fair."""
    down = tuple((name, berth.cells.bits) for name, berth in world.private.berths.items())
    fleets = FairFleets(world.case(side_of(world, world.seat)), Besides(placed=down))
    berths = fleets.layout(fleets.at_random(world.rng)).berths.values()
    # With the longest down, the rest of a crowded fleet is much quicker to draw.
    for berth in sorted(berths, key=lambda berth: -berth.ship.size):
        if berth.cells.isdisjoint(world.private.cells):
            yield Place(berth.ship.kind, tuple(berth.cells))


def _salvos(world: SeaWorld) -> Iterator[Action]:
    """The best salvo, and then others in case a house rule refuses it."""
    side, grid = side_of(world, world.seat), world.settings.grid
    rival = None if world.settings.paired else _best_rival(world, side)
    if rival is not None:
        world.settings = facing(world.settings, side, rival)
    enemy = world.settings.enemy[side]
    fleets, fresh = fleets_of(world, enemy), world.public[enemy].fresh
    chances, due = chances_of(fleets, world.rng), shots_due(world, side)
    places = list(members(targets(world, side).bits))
    places = sample(world.rng, places, len(places))
    best = _best_first(fleets, chances, fresh, places, due)
    yield Fire(tuple(grid.cells[place] for place in best[:due]), rival)
    if due == 1:
        yield from (Fire((grid.cells[place],), rival) for place in best[1:])
        return
    for wider in range(1, _SALVOS_TRIED):
        yield Fire(tuple(grid.cells[n] for n in sample(world.rng, best[: due + wider], due)), rival)


def _best_rival(world: SeaWorld, side: str) -> str:
    """The rival with the most hits since its last sinking, since those lead to the next."""

    def hits(rival: str) -> int:
        told = (each for s in reversed(world.public[rival].salvos) for each in s.answer[::-1])
        results = (each.result if isinstance(each, Call) else "hit" for each in told)
        return list(takewhile(lambda result: result != "sunk", results)).count("hit")

    others = rivals(world, side)
    return max(sample(world.rng, others, len(others)), key=hits)


def _best_first(
    fleets: FairFleets, chances: Chances, fresh: CellSet, places: list[int], due: int
) -> list[int]:
    """The places, by their worth. The first `due` are spread out while they hunt for a ship."""
    berths, fired = fleets.berths, fresh.grid.everywhere.bits & ~fresh.bits
    worth = {place: -1.0 if fired >> place & 1 else chances.cells[place] for place in places}
    unfound, chosen = berths.all & ~berths.through_any(fired), []
    if fleets.settings.announce == "counts":
        # Where the answer does not say which shot hit, a second hit helps to place the ship.
        unfound = 0
    for _ in range(min(due, len(places))):
        fleets.case.budget.spend(len(places) // 4 + berths.cost)
        chosen.append(best := max(worth, key=worth.__getitem__))
        del worth[best]
        for number in members(unfound & berths.through(best)):
            for place in worth.keys() & berths.places(number):
                worth[place] -= (1 - _FOUND_ALREADY) * chances.berths.get(number, 0)
        unfound &= ~berths.through(best)
    return chosen + sorted(worth, key=worth.__getitem__, reverse=True)
