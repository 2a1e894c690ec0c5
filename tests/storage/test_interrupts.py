"""Ctrl-C at any line leaves match and journal in step."""

import dis
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest.mock import Mock

import pytest

import referee
from referee import TableDice
from tests.storage import games

# An interrupt in any other module comes to one of these as an interrupt of the line that called it.
KEEPING = {"referee.match.match", "referee.match.engine", "referee.storage.journal"}
KEEPING |= {"referee.match.changes", "referee.storage.journal_keeper", "contextlib"}


def leaves_a_with(frame):
    """Python takes no signal between the end of a `with` block and the call of its `__exit__`."""
    code = frame.f_code.co_code
    ahead = [dis.opname[op] for op in code[frame.f_lasti :: 2][:6] if dis.opname[op] != "SWAP"]
    return ahead[:3] == ["LOAD_CONST"] * 3 or "WITH_EXCEPT_START" in ahead[:2]


def interrupted(call, at):
    """Whether `call` got as far as its line number `at`, where it was interrupted."""
    lines = count()

    def trace(frame, event, argument):
        if frame.f_globals.get("__name__") not in KEEPING:
            return None
        if event == "line" and not leaves_a_with(frame) and next(lines) == at:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return next(lines) > at


CALLS = {
    "play": ([], lambda match: match.play("Zoë", "throw 1")),
    "supply": (["throw 1"], lambda match: match.supply(3)),
    "undo": (["throw 0"], lambda match: match.undo()),
}


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
@pytest.mark.parametrize("name", CALLS)
def test_an_interrupt_at_every_line(name, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    (before, call), records = CALLS[name], set()
    with ThreadPoolExecutor(1) as other_thread:
        for at in count():
            path = tmp_path / f"{at}.game"
            with referee.start("pot", plugins=[games], chance=TableDice(), journal=path) as match:
                match.supply(7)
                for action in before:
                    match.play("Zoë", action)
                if not interrupted(lambda match=match: call(match), at):
                    break
                record = other_thread.submit(lambda match=match: match.record()).result(5)
                assert agrees(path, record), at
                records.add(str(record))
                with pytest.raises(referee.JournalError, match="another match"):
                    referee.reopen(path, plugins=[games])
                if match.chance_request:
                    match.supply(2)
                match.play(match.waiting[0], "throw 0")
                assert agrees(path, match.record()), at
    assert len(records) == 2, "both before the step and after it"
    assert all(path.suffix == ".game" for path in tmp_path.iterdir())


def agrees(path, record):
    resumed = referee.resume(path.read_text("utf-8"), plugins=[games], chance=TableDice())
    return resumed.record() == record


@pytest.mark.parametrize("refusal", [None, OSError("not on this file system")])
def test_macos_gets_a_full_sync(refusal, tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    full, plain = Mock(side_effect=refusal), Mock()
    with referee.start("pot", plugins=[games], journal=tmp_path / "j.game") as match:
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", full)
        monkeypatch.setattr(os, "fsync", plain)
        match.play("Zoë", "throw 1")
    assert [call.args[1] for call in full.call_args_list] == [51]
    assert plain.call_count == (refusal is not None)
