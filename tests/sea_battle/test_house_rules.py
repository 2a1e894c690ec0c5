from itertools import combinations
from random import Random

import pytest

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal, play_out
from tests.sea_battle.fields import SMALL, fire, placed, small

ALL = [
    "no-touching",
    "no-diagonals",
    "extra-shot",
    "repeat-shots",
    "salvo",
    "last-reply",
    "shot-limit",
    "solitaire",
]


def test_no_touching_keeps_even_corners_apart():
    match = referee.start("sea-battle", house_rules=["no-touching"])
    match.play("red", "place cruiser C3-E5")
    for cell in "B2", "D3", "F6", "E3":
        assert_breaks(match, "red", f"place submarine {cell}", "no-touching/keep-apart")
    assert_legal(match, "red", "place submarine F3")
    assert_breaks(match, "red", "place submarine C3", "no-overlap", "keep-apart")
    assert_breaks(match, "red", "place destroyer B2 D2", "ship-shape")


def test_no_touching_does_not_wrap_round_the_edge():
    match = referee.start("battleship", house_rules=["no-touching"])
    match.play("red", "place destroyer J1-J2")
    assert_legal(match, "red", "place cruiser A1-A3")


def test_no_diagonals_leaves_across_and_down():
    match = referee.start("sea-battle", house_rules=["no-diagonals"])
    assert_breaks(match, "red", "place cruiser A1-C3", "sea-battle/ship-shape")
    assert_legal(match, "red", "place cruiser A1-A3")


def test_extra_shot_follows_damage_only():
    match = small("battleship", "extra-shot", "repeat-shots")
    assert (fire(match, "A1"), match.waiting) == ("hit sloop", ("red",))
    assert (fire(match, "A1"), match.waiting) == ("hit sloop", ("blue",))
    assert (fire(match, "C3"), match.waiting) == ("miss", ("red",))


def test_a_counted_salvo_earns_an_extra_one_only_by_new_damage():
    match = small("sea-battle", "extra-shot", "repeat-shots")
    fire(match, "A1 A3 B3")
    assert match.waiting == ("red",)
    fire(match, "A1 C3 D3")
    assert match.waiting == ("blue",)


def test_a_ship_that_is_hit_twice_in_one_cell_by_one_salvo_sinks_once():
    match = small("battleship", "salvo", "repeat-shots")
    assert fire(match, "D4 D4") == "sunk skiff, sunk skiff"
    assert (match.scores["red"], match.outcome) == (1, None)


def test_a_hit_with_the_last_shot_earns_no_other():
    events = small("battleship", "extra-shot", "shot-limit", shots=1).play("red", "fire A1")
    assert [type(event).__name__ for event in events] == ["Salvo"]


def test_solitaire_gives_no_fleet_to_a_seat_that_an_earlier_rule_has_left_without():
    rule = referee.HouseRule("ashore", "Nobody has a fleet.")
    rule.adjusts("has-fleet", order=10)(lambda answer, view, seat: False)
    match = referee.start("battleship", house_rules=[rule, "solitaire"])
    assert not match.view(None).ask("has-fleet", "blue")


def test_a_repeated_hit_does_not_sink_a_ship_early():
    match = small("battleship", "repeat-shots")
    assert fire(match, "A1", "C3", "A1", "C3", "A1") == "hit sloop"
    assert fire(match, "C3", "B1", "C3", "A1") == "sunk sloop"
    assert (match.scores["red"], match.outcome) == (1, None)


def test_a_repeat_within_a_salvo_counts_as_a_hit_but_does_no_damage():
    match = small("sea-battle", "repeat-shots")
    assert fire(match, "A1 A1 A1") == "sloop 3"
    assert fire(match, "D4 D4 C3") == "skiff 2 sunk"
    assert fire(match, "C3 C3", "D4 C3 C3") == "skiff 1 sunk"
    assert match.scores == {"red": 0, "blue": 1}


def test_salvo_gives_a_shot_for_each_ship_afloat_answered_in_order():
    match = small("battleship", "salvo", announce="plain")
    assert_breaks(match, "red", "fire A1", "salvo-size")
    assert fire(match, "B1 A1") == "hit, sunk"
    assert_breaks(match, "blue", "fire A1 A2", "salvo-size", saying="1 shot, not 2")


def test_last_reply_fires_with_the_shots_that_the_round_began_with():
    match = small("sea-battle", "last-reply")
    fire(match, "A1 B1 C3")
    assert_breaks(match, "blue", "fire C3", "salvo-size")
    fire(match, "A2 A3 A4", "D4 A2 A3")
    assert (match.outcome, match.waiting) == (None, ("blue",))
    fire(match, "C3")
    assert match.outcome.winners == ("red",)


def test_last_reply_draws_when_both_fleets_sink():
    match = small("sea-battle", "last-reply", first="blue")
    fire(match, "A1 B1 D4", "A1 B1 D4")
    assert match.outcome.kind == "draw"


