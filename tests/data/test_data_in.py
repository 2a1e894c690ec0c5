"""What `to_data` writes is taken back: actions by `play`, and options by `start`."""

import json
from random import Random
from types import MappingProxyType

import pytest
from attrs import frozen
from jsonschema import Draft202012Validator

import referee
from referee import Unreadable, to_data
from referee.cards import PLAYING_CARDS, Deck, Pile
from referee.data import action_from_data, from_data
from referee.dice import D6, Die
from referee.fleet import Fleet
from referee.grid import Cell
from referee.match.simulation import random_move
from referee.rules import Action
from referee_sea_battle import Place
from tests.server.client import Client

GAMES = referee.games()
RUSSIAN = {"columns": "АБВГДЕЖЗИК"}


@frozen
class Kit:
    die: Die | None
    deck: Deck
    fleet: Fleet


@frozen
class Wager(Action):
    words = "wager"
    die: Die
    pile: Pile

    @classmethod
    def read(cls, words):
        return cls(Die(10, lowest=0), PLAYING_CARDS.pile(["QH"]))


@frozen
class Divide(Action):
    words = "divide {by}"
    by: int

    def __attrs_post_init__(self):
        1 / self.by


ODD = referee.HouseRule("odd", "Odd actions.", games=("battleship",))


@ODD.action(Wager, choices=lambda view: ())
@ODD.action(Divide)
def nothing(step, action):
    pass


def test_a_die_a_deck_and_a_fleet_are_read_from_their_data():
    kit = Kit(D6, Deck(["b", "a"]), Fleet.read("boat 1, boat 1"))
    assert from_data(to_data(kit), Kit) == kit
    assert from_data({"sides": 10, "lowest": 0}, Die) == Die(10, lowest=0)
    with pytest.raises(Unreadable, match=r"at \$.die: expected a die such as d6, not 'six'"):
        from_data({**to_data(kit), "die": "six"}, Kit)


def test_an_action_whose_fields_say_too_little_is_known_by_its_text():
    match, wager = referee.start("battleship", house_rules=[ODD]), Wager.read(None)
    assert action_from_data(to_data(wager), match._book, "red", "$") == wager
    with pytest.raises(Unreadable):
        match.judge("red", {**to_data(wager), "pile": ["KH"]})


def test_true_is_not_1_even_beside_the_right_text_and_a_crash_is_the_plugins():
    match = referee.start("battleship", house_rules=[ODD])
    with pytest.raises(Unreadable, match="expected a whole number, not true"):
        match.judge("red", {"action": "divide", "by": True, "text": "divide 1"})
    with pytest.raises(referee.PluginError, match="ZeroDivisionError"):
        match.judge("red", {"action": "divide", "by": 0})


@pytest.mark.parametrize(
    ("game", "options"), [*((game["name"], {}) for game in GAMES), ("morskoi-boi", RUSSIAN)]
)
def test_a_game_is_played_from_data_with_or_without_its_text(game, options):
    match, rng = referee.start(game, options=options, chance=referee.Seeded(3)), Random(3)
    for _ in range(40):
        if (move := random_move(match, rng)) is None:
            break
        seat, data = move[0], json.loads(json.dumps(to_data(move[1])))
        fields = MappingProxyType({key: data[key] for key in data if key != "text"})
        assert action_from_data(fields, match._book, seat, "$") == move[1]
        match.play(seat, data)
        assert match.record().moves[-1].action == str(move[1])


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["name"])
def test_the_options_of_a_view_fit_the_schema_and_start_the_same_match(game):
    rpc, name = Client(), game["name"]
    for house_rules in [], *([rule["name"]] for rule in game["house_rules"]):
        try:
            view = referee.start(name, house_rules=house_rules).view(None)
        except referee.BadSetup:
            # It needs another house rule, or other seats.
            assert house_rules
            continue
        options = to_data(view)["options"]
        schema = rpc("schemas", game=name, house_rules=house_rules)["options"]
        Draft202012Validator(schema).validate(options)
        match = rpc("start", game=name, house_rules=house_rules, options=options)["match"]
        assert rpc.held[match].view(None).options == view.options


def test_plain_cells_are_taken_on_a_russian_board_only_as_to_data_writes_them():
    match, data = (
        referee.start("battleship", options=RUSSIAN),
        to_data(Place("destroyer", ["B1", "B2"])),
    )
    with pytest.raises(Unreadable, match="is not a cell"):
        match.play("red", {key: data[key] for key in data if key != "text"})
    assert to_data(match.play("red", data))[0]["cells"] == ["Б1", "Б2"]


def test_each_fault_in_data_has_its_code_and_facts():
    with pytest.raises(Unreadable) as raised:
        from_data([1, "A1", None], tuple[Cell, ...])
    second = {"place": "$[2]", "wanted": ["string"], "got": None, "got_type": "null"}
    assert to_data(raised.value) == {
        "message": "at $[0]: expected text, not 1; at $[2]: expected text, not null",
        "line": None,
        "code": "wrong-type",
        "facts": {
            "place": "$[0]",
            "wanted": ["string"],
            "got": "1",
            "got_type": "integer",
            "others": [{"code": "wrong-type", "facts": second}],
        },
    }
