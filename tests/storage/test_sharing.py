import errno
import fcntl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest

import referee
from referee.rules import Rolled
from tests.storage.pot import held, reopen, start, throw


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shared.game"


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(6) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_a_second_writer_is_refused_even_after_an_undo_until_the_first_lets_go(path):
    with start(path) as match:
        throw(match)
        for _ in range(2):
            for second in (start, reopen):
                with pytest.raises(referee.JournalError, match="another match is writing") as busy:
                    second(path)
                assert busy.value.errno == errno.EBUSY
            match.undo(force=True)
            throw(match)
    with reopen(path) as again:
        assert again.record() == match.record()


def test_a_second_writer_that_opened_the_file_just_before_an_undo_is_refused(path, monkeypatch):
    def undo_first(*arguments):
        monkeypatch.undo()
        match.undo(force=True)
        fcntl.flock(*arguments)

    with start(path) as match:
        throw(match)
        monkeypatch.setattr(fcntl, "flock", undo_first)
        with pytest.raises(referee.JournalError, match="another match is writing"):
            reopen(path)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda path: path.unlink(),
        lambda path: path.rename(path.with_name("moved.game")),
        lambda path: path.write_text("game: pot\n"),
    ],
    ids=["deleted", "moved", "edited"],
)
def test_play_stops_if_the_file_is_no_longer_the_one_being_written(path, meddle):
    with start(path) as match:
        meddle(path)
        with pytest.raises(referee.JournalError, match=r"deleted|changed"):
            throw(match)
        assert match.record().moves == ()


def test_of_threads_that_race_for_one_turn_exactly_one_gets_it(path, restless_threads):
    line = Barrier(6)

    def race(seat):
        line.wait()
        with suppress(referee.Illegal):
            return match.play(seat, "throw 2")

    with start(path) as match:
        for seat in match.seats * 15:
            assert sum(bool(events) for events in restless_threads.map(race, [seat] * 6)) == 1
    assert len(held(path).moves) == 30


def test_threads_that_play_undo_and_read_at_once_see_only_whole_steps(path, restless_threads):
    def work(job):
        done = 0
        for _ in range(60):
            with suppress(referee.Illegal):
                done += job()
        return done

    def read():
        rolls = [event for event in match.events(None) if isinstance(event, Rolled)]
        assert len(rolls) % 3 == 1
        assert all(len(move.chance) == 3 for move in match.record().moves)
        return 0

    jobs = [
        lambda: bool(match.play("Zoë", "throw 3")),
        lambda: bool(match.play("Björn", "throw 3")),
        lambda: match.undo(force=True) or -1,
        read,
    ]
    with start(path) as match:
        standing = sum(restless_threads.map(work, jobs))
    assert len(match.record().moves) == standing
    assert held(path) == match.record()
    rolled = sum(event.value for event in match.events(None))
    assert match.view(None).public == rolled


def test_another_process_cannot_write_even_if_it_is_forked_with_the_match_in_hand(path):
    program = """if True:
        import os, sys, referee
        match = referee.start("battleship", journal=sys.argv[1])
        if os.fork():
            sys.exit(os.wait()[1])
        for attempt in (lambda: match.play("red", "resign"), lambda: referee.reopen(sys.argv[1])):
            try:
                attempt()
            except referee.JournalError as error:
                print(error.strerror)
            match.close()
    """
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True)
    assert done.stdout.splitlines() == [
        "it belongs to the process that this one was forked from",
        "another match is writing to it",
    ]
