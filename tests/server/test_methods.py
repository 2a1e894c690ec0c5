import inspect
import json
import re
from pathlib import Path
from random import Random

import pytest

import referee
from referee import to_data
from referee.discovery.catalog import catalog
from referee.server.dispatch import METHODS
from tests.server.client import Client
from tests.storage import games

SMALL = {"width": 3, "height": 3, "fleet": {"boat": 1}}


@pytest.fixture
def rpc(tmp_path):
    client = Client([games], tmp_path)
    yield client
    client.held.close()


@pytest.fixture
def firing(rpc):
    rpc("start", game="battleship", options=SMALL, name="m")
    rpc("play", match="m", seat="red", action="place boat A1")
    rpc("play", match="m", seat="blue", action="place boat C3")
    return rpc


@pytest.mark.parametrize("game", [game.name for game, _ in catalog().games])
def test_a_match_through_the_server_is_the_match_in_python(rpc, game):
    twin = referee.start(game, chance=referee.Seeded("s"))
    match = rpc("start", game=game, chance={"seed": "s"})["match"]
    for step in range(25):
        if not twin.waiting:
            break
        seat = twin.waiting[step % len(twin.waiting)]
        typed = twin.random_action(seat, Random(step))
        action = rpc("random_action", match=match, seat=seat, seed=step)
        assert action == to_data(typed)
        if action is None:
            continue
        viewer = None if seat == "table" else seat
        since = len(twin.events(viewer))
        told = rpc("play", match=match, seat=seat, action=action if step % 2 else action["text"])
        assert told["events"] == to_data(twin.play(seat, typed))
        assert (told["since"], told["next"]) == (since, len(twin.events(viewer)))
        assert told["waiting"] == rpc("waiting", match=match) == list(twin.waiting)
    for seat in (*twin.seats, "table", None):
        assert rpc("view", match=match, seat=seat) == to_data(twin.view(seat))
        assert rpc("scene", match=match, seat=seat) == to_data(twin.scene(seat))
        assert rpc("events", match=match, seat=seat)["events"] == to_data(twin.events(seat))
    for seat in twin.seats:
        assert rpc("choices", match=match, seat=seat) == to_data(twin.choices(seat))
    assert rpc("scores", match=match) == twin.scores
    assert rpc("record", match=match, format="text") == str(twin.record())


def test_unreadable_illegal_and_unknown_are_told_apart_and_change_nothing(firing):
    before = firing("record", match="m")
    illegal = firing.error("play", match="m", seat="blue", action="fire A1")
    assert (illegal["code"], illegal["data"]["kind"]) == (1, "illegal")
    assert [each["rule"] for each in illegal["data"]["violations"]] == ["core/turn"]
    loose = firing.error("play", match="m", seat="red", action="fir A1")
    assert (loose["code"], loose["data"]["facts"]["meant"]) == (2, ["fire A1"])
    assert firing.error("play", match="m", seat="green", action="fire A1")["code"] == 2
    assert firing.error("play", match="n", seat="red", action="fire A1")["code"] == 4
    setup = firing.error("start", game="battleship", options={"width": 0}, name="n")
    assert (setup["code"], setup["data"]["about"]) == (2, "width")
    assert firing.error("start", game="battleship", name="m")["code"] == -32602
    assert (firing("record", match="m"), firing("matches")) == (before, ["m"])


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        ({"cells": ["A1"]}, "at params.action.action: this key is missing"),
        ({"action": "fir"}, "unknown action 'fir'; did you mean 'fire'?"),
        ({"action": "fire", "cells": "A1"}, "at params.action.cells: expected a list, not 'A1'"),
        ({"action": "fire", "cells": ["11"]}, "at params.action.cells[0]: '11' is not a cell"),
        ({"action": "fire", "cells": ["A1"], "twice": 1}, "unknown key 'twice'"),
        ({"action": "fire", "cells": ["A1"], "text": "fire B2"}, "the fields say 'fire A1'"),
    ],
)
def test_an_action_as_data_is_never_guessed_at(firing, action, problem):
    error = firing.error("play", match="m", seat="red", action=action)
    assert (error["code"], problem in error["message"]) == (2, True), error


