"""The computer opponent: it fills its points with a legal list, and brings it on well forward."""

from collections.abc import Iterator
from itertools import islice

from referee.rules import Action
from referee_war_at_sea.actions import Deploy, Drop, Embark, End, Fire, Lock, Roll, Schedule, Take
from referee_war_at_sea.choices import embarkable
from referee_war_at_sea.drafting import legal_lists
from referee_war_at_sea.questions import entry_rows, must_roll
from referee_war_at_sea.state import SCHEDULING, SELECTING, World
from referee_war_at_sea.units import of_type, pile_of


def opponent(world: World) -> Action | None:
    best_first = {SELECTING: _selecting, SCHEDULING: _scheduling}.get(world.turn.phase, _arriving)
    return next((each for each in best_first(world) if world.allows(world.seat, each)), None)


def _selecting(world: World) -> Iterator[Action]:
    if must_roll(world, world.seat):
        yield Roll()
        return
    draft = world.private
    whole = next(legal_lists(world, world.seat, draft.roster), None)
    world.private = draft
    if whole is None:
        yield from map(Drop, reversed(draft.roster.labels()))
    else:
        yield from map(Take, islice(whole.cards, len(draft.roster.cards), None))
        yield Lock()


def _scheduling(world: World) -> Iterator[Action]:
    aircraft, carriers = embarkable(world)
    yield from (Embark(flight, deck) for deck in carriers for flight in aircraft)
    yield Schedule()


def _arriving(world: World) -> Iterator[Action]:
    for unit in pile_of(world):
        furthest = entry_rows(world, unit.card, world.public.turn)
        rows = [None] if furthest is None else range(furthest, 0, -1)
        yield from (Deploy(unit.label, row) for row in rows)
    yield from (Fire(unit.label) for unit in of_type(world, "shore-battery"))
    yield End()
