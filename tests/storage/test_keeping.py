import gzip
import json
import os
import pickle
from random import Random

import pytest

import referee
from referee.discovery.catalog import catalog
from referee.match.simulation import play_out
from tests.storage import games
from tests.storage.pot import held, reopen, start, throw


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.game"


@pytest.mark.parametrize("game", [game.name for game, _ in catalog().games])
def test_a_game_that_is_reopened_as_it_goes_is_the_game_played_straight_through(game, path):
    straight, rng = referee.start(game, chance=referee.Seeded(3)), Random(1)
    play_out(straight, rng, 60)
    referee.start(game, chance=referee.Seeded(3), journal=path).close()
    rng = Random(1)
    for _ in range(4):
        with referee.reopen(path, chance=referee.Seeded(3)) as match:
            play_out(match, rng, 15)
    assert path.read_text("utf-8") == str(straight.record())


def test_the_file_is_the_record_after_every_step(path):
    with start(path, options={"brim": 300}, tags={"event": "Club #1"}) as match:
        while match.outcome is None:
            assert path.read_text("utf-8") == str(match.record())
            throw(match, 14)
    assert path.read_text("utf-8").endswith("\nresult: complete\n")
    assert held(path) == match.record()


def test_a_refused_action_writes_nothing(path):
    with start(path) as match:
        before = path.read_bytes()
        with pytest.raises(referee.Illegal):
            match.play("Björn", "throw 1")
        assert path.read_bytes() == before


def test_only_its_owner_may_read_it_whatever_the_umask_or_the_file_before(path):
    umask = os.umask(0)
    try:
        path.touch(0o666)
        with start(path) as match:
            assert path.stat().st_mode & 0o777 == 0o600
            throw(match)
            match.undo(force=True)
            assert path.stat().st_mode & 0o777 == 0o600
        path.chmod(0o644)
        reopen(path).close()
        assert path.stat().st_mode & 0o777 == 0o600
    finally:
        os.umask(umask)


def test_start_refuses_a_file_that_holds_something_and_leaves_it_alone(path):
    path.write_text("my notes")
    with pytest.raises(referee.JournalError, match=r"club\.game: the file holds something"):
        start(path)
    assert path.read_text() == "my notes"


def test_bad_terms_make_no_file(path):
    with pytest.raises(referee.BadSetup):
        start(path, options={"brim": 0})
    assert not path.exists()


def test_what_is_no_ordinary_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for place in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(referee.JournalError, match="not an ordinary file"):
            start(place)
    with pytest.raises(referee.JournalError, match="No such file"):
        reopen(tmp_path / "missing.game")
    with pytest.raises(referee.BadSetup, match="path of a file, not 1"):
        start(1)
    assert [each.name for each in tmp_path.iterdir()] == ["pipe"]


def test_play_and_undo_after_close_are_refused_and_the_match_can_still_be_read(path):
    with start(path) as match:
        throw(match)
    match.close()
    for attempt in (lambda: throw(match), lambda: match.undo(force=True)):
        with pytest.raises(referee.JournalError, match="closed"):
            attempt()
    assert len(match.record().moves) == 1
    assert held(path) == match.record()


def test_undo_rewrites_the_file_and_play_goes_on_in_it(path):
    with start(path) as match:
        for dice in (1, 2, 3):
            throw(match, dice)
        match.undo(2, force=True)
        throw(match, 4)
    assert [move.action for move in held(path).moves] == ["throw 1", "throw 4"]
    assert list(path.parent.iterdir()) == [path]


def test_a_link_stays_a_link_and_a_change_of_folder_does_no_harm(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    (path.parent / "latest").symlink_to(path)
    with start("latest") as match:
        monkeypatch.chdir(path.parent.parent)
        throw(match)
        match.undo(force=True)
        throw(match, 2)
    assert (path.parent / "latest").is_symlink()
    assert held(path) == match.record()


def test_each_real_die_is_kept_as_it_is_supplied(path):
    start(path, chance=referee.TableDice()).close()
    for entry in (17, "throw 3", 6, 2, 5):
        with reopen(path, chance=referee.TableDice()) as match:
            match.supply(entry) if match.chance_request else match.play("Zoë", entry)
    assert held(path).chance == ("d20 17",)
    assert held(path).moves == (referee.Move("Zoë", "throw 3", "13", ("d6 6", "d6 2", "d6 5")),)


def test_a_paused_step_that_the_computer_finishes_keeps_the_dice_already_rolled(path):
    with start(path, chance=referee.TableDice()) as match:
        match.supply(1)
        throw(match, 3)
        match.supply(6)
    reopen(path, chance=referee.Scripted([1, 2])).close()
    assert held(path).moves[0].chance == ("d6 6", "d6 1", "d6 2")


def test_forks_and_copies_write_nothing(path):
    with start(path) as match:
        throw(match.fork())
        throw(pickle.loads(pickle.dumps(match)))
    assert held(path).moves == ()


def test_a_resumed_record_can_have_a_journal_of_its_own(path):
    text = "game: pot\nchance: d20 4\nZoë: throw 1\nchance: d6 3\nBjörn: throw 0\n"
    with referee.resume(text, 1, plugins=[games], journal=path) as match:
        throw(match, 2)
    assert [move.action for move in held(path).moves] == ["throw 1", "throw 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_typed_by_hand_reopens_and_keeps_its_comments(path, encoding):
    text = "# Café\ngame: pot\nchance: d20 4\n1. ZOË: throw 0\nresult: unfinished\n# tea break"
    path.write_text(text, encoding, newline="\r\n")
    with reopen(path) as match:
        match.play("Björn", "resign")
    assert path.read_text("utf-8").lstrip("\ufeff") == (
        "# Café\ngame: pot\nchance: d20 4\n1. ZOË: throw 0\n# tea break\n"
        "Björn: resign\nresult: Zoë wins\n"
    )


@pytest.mark.parametrize(
    ("content", "error", "cause"),
    [
        (b"", referee.Unreadable, "no record found"),
        (b"Dear diary,\nno games today", referee.Unreadable, "no record found"),
        (json.dumps({"game": "pot"}).encode() + b"\n", referee.Unreadable, "not JSON"),
        (gzip.compress(b"game: pot\n"), referee.Unreadable, "compressed"),
        (b"game: pot\ngame: pot\n", referee.Unreadable, "line 2: a second game"),
        (b"game: pot\nchance: d20 21\ntorn", referee.Illegal, "line 2: .* never '21'"),
    ],
    ids=["empty", "prose", "json", "gzip", "two games", "illegal"],
)
def test_a_file_with_a_fault_is_refused_untouched_and_unlocked(path, content, error, cause):
    path.write_bytes(content)
    path.chmod(0o644)
    for _ in range(2):
        with pytest.raises(error, match=cause):
            reopen(path)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (content, 0o644)


def test_nothing_is_written_that_would_be_past_the_limits_of_the_reader(path, monkeypatch):
    with pytest.raises(referee.BadSetup, match="256 KiB"):
        start(path, tags={"note": "x" * 300_000})
    monkeypatch.setattr("referee.limits.GAME_LINES", 9)
    start(path).close()
    with reopen(path) as match:
        throw(match)
        with pytest.raises(referee.JournalError, match=r"limit of .* lines"):
            throw(match)
    assert held(path) == match.record()
