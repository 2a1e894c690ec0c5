"""What the defender announces, and how an answer in a record is read and checked."""

from collections import Counter
from collections.abc import Sequence

from referee.fleet import Call, Fleet, Hits
from referee.rules import Action, Answer, Event, Fault, says
from referee_sea_battle.events import Reply, Salvo, written
from referee_sea_battle.hearing import read_answer
from referee_sea_battle.state import Announce, View, defender


def _salvo(events: Sequence[Event]) -> Salvo | None:
    """A house rule may tell of something first, or keep the salvo from being fired."""
    for event in events:
        if isinstance(event, Salvo):
            return event
    return None


def _tell(events: Sequence[Event]) -> Reply:
    return salvo.answer if (salvo := _salvo(events)) else ()


def _fullest(view: View, salvo: Salvo) -> Reply:
    """The answer with every ship named, except where a house rule had something else said."""
    settings, enemy = view.settings, defender(view, salvo)
    if settings.announce in ("counts", "ships"):
        return salvo.answer
    layout = view.private_of(enemy)
    assert layout is not None
    named = view.public[enemy].answer(layout, salvo.cells, "ships")
    return tuple(
        real if _call_fits(told, real, settings.every_ship, settings.announce) else told
        for told, real in zip(salvo.answer, named, strict=True)
        if isinstance(told, Call) and isinstance(real, Call)
    )


@says(
    "answer-count",
    "{shots:count shot} cannot have {answers:count answer}",
    "expected",
    "got",
    "cells",
)
@says("wrong-answer", "the true answer is '{expected}', not '{got}'", "cells")
def _judge(view: View, action: Action, claim: Reply, events: Sequence[Event]) -> Fault | None:
    """A record may say less than the defender must, or more; what it does say has to be true."""
    settings, salvo = view.settings, _salvo(events)
    truth, cells = (_fullest(view, salvo), salvo.cells) if salvo else ((), ())
    if fits(claim, truth, settings.every_ship, settings.announce):
        return None
    facts = {"expected": written(truth), "got": written(claim), "cells": cells}
    if settings.announce != "counts" and len(claim) != len(truth):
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
"""The answer to a salvo, for the `answer=` of any action that fires one."""
