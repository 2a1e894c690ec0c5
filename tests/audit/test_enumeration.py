"""On small fields, the audit and the hint agree with trying every fleet."""

import re
from functools import cache
from itertools import product
from random import Random

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import referee
from referee import HouseRule
from referee_sea_battle import hint
from tests.audit.oracle import (
    best_verdict,
    every_fleet,
    hidden,
    judged,
    played,
    verdict,
    with_fleet,
)

TWO = "cruiser 3, boat 2"
TWINS = "boat 2, boat 2"
LEVELS = "ships", "sinkings", "plain", "hits"

off_the_corner = HouseRule("off-the-corner", "No ship lies on A1.")
off_the_corner.check("corner", "No ship lies on A1.", on="place")(
    lambda view, place: "A1 stays empty" if "A1" in map(str, place.cells) else None
)
stacking = HouseRule("stacking", "Ships may share cells.", waives="no-overlap")
own_waters = HouseRule("own-waters", "Nobody opens fire on a cell that an own ship holds.")


@own_waters.check("opening", "The first shot is not at a cell of your own ships.", on="fire")
def opening(view, fire):
    first = not view.public[view.settings.enemy[view.seat]].shots
    return "your own ship is there" if first and fire.cells[0] in view.private.cells else None


STRANGERS = off_the_corner, stacking, own_waters

TERMS = [
    *(("battleship", (), TWO, level) for level in LEVELS),
    *(("battleship", ("repeat-shots", "extra-shot"), TWINS, level) for level in LEVELS),
    *(("battleship", ("shot-limit",), TWO, level) for level in ("hits", "plain")),
    ("battleship", ("salvo", "last-reply"), TWINS, "sinkings"),
    ("battleship", ("solitaire",), "cruiser 3, boat 2, raft 2", "plain"),
    ("morskoi-boi", (), "boat 2, raft 1", "plain"),
    ("sea-battle", (), TWO, None),
    ("sea-battle", ("no-diagonals",), TWINS, None),
    ("sea-battle", ("no-diagonals", "repeat-shots", "extra-shot"), "boat 2, raft 1", None),
    ("sea-battle", ("no-touching", "last-reply"), "boat 2, raft 1", None),
    ("battleship", ("off-the-corner",), TWO, "sinkings"),
    ("battleship", ("stacking",), TWO, "ships"),
    ("sea-battle", ("stacking", "no-diagonals"), TWO, None),
    ("battleship", ("own-waters",), TWO, "plain"),
]


def new_match(game, rules, fleet, level):
    options = {"width": 3, "height": 3, "fleet": fleet}
    options |= {"announce": level} if level else {}
    options |= {"shots": 5} if "shot-limit" in rules else {}
    return referee.start(game, house_rules=rules, options=options, plugins=STRANGERS)


@cache
def fleets_for(terms):
    fleets = every_fleet(new_match(*terms), "blue")
    # Where ships overlap, the one placed first answers.
    return fleets + [fleet[::-1] for fleet in fleets if "stacking" in terms[1]]


def spoilt(record, rng):
    """Blue's fleet unknown, the answers perhaps told less fully, and perhaps one thing false."""
    record = hidden(record, ["blue"])
    moves = list(record.moves)
    shots = [n for n, move in enumerate(moves) if move.answer and move.seat == "red"]
    vaguer = rng.choice(["$^", r"(?<=boat)-\d", r"(?<=\d) sunk", r"(?<=hit|unk) [\w-]+"])
    for n in shots:
        moves[n] = attrs.evolve(moves[n], answer=re.sub(vaguer, "", moves[n].answer))
    change, n = rng.randrange(6), rng.choice(shots)
    if change < 3:
        answer = rng.choice([move.answer for move in record.moves if move.answer])
        moves[n] = attrs.evolve(moves[n], answer=answer)
    elif change == 3:
        del moves[rng.randrange(shots[0], len(moves))]
    result = rng.choice(["red wins", "blue wins", "draw"]) if change == 4 else record.result
    return attrs.evolve(record, moves=tuple(moves), result=result)


@pytest.mark.parametrize("terms", TERMS, ids=str)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**9))
def test_the_status_and_the_first_impossible_line_are_those_of_the_best_fleet(terms, seed):
    rng = Random(f"{terms} {seed}")
    record = played(new_match(*terms), rng)
    assume(record)
    record = spoilt(record, rng)
    expected = best_verdict(record, fleets_for(terms), plugins=STRANGERS)
    assert verdict(record, plugins=STRANGERS) == expected, str(record)


@pytest.mark.parametrize("terms", [*TERMS[:4], *TERMS[12:15], TERMS[17]], ids=str)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**9))
def test_a_hint_holds_the_cells_of_exactly_the_fleets_that_fit(terms, seed):
    rng = Random(f"{terms} {seed}")
    record = played(new_match(*terms), rng)
    assume(record)
    record = hidden(record, ["blue"])
    first_shot = next(n for n, move in enumerate(record.moves) if move.answer)
    moves = record.moves[: first_shot + rng.randrange(1, 7)]
    record = attrs.evolve(record, moves=moves, result=None)
    fitting = [
        [set(move.action.split()[2:]) for move in fleet]
        for fleet in fleets_for(terms)
        if judged(with_fleet(record, fleet), plugins=STRANGERS).ok
    ]
    found = hint(record, "red", plugins=STRANGERS)
    expected = [[set().union(*fleet) for fleet in fitting], *zip(*fitting, strict=True)]
    assert found.exact
    for where, berths in zip([found.fleet, *found.ships.values()], expected, strict=True):
        assert set(map(str, where.possible)) == set.union(*berths)
        assert set(map(str, where.certain)) == set.intersection(*berths)


@pytest.mark.parametrize(
    ("game", "rules", "options"),
    [
        ("battleship", ["shot-limit"], {"announce": "hits", "shots": 2}),
        ("sea-battle", ["repeat-shots", "extra-shot", "no-diagonals"], {}),
    ],
)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**9))
def test_with_both_fleets_unknown_the_verdict_is_that_of_the_best_pair(game, rules, options, seed):
    options = {"width": 2, "height": 2, "fleet": "boat 2, raft 1", **options}
    match, rng = referee.start(game, house_rules=rules, options=options), Random(seed)
    pairs = product(every_fleet(match, "red"), every_fleet(match, "blue"))
    record = hidden(spoilt(played(match, rng), rng), ["red"])
    shots = record.moves[2:]
    completed = (attrs.evolve(record, moves=(*red, *blue, *shots)) for red, blue in pairs)
    assert verdict(record) == max(map(verdict, completed)), str(record)
