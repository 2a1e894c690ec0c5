import re
from itertools import pairwise
from random import Random

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.testing import assert_breaks
from referee_battle_board import read_chart
from referee_battle_board.chart import LINES, practice_chart
from tests.battle_board.table import EXAMPLES, go, in_battle, mustering, offered, phase, told

EXAMPLE = EXAMPLES / "battle-board" / "chart.csv"


def test_the_users_chart_is_read_by_line_factors_and_ships():
    match = in_battle("B", "B1 B2 B3 B4", chart=read_chart(EXAMPLE))
    assert "for 10-19 factors, gives allied 1 sunk, 1 damaged, 2 abort" in told(match)
    assert "for 20+ factors, gives central 2 sunk, 1 damaged, 1 abort" in told(match)
    assert match.warnings == ()


def test_a_shift_moves_along_the_users_chart_and_stops_at_its_edge():
    match = in_battle("B", "BC", surprise=9, chart=read_chart(EXAMPLE))
    assert_breaks(match, "allied", "fire line at line, shift up 2", "shift-on-the-chart")
    go(match, "allied: fire line at line, shift up 1")
    assert offered(match, "allied") == ["shift down 1", "shift down 2", "pass"]
    go(match, "allied: shift down 2")
    assert "gives allied 2 sunk, 1 damaged, 1 abort" in told(match)
    assert "gives central 0 sunk, 0 damaged, 1 abort" in told(match)


def test_a_record_carries_its_chart(tmp_path):
    file = tmp_path / "chart.csv"
    file.write_bytes(EXAMPLE.read_bytes())
    run = CliRunner().invoke(main, ["simulate", "battle-board", "--option", f"chart={file}"])
    file.unlink()
    assert "surface 10-19 vs 4+: 1/1/2" in run.stdout
    assert [report.status for report in referee.check_text(run.stdout)] == ["valid"]
    assert "option: chart = practice" in str(referee.start("battle-board").record())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5 to 9,1 to 3", "6 to 9,1 to 3", "row 4: a gap lies before it: no 5 factors against 1"),
        ("5 to 9,1 to 3", "4 to 9,1 to 3", "row 4: it overlaps row 3 at 4 factors"),
        ("5 to 9,4+", "5 to 9,3+", "row 8: it overlaps row 4 at 5 factors against 3 ships"),
        ("ASW,6+", "ASW,6 to 9", "row 15: a gap lies after it: no 10+ factors"),
        ("ASW,1 to 5", "ASW,2 to 5", "row 14: a gap lies before it: no 1 factors"),
        (",4+,", ",5+,", "row 3: a gap lies next to it: there is nothing against 4 ships"),
        (",4+,", ",4 to 9,", "there is nothing against 10 ships on the surface line"),
        ("\nASW,1 to 5,1+,0,0,1\nASW,6+,1+,0,1,1", "", "nothing is on the ASW line"),
        ("ASW,6+", "air,6+", "row 15, column 'line': unknown line 'air'"),
        ("1 to 5,", "05-Jan,", "row 14, column 'factors': .* made a date of it"),
        ("1 to 5,", "5 to 1,", "row 14, column 'factors': the range '5 to 1' runs backwards"),
        ("6+,1+,0,1,1", "6+,1+,0,X,1", "row 15, column 'damaged': expected a whole number"),
        ("6+,1+,0,1,1", "6+,1+,0,,1", "row 15, column 'damaged': it is empty"),
        ("6+,1+,0,1,1", "6+,1+,0,100,1", "row 15: 100 damaged is past the limit"),
    ],
)
def test_a_gap_an_overlap_or_a_bad_cell_is_refused_with_its_place(tmp_path, old, new, cause):
    file = tmp_path / "chart.csv"
    file.write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(referee.Unreadable, match=r"chart\.csv.*" + cause.replace("+", r"\+")):
        read_chart(file)


def test_a_chart_in_a_record_is_held_to_the_same_rules():
    chart = read_chart(EXAMPLE).replace("surface 5-9 vs 1-3", "surface 6-9 vs 1-3")
    (report,) = referee.check_text(f"game: battle-board\noption: chart = {chart}\n")
    assert (report.status, report.problems[0].line) == ("unreadable", 2)
    assert "entry 3: a gap" in report.problems[0].message


def test_a_path_given_as_the_option_points_to_the_reader():
    with pytest.raises(referee.BadSetup, match="read_chart"):
        mustering(chart=EXAMPLE)


def test_every_report_says_that_the_practice_chart_is_our_own():
    for body in ("", "allied: ready search 3\n"):
        (report,) = referee.check_text(f"game: battle-board\n{body}")
        assert "not the published game's" in report.warnings[0].message
    assert "the practice chart, in the column" in told(in_battle("BB", "B", chart="practice"))


@pytest.mark.parametrize("line", LINES)
def test_on_the_practice_chart_more_factors_never_do_less(line):
    for ships in (1, 4, 8, 500):
        row = [practice_chart().look_up(line, factors, ships).results for factors in range(1, 120)]
        assert row[0] != row[-1]
        for less, more in pairwise(row):
            assert more.sunk >= less.sunk
            assert more.damaged >= less.damaged
            assert more.abort >= less.abort


def test_on_the_practice_chart_even_fleets_usually_need_two_or_three_rounds():
    fleet = (
        "4 x Capital (BB, attack 8, defence 3); 2 x Cruiser (AC, attack 3, defence 6); "
        "4 x Boat (DD, attack 1, defence 8)"
    )
    always_found = referee.HouseRule("daylight", "Searches never fail.", waives="failed-search")
    to_the_finish = {"scouting": "search", "surprise": "pass", "placement": "done", "abort": "stay"}
    rounds = []
    for seed in range(30):
        match, rng = (
            referee.start(
                "battle-board",
                options={"allied forces": fleet, "central forces": fleet},
                house_rules=[always_found],
                chance=referee.Seeded(seed),
            ),
            Random(seed),
        )
        go(match, "allied: ready search 3", "central: ready search 3", "allied: initiate with Boat")
        while not match.outcome:
            seat = match.waiting[0]
            match.play(seat, to_the_finish.get(phase(match)) or match.random_action(seat, rng))
        rounds.append(match.view(None).public.round)
    assert sum(number in (2, 3) for number in rounds) >= 24


def test_the_command_prints_the_practice_chart_as_a_pattern_that_reads_back(tmp_path):
    printed = CliRunner().invoke(main, ["battle-board", "chart"]).stdout
    assert re.match("#.*not the published chart", printed)
    (tmp_path / "mine.csv").write_text(printed)
    again = CliRunner().invoke(main, ["battle-board", "chart", str(tmp_path / "mine.csv")])
    assert sorted(again.stdout.splitlines()) == sorted(printed.splitlines()[1:])
    assert "no gap or overlap" in again.stderr
