"""What a front end gets without reading any English."""

import pytest

import referee
import referee_naval_panic
from referee import Unreadable, to_data
from tests.naval_panic.charts import at_sea, drafting, lining_up, play, rolled


def faults(match, seat, action):
    return {each.code: each.facts for each in match.judge(seat, action).violations}


def test_a_refusal_in_the_draft_tells_only_the_seats_own_hand():
    hand = {"merchant": 2, "u-boat": 2}
    assert faults(drafting("mmuu", "nndd"), "entente", "pass destroyer") == {
        "hand-short": {"held": 4},
        "card-not-held": {"ship": "destroyer", "hand": hand},
    }


def test_a_refused_placement_gives_the_rows():
    facts = {"side": "central", "ships": 1, "first": 20, "last": 20, "row": 7, "cells": ["C7"]}
    assert faults(lining_up("u-boat 1"), "central", "place merchant C7") == {
        "outside-home-rows": facts
    }


def test_a_refused_move_gives_the_squares_at_fault():
    match, ship = rolled(at_sea("1 D . . M"), "destroyer", 7), {"ship": "destroyer", "rolled": 7}
    assert faults(match, "entente", "move A1 H1") == {
        "blocked": ship | {"cells": ["D1"], "others": ["merchant"]}
    }
    assert faults(match, "entente", "move A1 off") == {
        "wrong-count": ship | {"start": "A1", "away": 20, "cells": []}
    }


@pytest.mark.parametrize(
    ("move", "cells", "code"),
    [("A20 A21", ["A21"], "port-as-square"), ("A21 A22", ["A21", "A22"], "off-the-board")],
)
def test_a_square_off_the_board_is_taken_for_port_only_at_the_end_of_a_move(move, cells, code):
    match = rolled(at_sea("20 D"), "destroyer", 1)
    assert faults(match, "entente", f"move {move}") == {
        code: {"cells": cells, "first": "A1", "last": "O20"}
    }


@pytest.mark.parametrize("path", ["straight", "bending"])
def test_a_square_that_is_too_far_has_the_wrong_count(path):
    match = rolled(at_sea("1 D", path=path), "destroyer", 2)
    (fault,) = match.judge("entente", "move A1 A4").violations
    assert (fault.code, fault.facts["away"], fault.facts["cells"]) == ("wrong-count", 3, ["A4"])
    assert "A4" in fault.message


@pytest.mark.parametrize(
    ("entente", "central", "code", "facts"),
    [
        ("u-boat 11", "none", "too-many-of-type", {"ship": "u-boat", "number": 11, "most": 10}),
        ("u-boat 6", "u-boat 6", "too-many-in-all", {"ship": "u-boat", "number": 12}),
        ("u-boat 1, u-boat 1", "none", "type-repeated", {"ship": "u-boat"}),
        ("{raft} 1", "none", "unknown-ship", {"word": "{raft}"}),
        ("u-boat 1", None, "one-fleet-only", {"side": "entente", "enemy": "central"}),
        ("none", "none", "fleets-empty", {}),
    ],
)
def test_bad_fleets_have_a_code_and_facts(entente, central, code, facts):
    with pytest.raises(Unreadable) as caught:
        lining_up(entente, central)
    assert caught.value.code == code and facts.items() <= caught.value.facts.items()


def test_endless_shares_are_not_read():
    with pytest.raises(Unreadable) as caught:
        drafting("mmuu", "nndd").judge("table", "panic " + "entente 1 " * 101)
    assert caught.value.code == "too-many-shares"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "battle", "path": "bending", "winner": "most-in-port"},
        {"entente fleet": "u-boat 2, lt. cruiser 1", "central fleet": "merchant 10"},
        {"entente fleet": "u-boat 2", "central fleet": "none"},
    ],
)
def test_the_options_of_a_view_start_the_same_game(options):
    def begun(options):
        return referee.start("naval-panic", options=options, chance=referee.Seeded(1)).view(None)

    data = to_data(begun(options))
    assert to_data(begun(data["options"])) == data


def test_a_seat_that_can_only_resign_has_no_move():
    match = drafting("mmuu", "nndd", then=["merchant"])
    assert "central" in match.waiting and list(map(str, match.choices("central"))) == ["resign"]
    assert match.has_move("entente") and not match.has_move("central")
    assert play(match, "entente: draw; entente: pass u-boat").has_move("central")


def test_a_token_tells_nothing_of_the_cards_that_an_opponent_draws_and_passes():
    tokens = set()
    for drawn, passed in [("merchant", "u-boat"), ("destroyer", "merchant")]:
        match = drafting("mmuu", "nndd", then=[drawn])
        tokens.add(play(match, "entente: draw").token("central"))
        own = match.token("entente")
        tokens.add(play(match, f"entente: pass {passed}").token("central"))
        assert match.token("entente") != own
    assert len(tokens) == 1


def test_every_event_is_exported():
    (game,) = referee_naval_panic.referee_games()
    assert len(game.events) >= 10
    assert {event.__name__ for event in game.events} <= set(referee_naval_panic.__all__)
