"""The cookbook's house rules for Battleship."""

import re
import runpy
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import referee
from referee.grid import Cell
from referee.rules import Undecided
from referee.scene import Board, Caption
from referee.testing import assert_conforms
from referee_sea_battle import Call
from tests.sea_battle.fields import fire, placed

COOKBOOK = Path(__file__).parents[2] / "examples/house_rules"
NAMES = ["mines", "islands", "bomb", "sonar", "manoeuvre", "one_lie"]
RULES = {name: runpy.run_path(str(COOKBOOK / f"{name}.py"))["rule"] for name in NAMES}
TIGHT = {"width": 4, "height": 3, "fleet": "sloop 2, skiff 1"}


def under(name, *more, chance=None, **options):
    """Both sides have a cruiser on B7-D7 and a destroyer on H2-H3."""
    return placed(
        "battleship",
        ["cruiser B7-D7", "destroyer H2-H3"],
        house_rules=[RULES[name], *(RULES.get(each, each) for each in more)],
        options={"fleet": "cruiser 3, destroyer 2"} | options,
        chance=chance,
    )


def refusal(match, seat, action):
    return "; ".join(broken.message for broken in match.judge(seat, action).violations)


def panels(match, seat, kind):
    return [p for column in match.scene(seat).columns for p in column if isinstance(p, kind)]


def marked(match, seat, hint):
    """The cells with such a mark, on red's field and on blue's."""
    boards = panels(match, seat, Board)
    return [[str(mark.cell) for mark in board.marks if mark.hint == hint] for board in boards]


def status(text, **terms):
    return next(referee.check_text(text, plugins=RULES.values(), **terms)).status


@pytest.mark.parametrize("name", NAMES)
def test_each_has_a_valid_record(name):
    assert status((COOKBOOK / f"records/{name}.game").read_text("utf-8")) == "valid"


@pytest.mark.parametrize("names", [*combinations(NAMES, 1), *combinations(NAMES, 2)], ids="+".join)
def test_each_conforms_alone_with_partners_and_in_pairs(names):
    seats = ["ann", "bo", "cy", "di"] if len(names) == 1 else None
    rules = [RULES[name] for name in names]
    assert_conforms(
        "battleship", twins=1, house_rules=rules, options=TIGHT, seats=seats, games=1, steps=14
    )


def test_a_mine_is_hidden_until_it_costs_a_turn():
    match = under("mines", chance=referee.Scripted([1, 1, 45, 9]))
    assert marked(match, "blue", "mine") == [[], ["E5", "I1"]]
    assert marked(match, None, "mine") == [[], []]
    fire(match, "E5", "J10")
    assert match.waiting == ("blue",)
    fire(match, "J9")
    assert match.waiting == ("red",)
    assert marked(match, None, "mine, set off") == [[], ["E5"]]


def test_a_mine_under_a_ship_costs_the_extra_shot():
    match = under("mines", "extra-shot", chance=referee.Scripted([1, 1, 18, 1]))
    assert (fire(match, "H2"), match.waiting) == ("hit destroyer", ("blue",))


def test_land_takes_no_ship_or_shot_and_is_drawn():
    match = referee.start("battleship", house_rules=[RULES["islands"]])
    assert refusal(match, "red", "place cruiser B3-D3") == "C3 and D3 are land"
    match = under("islands", "repeat-shots", islands="A1, J10")
    assert refusal(match, "red", "fire A1") == "A1 is land"
    assert marked(match, None, "island") == [["A1", "J10"]] * 2


def test_a_bomb_covers_the_open_cells_around_once():
    match = under("bomb", "islands", islands="G1")
    fire(match, "I3", "A1")
    salvo = match.play("red", "bomb H2")[0]
    assert " ".join(map(str, salvo.cells)) == "H1 I1 G2 H2 I2 G3 H3"
    assert match.view(None).public["blue"].sunk == ("destroyer",)
    assert panels(match, None, Caption)[0].lines == ("blue",)
    assert refusal(match, "blue", "bomb A1") == "A1 is not open to fire"
    fire(match, "A2")
    assert refusal(match, "red", "bomb C7") == "you have dropped your bomb already"
    assert status(str(match.record()).replace("sunk", "hit")) == "misreported"


def test_sonar_costs_the_turn_and_its_reading_holds_in_every_sampled_world():
    match = under("sonar")
    assert "off the field" in refusal(match, "red", "sonar K1")
    assert str(match.play("red", "sonar E5")[0]) == "red's sonar finds a ship 2 from E5"
    assert match.waiting == ("blue",)
    assert marked(match, None, "sonar: steps to a ship") == [[], ["E5"]]
    for seed in range(10):
        ships = match.sample("red", Random(seed)).view("blue").private.cells
        assert min(map(Cell.parse("E5").distance, ships)) == 2


def test_a_ship_that_has_steamed_is_hit_only_where_it_now_lies():
    match = under("manoeuvre")
    fire(match, "A1")
    match.play("blue", "steam Destroyer east")
    assert str(match.events("red")[-1]) == "blue moves a ship"
    assert (fire(match, "H2"), fire(match, "A1", "I2")) == ("miss", "hit destroyer")
    assert refusal(match, "blue", "steam destroyer E") == "your destroyer has been hit"


