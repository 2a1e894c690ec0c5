"""`referee play` as the owner of a sheet uses it: a series, a short draft, shots by number."""

from pathlib import Path
from random import Random

import pytest

import referee
from referee.testing import play_out
from tests.cli.terminal.test_play import TINY, in_an_empty_folder, moves, play  # noqa: F401

SEA = ("sea-battle", "--seats", "Ann,Bo", "--option", "fleet=cruiser 2")
PLACED = "place cruiser A1-A2\nplace cruiser C3-D3\n"


def kept(path):
    return referee.resume(Path(path).read_text("utf-8"))


def test_the_loser_starts_the_rematch_and_each_game_keeps_its_record():
    flags = "--journal", "j.game"
    first = play(f"{PLACED}fire C3 D3\nrematch\n{PLACED}", *SEA, *flags)
    assert "game 2 begins; first = Bo" in first
    assert "waiting for Bo: firing" in first.partition("game 2")[2]
    Path("j-2.game").write_text("mine")
    second = play("fire A1 A2\nrematch\nAnn: resign\n", *flags)
    assert "2 games played; won: Ann 1, Bo 1" in second
    assert "3 games played; won: Ann 1, Bo 2" in second
    assert Path("j-2.game").read_text() == "mine"
    reports = [next(iter(referee.check(name))) for name in ("j-1.game", "j-2-2.game", "j.game")]
    assert [(each.status, *each.winners) for each in reports] == [
        ("valid", "Ann"),
        ("valid", "Bo"),
        ("valid", "Bo"),
    ]


def test_a_rematch_waits_for_the_end_and_keeps_the_computers_seat():
    flags = *TINY, "--computer", "blue", "--journal", "j.game"
    assert "only once the game is over" in play("rematch\nresign\nrematch\n", *flags)
    play("place boat A1-A2\n", "--journal", "j.game")
    assert [move[:10] for move in moves()] == ["red: place", "blue: plac"]


def test_a_finished_game_can_still_be_saved_and_taken_back():
    output = play("resign\nresult: red wins\nsave s.game\nundo\nblue: resign\n", *TINY)
    assert "line 2: the result is 'blue wins', not 'red wins'" in output
    assert moves("s.game") == ["red: resign"]
    assert "red wins: blue resigned" in output


def test_the_locker_is_carried_on():
    games = (referee.start("battle-board", chance=referee.Seeded(n)) for n in range(50))
    ended = (play_out(match, Random(1)) for match in games)
    match = next(each for each in ended if all(each.scores.values()))
    Path("j.game").write_text(str(match.record()), "utf-8")
    play("rematch\n", "--journal", "j.game")
    before, after = kept("j-1.game"), kept("j.game")
    for side in "allied", "central":
        lost = before.view(side).public.forces[side].lost
        assert lost
        assert all(name in after.record().options[f"{side} locker"] for name in lost)


@pytest.mark.parametrize("dice", ["system", "table"])
def test_the_computer_plays_the_whole_draft_and_no_further(dice):
    Path("short.py").write_text(SHORT_DRAFT)
    flags = "--plugin", "short.py", "--house-rule", "short", "--dice", dice, "--seed", "1"
    output = play("auto all\nauto\nsave s.game\n", "naval-panic", *flags)
    assert output.count("Type auto to have the draft played") == 1
    assert "the draft is over" in output
    assert output.count("passes") <= 1  # Only the last step of the draft is told.
    assert "line 2: this part of the game has to be played" in output
    assert Path("s.game").read_text("utf-8").rstrip().endswith(": panic")


SHORT_DRAFT = """
import referee

rule = referee.HouseRule("short", "The draft ends with the second ship.")

@rule.adjusts("draft-over")
def over(answer, view):
    return sum(sum(fleet.values()) for fleet in view.public.fleets.values()) >= 2

@referee.hookimpl
def referee_house_rules():
    return [rule]
"""


def test_the_fleets_of_a_real_draft_are_taken_and_a_slip_is_asked_again():
    lines = "6\nskip\n\n2\nskip\ndestroyr 2\nmerchant 1\ndestroyer 2\nplace destroyer A1\n"
    flags = "--dice", "table", "--option", "mode=battle", "--journal", "j.game"
    assert "did you mean 'destroyer'" in play(lines, "naval-panic", *flags)
    record = kept("j.game").record()
    assert dict(record.options) == {
        "mode": "battle",
        "entente fleet": "destroyer 2",
        "central fleet": "merchant 1",
    }
    assert (moves(), record.to_resume) == (["entente: place destroyer A1"], ("real dice",))
    assert kept("j-draft.game").record().chance == ("d6 6", "d6 2")


def test_broadside_says_what_is_ours_even_if_the_computer_places_first():
    output = play("", "broadside", "--computer", "blue")
    assert output.count("the map and gauge are this project's own") == 1


def test_shots_are_echoed_as_they_were_called():
    output = play(f"{PLACED}fire 17 100\nfire J 1 a 5\nfire 17 18\nfire 101 3\nfire 1, 2\n", *SEA)
    assert "Ann fires at 17 100: none" in output
    assert "Bo fires at J1 A5: none" in output
    assert "fresh-target: you fired at 17 in" in output
    assert "101 is off the field" in output
    assert "Ann fires at 1 2: none" in output


def test_the_computer_calls_its_shots_as_the_player_does():
    output = play("place cruiser 1-2\nfire 5 6\n", *SEA, "--random", "Bo")
    shots = output.partition("Bo fires at ")[2].partition(":")[0].split()
    assert [shot.isdigit() for shot in shots] == [True, True]


def test_loose_words_get_a_suggestion_and_play_nothing():
    output = play(f"{PLACED}shoot B1 and B2\n", *SEA, "--journal", "j.game")
    assert "did you mean 'fire B1 B2'?" in output
    assert len(moves()) == 2
