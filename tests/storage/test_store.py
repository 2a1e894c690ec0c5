"""Each `Store` here stands for a worker of its own."""

import gc
import json
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest
import sqlalchemy

import referee
from referee import Illegal, Scripted, Seeded, Store, StoreError, TableDice, Unreadable
from referee.dice import D6
from referee.storage.database import Database
from tests.storage import games
from tests.storage.pot import throw


@pytest.fixture
def worker(database):
    with ExitStack() as stores:
        yield lambda **terms: stores.enter_context(Store(database, **{"plugins": [games]} | terms))


@pytest.fixture
def execute(database):
    engine = sqlalchemy.create_engine(database if "://" in database else f"sqlite:///{database}")

    def run(statement):
        with engine.begin() as connection:
            connection.exec_driver_sql(statement)

    yield run
    engine.dispose()


@pytest.mark.parametrize("game", [game["name"] for game in referee.games()])
def test_a_match_that_workers_take_turns_at_is_the_match_played_in_memory(game, worker):
    terms = {"seats": ["Ada", "Bén"], "chance": Seeded(3), "tags": {"club": "Hull"}}
    workers, rng = [worker(), worker()], Random(1)
    id, straight = workers[0].start(game, **terms), referee.start(game, **terms)
    for step in range(24):
        with rng.choice(workers).open(id) as match:
            assert match.update("Ada") == straight.update("Ada")
            if step % 10 == 9:
                match.undo(2, force=True), straight.undo(2, force=True)
                continue
            moves = [(seat, straight.random_action(seat, rng)) for seat in straight.waiting]
            for seat, action in [move for move in moves if move[1]][:1]:
                assert match.play(seat, action) == straight.play(seat, action)
    assert str(worker().open(id).record()) == str(workers[1].record(id)) == str(straight.record())


def test_a_script_goes_on_where_it_was_through_a_take_back_and_a_rematch(worker):
    id = worker().start("pot", chance=Scripted([20, 1, 2, 19, 3]))
    throw(worker().open(id), 2)
    worker().open(id).undo(force=True)
    assert [event.value for event in throw(worker().open(id), 2)] == [1, 2]
    worker().open(id).play("Zoë", "resign")
    match = worker().open(worker().rematch(id))
    assert (match.record().chance, throw(match)[0].value) == (("d20 19",), 3)


def test_each_real_die_is_stored_as_it_is_supplied(worker):
    one, other = worker(), worker()
    id = one.start("pot", chance=TableDice())
    other.open(id).supply(17)
    throw(one.open(id), 3)
    other.open(id).supply(6)
    worker().open(id).supply(2)
    assert one.record(id).moves == (referee.Move("Zoë", "throw 3", None, ("d6 6", "d6 2")),)
    one.open(id).supply(5)
    assert other.open(id).record().moves[0].answer == other.record(id).moves[0].answer == "13"


def test_it_keeps_an_option_that_records_leave_out(worker):
    cards = referee.start("war-at-sea", options={"collection": "Colossus (battleship, 52)"})
    as_data = referee.to_data(cards.view(None))["options"]["collection"]
    id = worker().start("war-at-sea", options={"selection": "none", "collection": as_data})
    worker().open(id).play("axis", "resign")
    match = worker().open(worker().rematch(id))
    assert match.judge("axis", "take Colossus")
    assert not match.judge("axis", "take Colossus (battleship, 5)")


def test_the_loser_of_a_race_catches_up_and_is_judged_again(worker, monkeypatch):
    def overtaken(seat, action):
        def let_the_other_in(*arguments):
            monkeypatch.undo()
            other.open(id).play(seat, action)
            Database.append(*arguments)

        monkeypatch.setattr(Database, "append", let_the_other_in)

    one, other = worker(), worker()
    match = one.open(id := one.start("battleship"))
    overtaken("blue", "place cruiser A1-A3")
    match.play("red", "place cruiser A1-A3", token=match.token("red"))
    overtaken("red", "place destroyer C1-C2")
    with pytest.raises(Illegal, match="core/stale") as refused:
        match.play("red", "place destroyer C1-C2", token=match.token("red"))
    assert refused.value.violations[0].facts["played"]
    assert [move.seat for move in other.record(id).moves] == ["blue", "red", "red"]


def test_a_move_that_another_workers_step_has_made_legal_is_played(worker):
    match = worker().open(id := worker().start("pot"))
    worker().open(id).play("Zoë", "throw 1")
    match.play("Björn", "throw 1")
    assert len(worker().record(id).moves) == 2