def test_a_ship_keeps_off_land_shots_and_the_edge():
    match = under("manoeuvre", "islands", islands="I2")
    fire(match, "G3")
    assert refusal(match, "blue", "steam destroyer E") == "your destroyer has no room to the E"
    assert refusal(match, "blue", "steam destroyer W")
    match.play("blue", "steam destroyer N")
    fire(match, "A1")
    assert refusal(match, "blue", "steam destroyer N")


def test_a_ship_may_not_steam_alongside_another_under_no_touching():
    rules = [RULES["manoeuvre"], "no-touching"]
    match = placed("battleship", ["sloop A1-B1", "skiff D1"], house_rules=rules, options=TIGHT)
    assert refusal(match, "red", "steam skiff W")
    assert not refusal(match, "red", "steam skiff S")


@pytest.mark.parametrize("announce", ["ships", "plain"])
def test_the_lie_hides_one_hit_and_earns_no_extra_shot(announce):
    match = under("one_lie", "extra-shot", announce=announce)
    before = match.view("red")
    match.play("blue", "lie")
    assert match.view("red") == before
    assert (fire(match, "H2"), match.waiting) == ("miss", ("blue",))
    assert refusal(match, "blue", "lie") == "your lie is told already"
    assert fire(match, "A1", "B7").startswith("hit")
    assert fire(match, "H3").startswith("sunk")
    text = str(match.record())
    assert status(text) == "valid"
    assert status(text.replace("blue: lie\n", "")) == "misreported"
    assert status(text.replace("H2 -> miss", "H2 -> hit")) == "misreported"


@pytest.mark.parametrize("name", ["mines", "manoeuvre", "one_lie"])
def test_a_rule_with_secrets_of_its_own_is_not_sampled(name):
    with pytest.raises(Undecided, match=name.replace("_", "-")):
        under(name).sample("red", Random(0))


def test_sampled_fleets_keep_off_land_and_fit_a_bomb():
    match = under("bomb", "islands", islands="H1 G2")
    match.play("red", "bomb I2")
    for seed in range(5):
        berths = match.sample("red", Random(seed)).view("blue").private.berths
        assert list(map(str, berths["destroyer"].cells)) == ["H2", "H3"]


def honest_game(name, seed):
    rng, others = Random(seed), [[], ["extra-shot"], ["no-touching"]][seed % 3]
    match = referee.start(
        "battleship",
        house_rules=[RULES[name], *others],
        options=TIGHT | {"announce": ["ships", "plain", "hits", "sinkings"][seed % 4]},
        chance=referee.Seeded(seed),
    )
    while match.outcome is None:
        seat = rng.choice(match.waiting)
        match.play(seat, match.random_action(seat, rng))
    return str(match.record())


def without_fleets(text, *seats):
    for seat in seats:
        text = re.sub(f"{seat}: place .*\n", f"{seat}: fleet unknown\n", text, count=1)
        text = re.sub(f"{seat}: place .*\n", "", text)
    return text


@pytest.mark.parametrize("name", NAMES)
def test_an_audit_accuses_no_honest_game(name):
    sure = name in ("mines", "islands", "sonar")
    for seed in range(6):
        seats = [["red"], ["blue"], ["red", "blue"]][seed // 2]
        text = without_fleets(honest_game(name, seed), *seats)
        if seed % 2:
            # Whoever never saw the fleet did not hear of its lie either.
            text = text.replace(f"{seats[0]}: lie\n", "")
        found = status(text, budget=None if sure else 20_000)
        assert found == "consistent" or (found == "undecided" and not sure), text


@pytest.mark.parametrize("name", ["islands", "mines"])
def test_an_audit_still_catches_a_false_answer(name):
    match = under(name, chance=referee.Scripted([1, 1, 1, 1]))
    fire(match, "H2", "J10", "H3")
    text = without_fleets(str(match.record()), "blue")
    assert status(text.replace("sunk destroyer", "hit destroyer")) == "misreported"


def test_an_audit_knows_that_no_ship_lies_on_land():
    text = (
        "game: battleship\nhouse rule: islands\noption: islands = A2 B1\n"
        "red: fleet unknown\nblue: fleet unknown\nred: fire A1 -> hit\n"
    )
    assert status(text) == "misreported"


def test_an_audit_does_not_accuse_where_a_rule_answers_without_a_look_at_the_fleet():
    fog = referee.HouseRule("fog", "A shot at A1 is always called a miss.")

    @fog.instead("answer-salvo")
    def in_the_fog(usual, step, side, cells):
        return (Call("miss"),) if cells == (Cell(1, 1),) else usual(step, side, cells)

    options = {"width": 2, "height": 1, "fleet": "sloop 2"}
    match = placed("battleship", ["sloop A1-B1"], house_rules=[fog], options=options)
    fire(match, "A1")
    text = without_fleets(str(match.record()), "blue")
    assert next(referee.check_text(text, plugins=[fog])).status == "undecided"
