from random import Random

import pytest

import referee
from referee.match.simulation import play_out
from referee_sea_battle import hint
from tests.audit.oracle import hidden
from tests.audit.test_verdicts import solitaire


def names(cells):
    return " ".join(map(str, cells))


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
@pytest.mark.parametrize("steps", [24, 70])
def test_a_hint_is_true_of_the_real_fleet_and_the_same_without_it(game, steps):
    match = play_out(referee.start(game), Random(steps), steps)
    found = hint(match, "red")
    for name, berth in match.view("blue").private.berths.items():
        assert not berth.cells - found.ships[name].possible
        assert not found.ships[name].certain - berth.cells
    assert found.exact
    assert found == hint(match.record(), "red") == hint(hidden(match.record(), ["blue"]), "red")


def test_names_that_a_record_leaves_out_are_not_taken_from_the_witness():
    found = hint(solitaire("A1 -> hit", "B1 -> miss"), "red")
    assert names(found.fleet.certain) == "A1 A2"
    assert all("A1" in names(ship.possible).split() for ship in found.ships.values())
    assert not any(ship.certain for ship in found.ships.values())


def test_a_hint_can_go_back_to_an_earlier_salvo():
    text = solitaire("A1 -> hit cruiser", "B1 -> miss")
    assert names(hint(text, "red").ships["cruiser"].certain) == "A1 A2 A3"
    assert names(hint(text, "red", salvos=1).ships["cruiser"].possible) == "A1 B1 C1 A2 A3"


def test_a_hint_that_runs_out_of_steps_says_so_and_rules_out_nothing_wrongly():
    match = play_out(referee.start("morskoi-boi"), Random(1), 90)
    whole = hint(match, "red")
    for budget in (1, 3000, 10_000):
        partial = hint(match, "red", budget=budget)
        assert not partial.exact
        assert not whole.fleet.possible - partial.fleet.possible
        assert not partial.fleet.certain - whole.fleet.certain


@pytest.mark.parametrize(
    ("text", "seat", "error", "words"),
    [
        (solitaire("A1 -> sunk"), "red", referee.Illegal, "line 4"),
        (solitaire(), "blue", referee.Unreadable, "red has no fleet"),
        (solitaire(), "table", referee.Unreadable, "one of the seats"),
        (solitaire(), "rde", referee.Unreadable, "unknown seat"),
        (solitaire() * 2, "red", referee.Unreadable, "one game at a time"),
        ("", "red", referee.Unreadable, "no record"),
    ],
)
def test_what_gives_no_hint_is_refused_with_its_cause(text, seat, error, words):
    with pytest.raises(error, match=words):
        hint(text, seat)
