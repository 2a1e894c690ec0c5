"""Four or six seats play as two sides, each with one fleet."""

from random import Random

import pytest

import referee
from referee import to_data
from referee.testing import assert_conforms, play_out
from referee_sea_battle import hint
from referee_sea_battle.house_rules import HOUSE_RULES
from referee_sea_battle.scene import scene
from tests.sea_battle.fields import SMALL

SEATS = ["red", "blue", "rose", "sky", "ruby", "navy"]
HEAD = "game: battleship\nseats: red, blue, rose, sky\noption: fleet = sloop 2\n"


def started(game="battleship", **terms):
    return referee.start(game, seats=SEATS[:4], options=SMALL, **terms)


def refusals(match, seat, action):
    return [violation.code for violation in match.judge(seat, action).violations]


@pytest.mark.parametrize("seats", ["ab", "abc", "abcde", "abcdefgh"])
def test_two_to_eight_seats_join_the_two_sides_in_turn(seats):
    match = referee.start("sea-battle", seats=[*seats], options=SMALL, chance=referee.Seeded(1))
    assert ["".join(own) for own in match.view(None).setup.sides.values()] == [
        seats[::2],
        seats[1::2],
    ]
    play_out(match, Random(1))
    assert "".join(match.outcome.seats) in (seats[::2], seats[1::2])


def test_nine_seats_are_refused():
    with pytest.raises(referee.BadSetup, match="7 or 8 seats"):
        referee.start("sea-battle", seats=[*"abcdefghi"])


def test_partners_place_one_fleet_that_the_enemy_does_not_see():
    match = started()
    before = [to_data(match.view(seat)) for seat in ("blue", "sky", None)]
    match.play("rose", "place sloop A1-B1")
    assert refusals(match, "red", "place sloop A3-B3") == ["placed-already"]
    assert refusals(match, "red", "place skiff A1") == ["overlap"]
    assert [len(match.events(seat)) for seat in match.seats] == [1, 0, 1, 0]
    assert [to_data(match.view(seat)) for seat in ("blue", "sky", None)] == before
    match.play("red", "lift sloop")
    assert not match.view("rose").private.berths


@pytest.mark.parametrize(
    ("game", "house_rule", "seats"),
    [
        ("sea-battle", None, 6),
        ("morskoi-boi", None, 4),
        ("morskoi-boi", "last-reply", 6),
        ("sea-battle", "last-reply", 4),
        *(("battleship", rule.name, 4) for rule in HOUSE_RULES if rule.sides is None),
    ],
)
def test_sides_play_the_same_game_as_two_seats(game, house_rule, seats):
    limit = {"shots": 7} if house_rule == "shot-limit" else {}
    rng, rules = Random(1), [house_rule] if house_rule else []
    two = referee.start(game, house_rules=rules, options=SMALL | limit | {"first": "blue"})
    options = SMALL | limit | {"first": "sky"}
    many = referee.start(game, seats=SEATS[:seats], house_rules=rules, options=options)
    sides = many.view(None).setup.sides
    while two.waiting:
        assert set(many.waiting) == {seat for side in two.waiting for seat in sides[side]}
        side = rng.choice(two.waiting)
        seat, action = rng.choice(sides[side]), two.random_action(side, rng)
        assert many.choices(seat).forms == two.choices(side).forms
        two.play(side, action)
        many.play(seat, action)
        assert scene(many.view(seat)) == scene(two.view(side))
        assert many.view(seat).public[seat].fresh == two.view(side).public[side].fresh
    assert two.outcome is not None
    assert (many.outcome, many.scores) == (two.outcome, two.scores)
    assert many.rematch().view(None).settings.first == two.rematch().view(None).settings.first
    assert next(referee.check_text(str(many.record()))).status == "valid"


def test_a_house_rule_written_for_two_seats_holds_for_partners():
    rule = referee.HouseRule("head-start", "The first seat has two shots.")
    rule.adjusts("firepower")(lambda answer, view, seat: answer + (seat == view.seats[0]))

    @rule.check("not-at-home", "No shot where an own ship lies.", on="fire")
    def not_at_home(view, fire):
        return (
            "too near" if view.private.cells & view.public[view.seat].fresh & fire.cells else None
        )

    match = started(house_rules=[rule])
    for seat in "red", "sky":
        match.play(seat, "place sloop A1-B1")
        match.play(seat, "place skiff D4")
    assert refusals(match, "rose", "fire C3") == ["wrong-shot-count"]
    assert refusals(match, "rose", "fire C3 A1") == ["not-at-home"]
    assert refusals(match, "rose", "fire C3 C2") == []


@pytest.mark.parametrize("placer", ["blue", "sky"])
def test_any_seat_stands_in_for_its_sides_fleet(placer):
    text = HEAD + (
        f"rose: fleet unknown\n{placer}: fleet unknown\n"
        "rose: fire A1 -> hit\nsky: fire E5 -> miss\nred: fire B1 -> miss\nblue: fire E6 -> miss\n"
    )

    def status(line):
        return next(referee.check_text(text + line)).status

    assert status("rose: fire A2 -> sunk") == "consistent"
    assert status("rose: fire A2 -> miss") == "misreported"
    assert status("rose: fire B1 -> miss") == "illegal"
    assert status("rose: fire A2") == "unreadable"
    for seat in "red", "rose":
        assert list(map(str, hint(text, seat).fleet.certain)) == ["A1", "A2"]


def test_a_side_stands_in_only_once():
    (report,) = referee.check_text(HEAD + "red: fleet unknown\nrose: fleet unknown\n")
    assert (report.status, report.problems[0].code) == ("illegal", "fleet-given")


@pytest.mark.parametrize(
    ("game", "seats"), [("sea-battle", 4), ("battleship", 6), ("morskoi-boi", 4)]
)
def test_no_secret_reaches_the_other_side(game, seats):
    assert_conforms(game, twins=4, seats=SEATS[:seats], options=SMALL, games=2)
