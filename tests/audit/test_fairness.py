"""Worlds and chances, against playing the same game with every fleet that there is."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import referee
from referee import HouseRule
from referee.fleet.search import fair
from referee.rules import Budget, Case, Undecided
from referee_sea_battle import Fire, Place, hint
from referee_sea_battle.audit.besides import Besides, besides_answers
from referee_sea_battle.audit.chances import chances_of
from referee_sea_battle.audit.fair import FairFleets
from tests.audit.oracle import lines

coast = HouseRule("coast", "No ship lies on A1, and a boat is not in line with a cruiser's bow.")


@coast.check("coast", "As the rule says.", on=Place)
def off_the_coast(view, place):
    ships = {name: tuple(berth.cells) for name, berth in view.private.berths.items()}
    if "A1" in map(str, place.cells):
        return "that is the harbour"
    ships[place.ship] = place.cells
    if {"boat", "cruiser"} <= set(ships) and ships["boat"][0].row == ships["cruiser"][0].row:
        return "too close"
    return None


PAIR, MIXED = "destroyer 2, destroyer 2, boat 1", "cruiser 3, boat 1"
CASES = {
    "answers by salvo": ("sea-battle", 4, MIXED, {}, [], 1),
    "copies by salvo": ("sea-battle", 3, "destroyer 2, destroyer 2", {}, [], 1),
    "an extra turn tells of damage": (
        "sea-battle", 4, "destroyer 2, boat 1", {}, ["repeat-shots", "extra-shot"], 3,
    ),
    "copies by name": ("battleship", 3, PAIR, {}, [], 3),
    "sinkings": ("battleship", 3, PAIR, {"announce": "sinkings"}, [], 4),
    "hits only": ("battleship", 3, PAIR, {"announce": "hits"}, [], 4),
    "salvos and repeats": (
        "battleship", 3, PAIR, {"announce": "plain"}, ["salvo", "repeat-shots"], 2,
    ),
    "no touching": ("morskoi-boi", 4, "destroyer 2, boat 1, boat 1", {}, [], 3),
    "a stranger's rule": ("battleship", 4, MIXED, {"announce": "hits"}, [coast], 2),
}  # fmt: skip


def start(game, width, fleet, options, rules):
    options = {"width": width, "height": 3, "fleet": fleet, **options}
    return referee.start(game, options=options, house_rules=["solitaire", *rules])


def every_start(match):
    """The match once blue has placed, for each fleet that the rules accept."""
    settings, found = match.view("blue").settings, [match]
    for ship in settings.fleet:
        spots, longer = lines(settings.grid.width, settings.grid.height, ship.size), []
        for earlier, cells in product(found, spots):
            if earlier.judge("blue", action := f"place {ship.kind} {cells}").legal:
                longer.append(earlier.fork())
                longer[-1].play("blue", action)
        found = longer
    return found


def fitting(starts, rng, salvos):
    """A random game, and each fleet with which red would have seen just the same."""
    match = rng.choice(starts).fork()
    twins = [start.fork() for start in starts]
    for _ in range(salvos):
        if not match.outcome:
            seen = len(match.events("red"))
            match.play("red", fire := match.random_action("red", rng))
            for twin in twins:
                twin.play("red", fire)
            twins = [t for t in twins if t.events("red", seen) == match.events("red", seen)]
    return match, [twin.view("blue").private for twin in twins]


def shares(layouts):
    """How often each cell holds a ship, and holds each ship."""
    held = Counter(
        key
        for layout in layouts
        for name, berth in layout.berths.items()
        for cell in berth.cells
        for key in (cell, (name, cell))
    )
    return Counter({key: times / len(layouts) for key, times in held.items()})


def furthest(ours, true):
    return max(abs(ours[key] - true[key]) for key in {*ours, *true})


def fair_fleets(match):
    view = match.view("red")
    told = [(Fire(salvo.cells), salvo.answer) for salvo in view.public["blue"].salvos]
    besides = besides_answers(view, match.events("red"), "blue", False)
    return FairFleets(Case.of(match, "blue", told, Budget(10**8)), besides)


def drawn(fleets, number=5000):
    rng = Random(1)
    times = Counter(fleets.at_random(rng) for _ in range(number))
    return [layout for placed, n in times.items() for layout in [fleets.layout(placed)] * n]


def compare(match, layouts):
    true, rng = shares(layouts), Random(0)
    for _ in range(10):
        world = match.sample("red", rng)
        assert world.view("red") == match.view("red")
        assert world.view("blue").private in layouts
    assert furthest(shares(drawn(fair_fleets(match))), true) < 0.025
    found = hint(match, "red")
    assert found.method == "counted"
    assert dict(found.chances) == pytest.approx({cell: true[cell] for cell in found.fresh})


@pytest.mark.parametrize("name", CASES)
def test_every_fleet_that_fits_is_as_likely_as_any_other(name):
    *terms, salvos = CASES[name]
    match, layouts = fitting(every_start(start(*terms)), Random(3), salvos)
    assert len(layouts) > 2
    compare(match, layouts)


def test_an_extra_turn_rules_out_fleets_that_the_answers_allow():
    match = start("sea-battle", 4, "destroyer 2", {}, ["repeat-shots", "extra-shot"])
    for seat, action in ("blue", "place destroyer A1-A2"), ("red", "fire A1 B1"):
        match.play(seat, action)
    match.play("red", "fire A1 C1")
    # By the answers alone it might lie on B1 and C1, but then red would have fired again.
    chances = {str(cell): chance for cell, chance in hint(match, "red").chances.items() if chance}
    assert chances == {"A2": 0.5, "B2": 0.5}
    worlds = [match.sample("red", Random(seed)).view("blue").private for seed in range(20)]
    assert {" ".join(map(str, world.cells)) for world in worlds} == {"A1 A2", "A1 B2"}


def test_a_world_agrees_with_a_result_that_tells_of_sinkings():
    options = {"announce": "hits", "shots": 2}
    match = start("battleship", 3, "destroyer 2, boat 1", options, ["shot-limit"])
    for action in "place destroyer A1-B1", "place boat C3":
        match.play("blue", action)
    for action in "fire A1", "fire C1":
        match.play("red", action)
    assert match.outcome.kind == "draw"
    for seed in range(20):
        boat = match.sample("red", Random(seed)).view("blue").private.berths["boat"]
        assert "A1" not in map(str, boat.cells)


def test_estimates_and_listed_fleets_are_fair_too(monkeypatch):
    starts = every_start(start("battleship", 4, PAIR, {"announce": "hits"}, ["no-touching"]))
    match, layouts = fitting(starts, Random(2), 1)
    true = shares(layouts)
    monkeypatch.setattr("referee_sea_battle.audit.chances._COUNTED_A_FLEET", 0)
    estimate = chances_of(fair_fleets(match), Random(0), 2000)
    assert not estimate.exact
    cells = match.view("red").settings.grid.cells
    assert estimate.cells == pytest.approx([true[cell] for cell in cells], abs=0.025)
    monkeypatch.setattr(fair, "_TRIES_BEFORE_LISTING", 0)
    assert furthest(shares(drawn(fair_fleets(match))), true) < 0.025


def test_copies_that_a_record_does_not_tell_apart_are_counted_once():
    options = {"width": 3, "height": 3, "fleet": "destroyer 2, destroyer 2"}
    head = referee.start("sea-battle", options=options, house_rules=["solitaire"]).record()
    text = f"{head}blue: fleet unknown\nred: fire A1 B1 C1 B2 -> destroyer 1, destroyer 1\n"
    shots = {"A1", "B1", "C1", "B2"}
    once = [set(line.split()) for line in lines(3, 3, 2) if len(shots & {*line.split()}) == 1]
    fleets = [one | other for one, other in product(once, once) if not one & other]
    found = hint(text, "red")
    true = {cell: sum(str(cell) in fleet for fleet in fleets) / len(fleets) for cell in found.fresh}
    assert dict(found.chances) == pytest.approx(true)


def test_a_field_with_hardly_any_room_is_sampled_and_one_with_none_is_refused():
    fleet = ", ".join(["boat 1"] * 9)
    match = referee.start("morskoi-boi", options={"width": 5, "height": 5, "fleet": fleet})
    fleets = FairFleets(Case.of(match, "blue", [], Budget()), Besides())
    cells = fleets.layout(fleets.at_random(Random(0))).cells
    assert set(map(str, cells)) == {column + row for column in "ACE" for row in "135"}
    match = referee.start("morskoi-boi", options={"width": 2, "height": 2, "fleet": "a 1, b 1"})
    with pytest.raises(Undecided, match="no fleet"):
        FairFleets(Case.of(match, "blue", [], Budget()), Besides()).at_random(Random(0))
