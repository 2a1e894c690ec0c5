"""The manual's handler, with two workers on one store."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import referee
from tests.docs.tables import listing_of


@pytest.fixture
def club(tmp_path):
    """A function that sends requests to two workers at once, and one that opens their match."""
    page = {}
    exec(listing_of("embedding.md", "handler.py"), page)
    with referee.Store(tmp_path / "club.db") as one, referee.Store(tmp_path / "club.db") as other:
        own = one.start("battleship")

        def send(*requests, id=own):
            def handle(store, request):
                return page["handle_move"](store, id, *request)

            with ThreadPoolExecutor(2) as pool:
                return sorted(pool.map(handle, (one, other), requests), key=lambda reply: reply[0])

        yield send, lambda: one.open(own)


def test_of_two_moves_with_one_token_only_one_plays(club):
    send, stored = club
    token = stored().token("red")
    moves = "place cruiser A1-C1", "place destroyer A3-B3"
    (won, news), (lost, refusal) = send(*(("red", move, token) for move in moves))
    assert (won, lost, refusal["violations"][0]["rule"]) == (200, 409, "core/stale")
    assert (len(stored().record().moves), stored().token("red")) == (1, news["token"])


def test_a_retry_gets_the_same_reply_and_plays_nothing(club):
    send, stored = club
    first, second = send(*[("red", "place cruiser A1-C1", stored().token("red"))] * 2)
    assert (first[0], first, len(stored().record().moves)) == (200, second, 1)


def test_two_seats_that_place_at_once_both_count(club):
    send, stored = club
    requests = [(seat, "place cruiser A1-C1", stored().token(seat)) for seat in ("red", "blue")]
    assert [status for status, _ in send(*requests)] == [200, 200]
    assert len(stored().record().moves) == 2


def test_a_bad_request_is_answered_and_saves_nothing(club):
    send, stored = club
    token = stored().token("red")
    [(status, body)] = send(("red", {"action": "plaice"}, token))
    assert (status, body["code"], body["facts"]["guess"]) == (400, "unknown-action", "place")
    assert send(("red", "resign", None))[0][0] == 400
    assert send(("red", "resign", token), id="other")[0][0] == 404
    assert stored().record().moves == ()
