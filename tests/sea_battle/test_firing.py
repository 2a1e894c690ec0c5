import pickle
from random import Random

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from referee_sea_battle.questions import shots_due
from tests.sea_battle.fields import EVERY_SHIP, fire, placed, small, verdict, water


@pytest.mark.parametrize(
    ("rule", "refused"),
    [
        ("salvo-size", water(5, 9)),
        ("salvo-size", f"{water(5)} A6"),
        ("on-the-field", f"{water(5, 9)} K5"),
        ("fresh-target", f"{water(5, 9)} A5"),
    ],
)
def test_each_rule_refuses_a_salvo_and_allows_the_nearest(rule, refused):
    match = placed()
    assert_breaks(match, "red", f"fire {refused}", f"sea-battle/{rule}")
    assert_legal(match, "red", f"fire {water(5)}")


def test_turns_alternate_and_each_side_has_its_own_fresh_cells():
    match = placed()
    assert_breaks(match, "blue", f"fire {water(5)}", "core/turn", saying="waiting for red")
    fire(match, water(5), water(5))
    assert_breaks(match, "red", f"fire {water(6, 9)} C5", "fresh-target", saying="C5 in salvo 1")


def test_the_answer_counts_the_hits_on_each_ship():
    match = placed()
    assert fire(match, f"J10 G3 A1 F3 {water(5, 6)}") == "battleship 1, cruiser 2, submarine 1 sunk"
    assert fire(match, water(5, 9)) == "none"
    assert match.scores == {"red": 1, "blue": 0}


def test_damage_takes_no_shots_away_and_a_sinking_takes_them_at_once():
    match = placed()
    fire(match, f"A1 B2 C3 {water(5, 7)}", water(5), f"D4 {water(6, 9)}")
    said = "you have 6 shots, not 10: your battleship is sunk"
    assert_breaks(match, "blue", f"fire {water(6)}", "salvo-size", saying=said)
    assert_legal(match, "blue", f"fire {water(6, 6)}")


def test_a_salvo_is_all_the_cells_left_when_there_are_too_few():
    match = placed(fleet=["a A1-C1"], options={"width": 4, "height": 1, "fleet": "a 3"})
    fire(match, "B1 C1 D1", "B1 C1 D1")
    assert_breaks(match, "red", "fire A1 B1 C1", "salvo-size", "fresh-target", saying="1 shot,")
    assert_legal(match, "red", "fire A1")


def test_sinking_the_fleet_wins_at_once_and_nothing_is_played_after():
    match = placed()
    fire(match, EVERY_SHIP)
    assert (match.outcome.kind, match.outcome.winners, match.waiting) == ("win", ("red",), ())
    assert match.scores == {"red": 4, "blue": 0}
    assert_breaks(match, "blue", f"fire {water(5)}", "core/game-over")
    assert_breaks(match, "blue", "resign", "core/game-over")
    assert not match.choices("blue")


def test_the_loser_starts_the_next_game():
    match = placed()
    with pytest.raises(referee.Illegal, match="once the game is over"):
        match.rematch()
    fire(match, EVERY_SHIP)
    again = match.rematch()
    assert "option: first = blue\n" in str(again.record())
    assert placed(options={"first": "blue"}).waiting == ("blue",)
    again.play("table", "draw")
    assert again.rematch().record().options == {"first": "blue"}


