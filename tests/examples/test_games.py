"""The three games in examples/games, which are written on the concepts."""

import types
from itertools import product
from pathlib import Path
from random import Random

import pytest

import referee
from referee import Seeded
from referee.match.simulation import random_move
from referee.testing import assert_breaks, assert_conforms

GAMES = Path(__file__).parents[2] / "examples" / "games"
ARMY = "flag", "mine", "sweeper", "destroyer", "cruiser", "battleship"
NAMES = "melee", "hexsail", "patrol"


def start(game, seed=0, folder=GAMES, **terms):
    return referee.start(game, plugins=[folder / f"{game}.py"], chance=Seeded(seed), **terms)


def played(match, *moves):
    for move in moves:
        match.play(*move.split(": "))
    return match


@pytest.mark.parametrize("game", NAMES)
def test_a_game_is_short(game):
    assert sum(map(bool, (GAMES / f"{game}.py").read_text("utf-8").splitlines())) <= 110


@pytest.mark.parametrize("game", NAMES)
def test_a_game_conforms(game):
    assert assert_conforms(game, plugins=[GAMES / f"{game}.py"], games=1, twins=4).finished == 1


def legal(match, seat):
    """The listed actions, and every way to fill a form that is judged legal."""
    choices = match.choices(seat)
    found = {str(action) for action in choices.actions}
    for form in choices.forms:
        ways = [
            map("-".join, product(f.options, repeat=2)) if f.kind == "line" else f.options
            for f in form.fields
        ]
        for way in product(*ways):
            text = form.fill(**{f.name: value for f, value in zip(form.fields, way, strict=True)})
            if "-" not in text or is_across_or_down(text):
                found |= {text} if match.judge(seat, text).legal else set()
    return found


def is_across_or_down(text):
    bow, stern = text.split()[-1].split("-")
    return bow < stern and (bow[0] == stern[0] or bow[1:] == stern[1:])


def by_its_ends(text):
    words = text.split()
    return f"place {words[1]} {words[2]}-{words[-1]}" if words[0] == "place" else text


def play_both(game, seed, by_hand, **terms):
    ours, theirs = start(game, seed, **terms), start(game, seed, by_hand, **terms)
    rng = Random(seed)
    while theirs.outcome is None:
        assert (ours.waiting, ours.scores) == (theirs.waiting, theirs.scores)
        seat, action = random_move(theirs, rng)
        assert legal(ours, seat) == set(map(by_its_ends, legal(theirs, seat)))
        ours.play(seat, str(action))
        theirs.play(seat, action)
    ends = [(m.outcome.kind, m.outcome.winners, m.scores) for m in (ours, theirs)]
    assert ends[0] == ends[1]
    if game == "melee":
        ranking = ", ".join(side for (side,) in ours.outcome.ranking)
        assert theirs.outcome.reason == f"ranking {ranking}"
        assert answers(ours) == answers(theirs)
    elif ours.outcome.rule != "core/last-side":
        assert ours.outcome.reason == theirs.outcome.reason
    return ours


def answers(match):
    return [move.answer for move in match.record().moves]


@pytest.mark.parametrize("game", NAMES)
def test_the_rules_are_those_of_the_game_as_a_stranger_wrote_it_by_hand(game, outside_data):
    for seed in range(3):
        play_both(game, seed, outside_data.parent / "faults" / "games")


def melee_at_war():
    fleets = (f"{seat}: place boat A1-A2" for seat in ("red", "blue", "green"))
    return played(start("melee", options={"fleet": "boat 2"}), *fleets)


def test_melee_goes_on_when_one_of_three_resigns():
    match = played(melee_at_war(), "red: resign")
    assert (match.outcome, match.waiting) == (None, ("blue",))
    assert_breaks(match, "blue", "fire red A1", "rival")
    played(match, "blue: fire green A1", "green: fire BLUE c3", "blue: fire green A2")
    assert match.outcome.ranking == (("blue",), ("green",), ("red",))


def test_nobody_who_is_out_wins_melee():
    match = played(melee_at_war(), "red: fire green A1", "blue: fire green A2", "red: resign")
    assert (match.outcome.seats, match.scores) == (("blue",), {"red": 1, "blue": 1, "green": 0})
    assert match.outcome.ranking == (("blue",), ("red",), ("green",))


def test_the_computer_finishes_off_a_ship_in_melee():
    match = played(melee_at_war(), "red: fire blue A1", "blue: fire red E5", "green: fire blue B1")
    assert str(match.computer_action("red", Random(0))) == "fire blue A2"


def test_the_computer_hunts_with_its_strongest_ship_in_patrol_and_goes_round_a_known_mine():
    match = posted(blue=("flag", "sweeper", "destroyer", "cruiser", "battleship", "mine"))
    hunt = []
    for reply in "B5 B4", "B4 B5", "B5 B4", "B4 B5":
        hunt.append(str(match.computer_action("red", Random(0))))
        played(match, f"red: {hunt[-1]}", f"blue: move {reply}")
    assert hunt == [f"move F{row} F{row + 1}" for row in range(1, 5)]
    for move, reply in (
        ("E1 F1", "B5 B4"),
        ("F1 F2", "B4 B5"),
        ("F2 F3", "B5 B4"),
        ("F3 F4", "B4 B5"),
    ):
        played(match, f"red: move {move}", f"blue: move {reply}")
    assert str(match.computer_action("red", Random(0))) == "move F4 E4"


def edited(game, old, new):
    source, plugin = (GAMES / f"{game}.py").read_text("utf-8"), types.ModuleType(game)
    assert source.count(old) == 1
    exec(source.replace(old, new), vars(plugin))
    return plugin


