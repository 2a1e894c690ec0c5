"""Worlds, hints, the opponent and a seat's own record, as a bot meets them."""

import json
import pickle
from collections import Counter
from itertools import islice
from random import Random

import attrs
import pytest
from click.testing import CliRunner

import referee
from referee import HouseRule
from referee.grid import Heading, heading_of
from referee.match.simulation import play_out
from referee.rules import Budget, Undecided
from referee_sea_battle import Fire, Place, Salvo, hint
from referee_sea_battle.bots import FOR_BOTS
from referee_sea_battle.commands import command
from tests.audit.oracle import judged
from tests.audit.test_verdicts import solitaire

SMALL = {"width": 5, "height": 4, "fleet": "cruiser 3, boat 1, boat 1"}
FOUR, SIX = list("abcd"), list("abcdef")
TERMS = [
    ("sea-battle", None, ["last-reply", "no-diagonals"], {}),
    ("sea-battle", FOUR, ["repeat-shots", "extra-shot", "shot-limit"], {"shots": 20}),
    ("battleship", SIX, ["salvo"], {"announce": "sinkings"}),
    ("battleship", None, ["shot-limit"], {"announce": "hits", "shots": 8}),
    ("morskoi-boi", FOUR, [], {}),
    ("morskoi-boi", None, ["solitaire"], {"announce": "ships"}),
]


def moments(game, seats, rules, options):
    match = referee.start(game, seats=seats, house_rules=rules, options=SMALL | options)
    rng = Random(4)
    yield match
    while not match.outcome:
        seat = rng.choice(match.waiting)
        match.play(seat, match.random_action(seat, rng))
        yield match


def world_of(match, seat, seed=0):
    return match._viewers.knowledge(seat).world(Random(seed), Budget())


def opponent(match, seat, seed=0):
    return FOR_BOTS["opponent"](world_of(match, seat, seed))


@pytest.mark.parametrize("terms", TERMS)
def test_a_world_looks_the_same_at_every_moment_and_can_be_played_on(terms):
    rng = Random(0)
    for step, match in enumerate(moments(*terms)):
        for seat in match.seats[0], match.seats[-1], None:
            world = match.sample(seat, rng)
            assert world.view(seat) == match.view(seat)
            for side in match.view(None).setup.sides.values():
                assert len({world.view(partner).private for partner in side}) == 1
        if step % 5 == 0:
            assert play_out(world, rng, 200).outcome


@pytest.mark.parametrize("terms", TERMS)
def test_a_seats_own_record_is_consistent_at_every_moment(terms):
    for match in moments(*terms):
        record = match.record(match.seats[-2])
        unknown = any(move.action == "fleet unknown" for move in record.moves)
        assert judged(record).status == ("consistent" if unknown else "valid")
    assert unknown


def test_a_hosts_false_answer_is_caught_in_a_seats_own_record():
    *_, match = moments("battleship", FOUR, [], {})
    record = match.record(match.outcome.winners[0])
    ours = match.view(None).setup.sides[match.outcome.winners[0]]
    moves = list(record.moves)
    at = next(n for n, m in enumerate(moves) if m.seat in ours and m.answer == "hit cruiser")
    moves[at] = attrs.evolve(moves[at], answer="miss")
    assert judged(attrs.evolve(record, moves=tuple(moves))).status == "misreported"


def test_a_world_depends_on_no_secret():
    def world(*placements):
        match = referee.start("battleship", options=SMALL, house_rules=["solitaire"])
        for placement in placements:
            match.play("blue", f"place {placement}")
        if "red" in match.waiting:
            match.play("red", "fire A1")
        return match.sample("red", Random(5)).view("blue").private

    assert world("cruiser A1-A3", "boat E1", "boat E4") == world(
        "boat C3", "boat D3", "cruiser A1-C1"
    )
    assert world() == world("cruiser A1-A3", "boat E1")


def test_running_out_of_steps_is_an_error():
    match = play_out(referee.start("morskoi-boi"), Random(1), 60)
    with pytest.raises(Undecided, match="budget"):
        match.sample("red", Random(0), budget=2000)


@pytest.mark.parametrize("rule", ["ship-shape", "no-overlap"])
def test_a_rule_that_cannot_be_allowed_for_is_named(rule):
    match = referee.start("battleship", house_rules=[HouseRule("loose", "Loose.", waives=rule)])
    with pytest.raises(Undecided, match=rule):
        match.sample("red", Random(0))
    found = hint(match, "red", budget=50_000)
    assert (found.method, dict(found.chances)) == ("none", {})
    assert opponent(match, "red") is None


