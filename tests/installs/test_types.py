"""A client that is checked by `mypy --strict` sees real types through a view and an event."""

import subprocess
import sys

CLIENT = """
from typing import assert_type

import referee
import referee_battle_board as board
import referee_broadside as broadside
import referee_naval_panic as panic
import referee_sea_battle as sea
import referee_war_at_sea as war
from referee.grid import Cell, Heading


def views(match: referee.Match) -> None:
    field: sea.View = match.view("red")
    assert_type(field.public["red"], sea.Waters)
    assert_type(field.private.berths["boat"], sea.Berth)
    sail: broadside.View = match.view("red")
    assert_type(sail.public.wind, Heading)
    race: panic.View = match.view("red")
    assert_type(race.public.attacker, Cell | None)
    fleets: war.View = match.view("red")
    assert_type(fleets.public.forces["axis"].locked, bool)
    combat: board.View = match.view("red")
    assert_type(combat.public.initiator, str | None)
    combat.public.no_such_field  # type: ignore[attr-defined]


def events(match: referee.Match) -> None:
    for event in match.events(None):
        if isinstance(event, sea.Salvo):
            assert_type(event.cells, tuple[Cell, ...])
        elif isinstance(event, broadside.Sailed):
            assert_type(event.heading, Heading)
        elif isinstance(event, panic.Deals):
            assert_type(event.round, int)
        elif isinstance(event, war.QuotaRolled):
            assert_type(event.points, int)
        elif isinstance(event, board.Mustered):
            assert_type(event.ships, tuple[str, ...])
    assert_type(match.judge("red", "resign").violations[0].code, str)
"""


def test_a_strict_client_of_the_installed_wheel(wheel, clean_venv):
    clean_venv.install(wheel)
    (clean_venv.folder / "client.py").write_text(CLIENT)
    python = ["--python-executable", clean_venv.bin / "python"]
    command = [sys.executable, "-m", "mypy", "--strict", *python, "client.py"]
    done = subprocess.run(command, cwd=clean_venv.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
