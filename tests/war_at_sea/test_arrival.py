import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.war_at_sea.matches import choosing, end_turn, in_turn, locked

SHIP_ROWS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3}
EXTRA_ROWS = {1: 0, 2: 0, 3: 1, 4: 1, 5: 2, 6: 2}
SHIPS = ("battleship", "carrier", "cruiser", "destroyer", "torpedo-boat", "auxiliary")
FLIGHTS = "4 x Skua (aircraft, 5)"


def legal_rows(match, card):
    return [row for row in range(15) if match.judge("axis", f"deploy {card} row {row}")]


@pytest.mark.parametrize("turn", SHIP_ROWS)
@pytest.mark.parametrize("kind", SHIPS)
def test_a_ship_enters_on_the_rows_of_its_turn(turn, kind):
    match = in_turn(turn, f"Ship ({kind}, 9)", dice=[turn])
    assert legal_rows(match, "Ship") == list(range(1, SHIP_ROWS[turn] + 1))
    assert_breaks(match, "axis", "deploy Ship", "entry-row", saying="name the row")
    assert_breaks(match, "axis", "deploy Ship row 4", "entry-row", saying="not on row 4")


@pytest.mark.parametrize("turn", EXTRA_ROWS)
@pytest.mark.parametrize(
    ("mark", "options", "normal"),
    [("", {}, 5), ("", {"submarine rows": 3}, 3), (", 8 rows", {}, 8), (", 2 rows", {}, 2)],
)
def test_a_submarine_enters_in_its_area_and_later_beyond(turn, mark, options, normal):
    match = in_turn(turn, f"Wolf (submarine, 9{mark})", dice=[turn], **options)
    assert legal_rows(match, "Wolf") == list(range(1, normal + EXTRA_ROWS[turn] + 1))
    offered = [action.row for action in match.choices("axis").actions if hasattr(action, "row")]
    assert offered == legal_rows(match, "Wolf")


def test_an_aircraft_takes_no_row():
    match = in_turn(3, "Skua (aircraft, 9)", dice=[3])
    assert_legal(match, "axis", "deploy Skua")
    assert_breaks(match, "axis", "deploy Skua row 1", "entry-row")


def test_cards_roll_in_the_order_taken_and_come_on_in_their_own_turn_once():
    match = in_turn(1, "A (cruiser, 9)", "B (cruiser, 20)", "A (cruiser, 9)", dice=[2, 3, 1])
    piles = [event.piles for event in match.events(None) if hasattr(event, "piles")]
    assert piles[0] == (("A 2",), ("A 1",), ("B",), (), (), ())
    assert_breaks(match, "axis", "deploy A 1 row 1", "arrival-turn", saying="turn 2")
    assert_breaks(match, "axis", "end", "whole-pile", saying="A 2")
    assert_breaks(match, "allies", "end", "core/turn")
    match.play("axis", "deploy A row 1")
    assert match.scores == {"axis": 9, "allies": 0}
    assert_breaks(match, "axis", "deploy A 2 row 1", "arrival-turn", saying="already")
    assert_breaks(match, "axis", "deploy A row 1", "arrival-turn")
    match.play("axis", "end")
    assert_breaks(match, "allies", "deploy B row 1", "in-fleet")


@pytest.mark.parametrize(("earlier", "needed"), [(0, 4), (1, 5), (2, 6)])
@pytest.mark.parametrize("before", [1, 6])
@pytest.mark.parametrize("die", range(1, 7))
def test_each_try_on_a_carrier_needs_one_more_whatever_came_of_the_last(
    earlier, needed, before, die
):
    match = locked("Deck (carrier, 20, 3 squadrons)", FLIGHTS, dice=[*[before] * earlier, die])
    for copy in range(1, earlier + 2):
        events = match.play("axis", f"embark Skua {copy} on Deck")
    assert events[-1].embarked == (die >= needed)