def test_which_shots_hit_shows_in_no_public_call():
    def played(cruiser, order):
        match = referee.start("sea-battle", options={"fleet": "cruiser 3, sloop 2"})
        for seat, ships in ("red", ["cruiser A1-C1", "sloop A9-B9"]), ("blue", [cruiser, order]):
            for ship in sorted(ships, reverse="cruiser A1-A3" in ships):
                match.play(seat, f"place {ship}")
        return match, match.play("red", "fire A1 C1 E1 G1 I1")

    def looks(match, returned):
        seen = [returned, match.waiting, match.scores, match.outcome, match.warnings]
        for seat in "red", None:
            seen += [match.view(seat), match.events(seat), match.scene(seat)]
        match.play("blue", "fire A5 B5 C5 D5 E5")
        seen += [match.choices("red"), match.random_action("red", Random(1))]
        seen += [match.judge("red", f"fire {cell} {water(7, 4)}") for cell in ("A1", "A2", "I2")]
        return referee.to_data(seen), repr(seen), pickle.loads(pickle.dumps(match.view("red")))

    one, other = played("cruiser A1-A3", "sloop G1-G2"), played("cruiser I1-I3", "sloop C1-C2")
    assert one[0].view("blue") != other[0].view("blue")
    assert looks(*one) == looks(*other)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("cruiser 2, submarine 1", "valid"),
        ("Submarine 1 sunk; cruiser 2", "valid"),
        ("cruiser 2 submarine 1", "valid"),
        ("cruiser 1, cruiser 1, submarine 1, destroyer 0", "valid"),
        ("cruiser 2 sunk, submarine 1", "misreported"),
        ("cruiser 2, submarine 1 sunk, submarine 0 sunk", "misreported"),
        ("cruiser 1, submarine 1", "misreported"),
        ("cruiser 2", "misreported"),
        ("cruiser 2, submarine 0", "misreported"),
        ("cruiser 2, submarine 1, destroyer 1", "misreported"),
        ("cruiser 2, submarine 1, destroyer 0 sunk", "misreported"),
        ("none", "misreported"),
        ("cruiser, submarine", "unreadable"),
        ("crusier 2, submarine 1", "unreadable"),
    ],
)
def test_a_salvo_answer_is_checked(answer, status):
    assert verdict(placed(), f"red: fire F3 G3 J10 {water(5, 7)} -> {answer}").status == status


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("boat-1 1, boat-2 2 sunk", "valid"),
        ("boat 2, boat 1", "valid"),
        ("boat 2 2, boat 1 1", "valid"),
        ("boat-1 2, boat-2 1", "misreported"),
        ("boat 1 sunk, boat 2", "misreported"),
        ("boat 3", "misreported"),
        ("boat 0, boat 2, boat 1", "valid"),
        ("boat 1, boat 1", "misreported"),
        ("boat-1 0, boat-2 2", "misreported"),
        ("boat-1 0, boat 2, boat 1", "misreported"),
        ("boat 2", "misreported"),
    ],
)
def test_an_answer_may_name_copies_or_their_kind(answer, status):
    match = placed(fleet=["boat A1-B1", "boat A3-B3"], options={"fleet": "boat 2, boat 2"})
    assert verdict(match, f"red: fire A1 A3 B3 J9 -> {answer}").status == status


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("boat 1, boat 1 sunk", "valid"),
        ("boat-1 1, boat-2 1, boat-2 0", "valid"),
        ("boat-1 1, boat-2 1, boat-1 0 sunk, boat-1 0 sunk", "misreported"),
        ("boat 1 sunk, boat 1 sunk", "misreported"),
    ],
)
def test_of_two_copies_hit_alike_only_the_one_that_sank_may_be_called_sunk(answer, status):
    match = placed(fleet=["boat A1-B1", "boat A3-B3"], options={"fleet": "boat 2, boat 2"})
    fire(match, "A1 J7 J8 J9", "J6 J7 J8 J9")
    assert verdict(match, f"red: fire B1 A3 H8 H9 -> {answer}").status == status


@pytest.mark.parametrize(
    ("announce", "told", "score"),
    [
        ("ships", ["miss", "hit sloop", "sunk sloop"], 1),
        ("sinkings", ["miss", "hit", "sunk sloop"], 1),
        ("plain", ["miss", "hit", "sunk"], 1),
        ("hits", ["miss", "hit", "hit"], 0),
    ],
)
def test_the_defender_tells_as_much_as_announce_says(announce, told, score):
    match = small("battleship", announce=announce)
    fire(match, "C3", "A2", "A1", "B2", "B1", "C2")
    assert [move.answer for move in match.record().moves[4::2]] == told
    assert match.scores["red"] == score
    assert ("sloop" in repr(match.view(None).public)) == (announce in ("ships", "sinkings"))
    fire(match, "D4")
    assert (match.outcome.winners, match.scores["red"]) == (("red",), 2)


