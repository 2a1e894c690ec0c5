"""What is declared hidden stays hidden, and is sampled with no sampler written."""

import importlib
import os
from collections import Counter
from itertools import permutations
from random import Random
from types import SimpleNamespace

import pytest
from attrs import frozen

import referee
from referee import Outcome, PluginError, hookimpl
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid
from referee.hidden import State
from referee.rules import Action, Game, Ranks, Rules, SeatName, Verb
from referee.testing import assert_breaks, assert_conforms
from referee.turns import Turn, Turns, alternating_sides


def plugin(rules=None, **game):
    game, rules = Game(name="test", text="A test.", **game), rules or Rules()
    return SimpleNamespace(
        referee_games=hookimpl(lambda: [game]),
        referee_checks=hookimpl(lambda: rules.checks),
        referee_endings=hookimpl(lambda: rules.endings),
    )


# Oshi-zumo: both bid in secret, and the higher bid pushes the wrestler towards the other's edge.
COINS, SIZE = 10, 2
sumo = Rules()


@frozen
class Bid(Action):
    words = "bid {coins}"
    coins: int


@sumo.check("purse", "A bid is from your own coins.", on=Bid)
def purse(view, bid):
    return "too many" if bid.coins > view.public[view.seat] else None


@sumo.ending("pushed", "It ends at an edge, or with no coins left.")
def pushed(view):
    at = view.public["at"]
    if abs(at) > SIZE or not any(map(view.public.get, view.seats)):
        return Outcome.highest(dict.fromkeys(view.seats, 0) | {"a": at, "b": -at}, "pushed")
    return None


def push(step, orders):
    bids = {seat: bid.coins for seat, (bid,) in orders.items()}
    at = step.public["at"] + (bids["a"] > bids["b"]) - (bids["a"] < bids["b"])
    step.public = FrozenMap({**step.public, "at": at} | {s: step.public[s] - bids[s] for s in bids})
    step.turn = Turn("bidding", step.seats)


SUMO = plugin(
    sumo,
    seats=("a", "b"),
    seat_counts=(2, 3),
    start=lambda s: State(Turn("bidding", s.seats), FrozenMap(dict.fromkeys(s.seats, COINS), at=0)),
    turns=Turns(),
    verbs=[Verb(Bid, push, during="bidding", sealed=1, choices=lambda v: map(Bid, range(11)))],
)


def test_sealed_orders_agree_with_openspiels_oshi_zumo():
    pyspiel = (
        importlib.import_module("pyspiel")
        if os.environ.get("NOTHING_MISSING")
        else pytest.importorskip("pyspiel")
    )
    game = pyspiel.load_game("oshi_zumo", {"coins": COINS, "size": SIZE})
    for seed in range(40):
        rng, theirs = Random(seed), game.new_initial_state()
        ours = referee.start("test", plugins=[SUMO])
        while not theirs.is_terminal():
            bids = [rng.choice(theirs.legal_actions(player)[:4]) for player in (0, 1)]
            for player in rng.sample([0, 1], 2):
                listed = ours.choices("ab"[player]).actions
                assert [a.coins for a in listed if type(a) is Bid] == theirs.legal_actions(player)
                ours.play("ab"[player], Bid(bids[player]))
            theirs.apply_actions(bids)
        assert ours.outcome.winners == tuple(
            s for s, r in zip("ab", theirs.returns(), strict=True) if r > 0
        )


def test_an_order_is_hidden_until_the_last_is_written():
    def after(order):
        match = referee.start("test", plugins=[SUMO])
        match.play("a", order)
        return match

    low, high = after("bid 1"), after("bid 9")
    assert (low.view("b"), low.events("b")) == (high.view("b"), high.events("b"))
    assert low.view("a").sealed == (Bid(1),)
    assert_breaks(low, "a", "bid 2", "core/turn")
    assert str(low.play("b", "bid 3")[1]) == "the orders are opened; a: bid 1; b: bid 3"
    assert low.view("a").sealed == ()


def test_the_orders_are_opened_when_the_last_to_write_resigns():
    match = referee.start("test", plugins=[SUMO], seats=[*"abc"])
    for seat, action in ("a", "bid 2"), ("b", "bid 1"), ("c", "resign"):
        match.play(seat, action)
    assert (match.view(None).public["at"], match.waiting) == (1, ("a", "b"))


def test_sealed_orders_are_sampled_among_the_legal_ones():
    match, rng = referee.start("test", plugins=[SUMO]), Random(1)
    for seat, action in ("a", "bid 7"), ("b", "bid 7"), ("a", "bid 1"):
        match.play(seat, action)
    drawn = {match.sample("b", rng).view("a").sealed for _ in range(60)}
    assert drawn == {(Bid(coins),) for coins in range(4)}
    assert_conforms("test", plugins=[SUMO], games=3, twins=6)


ARMY = "flag", "mine", "mine", "scout", "admiral"
RANKS = Ranks(ARMY)


@frozen
class Post(Action):
    words = "post {rank} {place}"
    rank: str
    place: int


@frozen
class Stir(Action):
    words = "stir {place}"
    place: int


@frozen
class Show(Action):
    words = "show {place} to {seat}"
    place: int
    seat: SeatName