@pytest.mark.parametrize(
    ("mark", "tries"), [("", 1), *((f", {n} squadrons", min(n, 3)) for n in range(5))]
)
def test_a_carrier_has_a_try_a_squadron_and_at_most_three(mark, tries):
    match = locked(f"Deck (carrier, 20{mark})", FLIGHTS, dice=[1] * tries)
    for _ in range(tries):
        match.play("axis", "embark Skua on Deck")
    assert_breaks(match, "axis", "embark Skua 4 on Deck", "carrier-tries")


@pytest.mark.parametrize("die", [1, 6])
def test_an_aircraft_has_one_try_and_each_carrier_its_own(die):
    match = locked("2 x Deck (carrier, 20, 3 squadrons)", FLIGHTS, dice=[die, 4])
    match.play("axis", "embark Skua 1 on Deck")
    assert match.view(None).public.forces["axis"].named("Skua 1")[0].tries == 1
    assert_breaks(match, "axis", "embark Skua 1 on Deck 2", "one-try")
    assert_breaks(match, "axis", "embark Skua 2 on Deck", "carrier-tries", saying="say which")
    assert match.play("axis", "embark Skua 2 on Deck 2")[-1].embarked


@pytest.mark.parametrize("pair", ["Petrel on Deck", "Deck on Deck", "Skua on Petrel"])
def test_only_a_carrier_aircraft_embarks_and_only_on_a_carrier(pair):
    match = locked("Deck (carrier, 20)", "Petrel (aircraft, 5, land-based)", FLIGHTS)
    assert_breaks(match, "axis", f"embark {pair}", "carrier-aircraft")


def test_embarking_comes_after_both_lock_and_before_ones_own_schedule():
    match = choosing("Deck (carrier, 20)", "Skua (aircraft, 5)", dice=[1, 1])
    match.play("axis", "lock")
    assert_breaks(match, "axis", "embark Skua on Deck", "core/turn")
    match.play("allies", "lock")
    other = match.fork()
    other.play("allies", "schedule")
    assert_legal(other, "axis", "embark Skua on Deck")
    match.play("axis", "schedule")
    for action in ("embark Skua on Deck", "schedule", "deploy Skua"):
        assert_breaks(match, "axis", action, "core/turn")


def test_an_embarked_aircraft_comes_with_its_carrier_and_a_failed_one_by_its_own_roll():
    match = locked("2 x Skua (aircraft, 5)", "Deck (carrier, 20, 2 squadrons)", dice=[4, 4, 2, 1])
    for action in ("embark Skua 1 on Deck", "embark Skua 2 on Deck", "schedule"):
        match.play("axis", action)
    match.play("allies", "schedule")
    assert_breaks(match, "axis", "deploy Skua 1", "arrival-turn", saying="comes with Deck")
    assert match.play("axis", "deploy Deck row 1")[-1].aboard == ("Skua 1",)
    assert match.scores["axis"] == 25
    end_turn(match)
    match.play("axis", "deploy Skua 2")
    assert match.scores["axis"] == 30


@pytest.mark.parametrize("die", range(1, 7))
def test_a_shore_battery_stands_from_turn_1_and_fires_once_a_turn_from_its_roll(die):
    match = in_turn(1, "Gun (shore-battery, 6)", dice=[die])
    assert_breaks(match, "axis", "fire Gun", "shore-battery")
    assert_breaks(match, "axis", "end", "whole-pile")
    assert_breaks(match, "axis", "deploy Gun row 1", "entry-row")
    match.play("axis", "deploy Gun")
    for turn in range(1, 7):
        assert match.outcome is None
        if turn >= die:
            match.play("axis", "fire Gun")
        assert_breaks(match, "axis", "fire Gun", "shore-battery")
        end_turn(match)
    assert (match.outcome.kind, match.outcome.winners) == ("complete", ())
    assert match.scores == {"axis": 6, "allies": 0}