def test_of_threads_with_one_token_only_one_plays(worker):
    workers = [worker(), worker(), worker()]
    token = workers[0].open(id := workers[0].start("pot")).token("Zoë")

    def click(store):
        with suppress(Illegal), store.open(id) as match:
            return match.play("Zoë", "throw 1", token=token)

    with ThreadPoolExecutor(6) as pool:
        assert sum(map(bool, pool.map(click, workers * 4))) == 1


def in_processes(job, database):
    command = [sys.executable, "-m", "tests.storage.workers", job, database]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, timeout=100)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_processes_that_start_together_and_race_get_each_turn_once(database, worker):
    confirmed = in_processes("race", database)
    moves = worker().open("shared").record().moves
    assert confirmed == [[turn, list(move.chance)] for turn, move in enumerate(moves)]
    assert len(moves) == 30


def test_a_killed_worker_loses_nothing_that_it_confirmed_and_leaves_no_half_step(database):
    kills = in_processes("kill", database)
    assert len(kills) == 12
    for confirmed, left in kills:
        assert confirmed in (left, left[:-1])
        assert {len(dice) for dice in left} == {3}


def test_a_forked_worker_loses_nothing_when_its_parent_closes_the_store(database):
    assert in_processes("outlive", database) == ["Zoë", "Björn"]


def test_a_failed_write_changes_nothing_tells_no_secret_and_can_be_retried(worker, execute):
    store = worker()
    match = store.open(id := store.start("battleship"))
    execute(
        "ALTER TABLE referee_steps ADD COLUMN full_up INT CHECK (full_up IS NOT NULL OR step = 0)"
    )
    with pytest.raises(StoreError) as failure:
        match.play("red", "place cruiser A1-A3")
    assert "A1" not in str(failure.value)
    assert match.record().moves == store.record(id).moves == ()
    execute("ALTER TABLE referee_steps DROP COLUMN full_up")
    match.play("red", "place cruiser A1-A3")
    assert len(store.record(id).moves) == 1


@pytest.mark.parametrize("error", [StoreError("the connection is lost"), KeyboardInterrupt()])
def test_a_retry_finds_a_step_whose_confirmation_was_lost(worker, monkeypatch, error):
    def unconfirmed(*arguments):
        monkeypatch.undo()
        Database.append(*arguments)
        raise error

    store = worker()
    token = (match := store.open(store.start("pot"))).token("Zoë")
    monkeypatch.setattr(Database, "append", unconfirmed)
    with pytest.raises(type(error)):
        match.play("Zoë", "throw 1", token=token)
    with pytest.raises(Illegal, match="played already"):
        match.play("Zoë", "throw 1", token=token)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_request_after_the_server_has_dropped_its_connections_is_served(worker, execute):
    id = (store := worker()).start("pot")
    ours = "application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
    execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}")
    assert throw(store.open(id))


def test_a_warm_match_runs_only_its_new_steps_and_few_are_kept_warm(worker):
    rule, runs = referee.HouseRule("tally", "Counts the steps that are run."), []
    rule.before("throw")(lambda step, action: runs.append(step.chance.roll(D6, "a tally")))
    one, other = worker(plugins=[games, rule], warm=2), worker(plugins=[games, rule])
    id = one.start("pot", house_rules=["tally"])
    for _ in range(10):
        throw(other.open(id)), throw(one.open(id))
    assert len(runs) == 2 * 20 - 1
    match = weakref.ref(one.open(id))
    one.start("pot"), one.start("pot")
    gc.collect()
    assert match() is None
    assert one.open(id).record() == other.open(id).record()


def test_it_lists_matches_and_gives_their_records_without_their_plugins(worker):
    store, bare = worker(), worker(plugins=[])
    first, second = store.start("pot", tags={"room": "1"}), store.start("battleship")
    store.open(first).play("Zoë", "resign")
    tags = [{"name": "room", "value": "1"}]
    assert bare.matches(finished=True) == {
        first: {"game": "pot", "seats": ["Zoë", "Björn"], "tags": tags, "result": "Björn wins"}
    }
    assert (list(bare.matches()), list(bare.matches(finished=False))) == ([first, second], [second])
    assert bare.record(first) == store.open(first).record()
    with pytest.raises(Unreadable, match="unknown game 'pot'"):
        bare.open(first)
    bare.open(first, plugins=[games]).undo()
    assert store.matches(finished=True) == {}


