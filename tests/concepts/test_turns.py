"""The order of play, in a game that only counts to a hundred."""

from types import SimpleNamespace

import pytest
from attrs import frozen

import referee
from referee import HouseRule, Outcome, PluginError, hookimpl
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Action, Game, Rules, Said, Verb
from referee.testing import assert_breaks, assert_conforms
from referee.turns import Turn, Turns, alternating_sides
from tests import pig

rules = Rules()


@frozen
class Ready(Action):
    words = "ready"


@frozen
class Add(Action):
    words = "add {number}"
    number: int


def add(step, action):
    step.public = step.public.set(step.seat, step.public[step.seat] + action.number)
    step.say("added")
    step.end_turn()


@rules.ending("hundred", "At a hundred, the highest count wins.")
def hundred(view):
    counts = {side: sum(map(view.public.get, seats)) for side, seats in view.setup.sides.items()}
    return Outcome.highest(counts, "a hundred") if sum(counts.values()) >= 100 else None


def plugin(sides=None, **turns):
    game = Game(
        name="count",
        text="Count.",
        seats=("a", "b", "c"),
        seat_counts=range(2, 7),
        sides=sides,
        start=lambda setup: State(
            Turn("sitting", setup.seats), FrozenMap(dict.fromkeys(setup.seats, 0))
        ),
        turns=Turns("counting", together="sitting", **turns),
        verbs=[
            Verb(Ready, lambda step, action: step.end_turn(), during="sitting"),
            Verb(Add, add, during="counting", choices=lambda view: map(Add, range(1, 30))),
        ],
    )
    return SimpleNamespace(
        referee_games=hookimpl(lambda: [game]), referee_endings=hookimpl(lambda: rules.endings)
    )


def seated(*house_rules, seats="abc", **terms):
    match = referee.start(
        "count", plugins=[plugin(**terms)], seats=[*seats], house_rules=house_rules
    )
    while match.view(None).turn.phase == "sitting":
        match.play(match.waiting[-1], "ready")
    return match


def order(match, turns):
    played = []
    for _ in range(turns):
        played.append("".join(match.waiting))
        match.play(match.waiting[-1], "add 1")
    return " ".join(played)


def on_the_first_add(act, moment="after"):
    rule = HouseRule("once", "Something happens once.")
    done = rule.note("done", False)

    def run(step, _):
        if not done.get(step):
            done.set(step, True)
            act(step)

    moments = {"before": rule.before(Add), "after": rule.reacts(Said)}
    moments.get(moment, rule.reacts(Said, at_once=True))(run)
    return rule


def test_turns_go_clockwise_once_all_have_acted():
    assert order(seated(), 5) == "a b c a b"


def test_sides_of_any_sizes_share_their_turns():
    match = seated(seats="abcde", sides=lambda seats: alternating_sides(seats, "xy"), by="side")
    assert order(match, 3) == "ace bd ace"


def test_a_seat_that_cannot_play_is_passed_over():
    assert order(seated(can_play=lambda view, seat: seat != "b"), 3) == "a c a"


@pytest.mark.parametrize("moment", ["before", "during", "after"])
@pytest.mark.parametrize(
    ("act", "expected"),
    [
        (lambda step: step.give_turn("c"), "a c a b"),
        (lambda step: step.go_again("a"), "a a b c"),
        (lambda step: step.miss_turn("c"), "a b a b c"),
        (lambda step: step.put_out("b", "bad luck"), "a c a c"),
        (lambda step: step.put_out("a", "bad luck"), "a b c b"),
    ],
)
def test_a_house_rule_has_its_way_at_any_moment(act, expected, moment):
    assert order(seated(on_the_first_add(act, moment)), len(expected.split())) == expected


def test_a_reaction_can_end_the_turns_that_follow():
    rule = on_the_first_add(lambda step: [step.end_turn(), step.end_turn()])
    assert order(seated(rule, seats="abcd"), 3) == "a d a"


def test_a_house_rule_acts_instead_of_ending_the_turn():
    rule = HouseRule("backwards", "Turns go the other way.")

    @rule.instead("end-turn")
    def backwards(usual, step):
        if step.turn.phase == "sitting":
            return usual(step)
        return step.give_turn(step.seats[step.seats.index(step.seat) - 1])

    assert order(seated(rule), 4) == "a c b a"


def test_play_goes_on_after_a_resignation_while_two_others_remain():
    match = seated(seats="abcd")
    assert str(*match.play("a", "resign")) == "a is out: a resigned"
    assert_breaks(match, "a", "resign", "core/turn")
    assert_breaks(match, "table", "forfeit a", "core/turn")
    match.play("table", "forfeit c")
    assert order(match, 3) == "b d b"
    match.play("b", "resign")
    assert (match.outcome.winners, match.outcome.rule) == (("d",), "core/resign")
    assert match.outcome.ranking == (("d",), ("b",), ("c",), ("a",))


def test_those_who_act_at_once_do_not_wait_for_one_who_has_resigned():
    match = referee.start("count", plugins=[plugin()])
    for seat, action in ("b", "ready"), ("c", "ready"), ("a", "resign"):
        match.play(seat, action)
    assert order(match, 3) == "b c b"