def test_only_a_shore_battery_fires():
    match = in_turn(1, "Ship (cruiser, 9)", dice=[1])
    match.play("axis", "deploy Ship row 1")
    assert_breaks(match, "axis", "fire Ship", "shore-battery")


@pytest.mark.parametrize(("points", "warns"), [(199, True), (200, False)])
def test_arrival_under_200_points_draws_a_warning_at_every_stage(points, warns):
    assert bool(assert_legal(locked(points=points), "axis", "schedule").warnings) == warns
    for match in (choosing(points=points), in_turn(7, points=points)):
        (report,) = referee.check_text(str(match.record()))
        assert report.status == "valid"
        assert any("200 points" in warning.message for warning in report.warnings) == warns


@pytest.mark.parametrize("pair", ["Gull on Deck", "Skua on Dock"])
def test_both_cards_of_a_try_are_in_the_fleet(pair):
    assert_breaks(locked("Deck (carrier, 20)", FLIGHTS), "axis", f"embark {pair}", "in-fleet")


def test_where_tries_are_unlimited_a_further_one_needs_a_6_and_takes_an_aircraft_ashore():
    rule = referee.HouseRule(
        "keen", "Keen.", games="war-at-sea", waives=("one-try", "carrier-tries")
    )
    cards = ("Deck (carrier, 20)", "2 x Skua (aircraft, 5)")
    match = locked(*cards, dice=[4, 5, 6], house_rules=[rule])
    tries = [match.play("axis", "embark Skua on Deck")[-1] for _ in range(3)]
    expected = [("Skua 1", True), ("Skua 2", False), ("Skua 2", True)]
    assert [(each.aircraft, each.embarked) for each in tries] == expected


@pytest.mark.parametrize(
    ("dice", "deployed", "firing"),
    [([1, 1], [1, 2], [1, 2]), ([1, 1], [2], [2]), ([2, 1], [1, 2], [2])],
)
def test_a_bare_name_fires_each_battery_that_can(dice, deployed, firing):
    match = in_turn(1, "2 x Gun (shore-battery, 6)", dice=dice)
    for copy in deployed:
        match.play("axis", f"deploy Gun {copy}")
    for copy in firing:
        assert match.play("axis", "fire Gun")[-1].card == f"Gun {copy}"
    assert_breaks(match, "axis", "fire Gun", "shore-battery")


def test_a_bare_name_is_refused_for_the_copy_that_is_still_to_come():
    match = in_turn(1, "2 x A (cruiser, 9)", dice=[1, 2])
    match.play("axis", "deploy A row 1")
    assert_breaks(match, "axis", "deploy A row 1", "arrival-turn", saying="A 2 arrives in turn 2")


def offered(match, keyword):
    return [text for text in map(str, match.choices("axis").actions) if text.startswith(keyword)]


def test_each_aircraft_with_a_try_left_is_offered_to_the_carrier():
    cards = "2 x Skua (aircraft, 5)", "Petrel (aircraft, 5, land-based)", "Lance (cruiser, 9)"
    match = locked(*cards, "Haven (carrier, 9, 3 squadrons)", dice=[1])
    assert offered(match, "embark") == ["embark Skua 1 on Haven", "embark Skua 2 on Haven"]
    match.play("axis", "embark Skua 1 on Haven")
    assert offered(match, "embark") == ["embark Skua 2 on Haven"]


def test_only_the_batteries_that_may_fire_are_offered():
    match = in_turn(1, "3 x Gun (shore-battery, 6)", "Lance (cruiser, 9)", dice=[1, 2, 1, 1])
    for card in ("Gun 1", "Gun 2", "Gun 3", "Lance row 1"):
        match.play("axis", f"deploy {card}")
    match.play("axis", "fire Gun 1")
    assert offered(match, "fire") == ["fire Gun 3"]
    match.play("axis", "fire Gun 3")
    assert_breaks(match, "axis", "fire Gun", "shore-battery", saying="Gun 2 fires from turn 2")
