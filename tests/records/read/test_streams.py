import gzip
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain, islice, repeat

import pytest

import referee
from referee.records.read.splitting import chunks
from tests.records.samples import CLEAN, reports

NO_ROW_10 = """\
import os, referee
rule = referee.HouseRule("no-row-10", "Keep off the last row.")

@rule.check("clear", "No ship on row 10.", on="place")
def clear(view, place):
    if place.ship == "fatal":
        os._exit(1)
    return "row 10" if place.cells[0].row == 10 else None

@referee.hookimpl
def referee_house_rules():
    return [rule]
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "rule.py").write_text(NO_ROW_10)
    games = [CLEAN, CLEAN.replace("no-touching", "no-row-10"), "game: what\n"] * 200
    (tmp_path / "many.game").write_text("".join(games), "utf-8")
    return tmp_path / "many.game", [tmp_path / "rule.py"]


def test_a_folder_is_read_in_order_and_one_bad_file_stops_nothing(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.game").write_bytes(b"\xff\x00\x81")
    (tmp_path / "b.GAME.gz").write_bytes(gzip.compress(CLEAN.encode() * 2))
    (tmp_path / "c.game.gz").write_bytes(gzip.compress(CLEAN.encode())[:-12])
    (tmp_path / "notes.txt").write_text("not a record")
    (tmp_path / "sub" / "d.jsonl").write_text('{"game": "battleship"}\n')
    found = referee.check([tmp_path, tmp_path / "missing.game", tmp_path / "empty"])
    assert [(os.path.basename(each.file), each.status) for each in found] == [  # noqa: PTH119
        ("a.game", "unreadable"),
        ("b.GAME.gz", "valid"),
        ("b.GAME.gz", "valid"),
        ("c.game.gz", "unreadable"),
        ("d.jsonl", "valid"),
        ("missing.game", "unreadable"),
        ("empty", "unreadable"),
    ]


def test_json_that_is_laid_out_over_lines_is_read_even_if_it_is_named_jsonl(tmp_path):
    (tmp_path / "a.jsonl").write_text('[\n{"game": "battleship"},\n{"game": "broadside"}\n]\n')
    assert [(each.line, each.status) for each in referee.check(tmp_path)] == [
        (2, "valid"),
        (3, "valid"),
    ]


def test_games_are_found_across_the_edges_of_blocks():
    found = reports(CLEAN.replace("\n", "\r\n").encode() * 400)
    assert [(each.line, each.status) for each in found] == [
        (n * 14 + 1, "valid") for n in range(400)
    ]


def test_an_endless_stream_of_games_is_split_as_it_comes():
    assert len(list(islice(chunks("endless", repeat(CLEAN)), 1000))) == 1000


def test_a_line_may_be_256_kib_and_no_more():
    def with_a_line_of(size):
        return [each.status for each in reports(f"game: battleship\n{'#' * size}\n{CLEAN}")]

    assert with_a_line_of(256 * 1024) == ["valid", "valid"]
    assert with_a_line_of(256 * 1024 + 1) == ["unreadable", "valid"]


def test_a_game_past_a_million_lines_is_refused_and_the_next_is_judged():
    first, second = reports("game: battleship" + "\n" * 1_000_001 + CLEAN)
    assert (first.game, first.problems[0].line) == ("battleship", 1_000_001)
    assert "1,000,000 lines" in first.problems[0].message
    assert (second.line, second.status) == (1_000_002, "valid")


@pytest.mark.parametrize(
    ("start", "block", "limit"),
    [
        (b"game: battleship\n", b"x" * 65536, "256 KiB"),
        (b"", b"\n" * 65536, "1,000,000 lines"),
        (b"game: battleship\n", b"#" * 65535 + b"\n", "64 MiB"),
        (b'{"game": "', b"x" * 65536, "64 MiB"),
        (b'{\n"game":', b" " * 65535 + b"\n", "64 MiB"),
    ],
    ids=range(5),
)
def test_endless_input_is_refused_with_its_limit(start, block, limit):
    found = list(chunks("endless", chain([(start + block).decode()], repeat(block.decode()))))
    assert limit in str(found[0].fault)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_reports(corpus, pool):
    file, plugins = corpus
    alone = list(referee.check(file, plugins=plugins))
    assert [each.status for each in alone] == ["valid", "illegal", "unreadable"] * 200
    with pool(2) as executor:
        assert list(referee.check(file, plugins=plugins, executor=executor)) == alone


def test_a_dask_cluster_gives_the_same_reports_without_the_plugins_file(corpus):
    distributed = pytest.importorskip("distributed")
    file, plugins = corpus
    alone = list(referee.check(file, plugins=plugins))
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        found = referee.check(file, plugins=plugins, executor=client.get_executor())
        plugins[0].unlink()
        assert list(found) == alone


def command(*arguments, **more):
    line = [sys.executable, "-m", "referee", "check", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, **more)


def test_jobs_print_the_same_in_the_same_order(corpus):
    file, plugins = corpus
    alone, shared = (command(file, "--plugin", *plugins, "--jobs", jobs) for jobs in (1, 2))
    assert (shared.stdout, shared.returncode) == (alone.stdout, 2)


def test_a_worker_that_dies_is_reported_and_takes_no_other_game_with_it(corpus):
    file, plugins = corpus
    fatal = (
        "game: battleship\nhouse rules: no-row-10\noption: fleet = fatal 1\nred: place fatal A1\n"
    )
    file.write_text(CLEAN * 3 + fatal + CLEAN * 300, "utf-8")
    done = command(file, "--plugin", *plugins, "--jobs", 2)
    assert "many.game:43: crashed: this game was not judged" in done.stdout
    assert (done.stdout.splitlines()[-1], done.returncode) == ("304 games: 303 valid, 1 crashed", 2)


@pytest.mark.parametrize(("key", "right", "wrong"), [("refused", False, 0), ("chance", [], None)])
def test_a_json_move_does_not_pass_for_an_earlier_one_that_is_nearly_equal(key, right, wrong):
    place, lift = (
        {"seat": "red", "action": a} for a in ("place destroyer A1-A2", "lift destroyer")
    )
    moves = [place | {key: right}, lift, place | {key: wrong}]
    [report] = referee.check_text(json.dumps({"game": "battleship", "moves": moves}))
    assert report.status == "unreadable"
    assert f"$.moves[2].{key}" in str(report)


@pytest.mark.parametrize(("moves", "status"), [(2, "valid"), (3, "unreadable")])
def test_only_moves_count_towards_the_limit_in_json(monkeypatch, moves, status):
    monkeypatch.setattr("referee.limits.GAME_LINES", 2)
    game = {
        "game": "battleship",
        "revisions": {},
        "options": {"fleet": "boat 1"},
        "tags": [{"name": "event", "value": "Cup"}],
        "moves": [{"seat": seat, "action": "place boat A1"} for seat in ("red", "blue")],
    }
    game["moves"] += [{"seat": "red", "action": "resign"}] * (moves - 2)
    assert {each.status for each in reports(json.dumps([game, game]))} == {status}