@pytest.mark.parametrize(
    ("announce", "shot", "status"),
    [
        ("ships", "D4 -> sunk", "valid"),
        ("ships", "D4 -> hit", "misreported"),
        ("ships", "D4 -> sunk sloop", "misreported"),
        ("ships", "A1 -> sunk", "misreported"),
        ("ships", "A1 -> miss", "misreported"),
        ("ships", "C3 -> hit", "misreported"),
        ("ships", "C3 -> miss, miss", "misreported"),
        ("plain", "A1 -> hit sloop", "valid"),
        ("plain", "A1 -> hit skiff", "misreported"),
        ("plain", "D4 -> hit", "misreported"),
        ("hits", "D4 -> hit", "valid"),
        ("hits", "D4 -> sunk skiff", "valid"),
        ("hits", "D4 -> hit skiff", "valid"),
        ("hits", "A1 -> sunk", "misreported"),
        ("plain", "C3 -> Мимо", "valid"),
        ("plain", "A1 -> ранил", "valid"),
        ("plain", "D4 -> убил", "valid"),
        ("plain", "D4 -> ранил", "misreported"),
        ("plain", "D4 -> sank", "unreadable"),
    ],
)
def test_a_shot_answer_is_checked(announce, shot, status):
    assert verdict(small("battleship", announce=announce), f"red: fire {shot}").status == status


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("hit, miss", "valid"),
        ("hit miss", "valid"),
        ("hit sloop; miss", "valid"),
        ("hit, hit", "misreported"),
        ("miss, hit", "misreported"),
        ("hit", "misreported"),
        ("hit, miss sloop", "unreadable"),
        ("hit slop, miss", "unreadable"),
    ],
)
def test_every_shot_of_a_salvo_has_its_answer_checked(answer, status):
    assert verdict(small("battleship", "salvo"), f"red: fire A1 C3 -> {answer}").status == status


@pytest.mark.parametrize("answer", ["hit", "sunk", "hit sloop"])
def test_one_shots_call_is_no_answer_to_a_counted_salvo(answer):
    assert verdict(small("sea-battle"), f"red: fire A3 B3 C3 -> {answer}").status == "unreadable"


@pytest.mark.parametrize(("ship", "status"), [("skiff", "valid"), ("sloop", "misreported")])
def test_an_answer_with_a_flourish_is_checked(ship, status):
    assert verdict(small("battleship"), f"red: fire D4 -> You sank my {ship}!").status == status


@pytest.mark.parametrize("name", ["miss daisy", "hit", "sunk-x", "none"])
@pytest.mark.parametrize("game", ["sea-battle", "battleship"])
def test_a_ship_may_be_named_like_an_answer(game, name):
    options = {"fleet": f"{name} 1, {name} 1"}
    match = placed(game, [f"{name} A1", f"{name} C1"], options=options)
    fire(match, "A1 J9" if game == "sea-battle" else "A1")
    assert verdict(match).status == "valid"


def test_battleship_has_one_shot_a_turn_and_lists_them():
    match = placed("battleship")
    assert_breaks(match, "red", "fire A1 A2", "battleship/salvo-size")
    fire(match, "A1", "A1")
    assert len(match.choices("red").actions) == 99 + 1


def test_a_salvo_is_offered_as_a_form():
    match = placed()
    fire(match, f"A1 B2 C3 D4 {water(5, 6)}")
    (form,) = match.choices("blue").forms
    assert (form.prompt, len(form.fields[0].options)) == ("6 of these cells", 100)
    assert_legal(match, "blue", form.fill(cells=form.fields[0].options[:6]))


def test_morskoi_boi_has_its_fleet_and_its_two_house_rules():
    match = referee.start("morskoi-boi", house_rules=["no-touching"])
    assert [ship.size for ship in match.view(None).settings.fleet] == [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]
    assert match.record() == referee.start("morskoi-boi").record()
    match.play("red", "place boat A1")
    assert_breaks(match, "red", "place boat B2", "no-touching/keep-apart")
    match = small("morskoi-boi")
    assert (fire(match, "A1"), match.waiting) == ("hit", ("red",))


@pytest.mark.parametrize("shot", ["C2 -> miss sloop", "A1 -> hit slop", "C2 -> !!!"])
def test_a_call_that_is_nearly_a_plain_one_is_unreadable(shot):
    assert verdict(small("battleship"), f"red: fire {shot}").status == "unreadable"


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_the_shots_that_the_options_fix_are_those_worked_out_under_an_idle_house_rule(game):
    idle = referee.HouseRule("idle", "It changes nothing.")
    plain, ruled, rng = referee.start(game), referee.start(game, house_rules=[idle]), Random(3)
    while plain.waiting:
        seat = plain.waiting[0]
        action = plain.random_action(seat, rng)
        assert plain.play(seat, action) == ruled.play(seat, action)
        for side in plain.seats:
            assert shots_due(plain.view(None), side) == shots_due(ruled.view(None), side)
    assert plain.outcome == ruled.outcome
