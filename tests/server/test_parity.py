"""The protocol does what Python does, and its OpenRPC document tells the truth about it."""

import inspect
import json
import re
from random import Random

import pytest
from attrs import evolve
from jsonschema import Draft7Validator

import referee
from referee.server.dispatch import METHODS
from tests.match import treasure
from tests.server.client import Client
from tests.server.publish import OPENRPC
from tests.storage import games

SMALL = {"width": 3, "height": 3, "fleet": {"boat": 1, "raft": 1}}
HINTING = treasure.Plugin(evolve(treasure.GAME, hint=lambda world: {"for": world.seat}))
DOCUMENT = Client()("rpc.discover")
DESCRIBED = {method["name"]: method for method in DOCUMENT["methods"]}


@pytest.fixture
def rpc(tmp_path):
    client = Client([games, HINTING], tmp_path, referee.Store(":memory:", plugins=[games, HINTING]))
    client("start", game="battleship", options=SMALL, name="m", journal="m")
    yield client
    client.held.close()


def parameters(function):
    return set(inspect.signature(function).parameters)


def test_every_call_of_python_has_a_method_with_its_parameters():
    # The status holds the first three, and the others serve front ends in Python.
    needless = {"game", "seats", "warnings", "to_data", "read", "last_move", "secrecy"}
    calls = {n: v for n, v in vars(referee.Match).items() if n[0] != "_" and n not in needless}
    calls |= {n: getattr(referee, n) for n in ("start", "resume", "reopen", "games", "describe")}
    calls["check"] = referee.check_text
    assert set(calls) <= set(METHODS)
    # Plugins come from the command line alone, a seed stands for `rng`, and `record` for `text`.
    otherwise = {"self", "plugins", "rng", "text"}
    for name, call in calls.items():
        if callable(call):
            # A record that is sent is text already, so only a journal has an encoding.
            needless = set() if name == "reopen" else {"encoding"}
            assert parameters(call) - otherwise - needless <= parameters(METHODS[name]), name


def test_a_token_stops_a_second_play_and_survives_reopening(rpc):
    red = {"match": "m", "seat": "red"}
    token = rpc("token", **red)
    rpc("play", **red, action="place boat A1", token=token)
    again = rpc.error("play", **red, action="place raft C3", token=token)
    assert again["data"]["violations"][0]["rule"] == "core/stale"
    assert not rpc("judge", **red, action="place raft C3", token=token)["legal"]
    token = rpc("token", **red)
    rpc("close", match="m")
    rpc("reopen", journal="m", name="m")
    rpc("play", **red, action="place raft C3", token=token)
    assert [rpc("has_move", match="m", seat=seat) for seat in ("red", "blue")] == [False, True]


def test_tags_as_pairs_a_budget_and_a_null_option(rpc):
    tags = [["round", "1"], ["round", "2"]]
    rpc("start", game="battleship", tags=tags, options={"width": None}, name="t")
    assert [[tag.name, tag.value] for tag in rpc.held["t"].record().tags] == tags
    assert rpc("view", match="t")["options"]["width"] == 10
    record = (OPENRPC.parents[1] / "examples/audits/sea-battle-unknown-fleet.game").read_text()
    for budget in (None, 1):
        reports = list(referee.check_text(record, budget=budget))
        assert rpc("check", record=record, budget=budget) == referee.to_data(reports)
    assert reports[0].status == "undecided"


def test_the_computers_action_is_pythons_and_can_be_sent_back(rpc):
    red = {"match": "m", "seat": "red"}
    action = rpc("computer_action", **red, seed=7, budget=100_000)
    expected = rpc.held["m"].computer_action("red", Random(7), budget=100_000)
    assert action == referee.to_data(expected)
    assert rpc("play", **red, action=action)["events"]
    assert rpc.error("computer_action", **red, budget=0)["data"]["code"] == "bad-budget"