@pytest.mark.parametrize("terms", TERMS[1:3])
def test_a_hint_needs_only_a_view_and_its_events(terms):
    match = next(islice(moments(*terms), 8, None))
    view, events = pickle.loads(pickle.dumps((match.view("c"), match.events("c"))))
    found = referee.to_data(hint(match, "c"))
    assert found["chances"]
    assert referee.to_data(hint(view, "c", events=events)) == found
    assert referee.to_data(match.hint("c")) == found


def test_estimated_chances_repeat_and_add_up_to_the_cells_not_yet_hit():
    text = solitaire("A1 -> hit cruiser", "E5 -> miss")
    found = hint(text, "red")
    assert found.method == "estimated"
    assert set(found.chances) == set(found.fresh)
    assert sum(found.chances.values()) == pytest.approx(16, abs=0.01)
    assert found.chances == hint(text, "red").chances
    assert hint(text, "red", chances=False).method == "none"


def test_the_heat_map_reads_without_colour_and_a_file_may_have_any_encoding():
    text = "game: battleship\nseats: Łucja, blue\nhouse rule: solitaire\noption: width = 3\n"
    text += "option: height = 2\noption: fleet = destroyer 2\n"
    text += "blue: fleet unknown\nŁucja: fire A1 -> miss\n"
    arguments = ["hint", "-", "--seat", "Łucja", "--encoding", "windows-1250"]
    drawn = CliRunner().invoke(command, arguments, text.encode("cp1250"))
    assert [line.rstrip() for line in drawn.stdout.splitlines()[-5:]] == [
        "The chance of a ship, in percent (counted):",
        "      A    B    C",
        "  1  (.)  40   40",
        "  2  20   60*  40",
        "* likeliest: B2",
    ]
    data = CliRunner().invoke(command, [*arguments, "--json"], text.encode("cp1250")).stdout
    assert json.loads(data)["chances"] == {"B1": 0.4, "C1": 0.4, "A2": 0.2, "B2": 0.6, "C2": 0.4}


@pytest.mark.parametrize(("game", "seats", "rules", "options"), TERMS)
def test_the_opponent_plays_a_whole_game(game, seats, rules, options):
    match = referee.start(game, seats=seats, house_rules=rules, options=SMALL | options)
    while not match.outcome:
        match.play(match.waiting[-1], opponent(match, match.waiting[-1]))
    assert judged(match.record()).status == "valid"


def test_the_opponent_places_each_fleet_as_often_as_any_other():
    options = {"width": 5, "height": 1, "fleet": "destroyer 2, boat 1"}
    empty, fleets = referee.start("morskoi-boi", options=options), Counter()
    for seed in range(0, 1200, 2):
        match = empty.fork()
        for move in seed, seed + 1:
            match.play("red", opponent(match, "red", move))
        fleets[match.view("red").private] += 1
    # Ship after ship, two of the six would come up 150 times and the others 75.
    assert len(fleets) == 6
    assert all(78 < times < 122 for times in fleets.values())


def test_the_opponent_fires_at_the_likeliest_cell_that_a_house_rule_allows():
    truce = HouseRule("truce", "No shot at B1.")
    truce.check("truce", "No shot at B1.", on=Fire)(
        lambda view, fire: "not there" if str(fire.cells[0]) == "B1" else None
    )
    options = {"width": 5, "height": 1, "fleet": "cruiser 3"}
    match = referee.start("battleship", options=options, house_rules=["solitaire", truce])
    match.play("blue", Place("cruiser", match.view("blue").settings.grid.cells[:3]))
    for best in "fire C1", "fire D1":
        assert str(opponent(match, "red")) == best
        match.play("red", best)


def test_a_strangers_reaction_does_not_cost_the_chances():
    cheer = HouseRule("cheer", "Each salvo is cheered.")
    cheer.reacts(Salvo, at_once=True)(lambda step, salvo: step.say("hurrah"))
    match = referee.start("battleship", house_rules=[cheer])
    assert hint(match, "red").method == "estimated"


def test_directions_that_change_from_ship_to_ship_are_drawn_too():
    slant = HouseRule("slant", "After the first, a ship may lie aslant.")
    slant.adjusts("directions")(
        lambda answer, view: (*answer, Heading.SE) if view.private.berths else answer
    )
    options = {"width": 3, "height": 3, "fleet": "a 2, b 2"}
    match = referee.start("battleship", options=options, house_rules=["solitaire", slant])
    for action in "place a A1-B1", "place b A2-B2":
        match.play("blue", action)
    layouts = [match.sample("red", Random(seed)).view("blue").private for seed in range(30)]
    ways = [[heading_of(tuple(b.cells)) for b in each.berths.values()] for each in layouts]
    assert {each.count(Heading.SE) for each in ways} == {0, 1}
