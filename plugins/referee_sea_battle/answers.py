"""What the defender announces, and how an answer in a record is read and checked."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from referee.fleet import Fleet
from referee.grid import Cell, CellSet
from referee.rules import Answer, Event, Words
from referee.text import count
from referee_sea_battle.actions import Fire, ship_name
from referee_sea_battle.events import Call, Hits, Reply, Salvo, written
from referee_sea_battle.state import Announce, Layout, View

Sinkings = tuple[str | None, ...]

# A game makes the same few calls again and again.
_call = lru_cache(maxsize=1024)(Call)
MISS = _call("miss", None)
_MISSED = (MISS,)
RESULTS: dict[str, Literal["miss", "hit", "sunk"]] = {
    "miss": "miss",
    "hit": "hit",
    "sunk": "sunk",
    "мимо": "miss",
    "ранил": "hit",
    "убил": "sunk",
}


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


def _read(words: Words) -> Reply:
    if words.setup.settings.announce != "counts":
        calls = [_read_call(words)]
        while words.mark(",;") or not words.done:
            calls.append(_read_call(words))
        return tuple(calls)
    if words.accept("none", "miss", "мимо") and words.done:
        return ()
    words.place = 0
    hits = [_read_hits(words)]
    while words.mark(",;") or not words.done:
        hits.append(_read_hits(words))
    return tuple(hits)


def _names(fleet: Fleet) -> list[str]:
    return [*fleet.kinds, *(ship.name for ship in fleet if ship.name != ship.kind)]


def _read_call(words: Words) -> Call:
    result = RESULTS[words.accept(*RESULTS) or words.one_of(("miss", "hit", "sunk"), "answer")]
    before, ships = words.place, _names(words.setup.settings.fleet)
    if result != "miss" and (ship := words.accept(*ships)):
        return _call(result, ship)
    if result == "miss" or words.done or words.mark(",;") or words.accept(*RESULTS):
        words.place = before
        return _call(result, None)
    return _call(result, words.one_of(ships, "ship"))


def _read_hits(words: Words) -> Hits:
    fleet, before = words.setup.settings.fleet, words.place
    ship = words.one_of(_names(fleet), "ship")
    hits = words.accept_number()
    if hits is None:
        # The number in "cruiser 2" was taken for a copy's, but it counts the hits.
        words.place = before
        ship = words.one_of(fleet.kinds, "ship")
        hits = words.number(f"the number of hits on the {ship}")
    return Hits(ship_name(ship, words), hits, words.accept("sunk", "убил") is not None)


def _tell(events: Sequence[Event]) -> Reply:
    salvo = events[0]
    assert isinstance(salvo, Salvo)
    return salvo.answer


def _judge(view: View, fire: Fire, claim: Reply, events: Sequence[Event]) -> str | None:
    """A record may say less than the defender must, or more; what it does say has to be true."""
    settings, enemy = view.settings, view.settings.enemy[view.seat]
    layout = view.private_of(enemy)
    assert layout is not None
    level: Announce = "counts" if settings.announce == "counts" else "ships"
    truth = announce(level, layout, view.public[enemy].fresh, fire.cells)[0]
    if level == "ships" and len(claim) != len(truth):
        return f"{count(len(truth), 'shot')} cannot have {count(len(claim), 'answer')}"
    if fits(claim, truth, settings.fleet, settings.announce):
        return None
    return f"the true answer is '{written(truth)}', not '{written(claim)}'"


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
    bare.sort(key=lambda said: (not said.sunk, not said.hits))
    left = list(truth)
    for said in named + bare:
        meant = [real for real in left if _means(said.ship, real.ship, fleet)]
        if said.hits == 0 and not said.sunk and not meant:
            continue
        same = [real for real in meant if real.hits == said.hits and real.sunk >= said.sunk]
        if not same:
            return False
        left.remove(same[0])
    return not left


ANSWER = Answer(_read, written, _tell, _judge)
