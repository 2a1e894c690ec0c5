from click.testing import CliRunner

from referee.cli import main

RECORD = """\
game: battleship
option: announce = hits
option: fleet = sloop 1, cruiser 3
red: place sloop A1
red: place cruiser B1-B3
blue: place sloop C3
blue: place cruiser A1-C1
red: fire C3 -> sunk sloop
"""


def test_a_seat_is_shown_what_it_was_told_even_where_the_record_says_more():
    def shown(*flags):
        return CliRunner().invoke(main, ["show", "-", *flags], input=RECORD).stdout

    assert "red: fire C3 -> hit\n" in shown("--seat", "red")
    assert "sunk sloop" not in shown("--seat", "red") + shown()
    assert "sunk sloop" in shown("--reveal")
