"""Forced moves in a toy game, where the same words can also be the next real choice."""

import pytest
from attrs import frozen

import referee
from referee import TableDice, hookimpl
from referee.dice import D6
from referee.hidden import State
from referee.rules import Action, Answer, Game, Verb
from referee.turns import Turn


@frozen
class Push(Action):
    """Make bo hop, by a die. Then it is bo's turn."""

    words = "push"


@frozen
class Hop(Action):
    """Move on by one."""

    words = "hop"


def push(step, action):
    step.forced("bo", Hop())
    step.public += 10 * step.chance.roll(D6, "the hop")
    step.turn = Turn("playing", ("bo",))


def hop(step, action):
    step.public += 1
    step.turn = Turn("playing", ("ann",))


class Hopping:
    @hookimpl
    def referee_games(self):
        return [GAME]


HOW_FAR = Answer(lambda words: words.number(), str, lambda events: 1)
GAME = Game(
    name="hopping",
    text="Hop along.",
    seats=("ann", "bo"),
    start=lambda setup: State(Turn("playing", ("ann",)), 0),
    verbs=[Verb(Push, push), Verb(Hop, hop, answer=HOW_FAR)],
)
PLUGINS = [Hopping()]
LINES = {
    "P": "ann: push",
    "h": "bo: hop",
    "x": "bo: push",
    "f": "bo: hop -> 2",
    "w": "result: ann wins",
}


def record(letters):
    lines = (LINES.get(letter, f"chance: d6 {letter}") for letter in letters)
    return "".join(f"{line}\n" for line in ("game: hopping", *lines))


def position(letters, step=None):
    match = referee.resume(record(letters), step, plugins=PLUGINS, chance=TableDice())
    return match.view(None).public


@pytest.mark.parametrize(
    ("letters", "reached"),
    [
        ("P2", 20),
        ("Ph2", 20),
        ("P2h", 21),
        ("Ph2h", 21),
        ("P2hh", 21),
        ("P2hP3h", 52),
        ("P2hhP3hPh1h", 63),
        ("P2hx3", 50),
        ("P2hx", 20),
        pytest.param("P1hh" * 200, 2200, id="every-one-written"),
        pytest.param("P1h" * 200, 2200, id="none-written"),
    ],
)
def test_the_words_are_a_real_choice_wherever_the_record_holds_that_way(letters, reached):
    assert position(letters) == reached
    (report,) = referee.check_text(record(letters), plugins=PLUGINS)
    assert report.status == "valid"


@pytest.mark.parametrize(
    ("letters", "line", "rule"),
    [
        ("P2hhh", 6, "core/turn"),
        ("Ph7", 4, "core/chance"),
        ("Ph23", 5, "core/chance"),
        ("Phh", 3, "core/chance"),
        ("Px2", 2, "core/chance"),
        ("P2hP7", 6, "core/chance"),
        ("P2hP3w", 7, "core/result"),
    ],
)
def test_a_fault_is_found_on_its_line(letters, line, rule):
    (report,) = referee.check_text(record(letters), plugins=PLUGINS)
    assert [(problem.line, problem.rule) for problem in report.problems] == [(line, rule)]


def test_a_step_is_whole_wherever_its_dice_are_written():
    assert [position("Ph2hP3hh", step) for step in range(7)] == [0, 20, 20, 21, 51, 51, 52]


def test_a_step_with_a_die_left_over_does_not_count_though_its_forced_move_follows():
    with pytest.raises(referee.Illegal):
        position("P23hh", 1)


def test_a_false_answer_does_not_pass_as_part_of_a_forced_move():
    (report,) = referee.check_text(record("P2fh"), plugins=PLUGINS)
    assert (report.problems[0].line, report.problems[0].rule) == (4, "core/answer")


def test_words_that_are_no_legal_choice_are_the_forced_move_even_with_a_die_left_over():
    rule = referee.HouseRule("lame", "Nobody chooses to hop.", games="hopping")
    rule.check("hop", "Nobody chooses to hop.", on="hop")(lambda view, action: "you are lame")
    (report,) = referee.check_text(record("P2h3"), plugins=PLUGINS, house_rules=[rule])
    assert [(problem.line, problem.code) for problem in report.problems] == [(5, "left-over")]


def test_a_check_that_crashes_is_reported_only_where_the_words_must_be_a_choice():
    rule = referee.HouseRule("broken", "It crashes.", games="hopping")

    @rule.check("hop", "It divides by nought.", on="hop")
    def crash(view, action):
        return 1 / 0

    def status(letters):
        (report,) = referee.check_text(record(letters), plugins=PLUGINS, house_rules=[rule])
        return report.status

    assert [status("P2h"), status("P2hh"), status("P2hP3")] == ["valid", "crashed", "crashed"]
