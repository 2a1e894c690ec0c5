"""Games that other programs played, and counts that others published."""

import csv
import os
from math import factorial

import pytest

import referee
from referee.grid import Heading
from referee_sea_battle import Place


@pytest.mark.parametrize("seed", range(0, 1000, 125))
def test_openspiel_agrees_on_legal_actions_answers_and_the_winner(seed):
    if not os.environ.get("NOTHING_MISSING"):
        pytest.importorskip("pyspiel", reason="OpenSpiel is not installed; run `make openspiel`")
    from tests.sea_battle import openspiel

    openspiel.compare(openspiel.load(), seed)


def test_one_sided_games_are_valid(outside_data):
    reports = referee.check(outside_data / "solitaire-8x8.game")
    assert [report.status for report in reports] == ["valid"] * 24


@pytest.mark.parametrize("name", ["entelect-14x14.game", "openspiel-playthrough.game"])
def test_blue_wins_the_games_between_bots(outside_data, name):
    (report,) = referee.check(outside_data / name)
    assert (report.status, report.winners) == ("valid", ("blue",))


def test_repeated_shots_are_illegal_without_their_house_rule(outside_data):
    text = (outside_data / "openspiel-playthrough.game").read_text("utf-8")
    (report,) = referee.check_text(text.replace("repeat-shots,", ""))
    assert (report.status, report.problems[0].rule) == ("illegal", "battleship/fresh-target")


def layouts(width, height, sizes):
    """Counts through the checks: a fleet is legal if each two of its ships are."""
    fleet = ", ".join(f"ship{chr(97 + n)} {size}" for n, size in enumerate([*sizes, 1]))
    options = {"width": width, "height": height, "fleet": fleet}
    empty = referee.start("battleship", options=options)
    grid = empty.view(None).settings.grid
    ships = []
    for ship in empty.view(None).settings.fleet.ships[:-1]:
        lines = {
            tuple(cell.step(way, n) for n in range(ship.size))
            for cell in grid.cells
            for way in (Heading.E, Heading.S, Heading.SE)
        }
        places = (Place(ship.name, line) for line in sorted(lines))
        ships.append([place for place in places if empty.judge("red", place)])
    fits = {}
    for number, places in enumerate(ships):
        for place in places:
            match = empty.fork()
            match.play("red", place)
            fits[place] = [
                sum(match.judge("red", other).legal << n for n, other in enumerate(later))
                for later in ships[number + 1 :]
            ]

    def count(number, open_places):
        if len(open_places) == 1:
            return open_places[0].bit_count()
        return sum(
            count(number + 1, [a & b for a, b in zip(open_places[1:], fits[place], strict=True)])
            for n, place in enumerate(ships[number])
            if open_places[0] >> n & 1
        )

    total = count(0, [(1 << len(places)) - 1 for places in ships])
    for size in set(sizes):
        total //= factorial(sizes.count(size))
    return total


def test_layouts_match_the_published_counts(outside_data):
    with (outside_data / "placement-counts.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        sizes = [int(size) for size in row["fleet"].split()]
        assert layouts(int(row["width"]), int(row["height"]), sizes) == int(row["layouts"]), row
