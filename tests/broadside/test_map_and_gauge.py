import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee import BadSetup
from referee.cli import main
from tests.broadside.boards import DEFAULT, begun

HEADLANDS = Path(__file__).parents[2] / "examples" / "broadside" / "headlands.txt"


def recorded(**options):
    return referee.start("broadside", options=options).record().options


def simulate(*options):
    flags = [part for option in options for part in ("--option", option)]
    return CliRunner().invoke(main, ["simulate", "broadside", "--seed", "1", *flags])


def test_a_record_carries_the_map_and_the_gauge_even_if_they_are_the_defaults():
    assert recorded() == {"map": "/".join(DEFAULT), "gauge": "2, 3, 2, 1, 0"}


@pytest.mark.parametrize(
    "given", ["oooo/.I../....", "oooo\n.i..\n....\n", ["OOOO", ".I..", "...."]]
)
def test_a_map_is_rows_in_any_of_their_forms(given):
    assert recorded(map=given)["map"] == "oooo/.I../...."


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("oooo/.I./....", "row 2 has 3 marks, but row 1 has 4"),
        ("oooo/.I../..?.", "row 3 has the unknown mark '?' in column C"),
        ("oo0o/.I../....", "row 1 has the unknown mark '0' in column C"),
        ("oo.o/.I../....", "3 white dots, on A1, B1 and D1, but Blue needs 4"),
        ("..../.I../....", "0 white dots"),
        ("oooo/.x../....", "no row has the island"),
        ("oooo/.I../x.xx", "the island ends in row 2 with 1 star south of it, but Red needs 2"),
        ("oooo/.I../..../I...", "the island ends in row 4 with 0 stars"),
        (".I../oooo", "0 stars south"),
        ("", "no rows"),
        ("oooo/.I.." + "/...." * 99, "past the limit of 100 by 100"),
    ],
)
def test_a_bad_map_is_refused_with_the_row_and_the_cause(text, saying):
    with pytest.raises(BadSetup, match=f"option map: .*{re.escape(saying)}"):
        recorded(map=text)


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ([4, 3, 2, 1, 0], "4, 3, 2, 1, 0"),
        ("4;3; 2 1,0", "4, 3, 2, 1, 0"),
        ("# My gauge, from 1962\n4 3 2 # abeam\n1 0\n", "4, 3, 2, 1, 0"),
        ("4, 3, 2, 1, 0, 1, 2, 3", "4, 3, 2, 1, 0"),
        ("4, 3, 2, 1, 0, 3, 2, 1", "4, 3, 2, 1, 0, 3, 2, 1"),
    ],
)
def test_a_gauge_is_five_numbers_or_eight(given, written):
    assert recorded(gauge=given)["gauge"] == written


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("2, 3, 2, 1", "it has 4 numbers; expected 5"),
        ("2 3 2 1 0 1", "it has 6 numbers"),
        ("", "it has 0 numbers"),
        ("2, 3, -2, 1, 0", "number 3 is '-2'"),
        ("2, 2.5, 2, 1, 0", "number 2 is '2.5'"),
        ("2, 3, 2, 1, none", "number 5 is 'none'"),
        ("2, 3, 2, 101, 0", "number 4 is '101'"),
        ("2, 3, 2, , , , 2, 3", "number 4 is missing"),
    ],
)
def test_a_bad_gauge_is_refused_with_the_place_and_the_cause(text, saying):
    with pytest.raises(BadSetup, match=f"option gauge: {re.escape(saying)}"):
        recorded(gauge=text)


def test_a_bad_map_in_a_record_is_blamed_on_its_line():
    (report,) = referee.check_text("game: broadside\n\noption: map = oooo/.I./....\n")
    assert (report.status, report.problems[0].line) == ("unreadable", 3)


def test_terms_on_which_the_merchant_cannot_leave_get_a_warning():
    def warnings(**options):
        said = referee.start("broadside", options=options).warnings
        return [warning.rule for warning in said if warning.code != "stand-ins"]

    assert warnings(map="oooo/xIxx/....") == warnings(gauge="0 0 0 0 0") == ["broadside/way-out"]
    assert warnings(map="oooo/xIx./....") == []
    assert begun().warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_once_and_the_record_stands_alone(tmp_path, encoding):
    board, gauge = tmp_path / "board.txt", tmp_path / "gauge.txt"
    board.write_bytes(
        f"# Zoë’s board\n{HEADLANDS.read_text()}".replace("\n", "\r\n").encode(encoding)
    )
    gauge.write_text("3 4 3 2 0\n", encoding)
    result = simulate(f"map={board}", f"gauge={gauge}")
    assert "option: map = xx........xxx/x.o.o......xx/" in result.stdout
    assert "option: gauge = 3, 4, 3, 2, 0\n" in result.stdout
    assert ".txt" not in result.stdout
    (report,) = referee.check_text(result.stdout)
    assert (report.status, report.finished) == ("valid", True)


def test_a_fault_in_a_map_file_names_the_file_the_line_and_the_row(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("# Mine\n\noooo\n.I.\n....\n")
    result = simulate(f"map={board}")
    assert result.exit_code == 2
    assert "board.txt: line 4: row 2 has 3 marks" in " ".join(result.output.split())


@pytest.mark.parametrize(("shore", "codes"), [(".xxxI", []), ("xxxxI", ["landlocked"])])
def test_one_white_dot_with_a_way_south_is_enough(shore, codes):
    match = referee.start("broadside", options={"map": f"oxooo/{shore}/.....", "gauge": "1 " * 5})
    assert [warning.code for warning in match.warnings] == codes


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, ["the map and gauge are this project's own"]),
        ({"gauge": "3 4 3 2 0"}, ["the map is this project's own"]),
        ({"gauge": "3 4 3 2 0", "map": "oooo/.I../...."}, []),
    ],
)
def test_a_game_starts_by_saying_what_is_not_the_real_games(options, said):
    warnings = referee.start("broadside", options=options).warnings
    assert [warning.message.partition(",")[0] for warning in warnings] == said
