import errno
import os
import resource
from contextlib import contextmanager

import pytest

import referee
from tests.storage.pot import held, reopen, start, throw


@contextmanager
def room_for(size):
    """The system itself cuts a write short at `size` bytes, and refuses the next."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(referee.JournalError) as refusal:
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert refusal.value.errno == errno.EFBIG


@pytest.fixture
def match(tmp_path):
    with start(tmp_path / "a.game", chance=referee.Seeded(1)) as match:
        throw(match)
        yield match


@pytest.fixture
def path(match, tmp_path):
    return tmp_path / "a.game"


@pytest.mark.parametrize("room", [0, 1, 23, 60])
def test_a_step_that_does_not_fit_is_neither_played_nor_kept_and_can_be_retried(match, path, room):
    before = path.read_bytes(), match.record(), match.events("table"), match.view("table")
    expected = throw(match.fork(referee.Seeded(1)), 14)
    with room_for(len(before[0]) + room):
        throw(match, 14)
    assert (path.read_bytes(), match.record(), match.events("table"), match.view("table")) == before
    assert throw(match, 14) == expected
    assert held(path) == match.record()


def test_an_undo_that_does_not_fit_changes_nothing(match, path):
    with room_for(20):
        match.undo(force=True)
    assert list(path.parent.iterdir()) == [path]
    throw(match)
    assert len(held(path).moves) == 2
    assert held(path) == match.record()


def test_a_real_die_that_does_not_fit_is_asked_for_again(tmp_path):
    with start(path := tmp_path / "b.game", chance=referee.TableDice()) as match:
        with room_for(path.stat().st_size + 13):
            match.supply(17)
        assert match.chance_request.what == "d20"
        match.supply(17)
    assert held(path).chance == ("d20 17",)


def test_a_start_that_does_not_fit_leaves_no_half_header(tmp_path):
    with room_for(12):
        start(path := tmp_path / "b.game")
    assert path.read_bytes() == b""
    start(path).close()
    reopen(path).close()


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_step_that_fails_only_at_the_flush_is_taken_out_again(match, path, monkeypatch, error):
    def fail(_):
        raise error

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(error)):
        throw(match)
    assert path.read_bytes() == before
    assert held(path) == match.record()
