"""The web example's server, without a browser."""

import subprocess
import sys
from random import Random

import pytest

import referee
from referee.flags import settings
from referee.scene import Board
from tests.frontends.web_site import (
    EXAMPLE,
    GAMES,
    Client,
    Club,
    after,
    cruisers,
    played,
    reached,
    served,
)

RULES = EXAMPLE.parent / "house_rules"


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
        ("melee", "firing"),
        ("patrol", "moving"),
    ],
)
def test_the_marked_cells_lead_to_every_legal_action_and_no_other(game, phase):
    match, seat = reached(game, phase)
    client = Client(match, seat)
    state = client.state()
    found = {*state["actions"], *state["endings"]}

    def follow(offer, answer):
        assert not answer.get("violations")
        found.update(answer.get("finishes", ()))
        if "action" in answer:
            found.add(answer["action"])
            return
        for owner, cells in answer["legal"].items():
            for cell in cells:
                follow(offer, client.judge(offer, answer["cells"], cell, owner))

    for offer in state["offers"]:
        follow(offer["label"], client.judge(offer["label"]))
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
    clients = {seat: Client(match, seat) for seat in match.seats}
    verdicts = set()
    for _ in range(22):
        seat = rng.choice(match.seats)
        client, names = clients[seat], cell_names(match, seat)
        labels = [offer["label"] for offer in client.state()["offers"]]
        offer = rng.choice(labels or [""])
        answer = client.judge(offer)
        for _ in range(4 * bool(labels)):
            owner, legal = rng.choice(list(answer["legal"].items()))
            click = rng.choice(rng.choice([names, legal or names]))
            answer = client.judge(offer, answer["cells"], click, owner, {"heading": ["N"]})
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
        client = Client(after("sea-battle", *places, options={"fleet": "cruiser 3"}), "red")
        answers.append([client.judge("fire …", ["A1", "B1"], c, "blue") for c in ("C1", "J10")])
    assert answers[0] == answers[1]
    assert answers[0][0]["action"] == "fire A1 B1 C1"


def test_among_many_rivals_a_click_finds_the_form_for_its_board():
    seats = ["Al", "Bo", "Cy", "Di", "Ed", "Flo Jo"]
    terms = {
        "seats": seats,
        "house_rules": ["free-for-all"],
        "options": {"fleet": "boat 1", "width": 21, "height": 21},
    }
    match = after("battleship", *(f"{seat}: place boat A1" for seat in seats), **terms)
    assert len(match.choices("Al").forms) == 5
    for rival in seats[1:]:
        answer = Client(match, "Al").judge("fire … at Bo", ["B7"], "B7", rival)
        assert answer.get("action") == (f"fire B7 at {rival}" if rival != "Bo" else None)


def test_a_house_rules_action_can_be_clicked_on_the_own_board():
    terms = {"plugins": [str(RULES / "repair.py")], "house_rules": ["repair"]}
    lines = "red: place boat A1-A2", "blue: place boat A1-A2", "red: fire J1", "blue: fire A1"
    client = Client(after("battleship", *lines, options={"fleet": "boat 2"}, **terms), "red")
    assert client.judge("repair …", click="A1", owner="red")["action"] == "repair A1"
    assert "action" not in client.judge("fire …", click="A1", owner="red")


@pytest.mark.parametrize("game", [*GAMES, "hexsail", "melee", "patrol"])
def test_every_offer_is_in_words_and_none_is_lost(game):
    match, rng, seen = after(game), Random(3), set()
    while match.outcome is None and len(played(match)) < 150:
        seat = rng.choice(match.waiting)
        choices = match.choices(seat)
        kinds = {getattr(each, "action", type(each)) for each in choices}
        if (moment := (frozenset(kinds), len(choices.forms))) not in seen:
            seen.add(moment)
            offers = Client(match, seat).state()["offers"]
            assert not [o for o in offers if set(o["label"]) & set("{}") or ", ," in o["label"]]
            assert len(offers) >= len(choices.forms) or game in ("hexsail", "patrol")
        if action := match.random_action(seat, rng):
            match.play(seat, action)