def test_last_reply_gives_the_first_seat_no_reply():
    match = small("sea-battle", "last-reply")
    fire(match, "A2 A3 A4", "A1 B1 D4")
    assert match.outcome.winners == ("blue",)


def test_a_last_reply_goes_on_while_it_earns_extra_shots():
    match = small("battleship", "last-reply", "extra-shot")
    fire(match, "A1", "B1", "D4", "A1", "B1")
    assert (match.outcome, match.waiting) == (None, ("blue",))
    drawn = match.fork()
    fire(drawn, "D4")
    fire(match, "C3")
    assert (drawn.outcome.kind, match.outcome.winners) == ("draw", ("red",))


def test_shot_limit_cuts_the_salvo_and_skips_a_seat_with_none():
    match = small("sea-battle", "shot-limit", shots=4)
    fire(match, "A1 B1 C3", "A2")
    assert_breaks(match, "red", "fire A2 A3 A4", "salvo-size", saying="1 shot, not 3")
    fire(match, "A2", "A3", "A4")
    assert (match.outcome, match.waiting) == (None, ("blue",))
    drawn = match.fork()
    fire(drawn, "D4")
    fire(match, "C3")
    assert (drawn.outcome.kind, match.outcome.winners) == ("draw", ("red",))


def test_shot_limit_counts_sinkings_that_were_not_announced():
    match = small("battleship", "shot-limit", shots=1, announce="hits")
    fire(match, "A1", "D4")
    assert match.outcome.winners == ("blue",)


def test_a_sunk_fleet_with_no_shots_left_loses_by_the_sinking():
    options = {"fleet": "a 1, b 1, c 1", "shots": 5, "width": 9, "height": 1}
    rules = ["last-reply", "shot-limit"]
    match = placed("sea-battle", ["a A1", "b B1", "c C1"], house_rules=rules, options=options)
    fire(match, "G1 H1 I1", "A1 B1 I1", "F1", "G1 H1")
    assert (match.outcome, match.waiting) == (None, ("red",))
    options |= {"fleet": "a 1, b 1, c 1, d 1", "shots": 8}
    match = placed(
        "sea-battle", ["a A1", "b B1", "c C1", "d D1"], house_rules=rules, options=options
    )
    fire(match, "A1 B1 H1 I1", "A1 B1 C1 I1", "C1", "G1 H1", "G1", "F1", "F1", "E1", "D1")
    assert match.outcome.reason == "blue's whole fleet is sunk"


def test_solitaire_under_a_shot_limit_is_won_by_sinking_any_ship():
    for shot, kind in ("D4", "win"), ("A1", "draw"):
        match = small("battleship", "solitaire", "shot-limit", shots=1)
        fire(match, shot)
        assert match.outcome.kind == kind


def test_in_solitaire_only_the_first_seat_fires():
    match = referee.start("sea-battle", house_rules=["solitaire"], options=SMALL)
    assert_breaks(match, "red", "place skiff A1", "core/turn")
    match = small("sea-battle", "solitaire", first="blue")
    fire(match, "A1 B1 C3")
    assert_breaks(match, "blue", "fire A1", "core/turn")
    fire(match, "D4 A2 A3")
    assert match.outcome.winners == ("red",)


def test_salvo_conflicts_with_announcing_only_hits():
    with pytest.raises(
        referee.BadSetup, match=r"salvo .* conflicts with the option announce = hits"
    ):
        small("battleship", "salvo", announce="hits")


@pytest.mark.parametrize("size", range(len(ALL) + 1))
@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_every_combination_plays_to_an_end_or_names_its_conflict(game, size):
    for seed, rules in enumerate(combinations(ALL, size)):
        options = SMALL | ({"shots": 7} if "shot-limit" in rules else {})
        if game == "sea-battle" and "salvo" in rules:
            conflict = "salvo fits battleship and morskoi-boi"
        elif {"solitaire", "last-reply"} <= set(rules):
            conflict = "solitaire .* conflicts with the house rule last-reply"
        else:
            # Pairs show how rules meet; of the larger sets, the check takes a sample.
            if size <= 2 or seed % 6 == 0:
                terms = {"house_rules": rules, "options": options, "seed": seed}
                assert assert_conforms(game, twins=1, games=1, **terms).finished == 1
            records = [
                play_out(
                    referee.start(game, house_rules=order, options=options), Random(seed)
                ).record()
                for order in (rules, rules[::-1])
            ]
            assert records[0] == records[1]
            assert records[0].result
            continue
        with pytest.raises(referee.BadSetup, match=conflict):
            referee.start(game, house_rules=rules, options=options)


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_the_full_games_conform(game):
    assert assert_conforms(game, twins=1, games=1).finished == 1


@pytest.mark.parametrize("announce", ["sinkings", "plain", "hits"])
def test_each_level_of_announcing_conforms(announce):
    rules = ["repeat-shots", "extra-shot", "shot-limit"]
    options = SMALL | {"announce": announce, "shots": 12}
    assert (
        assert_conforms("battleship", twins=1, house_rules=rules, options=options, games=6).finished
        == 6
    )
