"""`referee play` with its input piped."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.discovery.catalog import catalog
from referee.testing import play_out

TINY = ("battleship", "--option", "width=4", "--option", "height=4", "--option", "fleet=boat 2")
PLACED = "red: place boat A1-A2\nblue: place boat C3-D3\n"

ODD_RULES = """
import attrs, referee
from referee.rules import Action

rule = referee.HouseRule("odd", "Has an action called log, and a check that crashes.")

@attrs.frozen
class Log(Action):
    words = "log"

@rule.action(Log)
def log(step, action):
    step.say("the log is heaved")

@rule.check("broken", "Crashes.", on="lift")
def broken(view, lift):
    raise ValueError("on purpose")

@referee.hookimpl
def referee_house_rules():
    return [rule]
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(lines, *arguments, code=0):
    result = CliRunner().invoke(main, ["play", *arguments], lines, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def moves(path="j.game"):
    record = referee.resume(Path(path).read_text("utf-8"), chance=referee.TableDice()).record()
    return [f"{move.seat}: {move.action}" for move in record.moves]


@pytest.mark.parametrize("game", sorted(game.name for game, _ in catalog().games))
def test_a_record_of_any_game_can_be_piped_in_with_its_dice(game):
    record = str(play_out(referee.start(game, chance=referee.Seeded(1)), Random(1), 40).record())
    output = play(record, game, "--dice", "table", "--journal", "j.game")
    assert not [line for line in output.splitlines() if line.startswith("line ")]
    kept = referee.resume(Path("j.game").read_text("utf-8"))
    assert kept.record() == referee.resume(record).record()


def test_a_line_without_a_seat_is_for_whoever_is_next():
    output = play("place boat A1-A2\nplace boat C3-D3\nfire C3\nfire B1\nfire D3\n", *TINY)
    assert "blue fires at B1: miss\nwaiting for red: firing\n" in output
    assert "red wins: blue's whole fleet is sunk" in output


def test_what_two_people_both_read_holds_no_secret():
    output = play(PLACED + "show\nlog\n", *TINY)
    assert "as a spectator sees it" in output
    assert not any(secret in output for secret in ("places", "A1", "C3"))


def test_one_person_sees_their_own_secrets_and_not_the_random_seats():
    lines = "place boat A1-A2\nshow blue\nblue: resign\nlog\n"
    output = play(lines, *TINY, "--random", "blue")
    assert "red places the boat on A1 A2" in output
    assert "blue places" not in output
    assert output.count("blue is played by the referee") == 2


def test_a_refusal_cites_its_line_and_rule_and_play_goes_on():
    output = play(PLACED + "fire E1\nfrie A1\nblue: fire A1\nudno\nfire C3\n", *TINY)
    assert "line 3: battleship/on-the-field: E1 is off the field" in output
    assert "line 4: unknown action 'frie'; did you mean 'fire A1'?" in output
    assert "line 5: core/turn: it is not blue's turn" in output
    assert "line 6: unknown action 'udno'; did you mean the command 'undo'?" in output
    assert "red fires at C3: hit boat" in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_are_read_as_a_record_is(encoding):
    lines = "# Set-up\r\n1. ZOË : Place  boat a1–a2 # a corner\r\n\r\nTable: Forfeit zoë\r\n"
    assert "Bo wins: Zoë forfeited" in play(lines.encode(encoding), *TINY, "--seats", "Zoë,Bo")


def test_a_typed_answer_that_is_wrong_is_put_right():
    assert "the answer is 'hit boat', not 'miss'" in play(PLACED + "fire C3 -> miss\n", *TINY)


def test_a_header_that_disagrees_with_the_command_line_is_refused():
    output = play("game: Battleship\noption: width = 4\nhouse rules: salvo\n", *TINY)
    assert [line for line in output.splitlines() if line.startswith("line ")] == [
        "line 3: 'house rules: salvo' is not among this match's terms, which the command line sets"
    ]


def test_typed_control_characters_stay_text():
    assert "\x1b" not in play("\x1b[2J: fire\nhelp \x1b[2J\nshow \x1b[2J\n", *TINY)


def test_help_comes_from_the_choices_and_the_rules():
    output = play(PLACED + "fire A1\nfire A1\nhelp fire\n", *TINY)
    assert "battleship/fresh-target: No cell is fired at twice" in output
    assert "  fire B1 | C1 | D1 | A2 |" in output


def test_undo_needs_force_past_a_reveal_and_takes_the_random_reply_too():
    flags = *TINY, "--random", "blue", "--journal", "j.game"
    assert "type: undo force" in play("place boat A1-A2\nfire D4\nundo\n", *flags)
    assert len(moves()) == 4
    assert "red's last action, and 1 reply" in play("undo force\n", *flags)
    assert [move[:10] for move in moves()] == ["red: place", "blue: plac"]
    assert "nothing to take back" in play("undo\nundo\n", *flags)
    assert moves() == []


def test_a_random_seat_keeps_pace_where_both_may_act():
    flags = "sea-battle", "--random", "blue", "--journal", "j.game"
    play("place submarine A1\nplace submarine A2\nnext\n", *flags)
    assert [move.partition(":")[0] for move in moves()] == ["red", "blue", "blue"]


def test_a_seed_repeats_a_game_of_random_seats():
    first, again, other = (play("", *TINY, "--random", "red,blue", "--seed", n) for n in "112")
    assert "wins" in first
    assert first == again != other


def test_a_journal_resumes_with_its_terms_and_its_random_seats():
    stopped = play(
        "place boat A1-A2\nquit\nfire A1\n", *TINY, "--random", "blue", "--journal", "j.game"
    )
    assert "To go on: referee play --journal j.game" in stopped
    assert "blue fires at" in play("fire D4\n", "--journal", "j.game")
    assert len(moves()) == 4


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["sea-battle"], "holds a game of battleship"),
        (["--option", "width=5"], "other options"),
        (["--house-rule", "salvo"], "other house rules"),
        (["--seats", "a,b"], "other seats"),
    ],
)
def test_a_journal_is_not_resumed_on_other_terms(flags, cause):
    play(PLACED, *TINY, "--journal", "j.game")
    assert cause in play("fire A1\n", *flags, "--journal", "j.game", code=2)
    assert len(moves()) == 2