def test_a_side_that_is_out_does_not_win_with_the_highest_count():
    match = seated()
    for seat, action in ("a", "add 90"), ("a", "resign"), ("b", "add 4"), ("c", "add 6"):
        match.play(seat, action)
    assert (match.outcome.winners, match.outcome.ranking) == (("c",), (("c",), ("b",), ("a",)))


def test_the_last_side_in_wins_and_the_outcome_names_its_seats():
    rule = on_the_first_add(lambda step: step.put_out("a", "bad luck"))
    match = seated(rule, seats="abcd", sides=lambda seats: alternating_sides(seats, "xy"))
    match.play("a", "add 1")
    end = match.outcome
    assert (end.winners, end.seats, end.rule) == (("y",), ("b", "d"), "core/last-side")


def test_equal_counts_tie_in_the_ranking():
    match = seated()
    for seat, number in ("a", 10), ("b", 10), ("c", 80):
        match.play(seat, Add(number))
    assert match.outcome.ranking == (("c",), ("a", "b"))


def test_an_ending_that_gives_the_win_to_a_side_that_is_out_is_a_plugins_fault():
    rule = HouseRule("posthumous", "Whoever is out wins.")
    rule.ending("out", "Out wins.")(lambda v: Outcome.win(v.out[0], "out") if v.out else None)
    with pytest.raises(PluginError, match="a side that is out cannot win"):
        seated(rule).play("a", "resign")


def test_the_winning_seats_of_naval_panic_are_named():
    match = referee.start("naval-panic", seats=["Ada", "Ben"])
    match.play("Ben", "resign")
    assert (match.outcome.winners, match.outcome.seats) == (("entente",), ("Ada",))


def test_a_game_with_the_cores_turns_conforms():
    assert assert_conforms("count", plugins=[plugin()], games=3).finished == 3


def test_the_game_is_told_as_each_turn_ends_and_begins():
    def tell(what):
        return lambda step, seat: step.say(f"{seat} {what}")

    match = seated(begins=tell("begins"), ends=tell("ends"))
    assert [*map(str, match.play("a", "add 1"))] == ["added", "a ends", "b begins"]
    assert "c begins" not in map(str, match.play("b", "add 99"))


def test_a_turn_that_is_given_as_one_ends_stands():
    assert order(seated(ends=lambda step, seat: step.give_turn("a")), 3) == "a a a"


def test_two_seats_can_miss_their_turns_in_a_row_and_all_are_told():
    match = seated(on_the_first_add(lambda step: [*map(step.miss_turn, "bc")], "before"))
    assert [*map(str, match.play("a", "add 1"))][1:] == ["b misses a turn", "c misses a turn"]
    assert order(match, 3) == "a b c"


def test_only_the_seat_that_misses_its_turn_is_said_to():
    match = seated(on_the_first_add(lambda step: step.miss_turn("b"), "before"))
    assert [*map(str, match.play("a", "add 1"))][1:] == ["b misses a turn"]


def test_nobody_is_waited_for_if_nobody_can_play():
    assert seated(can_play=lambda view, seat: False).waiting == ()


def test_a_seat_that_is_put_out_by_its_own_move_passes_the_turn_on_once():
    rule = HouseRule("quit", "A seat may leave.")

    @frozen
    class Leave(Action):
        words = "leave"

    rule.action(Leave)(lambda step, _: [step.put_out(step.seat, "it left"), step.end_turn()])
    match = seated(rule)
    match.play("a", "leave")
    assert match.waiting == ("b",)


def test_the_turn_stays_when_another_side_is_put_out():
    match = seated(seats="abcd")
    match.play("c", "resign")
    assert match.waiting == ("a",)


def test_nobody_wins_if_every_side_is_out():
    match = seated(on_the_first_add(lambda step: [step.put_out(s, "a flood") for s in "abc"]))
    match.play("a", "add 1")
    assert (match.outcome.kind, match.outcome.ranking) == ("complete", (("c",), ("b",), ("a",)))


@pytest.mark.parametrize("ranking", [[("a",), ("z",)], [("a",), ("b", "a")], [("b",), ("a",)]])
def test_a_ranking_that_makes_no_sense_is_a_plugins_fault(ranking):
    rule = HouseRule("odd", "It ends at once.")
    rule.ending("now", "Now.")(lambda view: Outcome("win", ("a",), "now", ranking=tuple(ranking)))
    with pytest.raises(PluginError, match="odd/now"):
        seated(rule)


@pytest.mark.parametrize(
    ("game", "act", "cause"),
    [
        ("broadside", lambda step: step.give_turn("green"), "'green' is not a seat"),
        ("battle-board", lambda step: step.give_turn("allied"), "no turns to give"),
        ("pig", lambda step: step.end_turn(), "keeps its turns by hand"),
        ("pig", lambda step: step.finish("ann"), "keeps its turns by hand"),
    ],
)
def test_a_turn_that_cannot_be_given_is_a_plugins_fault(game, act, cause):
    rule = HouseRule("odd", "It meddles with the turns.")
    rule.opens()(act)
    with pytest.raises(PluginError, match=cause):
        referee.start(game, plugins=[pig], house_rules=[rule])