def test_all_who_ask_for_a_rematch_get_the_same_one(worker):
    id = worker().start("pot")
    with pytest.raises(Illegal, match="once the game is over"):
        worker().rematch(id)
    worker().open(id).play("Zoë", "resign")
    with ThreadPoolExecutor(4) as pool:
        [next_game] = set(pool.map(lambda store: store.rematch(id), [worker() for _ in range(4)]))
    assert list(worker().matches()) == [id, next_game]


def test_a_result_that_is_taken_back_loses_its_rematch(worker):
    one, other = worker(), worker()
    match = one.open(id := one.start("sea-battle"))
    match.play("red", "resign")
    stale = other.rematch(id)
    match.undo(force=True)
    with pytest.raises(Illegal, match="once the game is over"):
        other.rematch(id)
    match.play("blue", "resign")
    with ThreadPoolExecutor(4) as pool:
        [next_game] = set(pool.map(lambda store: store.rematch(id), [one, other] * 2))
    assert list(one.matches()) == [id, stale, next_game]
    assert [one.open(game).view(None).options["first"] for game in (stale, next_game)] == [
        "red",
        "blue",
    ]


def test_a_result_that_changes_while_its_rematch_is_made(worker, monkeypatch):
    def let_the_other_in(*arguments):
        monkeypatch.undo()
        match.undo(force=True)
        match.play("blue", "resign")
        return Database.rematch_of(*arguments)

    match = worker().open(id := worker().start("sea-battle"))
    match.play("red", "resign")
    monkeypatch.setattr(Database, "rematch_of", let_the_other_in)
    assert worker().open(worker().rematch(id)).view(None).options["first"] == "blue"


def test_a_rematch_that_does_not_name_its_ending_follows_the_first(worker, execute):
    worker().open(id := worker().start("pot")).play("Zoë", "resign")
    next_game = worker().rematch(id)
    bare = json.dumps({"to_resume": [], "chance": {"source": "system"}})
    execute(f"UPDATE referee_steps SET resuming = '{bare}' WHERE number = 0")
    assert worker().rematch(id) == next_game


def test_a_deleted_match_is_gone_for_every_worker_and_its_name_is_free(worker):
    one, other = worker(), worker()
    old = other.open(one.start("pot", name="#lobby"))
    with pytest.raises(Unreadable, match="has a match '#lobby' already"):
        other.start("pot", name="#lobby")
    one.delete("#lobby")
    one.start("battleship", name="#lobby")
    with pytest.raises(Unreadable, match="no match '#lobby'"):
        throw(old)
    assert other.open("#lobby").game == "battleship"


def test_a_resumed_match_can_be_added_once(worker):
    match = referee.resume("game: pot\nchance: d20 4\nZoë: throw 0\n", plugins=[games])
    id = worker().add(match)
    throw(match)
    assert worker().open(id).record() == match.record()
    with pytest.raises(Unreadable, match="give a fork"):
        worker().add(match)


@pytest.mark.parametrize("id", ["nothing", "", None, 7, "a\0", "\ud800", "' OR '1' = '1"])
def test_an_unknown_id_is_refused(worker, id):
    (store := worker()).start("pot")
    for call in store.open, store.record, store.rematch, store.delete:
        with pytest.raises(Unreadable) as refused:
            call(id)
        assert refused.value.code == "unknown-match"


def test_a_later_schema_is_refused(worker, execute):
    worker()
    execute("UPDATE referee_schema SET version = 2")
    with pytest.raises(StoreError, match=r"version 2 of the schema.*upgrade referee"):
        worker()


def test_only_its_owner_may_read_a_new_file(tmp_path):
    with Store(tmp_path / "what? #1.db") as store:
        store.start("battleship")
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
    assert [path.name for path in tmp_path.iterdir()] == ["what? #1.db"]


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("notes.txt", "notes.txt: file is not a database"),
        ("nowhere/matches.db", "No such file"),
        ("postgress://ada:hunter2@127.0.0.1/club", "postgress"),
        ("postgresql://ada:hunter2@127.0.0.1:port/club", "port"),
        ("", "path of a file"),
    ],
)
def test_a_place_that_is_no_database_is_refused_unharmed(tmp_path, monkeypatch, place, cause):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("Dear diary\n" * 100)
    with pytest.raises(StoreError, match=cause) as failure:
        Store(place)
    assert "hunter2" not in str(failure.value)
    assert Path("notes.txt").read_text() == "Dear diary\n" * 100