def test_a_torn_line_in_a_journal_is_reported():
    play(PLACED, *TINY, "--journal", "j.game")
    with Path("j.game").open("a") as journal:
        journal.write("red: fire C")
    assert "warning: j.game:" in play("", "--journal", "j.game")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "name a game"), ([*TINY, "--random", "bleu"], "did you mean 'blue'")],
)
def test_a_start_that_fails_leaves_no_journal(flags, cause):
    assert cause in play("", *flags, "--journal", "j.game", code=2)
    assert not Path("j.game").exists()


def test_save_writes_a_new_file_only():
    output = play(PLACED + "save kept.game\nfire A1\nsave kept.game\n", *TINY)
    assert "exists already" in output
    assert moves("kept.game") == PLACED.splitlines()


def test_an_action_outranks_a_command_and_a_crash_does_not_end_the_game():
    Path("odd.py").write_text(ODD_RULES)
    lines = "place submarine A1\nlift submarine\nlog\n/log\n"
    output = play(lines, "sea-battle", "--plugin", "odd.py", "--house-rule", "odd", code=2)
    assert output.count("the log is heaved") == 2
    during, after = output.split("The game is unfinished")
    assert "odd.py failed in odd/broken" in during
    assert "on purpose" not in during
    assert "on purpose" in after


def test_the_computer_finishes_a_ship_that_it_has_hit_also_after_resuming():
    begun = "game: battleship\noption: width = 4\noption: height = 4\noption: fleet = boat 2\n"
    shots = "red: fire A4\nblue: fire B1\nred: fire B4\nblue: fire A1\n"
    for seed in "123":
        for tag, flags in ("tag: computer seats = blue\n", ()), ("", ("--computer", "blue")):
            Path("j.game").write_text(begun + tag + PLACED + shots)
            assert "blue wins" in play("fire C4\n", "--journal", "j.game", "--seed", seed, *flags)


def test_a_journal_remembers_how_each_seat_is_played():
    flags = "--seats", "a,b,c,d", "--computer", "B", "--random", "c,d", "--journal", "j.game"
    play("", *TINY, *flags)
    tags = referee.resume(Path("j.game").read_text()).record().tags
    assert [(tag.name, tag.value) for tag in tags] == [
        ("computer seats", "b"),
        ("random seats", "c, d"),
    ]


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        ("--computer table", "--computer takes a seat"),
        ("--computer red --random red", "not to both"),
    ],
)
def test_a_slip_in_the_computers_seat_leaves_no_journal(flags, problem):
    assert problem in play("", *TINY, *flags.split(), "--journal", "j.game", code=2)
    assert not Path("j.game").exists()
