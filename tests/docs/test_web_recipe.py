"""The manual's stateless handler, under racing requests."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier, BrokenBarrierError

import pytest

import referee
from tests.docs.tables import listing_of


@pytest.fixture
def club(tmp_path):
    """The handler for one stored match, and a function that loads the match."""
    page, database = {}, tmp_path / "club.db"
    exec(listing_of("embedding.md", "handler.py"), page)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("CREATE TABLE matches (id PRIMARY KEY, record)")
        db.execute("INSERT INTO matches VALUES (1, ?)", [str(referee.start("battleship").record())])

    def stored():
        with closing(sqlite3.connect(database)) as db:
            return referee.resume(db.execute("SELECT record FROM matches").fetchone()[0])

    return lambda *request, id=1: page["handle_move"](database, id, *request), stored


def race(handle, requests, monkeypatch):
    """Each request stops after loading, so that without a lock both would load the same record."""
    both, resume = Barrier(2), referee.resume

    def slowly(record):
        with suppress(BrokenBarrierError):
            both.wait(0.3)
        return resume(record)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(referee, "resume", slowly)
        return sorted(pool.map(lambda request: handle(*request), requests), key=lambda r: r[0])


def test_of_two_racing_requests_with_one_token_only_one_plays(club, monkeypatch):
    handle, stored = club
    token = stored().token("red")
    requests = [("red", move, token) for move in ("place cruiser A1-C1", "place destroyer A3-B3")]
    (won, news), (lost, refusal) = race(handle, requests, monkeypatch)
    assert (won, lost, refusal["violations"][0]["rule"]) == (200, 409, "core/stale")
    assert (len(stored().record().moves), stored().token("red")) == (1, news["token"])


def test_two_seats_that_place_at_once_both_count(club, monkeypatch):
    handle, stored = club
    requests = [(seat, "place cruiser A1-C1", stored().token(seat)) for seat in ("red", "blue")]
    assert [status for status, _ in race(handle, requests, monkeypatch)] == [200, 200]
    assert len(stored().record().moves) == 2


def test_a_bad_request_is_answered_and_saves_nothing(club):
    handle, stored = club
    token = stored().token("red")
    status, body = handle("red", {"action": "plaice"}, token)
    assert (status, body["code"], body["facts"]["guess"]) == (400, "unknown-action", "place")
    assert handle("red", "resign", None)[0] == 400
    assert handle("red", "resign", token, id=2)[0] == 404
    assert stored().record().moves == ()
