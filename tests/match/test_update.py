"""`update` gives a client one whole moment, and `undo` can go back to a seat's last move."""

import json
from random import Random

import pytest

import referee
from referee import Illegal, Seeded, TableDice, Unreadable, to_data


def firing():
    match = referee.start("battleship", options={"fleet": "boat 2"})
    match.play("red", "place boat A1-A2")
    match.play("blue", "place boat B7-B8")
    return match


@pytest.mark.parametrize("seat", ["red", "table", None])
def test_it_is_what_the_separate_calls_give(seat):
    match = firing()
    news = json.loads(json.dumps(match.update(seat)))
    assert news == {
        "view": to_data(match.view(seat)),
        "choices": to_data(match.choices(seat)),
        "token": seat and match.token(seat),
        "outcome": None,
        "events": to_data(match.events(seat)),
        "cursor": news["cursor"],
        "reset": False,
    }
    assert match.update(seat, news["cursor"]) == news | {"events": []}


@pytest.mark.parametrize("game", ["battleship", "war-at-sea", "naval-panic"])
def test_a_client_that_asks_now_and_then_holds_the_true_events(game):
    match, rng = referee.start(game, chance=TableDice()), Random(5)
    seat, held, cursor, resets = match.seats[1], [], None, 0
    for _ in range(120):
        if request := match.chance_request:
            match.supply(rng.choice(request.possible))
        elif match.record().moves and rng.random() < 0.25:
            match.undo(force=True)
        else:
            actions = ((each, match.random_action(each, rng)) for each in match.waiting)
            match.play(*rng.choice([pair for pair in actions if pair[1]]))
        if rng.random() < 0.1:
            match = referee.resume(match.record())
        if rng.random() < 0.5:
            news = match.update(seat, cursor)
            truth = to_data(match.events(seat))
            assert news["reset"] == (held != truth[: len(held)])
            held = ([] if news["reset"] else held) + news["events"]
            cursor, resets = news["cursor"], resets + news["reset"]
            assert held == truth
    assert resets or game == "naval-panic"


def test_it_tells_nothing_of_secret_steps_or_of_their_take_back():
    match = referee.start("battleship")
    before = match.update("red")
    match.play("blue", "place cruiser A1-A3")
    assert match.update("red") == before
    match.undo()
    assert match.update("red") == before


def test_the_cursor_of_another_seat_or_game_starts_again():
    match = referee.start("battleship", chance=Seeded(1))
    cursor = match.update("red")["cursor"]
    assert match.update("blue", cursor)["reset"]
    match.play("red", "resign")
    assert match.rematch().update("red", cursor)["reset"]


@pytest.mark.parametrize("cursor", [4, "4", "", "nonsense"])
def test_what_is_no_cursor_is_refused(cursor):
    with pytest.raises(Unreadable, match="a cursor is the text that an update gave"):
        firing().update("red", cursor)


def test_a_take_back_to_a_seats_last_move_takes_the_replies_too():
    match = firing()
    for seat, cell in ("red", "J1"), ("blue", "J2"), ("red", "J3"), ("blue", "J4"):
        match.play(seat, f"fire {cell}")
    with pytest.raises(Illegal, match="must be forced"):
        match.undo(seat="red")
    match.undo(seat="RED", force=True)
    assert (match.record().moves[-1].action, match.waiting) == ("fire J2", ("red",))
    with pytest.raises(Illegal, match="cannot take back 3 of 2 actions"):
        match.undo(3, seat="blue", force=True)
    match.undo(2, seat="blue", force=True)
    assert [move.seat for move in match.record().moves] == ["red"]


@pytest.mark.parametrize("seat", ["red", None])
def test_a_take_back_sent_to_two_workers_with_one_token_happens_once(seat, tmp_path):
    with referee.Store(tmp_path / "club.db") as one, referee.Store(tmp_path / "club.db") as other:
        match = one.open(own := one.start("battleship"))
        match.play("red", "place cruiser A1-C1")
        match.play("red", "place destroyer A3-B3")
        token, elsewhere = match.token(seat or "table"), other.open(own)
        match.undo(seat=seat, token=token)
        for worker in elsewhere, match:
            with pytest.raises(Illegal, match="core/stale"):
                worker.undo(seat=seat, token=token)
        assert [move.action for move in one.record(own).moves] == ["place cruiser A1-C1"]