def pieces(secret="rank"):
    return plugin(
        seats=("a", "Bo Bell"),
        start=lambda setup: State(Turn("playing", setup.seats), ()),
        sampler=RANKS.sample,
        verbs=[
            Verb(Post, lambda step, post: RANKS.give(step, post.place, post.rank), secret=secret),
            Verb(Stir, lambda step, stir: RANKS.rule_out(step, stir.place, ("flag", "mine"))),
            Verb(Show, lambda step, show: RANKS.show(step, show.place)),
        ],
    )


def test_ranks_are_sampled_evenly_among_all_that_fit():
    match, rng = referee.start("test", plugins=[pieces()]), Random(2)
    for action in "post scout 0", "post mine 1", "post flag 2", "post mine 3", "stir 0":
        match.play("a", action)
    match.play("a", "show 1 to a")
    assert [RANKS.of(match.view("Bo Bell"), n) for n in range(4)] == [None, "mine", None, None]
    assert RANKS.left(match.view("a")) == ("admiral",)
    fitting = Counter(
        way for way in permutations(ARMY, 4) if way[0] in ARMY[3:] and way[1] == "mine"
    )
    worlds = (match.sample("Bo Bell", rng).view("table") for _ in range(1200))
    drawn = Counter(tuple(RANKS.of(world, n) for n in range(4)) for world in worlds)
    assert drawn.keys() == fitting.keys()
    expected = {way: 1200 * ways / fitting.total() for way, ways in fitting.items()}
    # Chi-squared with 11 degrees of freedom is below 31.3 in 999 cases of 1000.
    assert sum((drawn[way] - n) ** 2 / n for way, n in expected.items()) < 31.3


@pytest.mark.parametrize("second", ["post flag 1", "post mine 0"])
def test_a_rank_or_a_place_that_is_taken_is_not_given_again(second):
    match = referee.start("test", plugins=[pieces()])
    match.play("a", "post flag 0")
    with pytest.raises(PluginError, match="must be empty, and the rank one of those left"):
        match.play("a", second)


def test_a_step_knows_the_ranks_of_every_seat():
    match = referee.start("test", plugins=[pieces()])
    match.play("a", "post flag 0")
    with pytest.raises(PluginError, match="has one of the ranks that are ruled out"):
        match.play("Bo Bell", "stir 0")


def test_a_seat_keeps_its_own_ranks_in_every_world():
    match, rng = referee.start("test", plugins=[pieces()]), Random(0)
    match.play("a", "post flag 0")
    match.play("Bo Bell", "post mine 1")
    worlds = [match.sample("a", rng).view("table") for _ in range(40)]
    assert {RANKS.of(world, 0) for world in worlds} == {"flag"}
    assert {RANKS.of(world, 1) for world in worlds} == set(ARMY)


def test_a_field_that_names_a_seat_is_read_as_people_type_it():
    match = referee.start("test", plugins=[pieces()])
    match.play("a", "post mine 1")
    match.play("a", "SHOW 1 to bo-bell")
    assert str(match.record()).endswith("a: show 1 to Bo Bell\n")


def test_a_secret_field_that_the_action_lacks_is_refused():
    with pytest.raises(PluginError, match="`secret` names rnak"):
        referee.start("test", plugins=[pieces("rnak")])


def test_partners_have_one_private_part_between_them():
    def keep(step, bid):
        step.private = bid.coins
        assert step.private_of("c") == bid.coins

    shared = plugin(
        seats=[*"abcd"],
        sides=lambda seats: alternating_sides(seats, "xy"),
        private_to="side",
        start=lambda setup: State(Turn("playing", setup.seats), ()),
        sampler=lambda world: world.set_private("b", 9),
        verbs=[Verb(Bid, keep, secret=True)],
    )
    match = referee.start("test", plugins=[shared])
    match.play("a", "bid 3")
    assert [match.view(seat).private for seat in "abcd"] == [3, None, 3, None]
    world = match.sample("c", Random(0))
    assert [world.view(seat).private for seat in "abcd"] == [3, 9, 3, 9]


def test_a_field_that_is_not_secret_must_be_told():
    def keep(step, post):
        step.private = post

    def posts(view):
        return [Post(rank, place) for rank in ARMY for place in range(3)]

    silent = plugin(
        seats=("a", "b"),
        start=lambda setup: State(Turn("playing", setup.seats), ()),
        verbs=[Verb(Post, keep, secret="rank", choices=posts)],
    )
    with pytest.raises(AssertionError, match="the place of 'post' is not marked secret"):
        assert_conforms("test", plugins=[silent], games=1, steps=4, twins=1)


def test_random_play_finds_the_one_way_to_fill_a_form():
    @frozen
    class Hop(Action):
        words = "hop {start} {end}"
        start: Cell
        end: Cell

    rules = Rules()
    rules.check("one", "One.", on=Hop)(lambda view, hop: None if hop == Hop("A1", "B2") else "no")
    narrow = plugin(
        rules,
        seats=("a", "b"),
        grid=Grid(5, 5),
        start=lambda setup: State(Turn("playing", setup.seats), ()),
        verbs=[Verb(Hop, lambda step, hop: None)],
    )
    match = referee.start("test", plugins=[narrow])
    assert {match.random_action("a", Random(seed)) for seed in range(3)} == {Hop("A1", "B2")}


def test_the_orders_of_a_side_that_has_left_are_never_shown():
    match = referee.start("test", plugins=[SUMO], seats=[*"abc"])
    for seat, action in ("c", "bid 9"), ("c", "resign"), ("a", "bid 2"), ("b", "bid 1"):
        match.play(seat, action)
    assert "bid 9" not in " ".join(map(str, match.events(None)))