@pytest.mark.parametrize("cells", [[], ["A1", "A1"], ["D1"]])
def test_an_action_as_data_meets_the_same_rules(firing, cells):
    ruling = firing("judge", match="m", seat="red", action={"action": "fire", "cells": cells})
    assert not ruling["legal"]


def test_cells_as_data_are_in_the_letters_of_the_grid(rpc):
    rpc("start", game="battleship", options={**SMALL, "columns": "CBA"}, name="m")
    rpc("play", match="m", seat="red", action={"action": "place", "ship": "boat", "cells": ["C2"]})
    assert rpc.held["m"].view("red").private.cells.holds_each_once([(1, 2)])


def test_each_seat_has_its_own_event_numbers_and_undo_takes_them_back(firing):
    def heard(seat, since=0):
        news = firing("events", match="m", seat=seat, since=since)
        return [event["event"] for event in news["events"]], news["since"], news["next"]

    assert heard("RED") == (["placed", "fleet-ready", "fleet-ready"], 0, 3)
    assert heard(None) == (["fleet-ready"] * 2, 0, 2)
    assert heard("blue", 1) == (["placed", "fleet-ready"], 1, 3)
    assert heard("blue", 99) == ([], 3, 3)
    assert firing("undo", match="m")["waiting"] == ["blue"]
    assert heard("blue", 3) == ([], 1, 1)
    assert firing.error("events", match="m", since=-1)["code"] == -32602


def test_nothing_that_a_seat_may_be_shown_depends_on_the_other_fleet(firing):
    def shown(match):
        return [
            firing("judge", match=match, seat="red", action="fire C3"),
            firing("random_action", match=match, seat="red", seed=1),
            firing("choices", match=match, seat="red"),
            firing("play", match=match, seat="red", action="fire A3"),
            firing("status", match=match) | {"match": None},
            *(firing(look, match=match, seat="red") for look in ("view", "events", "scene")),
            *(firing(look, match=match) for look in ("view", "events", "scene", "schemas")),
            firing("scene", match=match, seat="red", format="svg"),
            firing("scene", match=match, seat="red", format="text"),
        ]

    moved = firing("record", match="m", format="text").replace("C3", "B2")
    assert shown(firing("resume", record=moved)["match"]) == shown("m")


def test_a_fork_goes_its_own_way_and_a_rematch_follows_the_end(firing):
    fork = firing("fork", match="m")["match"]
    assert firing.error("rematch", match=fork)["code"] == 1
    assert firing("play", match=fork, seat="red", action="fire C3")["outcome"]["winners"] == ["red"]
    assert firing("outcome", match="m") is None
    assert firing.error("undo", match=fork)["data"]["violations"][0]["rule"] == "core/undo"
    again = firing("rematch", match=fork, name="again")
    assert (again["waiting"], again["outcome"]) == (["red", "blue"], None)
    assert firing("view", match="again")["settings"]["first"] == "blue"
    assert firing("undo", match=fork, force=True)["outcome"] is None
    assert firing("close", match=fork) is None
    assert firing("matches") == ["m", "again"]


def test_records_resume_and_check_as_text_or_as_data(firing):
    data, text = firing("record", match="m"), firing("record", match="m", format="text")
    for record in (data, text):
        assert firing("resume", record=record, step=1)["waiting"] == ["blue"]
    reports = firing("check", record=[data, {**data, "result": "draw"}, {"game": 1}])
    assert [report["status"] for report in reports] == ["valid", "misreported", "unreadable"]
    [report] = firing("check", record=text, options={"width": 2})
    assert report["status"] == "illegal"
    assert firing.error("resume", record="game: pot\nZoë: dance")["data"]["line"] == 2