def test_a_hint_is_the_games_own_or_is_undecided(rpc):
    rpc("start", game="treasure", name="t")
    assert rpc("hint", match="t", seat="bob") == {"for": "bob"}
    rpc("start", game="broadside", name="b")
    error = rpc.error("hint", match="b", seat="red")
    assert (error["data"]["kind"], error["message"]) == ("undecided", "broadside has no hints")


def test_resume_and_reopen_take_options(rpc):
    record = rpc("record", match="m")
    rpc("close", match="m")
    for method, source in ("resume", {"record": record}), ("reopen", {"journal": "m"}):
        error = rpc.error(method, **source, options={"widht": 3})
        assert (error["code"], "widht" in error["message"]) == (2, True)


@pytest.mark.parametrize(
    ("method", "params", "code", "facts"),
    [
        ("gamse", {}, "unknown-method", {"guess": "games"}),
        ("status", {"match": "{n}"}, "unknown-match", {"match": "{n}"}),
        ("status", {}, "missing-key", {"place": "params.match"}),
        ("start", {"game": "battleship", "name": "m"}, "open-already", {"match": "m"}),
        ("start", {"game": "battleship", "options": {"width": 0}}, "out-of-range", {"least": 1}),
        ("play", ["m", "red", {"action": "{x}"}], "unknown-action", {"word": "{x}"}),
        ("reopen", {"journal": "m"}, "journal", {"errno": "EBUSY"}),
    ],
)
def test_an_error_has_a_code_and_facts(rpc, method, params, code, facts):
    [response] = rpc.send({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    data = response["error"]["data"]
    assert data["code"] == code
    assert facts.items() <= data["facts"].items()


def tour():
    """Calls that reach every method, with results that are not empty."""
    red = {"match": "m", "seat": "red"}
    yield "start", {"game": "pot", "chance": "table", "name": "p", "tags": [["a", "b"]]}
    yield from (("chance_request", {"match": "p"}), ("supply", {"match": "p", "value": 3}))
    yield from (("games", {}), ("matches", {}), ("rpc.discover", {}))
    yield from ((name, {"match": "m"}) for name in ("describe", "rules", "schemas", "fork"))
    yield from ((name, red) for name in ("choices", "random_action", "token", "has_move"))
    yield "play", {**red, "action": {"action": "place", "ship": "boat", "cells": ["A1"]}}
    yield "judge", {**red, "action": "place raft A1"}
    yield from ((name, red) for name in ("view", "events", "scene", "update"))
    yield from (
        ("scene", {**red, "format": "text", "width": 40}),
        ("view", {**red, "seat": "table"}),
    )
    yield "sample", {**red, "seat": "table", "seed": 1}
    yield "computer_action", {**red, "seed": 1, "budget": 100_000}
    yield "start", {"game": "treasure", "name": "t"}
    yield "hint", {"match": "t", "seat": "ann", "budget": 1000}
    yield "choices", {**red, "seat": None}
    yield "delete", {"match": "t"}
    yield "play", {"match": "m", "seat": "table", "action": "abandon"}
    looks = "status", "waiting", "scores", "outcome", "record", "rematch"
    yield from ((name, {"match": "m"}) for name in looks)
    yield "undo", {"match": "m", "force": True}
    yield "check", {"record": "game: battleship\ntag: a = b\nred: fire A1"}
    yield "resume", {"record": "game: battleship", "chance": {"seed": 1}}
    yield from (("close", {"match": "m"}), ("reopen", {"journal": "m"}))


def fits(schema, data):
    Draft7Validator({"allOf": [schema], "components": DOCUMENT["components"]}).validate(data)


def test_every_method_keeps_to_its_schemas_and_only_two_tell_a_token(rpc):
    match, tokens, called = rpc.held["m"], set(), set()
    for name, params in tour():
        result, method = rpc(name, **params), DESCRIBED[name]
        called.add(name)
        fits(method["result"]["schema"], result)
        schemas = {each["name"]: each["schema"] for each in method["params"]}
        for key, value in params.items():
            fits(schemas[key], value)
        tokens |= {match.token(seat) for seat in (*match.seats, "table")}
        assert any(token in json.dumps(result) for token in tokens) == (name in ("token", "update"))
    assert called == set(METHODS)
    assert all(method["result"]["schema"] for method in DESCRIBED.values())


def schemas_in(schema):
    if isinstance(schema, list):
        for each in schema:
            yield from schemas_in(each)
    elif isinstance(schema, dict) and "$ref" not in schema:
        yield schema
        parts = [schema.get(key) for key in ("items", "anyOf", "additionalProperties")]
        yield from schemas_in([*parts, *schema.get("properties", {}).values()])


def test_each_schema_has_a_title_that_can_name_a_type_and_names_no_other():
    parts = [part for each in DESCRIBED.values() for part in (*each["params"], each["result"])]
    tops = [*(part["schema"] for part in parts), *DOCUMENT["components"]["schemas"].values()]
    meanings = {name.title().replace("_", ""): "a method" for name in METHODS}
    for schema in schemas_in(tops):
        assert re.fullmatch("[A-Z][A-Za-z]+_?", schema["title"])
        assert meanings.setdefault(schema["title"], schema) == schema


def test_a_whole_number_may_be_written_with_a_point(rpc):
    rpc("start", game="battleship", options={"width": 7.0}, chance={"seed": 1.0}, name="t")
    assert rpc("view", match="t")["options"]["width"] == 7
    assert rpc("events", match="t", since=0.0)["next"] == 0
    assert rpc.error("events", match="t", since=0.5)["data"]["kind"] == "invalid-params"


def test_a_client_updates_retries_and_takes_back(rpc):
    red, blue = ({"match": "m", "seat": seat} for seat in ("red", "blue"))
    move = {"action": "place boat A1", "token": rpc("update", **red)["token"]}
    rpc("play", **red, **move)
    assert rpc.error("play", **red, **move)["data"]["violations"][0]["facts"]["played"]
    rpc("play", **blue, action="place boat A1")
    cursor = rpc("update", **red)["cursor"]
    rpc("undo", **red)
    news = rpc("update", **red, cursor=cursor)
    assert (news["reset"], news["events"], rpc("record", match="m")["moves"]) == (True, [], [])


def test_loose_words_come_back_with_what_they_could_mean(rpc):
    error = rpc.error("play", match="m", seat="red", action="place the boat on a1!")
    assert error["data"]["facts"]["meant"] == ["place boat A1"]


def test_two_servers_share_a_store(tmp_path):
    one, other = (
        Client([games], None, referee.Store(tmp_path / "m.db", plugins=[games])) for _ in "12"
    )
    match = {"match": one("start", game="pot", chance="table")["match"]}
    die = {"value": 7, "token": other("token", **match, seat="table")}
    assert other("supply", **match, **die)["events"][0]["value"] == 7
    assert one.error("supply", **match, **die)["data"]["violations"][0]["facts"]["played"]
    assert one.error("fork", **match, name=match["match"])["data"]["code"] == "open-already"
    one("play", **match, seat="Zoë", action="resign")
    next_game = other("rematch", **match)
    assert (one("rematch", **match), next_game["paused"]) == (next_game, True)
    one("delete", **match)
    assert other.error("status", **match)["data"]["kind"] == "unknown-match"
    assert other("matches") == [next_game["match"]]


def test_the_published_document_and_the_manual_match_the_code():
    assert json.loads(OPENRPC.read_text("utf-8")) == DOCUMENT, "run `make docs`"
    page = OPENRPC.with_name("protocol.md").read_text("utf-8")
    audiences = re.findall(r"^\| `([\w.]+)\(.*?\)` \| (\w+) ", page, re.MULTILINE)
    assert dict(audiences) == {name: method["x-for"] for name, method in DESCRIBED.items()}
