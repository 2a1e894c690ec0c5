import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import referee
from referee.discovery.catalog import catalog

CLIENT = Path(__file__).parents[2] / "examples" / "node-client"
REFEREE = Path(sys.executable).with_name("referee")


def node(*arguments, command=REFEREE):
    return subprocess.run(
        ["node", *arguments],
        cwd=CLIENT,
        env={**os.environ, "REFEREE": str(command)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.mark.parametrize("game", [game.name for game, _ in catalog().games])
def test_the_node_client_plays_a_whole_game_and_tells_what_a_spectator_hears(game):
    done = node("play.mjs", game, "7")
    assert done.returncode == 0, done.stderr[-2000:]
    [report] = referee.check_text(done.stdout)
    assert (report.game, report.status, report.finished) == (game, "valid", True)
    heard = referee.resume(done.stdout).events(None)
    assert done.stderr.splitlines() == [str(event) for event in heard]


def test_each_of_many_calls_in_flight_gets_its_own_result_or_error():
    program = """
        import { Referee } from "./referee.mjs";
        const referee = new Referee(["--max-message", "1024"]);
        const { match } = await referee.call("start", { game: "sea-battle", seats: ["Zoë", "李"] });
        const actions = ["fire A1", "x".repeat(2000), "plaice", "place submarine A1"];
        const calls = actions.map((action) => referee.call("play", { match, seat: "李", action }));
        const settled = await Promise.allSettled(calls);
        console.log(JSON.stringify(settled.map((s) => s.reason?.code ?? s.value.events[0].text)));
        referee.close();
    """
    done = node("--input-type=module", "-e", program)
    assert json.loads(done.stdout) == [1, -32600, 2, "李 places the submarine on A1"]


def test_a_missing_server_or_an_unknown_game_is_one_line_and_no_hang(tmp_path):
    missing, unknown = node("play.mjs", command=tmp_path / "none"), node("play.mjs", "sea-batle")
    assert (missing.returncode, unknown.returncode) == (1, 1)
    assert missing.stderr.startswith("cannot run referee")
    assert unknown.stderr == "unknown game 'sea-batle'; did you mean 'sea-battle'?\n"
