from pathlib import Path
from random import Random

import pytest

import referee
from referee import Illegal, Seeded, TableDice
from referee.hidden import EVERYONE
from referee.scene import Board, Zones
from referee.testing import assert_conforms, play_out
from tests.naval_panic.charts import FOUR, at_sea, drafting, play, rolled, told

RECORDS = Path(__file__).parents[2] / "examples" / "records"
FLEETS = {
    "entente fleet": "mine-layer 2, merchant 1, u-boat 2, destroyer 2, light-cruiser 1",
    "central fleet": "mine-layer 1, merchant 2, destroyer 3, armored-cruiser 2",
}


@pytest.mark.parametrize("seats", [None, FOUR], ids=["two", "four"])
@pytest.mark.parametrize("mode", ["race", "battle"])
def test_a_game_with_a_short_draft_conforms_to_its_end(mode, seats):
    short = referee.HouseRule("short", "The draft ends once each side has two ships.")
    short.adjusts("draft-over")(
        lambda answer, view: all(sum(won.values()) > 1 for won in view.public.fleets.values())
    )
    terms = {"seats": seats, "options": {"mode": mode}, "house_rules": [short]}
    assert assert_conforms("naval-panic", twins=4, games=1, **terms).finished == 1


def test_a_whole_battle_conforms():
    options = {"mode": "battle"}
    assert (
        assert_conforms("naval-panic", twins=4, options=options, games=1, steps=4000).finished == 1
    )


@pytest.mark.parametrize("mode", ["race", "battle"])
def test_bending_paths_conform_with_the_house_rules(mode):
    options, rules = FLEETS | {"mode": mode, "path": "bending"}, ["zero-is-ten", "open-port"]
    assert (
        assert_conforms(
            "naval-panic", twins=4, options=options, house_rules=rules, games=1
        ).finished
        == 1
    )


def test_random_drafts_end_soon():
    for seed in range(3):
        match = play_out(referee.start("naval-panic", chance=Seeded(seed)), Random(seed), 2000)
        assert match.view(None).turn.phase != "draft"


@pytest.mark.parametrize("mode", ["race", "battle"])
def test_the_example_record_is_a_whole_game_and_plays_with_real_dice_and_cards(mode):
    record = referee.resume((RECORDS / f"naval-panic-{mode}.game").read_text("utf-8")).record()
    match = referee.start(
        record.game, seats=record.seats, options=record.options, chance=TableDice()
    )
    asked = set()
    for move in (None, *record.moves):
        if move:
            match.play(move.seat, move.action)
        for outcome in (move or record).chance:
            request = match.chance_request
            asked.add(request.what)
            assert (request.seen_by is EVERYONE) == (request.kind == "roll")
            match.supply(outcome.split()[1])
    assert match.outcome.kind == "win"
    assert match.view(None).settings.mode == mode
    assert {"card", "d6", "d20"} <= asked


def test_a_real_card_that_cannot_be_there_is_refused_and_asked_for_again():
    match = drafting("nnnn", "uudd").fork(TableDice())
    match.play("entente", "draw")
    assert match.chance_request.seen_by == "entente"
    with pytest.raises(Illegal, match="none is left"):
        match.supply("mine layer")
    match.supply("Lt. Cruiser")
    assert "light-cruiser" in match.view("entente").private


def test_a_scene_can_be_had_before_the_dealer_is_known():
    scene = referee.start("naval-panic", chance=TableDice()).scene("entente")
    assert [panel.title for panel in scene.columns[0]] == ["entente", "central"]


def test_the_drafts_scene_shows_only_the_viewers_own_cards():
    panel = drafting("nnmm", "uudd", "aall", "nmud").scene("cy").columns[0][0]
    assert isinstance(panel, Zones)
    faces = [[piece.name for piece in zone.pieces if not piece.face_down] for zone in panel.zones]
    assert faces == [[], [], ["armored-cruiser"] * 2 + ["light-cruiser"] * 2, []]
    backs = [piece.name for zone in panel.zones for piece in zone.pieces if piece.face_down]
    assert backs == [""] * 12


def test_the_boards_scene_lights_the_ships_that_were_rolled_for():
    board = rolled(at_sea("1 D U \n 9 d"), "destroyer", 2).scene("entente").columns[0][0]
    assert isinstance(board, Board)
    assert [(str(mark.cell), mark.colour, mark.text, mark.latest) for mark in board.marks] == [
        ("A1", "blue", "D", True),
        ("A9", "red", "D", False),
        ("B1", "blue", "U", False),
    ]


def test_the_boards_scene_lights_a_ship_with_an_enemy_to_pick_until_the_game_ends():
    def lit(match):
        return [str(mark.cell) for mark in match.scene(None).columns[0][0].marks if mark.latest]

    match = rolled(at_sea("1 D D \n 4 n n", mode="battle"), "destroyer", 2)
    assert lit(play(match, "entente: move A1 A3")) == ["A3"]
    assert lit(play(match, "entente: resign")) == []


def test_a_seat_whose_name_ends_in_s_gets_a_bare_apostrophe():
    seats = ["allies", "powers"]
    request = referee.start("naval-panic", seats=seats, chance=TableDice()).chance_request
    assert request.why == "allies' roll for the deal"
    match = rolled(at_sea("1 D", seats=seats), "destroyer", 0)
    assert told(match)[-1].startswith("allies' turn passes")
