"""The cases in the first half are those of the JSON-RPC 2.0 specification's examples."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.server.dispatch import METHODS
from tests.server.client import Client, request

START = {"jsonrpc": "2.0", "method": "start", "params": {"game": "sea-battle", "name": "m"}}


def gist(response):
    if type(response) is list:
        return [gist(each) for each in response]
    assert response["jsonrpc"] == "2.0"
    assert set(response) in ({"jsonrpc", "id", "result"}, {"jsonrpc", "id", "error"})
    return response["id"], response["error"]["code"] if "error" in response else response["result"]


def answers(*messages, **details):
    return gist(Client().send(*messages, **details))


@pytest.mark.parametrize("id", [1, 0, -5, 2.5, 10**30, "", "abc", "\ud800\u2028", None])
def test_any_id_comes_back_as_it_was_sent(id):
    assert answers(request("matches", id=id)) == [(id, [])]


def test_parameters_come_by_name_or_by_position():
    by_name = request("judge", {"action": "resign", "seat": "red", "match": "m"})
    legal = 1, {"legal": True, "violations": [], "warnings": []}
    assert answers(START, by_name, request("judge", ["m", "red", "resign"])) == [legal, legal]
    assert answers(request("close", ["m", "n"])) == [(1, -32602)]


def test_a_notification_is_carried_out_and_never_answered_even_if_it_fails(capsys):
    unknown = {"jsonrpc": "2.0", "method": "foobar"}
    assert answers(START, START, unknown, request("matches")) == [(1, ["m"])]
    assert "the notification 'foobar' failed: unknown method" in capsys.readouterr().err


def test_a_batch_is_answered_in_order_without_its_notifications():
    batch = [
        request("matches", id="1"),
        START,
        {"foo": "boo"},
        request("foo.get", id="5"),
        request("matches", id="9"),
    ]
    assert answers(batch) == [[("1", []), (None, -32600), ("5", -32601), ("9", ["m"])]]
    assert answers([START, START]) == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (b'{"jsonrpc": "2.0", "method": "foobar, "params": "bar", "baz]', (None, -32700)),
        (b'[{"jsonrpc": "2.0", "method": "sum", "id": "1"}, {"jsonrpc"]', (None, -32700)),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, (None, -32600)),
        ([], (None, -32600)),
        ([1], [(None, -32600)]),
        ([1, [], None], [(None, -32600)] * 3),
        ([1] * 10_001, (None, -32600)),
        (b"null", (None, -32600)),
        ({"id": 4, "method": "games"}, (4, -32600)),
        ({**request("games"), "jsonrpc": 2.0}, (1, -32600)),
        ({**request("games"), "params": None}, (1, -32600)),
        (request("games", id=True), (None, -32600)),
        (request("games", id=[1]), (None, -32600)),
        (request("__init__"), (1, -32601)),
        (b'{"jsonrpc": "2.0", "method": "games", "id": NaN}', (None, -32700)),
        (b'{"jsonrpc": "2.0", "method": "games", "id": 1e999}', (None, -32700)),
        (b'{"jsonrpc": "2.0", "method": "games", "id": 1, "id": 2}', (None, -32700)),
        (b'"caf\xe9"', (None, -32700)),
        (b"\0\0\0", (None, -32700)),
        (b"9" * 10_000, (None, -32700)),
        (b"[" * 200_000, (None, -32700)),
        (request("check", {"record": {"a": json.loads("[" * 40 + "]" * 40)}}), (1, -32602)),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_gets_its_error_and_the_server_goes_on(message, expected):
    assert answers(message, request("matches", id="next")) == [expected, ("next", [])]


def test_a_message_is_refused_from_one_byte_past_the_limit_with_one_error():
    def padded(size):
        return json.dumps(request("matches")).encode().rjust(size)

    sent = padded(2000), padded(2000) + b"\r", padded(2001), padded(300_000), padded(100)
    fine, refused = (1, []), (None, -32600)
    assert answers(*sent, limit=2000) == [fine, fine, refused, refused, fine]
    assert "limit of 2,000 bytes" in Client().send(sent[2], limit=2000)[0]["error"]["message"]


def test_blank_lines_a_byte_order_mark_and_crlf_do_no_harm():
    line = json.dumps(request("matches")).encode()
    assert answers(b"\xef\xbb\xbf" + line + b"\r", b"", b" \t\r", line) == [(1, [])] * 2


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({}, "at params.game: this key is missing"),
        ({"game": 7}, "at params.game: expected text, not 7"),
        ({"game": "x", "seats": "ab"}, "at params.seats: expected a list or null, not 'ab'"),
        ({"game": "x", "seats": ["a", True]}, "at params.seats[1]: expected text, not true"),
        ({"game": "x", "seat": []}, "at params: unknown key 'seat'; did you mean 'seats'?"),
        ({"game": "x", "chance": "dice"}, "at params.chance: expected system or table, not 'dice'"),
        (
            {"game": "x", "chance": {"script": [1, 2.5]}},
            "at params.chance.script[1]: expected a whole number or text, not 2.5",
        ),
        (
            {"game": "x", "options": {"fleet": [[None, 3]]}},
            "at params.options['fleet']: a list in an option cannot hold null",
        ),
    ],
)
def test_a_wrong_parameter_is_refused_with_its_place(params, message):
    error = Client().error("start", **params)
    assert (error["code"], error["message"]) == (-32602, message)


WORDS = st.sampled_from(["m", "red", "table", "sea-battle", "resign", "fire", "A1", "\0", "\ud800"])
KEYS = st.sampled_from(["action", "cells", "seed", "script", "game", "width", "text", ""])
VALUES = st.recursive(
    WORDS | st.sampled_from([None, True, -1, 0, 1, 10**30, 1.5]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=25)
@given(st.sampled_from([["m"], ["m", "red"], ["sea-battle"], []]), st.lists(VALUES, max_size=3))
def test_no_parameters_cause_an_internal_error_or_a_crash(first, rest):
    client = Client()
    for method in METHODS:
        [response] = client.send(START, request(method, [*first, *rest]))
        assert response.get("error", {}).get("code") not in (-32603, 3), response
        client.held.close()