@pytest.mark.parametrize("name", ["Hood, the Mighty", "Ajax (1934)", "4 x 4", 'The "Old" Lady'])
def test_a_name_may_hold_any_sign(name):
    match = after("battle-board")
    values = {"ship": [name], "kind": ["BB"], "attack": ["4"], "defence": ["5"]}
    action = Client(match, "allied").judge("muster …", values=values)["action"]
    assert (match.read("allied", action)[0].ship, match.judge("allied", action).legal) == (
        name,
        True,
    )

    match = after("war-at-sea", "axis: roll", "allies: roll")
    values = {"card": [name], "type": ["cruiser"], "points": ["9"], "nation": [name]}
    action = Client(match, "axis").judge("take …", values=values)["action"]
    (taken,) = match.play("axis", action)
    assert (taken.card.name, taken.card.nation, taken.copies) == (name, name, 1)


@pytest.mark.parametrize("path", ["/", "/red/", "/red/state", "/links/state"])
def test_any_other_link_gets_nothing(path):
    assert Client(after("sea-battle"), "red").http.get(path).status_code == 404


@pytest.mark.parametrize("path", ["play", "judge", "rematch"])
@pytest.mark.parametrize("body", [{}, [], "resign", {"action": "resign"}, {"cells": 3}])
def test_a_malformed_or_early_request_changes_nothing(path, body):
    match = after("sea-battle")
    assert Client(match, "red").post(path, body).status_code == 400
    assert match.outcome is None


def test_the_table_is_shown_no_fleet():
    match = after("sea-battle")
    client = Client(match, "table")
    before = client.state()
    match.play("red", "place cruiser A1-A3")
    assert client.state() | {"token": ""} == before | {"token": ""}


@pytest.mark.parametrize("seat", ["red", "blue", "table"])
def test_both_fleets_are_shown_once_the_game_is_over(seat):
    match = cruisers()
    client = Client(match, seat)

    def hulls():
        return sum("<title>cruiser" in board for board, _ in client.state()["columns"])

    assert hulls() == (seat != "table")
    match.play("red", "resign")
    assert hulls() == 2


def test_a_page_is_sent_each_event_once_and_told_of_a_take_back():
    match = cruisers("battleship")
    client = Client(match, "red")
    cursor = client.state()["cursor"]
    match.play("red", "fire E5")
    news = client.state(cursor)
    assert (news["events"], news["reset"]) == (["red fires at E5: miss"], False)
    match.undo(force=True)
    assert client.state(news["cursor"])["reset"]


def test_the_computer_keeps_its_seat_through_a_restart_and_a_rematch(tmp_path):
    with referee.Store(tmp_path / "club.db") as store:
        options = {"width": 3, "height": 3, "fleet": "boat 2"}
        match_id = Club(store).start("battleship", ["blue"], options=options)
    with referee.Store(tmp_path / "club.db") as store:
        club = Club(store)
        assert list(club.links(match_id)) == ["red", "table"]
        link = club.links(match_id)["red"]
        for _ in range(2):
            match = club.seat(link).match
            match.play("red", "place boat A1-A2")
            club.let_computers_catch_up(link)
            assert match.waiting == ("red",) and match.view(None).turn.phase == "firing"
            match.play("red", "resign")
            link = club.rematch(link)


@pytest.mark.parametrize(
    ("game", "option", "file"),
    [
        ("broadside", "map", "broadside/headlands.txt"),
        ("war-at-sea", "collection", "war-at-sea/collection.csv"),
        ("battle-board", "chart", "battle-board/chart.csv"),
        ("battle-board", "allied forces", "battle-board/allied.csv"),
    ],
)
def test_an_option_reads_a_file_as_the_command_does(tmp_path, game, option, file):
    setting = f"{option}={EXAMPLE.parent / file}"
    with (
        served(tmp_path, game, "--option", setting),
        referee.Store(tmp_path / "matches.db") as store,
    ):
        (match_id,) = store.matches()
        meant = referee.start(game, options=settings([setting], game, ()))
        assert store.open(match_id).view(None).options == meant.view(None).options
        assert meant.view(None).options != referee.start(game).view(None).options


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["broadside", "--option", "map=nowhere.txt"], "nowhere.txt cannot be read"),
        (["battleship", "--computer", "green"], "red, blue"),
    ],
)
def test_bad_terms_are_told_and_store_no_match(tmp_path, arguments, cause):
    command = [sys.executable, EXAMPLE / "app.py", *arguments, "--port", "0"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert run.returncode == 2 and cause in run.stderr
    with referee.Store(tmp_path / "matches.db") as store:
        assert store.matches() == {}
