"""What the defender announces, and how an answer in a record is read and checked."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from referee.fleet import Fleet
from referee.grid import Cell, CellSet
from referee.rules import Answer, Event, Fault, says
from referee_sea_battle.actions import Fire
from referee_sea_battle.events import Call, Hits, Reply, Salvo, written
from referee_sea_battle.hearing import read_answer
from referee_sea_battle.state import Announce, Layout, View

Sinkings = tuple[str | None, ...]

# A game makes the same few calls again and again.
_call = lru_cache(maxsize=1024)(Call)
MISS = _call("miss", None)
_MISSED = (MISS,)


def announce(
    level: Announce, layout: Layout, fresh: CellSet, shots: tuple[Cell, ...]
) -> tuple[Reply, Sinkings, bool]:
    """The answer to some shots, the sinkings that it makes known, and whether they did damage."""
    if layout.cells.isdisjoint(shots):
        return () if level == "counts" else _MISSED * len(shots), (), False
    if level == "counts":
        return _hits_on_each_ship(layout, fresh, shots)
    answer: list[Call] = []
    sunk: Sinkings = ()
    damage = False
    for shot in shots:
        if not (berths := layout.at(shot)):
            answer.append(MISS)
            continue
        berth = berths[0]
        first_hit, fresh = shot in fresh, fresh.without((shot,))
        damage |= first_hit
        if level == "hits" or not berth.cells.isdisjoint(fresh):
            answer.append(_call("hit", berth.ship.name if level == "ships" else None))
        else:
            answer.append(_call("sunk", None if level == "plain" else berth.ship.name))
            sunk += (answer[-1].ship,) if first_hit else ()
    return tuple(answer), sunk, damage


def _hits_on_each_ship(
    layout: Layout, fresh: CellSet, shots: tuple[Cell, ...]
) -> tuple[Reply, Sinkings, bool]:
    struck = Counter(berth.ship for shot in shots for berth in layout.at(shot))
    answer, sunk, after = [], [], fresh - shots
    # By size and name: the order of the shots, or of placing, would give something away.
    for ship in sorted(struck, key=lambda ship: (-ship.size, ship.name)):
        cells = layout.berths[ship.name].cells
        answer.append(Hits(ship.name, struck[ship], cells.isdisjoint(after)))
        if answer[-1].sunk and not cells.isdisjoint(fresh):
            sunk.append(ship.name)
    return tuple(answer), tuple(sunk), not (layout.cells & fresh).isdisjoint(shots)


def _tell(events: Sequence[Event]) -> Reply:
    salvo = events[0]
    assert isinstance(salvo, Salvo)
    return salvo.answer


@says(
    "answer-count",
    "{shots:count shot} cannot have {answers:count answer}",
    "expected",
    "got",
    "cells",
)
@says("wrong-answer", "the true answer is '{expected}', not '{got}'", "cells")
def _judge(view: View, fire: Fire, claim: Reply, events: Sequence[Event]) -> Fault | None:
    """A record may say less than the defender must, or more; what it does say has to be true."""
    settings, enemy = view.settings, view.settings.enemy[view.seat]
    layout = view.private_of(enemy)
    assert layout is not None
    level: Announce = "counts" if settings.announce == "counts" else "ships"
    truth = announce(level, layout, view.public[enemy].fresh, fire.cells)[0]
    if fits(claim, truth, settings.fleet, settings.announce):
        return None
    facts = {"expected": written(truth), "got": written(claim), "cells": fire.cells}
    if level == "ships" and len(claim) != len(truth):
        return Fault("answer-count", shots=len(truth), answers=len(claim), **facts)
    return Fault("wrong-answer", **facts)


def fits(claim: Reply, truth: Reply, fleet: Fleet, level: Announce) -> bool:
    """Whether a recorded answer is true, given the fullest answer that there could be."""
    if level == "counts":
        claimed = [each for each in claim if isinstance(each, Hits)]
        return _hits_fit(claimed, [each for each in truth if isinstance(each, Hits)], fleet)
    return len(claim) == len(truth) and all(
        isinstance(said, Call) and isinstance(real, Call) and _call_fits(said, real, fleet, level)
        for said, real in zip(claim, truth, strict=True)
    )


def _means(name: str, ship: str | None, fleet: Fleet) -> bool:
    return any(each.name == ship for each in fleet.named(name))


def _call_fits(said: Call, real: Call, fleet: Fleet, level: Announce) -> bool:
    untold_sinking = level == "hits" and (said.result, real.result) == ("hit", "sunk")
    return (said.result == real.result or untold_sinking) and (
        said.ship is None or _means(said.ship, real.ship, fleet)
    )


def _hits_fit(claim: list[Hits], truth: list[Hits], fleet: Fleet) -> bool:
    # A ship that is named twice was hit twice; a bare kind named twice means two of its copies.
    totals: Counter[str] = Counter()
    for said in claim:
        if len(fleet.named(said.ship)) == 1:
            totals[said.ship] += said.hits
    sunk = Counter(said.ship for said in claim if said.sunk)
    if any(sunk[ship] > 1 for ship in totals):
        return False
    named = [Hits(ship, hits, ship in sunk) for ship, hits in totals.items()]
    bare = [said for said in claim if said.ship not in totals]
    # To say again that a kind was not hit adds nothing.
    bare = [said for said in bare if said.hits] + list({s: s for s in bare if not s.hits})
    bare.sort(key=lambda said: (not said.sunk, not said.hits))
    left = list(truth)
    for said in named + bare:
        copies = {ship.name for ship in fleet.named(said.ship)}
        meant = [real for real in left if real.ship in copies]
        if said.hits == 0 and not said.sunk and not meant:
            continue
        same = [real for real in meant if real.hits == said.hits and real.sunk >= said.sunk]
        if not same:
            return False
        left.remove(same[0])
    return not left


ANSWER = Answer(read_answer, written, _tell, _judge)
