import copy
import json
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

import referee
from referee import to_data
from referee.data import action_from_data
from referee.data.schemas import record_schema
from referee.discovery.catalog import catalog
from referee.match.simulation import play_out, random_move
from tests.server.client import Client
from tests.server.publish import PUBLISHED
from tests.storage import games

GAMES = [game.name for game, _ in catalog().games]


@cache
def validators(game, **terms):
    schemas = Client([games])("schemas", game=game, **terms)
    return {name: Draft202012Validator(schema) for name, schema in schemas.items()}


def assert_a_game_fits(game, steps, **terms):
    """Validation is slow, so it takes the first of each kind, and the states that follow those."""
    fits, rng = validators(game, **terms), Random(5)
    match = referee.start(game, chance=referee.Seeded(5), plugins=[games], **terms)
    fits["view"].validate(to_data(match.view(None)))
    met = set()
    for _ in range(steps):
        if (move := random_move(match, rng)) is None:
            break
        seat, action = move
        if new := type(action) not in met:
            met.add(type(action))
            offered = to_data(match.choices(seat))
            fits["choices"].validate({key: offers[:3] for key, offers in offered.items()})
            fits["action"].validate(to_data(action))
        assert action_from_data(to_data(action), match._book, seat, "$") == action
        match.play(seat, action)
        if new:
            fits["view"].validate(to_data(match.view(seat)))
    fits["view"].validate(to_data(match.view("table")))
    fits["scene"].validate(to_data(match.scene(match.seats[0])))
    events = match.events("table")
    for event in {type(e): e for e in events}.values():
        fits["event"].validate(to_data(event))
    fits["options"].validate(to_data(match.record().options))
    return fits, match


@pytest.mark.parametrize("game", [*GAMES, "pot"])
def test_what_a_game_really_sends_fits_its_schemas(game):
    fits, match = assert_a_game_fits(game, 200)
    options = fits["options"].schema["properties"]
    defaults = {name: option["default"] for name, option in options.items() if "default" in option}
    fits["options"].validate(defaults)
    fresh = referee.start(game, options=defaults, plugins=[games])
    assert fresh.view(None).options == match.view(None).options


def test_the_schemas_are_valid_json_schema():
    for validator in validators("battleship").values():
        Draft202012Validator.check_schema(validator.schema)


def test_house_rules_bring_their_own_options_into_the_schemas():
    game = catalog().game("sea-battle")[0]
    rule = next(rule for rule, _ in catalog().fitting(game) if rule.options)
    fits, _ = assert_a_game_fits("sea-battle", 20, house_rules=(rule.name,))
    given = {rule.options[0].name: rule.options[0].default}
    assert fits["options"].is_valid(given)
    assert not validators("sea-battle")["options"].is_valid(given)


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_of_a_bundled_game_spells_out_its_public_state(game):
    view = validators(game)["view"]
    data = to_data(referee.start(game).view(None))
    assert not view.is_valid({**data, "public": {"anything": 1}})


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        ("options", {"width": 101}),
        ("options", {"width": "wide"}),
        ("options", {"announce": "everything"}),
        ("options", {"depth": 3}),
        ("action", {"action": "fire"}),
        ("action", {"action": "fire", "cells": [11]}),
        ("action", {"action": "resign", "cells": ["A1"]}),
        ("event", {"event": "fleet-ready", "seat": "red"}),
        ("event", {"event": "rolled", "die": "d6", "value": "4", "why": "", "text": ""}),
    ],
)
def test_the_schemas_refuse_what_the_game_would_not_take_or_send(schema, data):
    assert not validators("battleship")[schema].is_valid(data)


def test_the_view_schema_reaches_into_parts_that_start_empty():
    fits, match = validators("sea-battle")["view"], referee.start("sea-battle")
    view = to_data(play_out(match, Random(1), 12).view("red"))
    wrong = copy.deepcopy(view)
    wrong["public"]["blue"]["salvos"][0]["number"] = "1"
    assert fits.is_valid(view)
    assert not fits.is_valid(wrong)


def test_the_published_record_schema_matches_the_code():
    assert json.loads(PUBLISHED.read_text()) == record_schema(), "run `make docs`"
    Draft202012Validator.check_schema(record_schema())


@pytest.mark.parametrize("game", GAMES)
def test_real_records_fit_the_published_schema(game):
    match = referee.start(game, chance=referee.Seeded(2), tags={"event": "Club night"})
    if play_out(match, Random(2), 30).outcome is None:
        match.play("table", "draw")
    Draft202012Validator(json.loads(PUBLISHED.read_text())).validate(to_data(match.record()))


@pytest.mark.parametrize(
    ("change", "readable"),
    [
        ({}, True),
        ({"format": None, "result": None, "seats": []}, True),
        ({"moves": [{"seat": "red", "action": "resign"}]}, True),
        ({"format": 2}, False),
        ({"game": None}, False),
        ({"winner": "red"}, False),
        ({"seats": "red, blue"}, False),
        ({"options": {"width": 10}}, False),
        ({"tags": {"event": "Club night"}}, False),
        ({"moves": [{"seat": "red"}]}, False),
        ({"moves": ["red: resign"]}, False),
    ],
)
def test_the_record_schema_and_the_reader_agree(change, readable):
    record = {"game": "battleship", **change}
    [report] = referee.check_text(json.dumps(record))
    assert Draft202012Validator(record_schema()).is_valid(record) == report.ok == readable
