"""The web example's server, without a browser."""

from random import Random

import pytest

import referee
from referee.scene import Board
from tests.frontends.web_page import EXAMPLE, after, create_app, reached

RULES = EXAMPLE.parent / "house_rules"


def client_of(match, seat, computers=()):
    return create_app(match, {"link": seat}, computers).test_client()


def judged(client, offer, cells=(), click="", values=()):
    selection = {"offer": offer, "cells": list(cells), "click": click, "values": dict(values)}
    return client.post("/link/judge", json=selection).json


def play(client, action):
    token = client.get("/link/state").json["token"]
    return client.post("/link/play", json={"action": action, "token": token}).json


def cell_names(match, seat):
    panels = [panel for column in match.scene(seat).columns for panel in column]
    return [str(cell) for p in panels if isinstance(p, Board) for cell in p.grid.cells]


@pytest.mark.parametrize(
    ("game", "phase"),
    [
        ("battleship", "firing"),
        ("naval-panic", "line-up"),
        ("naval-panic", "moving"),
        ("broadside", "placing"),
        ("broadside", "sailing"),
    ],
)
def test_the_marked_cells_lead_to_every_legal_action_and_no_other(game, phase):
    match, seat = reached(game, phase)
    client = client_of(match, seat)
    state = client.get("/link/state").json
    found = {*state["actions"], *state["endings"]}

    def follow(offer, answer):
        assert not answer.get("violations")
        found.update(answer.get("finishes", ()))
        if "action" in answer:
            found.add(answer["action"])
            return
        for cell in answer["legal"]:
            follow(offer, judged(client, offer, answer["cells"], cell))

    for offer in state["offers"]:
        follow(offer["label"], judged(client, offer["label"]))
    assert found == set(map(str, match.choices(seat).actions))


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("sea-battle", None),
        ("morskoi-boi", None),
        ("battleship", "bomb"),
        ("battleship", "manoeuvre"),
        ("broadside", "boarding"),
    ],
)
def test_after_any_clicks_the_page_is_told_what_the_referee_says(game, rule):
    terms = {"plugins": [str(RULES / f"{rule}.py")], "house_rules": [rule]} if rule else {}
    match, rng = after(game, **terms), Random(1)
    clients = {seat: client_of(match, seat) for seat in match.seats}
    verdicts = set()
    for _ in range(22):
        seat = rng.choice(match.seats)
        client, names, answer = clients[seat], cell_names(match, seat), {}
        labels = [offer["label"] for offer in client.get("/link/state").json["offers"]]
        offer = rng.choice(labels or [""])
        for _ in range(4):
            click = rng.choice(rng.choice([names, answer.get("legal") or names]))
            answer = judged(client, offer, answer.get("cells", ()), click, {"heading": ["N"]})
            if action := answer.get("action"):
                broken = [each.rule for each in match.judge(seat, action).violations]
                assert {each["rule"] for each in answer["violations"]} <= set(broken)
                assert set(action.split()) & set(names) <= set(answer["lit"])
                verdicts.add(bool(broken))
        actor = rng.choice(match.waiting)
        match.play(actor, match.random_action(actor, rng))
        if match.outcome:
            break
    assert verdicts == {True, False}


def test_no_answer_to_a_click_depends_on_the_enemy_fleet():
    answers = []
    for berth in "A1-C1", "H8-J10":
        places = "red: place cruiser A1-C1", f"blue: place cruiser {berth}"
        client = client_of(after("sea-battle", *places, options={"fleet": "cruiser 3"}), "red")
        answers.append([judged(client, "fire …", ["A1", "B1"], cell) for cell in ("C1", "J10")])
    assert answers[0] == answers[1]
    assert answers[0][0]["action"] == "fire A1 B1 C1"


@pytest.mark.parametrize("path", ["/", "/red/", "/red/state", "/links/state"])
def test_any_other_link_gets_nothing(path):
    assert client_of(after("sea-battle"), "red").get(path).status_code == 404


@pytest.mark.parametrize("path", ["/link/play", "/link/judge"])
@pytest.mark.parametrize("body", [{}, [], "resign", {"action": "resign"}, {"cells": 3}])
def test_a_malformed_request_changes_nothing(path, body):
    match = after("sea-battle")
    assert client_of(match, "red").post(path, json=body).status_code == 400
    assert match.outcome is None


def test_the_table_is_shown_no_fleet():
    match = after("sea-battle")
    client = client_of(match, "table")
    before = client.get("/link/state").json
    match.play("red", "place cruiser A1-A3")
    assert client.get("/link/state").json | {"token": ""} == before | {"token": ""}


def test_a_computer_answers_each_move():
    match = referee.start("battleship", options={"width": 3, "height": 3, "fleet": "boat 2"})
    client = client_of(match, "red", ["blue"])
    for action in "place boat A1-A2", "fire B2":
        assert play(client, action)["violations"] == []
        assert match.waiting == ("red",)
    assert [move.seat for move in match.record().moves] == ["blue", "red", "red", "blue"]