def test_real_dice_pause_the_match_until_they_are_supplied(rpc):
    assert rpc("start", game="pot", chance="table", name="m")["paused"]
    assert rpc("chance_request", match="m")["possible"] == list(range(1, 21))
    assert rpc.error("supply", match="m", value=21)["code"] == 1
    assert rpc.error("supply", match="m", value=True)["code"] == -32602
    assert rpc("supply", match="m", value=20)["seat"] is None
    assert rpc("play", match="m", seat="zoë", action="throw 2")["waiting"] == []
    rpc("supply", match="m", value="d6 4")
    told = rpc("supply", match="m", value=5)
    assert [told[key] for key in ("seat", "since", "next", "paused")] == ["Zoë", 2, 3, False]
    assert rpc("view", match="m")["public"] == 29
    assert rpc("chance_request", match="m") is None
    assert rpc.error("supply", match="m", value=1)["code"] == 1


def test_a_journal_is_kept_reopened_and_has_one_writer(rpc, tmp_path):
    rpc("start", game="pot", chance={"script": [7, 3]}, name="m", journal="club")
    rpc("play", match="m", seat="Zoë", action="throw 1")
    busy = rpc.error("reopen", journal="club")
    assert (busy["code"], busy["data"]["errno"]) == (5, "EBUSY")
    rpc("close", match="m")
    assert rpc.error("start", game="pot", journal="club")["data"]["errno"] == "EEXIST"
    with (tmp_path / "club.game").open("ab") as file:
        file.write(b"Bj")
    status = rpc("reopen", journal="club.game")
    assert "set aside" in status["notices"][0]
    assert rpc("view", match=status["match"])["public"] == 10


@pytest.mark.parametrize("name", ["../up", "in/side", "", ".hidden", "a\0", "a\n", "x" * 51])
def test_a_journal_is_a_plain_name_inside_the_folder(tmp_path, name):
    (folder := tmp_path / "journals").mkdir()
    assert Client(journals=folder).error("start", game="battleship", journal=name)["code"] == -32602
    assert list(tmp_path.rglob("*")) == [folder]


def test_no_message_makes_the_server_read_or_run_a_file(tmp_path):
    rpc, plugin, record = Client(), tmp_path / "rule.py", tmp_path / "a.game"
    plugin.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    record.write_text("game: battleship\n")
    assert rpc.error("start", game="battleship", plugins=[str(plugin)])["code"] == -32602
    assert rpc.error("start", game=str(plugin))["code"] == 2
    assert rpc.error("start", game="battleship", house_rules=[str(plugin)])["code"] == 2
    assert rpc.error("resume", record=str(record))["code"] == 2
    assert rpc("check", record=str(record))[0]["status"] == "unreadable"
    assert "--journals" in rpc.error("start", game="battleship", journal="a")["message"]
    assert sorted(tmp_path.iterdir()) == [record, plugin]


def test_games_and_rules_tell_what_can_be_played(rpc):
    listed = {game["name"]: game for game in rpc("games")}
    assert listed["pot"]["seats"] == ["Zoë", "Björn"]
    built_in = [rule["name"] for rule in listed["morskoi-boi"]["house_rules"] if rule["built_in"]]
    assert built_in == ["extra-shot", "no-touching"]
    rules = rpc("rules", game="pot")
    assert rules["pot/overflow"] == "The game ends when the pot overflows."
    assert "core/turn" in rules
    assert rpc.error("rules")["code"] == rpc.error("rules", game="pot", match="m")["code"] == -32602


PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"


def test_the_manual_lists_every_method_with_its_parameters():
    rows = re.findall(r"^\| `([\w.]+)\((.*?)\)` \|", PAGE.read_text("utf-8"), re.MULTILINE)
    assert {name: listed.split(", ") if listed else [] for name, listed in rows} == {
        name: [
            each.name + ("" if each.default is each.empty else "?")
            for each in list(inspect.signature(method).parameters.values())[1:]
        ]
        for name, method in METHODS.items()
    }


def test_the_conversations_in_the_manual_are_true():
    client, text = Client(), PAGE.read_text("utf-8")
    exchanges = re.findall(r"^--> (.*)\n<-- (.*)$", text, re.MULTILINE)
    assert len(exchanges) == text.count("\n--> ") > 0
    for sent, answered in exchanges:
        assert client.send(sent.encode()) == [json.loads(answered)]