TELL = 'posts a piece on {action.cell}")'


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (TELL, 'posts a {action.rank} on {action.cell}")', "through an event: with '.*: post"),
        (TELL, 'posts a {action.rank}", reveals=True)', "the rank of 'post' is marked secret"),
        (TELL, 'posts {action.cell} {action.rank == ARMY[0]}")', "through an event: with"),
        ('secret="rank"', 'secret=("rank", "cell")', "a secret reaches"),
    ],
)
def test_patrol_is_held_to_keeping_just_the_rank_secret(old, new, found):
    with pytest.raises(AssertionError, match=found):
        assert_conforms("patrol", plugins=[edited("patrol", old, new)], games=1, steps=14, twins=3)


def posted(red=ARMY, blue=ARMY):
    match = start("patrol")
    for column, ours, theirs in zip("ABCDEF", red, blue, strict=True):
        played(match, f"red: post {ours} {column}1", f"blue: post {theirs} {column}5")
    return match


def test_others_are_shown_where_a_piece_is_posted_and_not_its_rank():
    one, other = posted(), posted(blue=ARMY[::-1])
    assert "red: post flag A1\nblue: post ? A5\n" in str(one.record("red"))
    assert (one.record("red"), one.token("red")) == (other.record("red"), other.token("red"))
    (report,) = referee.check_text(str(one.record("red")), plugins=[GAMES / "patrol.py"])
    assert report.status == "unreadable"
    pages = [replay(match, "red") for match in (one, other)]
    assert pages[0] == pages[1]
    assert "blue: post ? A5" in pages[0]


def replay(match, seat):
    record = match.record()
    return referee.replay_html(record, seat, plugins=[GAMES / f"{record.game}.py"])


def duel(match, column):
    """Two pieces of one rank meet in the middle of a column, and both are lost."""
    ways = ("red", 1, 2), ("blue", 5, 4), ("red", 2, 3), ("blue", 4, 3)
    played(match, *(f"{seat}: move {column}{start} {column}{end}" for seat, start, end in ways))


def test_worlds_of_patrol_heed_the_moves_the_fights_and_that_play_goes_on():
    match, rng, drawn = posted(), Random(0), set()
    duel(match, "C")
    duel(match, "D")
    played(match, "red: move F1 F2", "blue: move F5 F4", "red: move F2 F3")
    for _ in range(40):
        world = match.sample("red", rng)
        drawn.add(
            frozenset(str(a.start) for a in world.choices("blue").actions if str(a) != "resign")
        )
    # F4 has moved, and one of the three others that are left is a ship too.
    assert drawn == {frozenset({"F4", cell}) for cell in ("A5", "B5", "E5")}


def test_a_side_of_patrol_that_cannot_move_loses():
    match = posted()
    for column in "CDEF":
        duel(match, column)
    assert (match.outcome.seats, match.scores) == (("blue",), {"red": 4, "blue": 5})


def plotted(*moves):
    return played(start("hexsail"), *moves)


ROUND = "red: plot ajax F", "blue: plot aigle L", "red: plot victory R", "blue: plot pluton R"


def test_a_seat_learns_nothing_of_sealed_orders_but_that_they_are_sealed():
    one = plotted(*ROUND[:3])
    other = plotted("blue: plot aigle L", "red: plot victory FF", "red: plot ajax 0")
    assert str(one.record("blue")).endswith("\nblue: plot aigle L\n")
    for look in (referee.Match.record, referee.Match.token, referee.Match.scene, replay):
        assert look(one, "blue") == look(other, "blue")
    thoughts = (m.computer_action("blue", Random(1), budget=100_000) for m in (one, other))
    assert len(set(thoughts)) == 1


def test_sealed_orders_outlast_a_resume():
    record = plotted(*ROUND[:3]).record()
    match = played(referee.resume(str(record), plugins=[GAMES / "hexsail.py"]), ROUND[3])
    assert match.view(None) == plotted(*ROUND).view(None)


@pytest.mark.parametrize("seat", ["red", None])
def test_a_seats_own_record_of_hexsail_checks_at_every_step_and_leads_to_its_view(seat):
    match, rng = start("hexsail", options={"rounds": 2}), Random(4)
    while match.outcome is None:
        match.play(*random_move(match, rng))
        again = referee.resume(str(match.record(seat)), plugins=[GAMES / "hexsail.py"])
        assert again.view(None).public == match.view(None).public
    assert again.outcome == match.outcome


def test_a_leak_of_a_sealed_order_is_found():
    gossip = referee.HouseRule("gossip", "An order is overheard.", games="hexsail")
    gossip.before("plot")(lambda step, plot: step.say(f"an order of {len(plot.order)} letters"))
    with pytest.raises(AssertionError, match=r"through an event: with '.*: plot"):
        assert_conforms(gossip, plugins=[GAMES / "hexsail.py"], games=1, steps=10)


def test_hooks_that_are_assigned_in_another_order_switch_no_rule_off():
    plugin = edited("patrol", "referee_checks, referee_scoring", "referee_scoring, referee_checks")
    assert_breaks(referee.start("patrol", plugins=[plugin]), "red", "post flag A3", "home-row")


def test_a_replay_tells_others_nothing_of_a_post_that_was_refused():
    text = "game: patrol\nblue: post {0} A5\nblue: post {0} B5\n"
    terms = {"plugins": [GAMES / "patrol.py"]}
    one, other = (referee.replay_html(text.format(rank), "red", **terms) for rank in ARMY[:2])
    assert one == other
    assert "post ? B5" not in one
