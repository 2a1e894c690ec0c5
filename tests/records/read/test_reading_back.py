"""Whatever the library writes, it reads back as the same game."""

import json
import types
from random import Random

import pytest
from attrs import frozen

import referee
from referee import HouseRule, Unreadable, hookimpl
from referee.cards import Deck
from referee.grid import Cell
from referee.hidden import EVERYONE, State
from referee.rules import Action, Game, Verb
from referee.rules.fields import annotations_of
from referee.text import quote
from referee.turns import Turn
from referee_sea_battle import Fire, Place

AWKWARD = [
    *("u1", "u11", "boat", "boat a1", "boat 1 a", "card shark", "uid:42", "kim (2)", 'say "x"'),
    *("a#b", "a->b", "a=>b", "=x", "hit", "sunk", "none", "my", "x on y", "b row 4", "3 x z"),
    *("line", "1.", "o'k, so", "ёж 7", "x wins", "w " * 40 + "z", "long " * 70 + "9", "st. ann!"),
]


@frozen
class Mark(Action):
    words = "mark {name} {cells}"
    name: str
    cells: tuple[Cell, ...]


@frozen
class Hail(Action):
    words = "hail {name}"
    name: str

    @classmethod
    def read(cls, words):
        return cls(words.name())

    def __str__(self):
        return f"hail {self.name}"


def toy(action, cards=("ace",)):
    def effect(step, played):
        step.public = played, step.chance.draw(deck.pile(), "a card", EVERYONE)

    def start(setup):
        return State(Turn("play", ("a",)), ())

    deck, module = Deck(cards), types.ModuleType("toy")
    verbs = [Verb(action, effect)]
    game = Game(name="toy", text="A toy.", seats=("a", "b"), start=start, verbs=verbs, deck=deck)
    module.referee_games = hookimpl(lambda: [game])
    return [module]


def assert_reads_back(match, plugins=()):
    record = match.record()
    for form in str(record), json.dumps(referee.to_data(record)):
        (report,) = referee.check_text(form, plugins=plugins)
        assert report.status == "valid", report.problems
    for form in str(record), record:
        again = referee.resume(form, plugins=plugins)
        assert (again.record(), again.events("table")) == (record, match.events("table"))


def verdict(text):
    (report,) = referee.check_text(text)
    return report.status


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [each["name"] for each in referee.games()])
def test_every_game_reads_back_with_awkward_names(game, seed):
    rng, options = Random(f"{game} {seed}"), {}
    ships = rng.sample(AWKWARD, 4)
    if game in ("sea-battle", "battleship", "morskoi-boi"):
        options["fleet"] = ", ".join(f"{quote(ship)} 2" for ship in [*ships, ships[0]])
    match = referee.start(
        game, seats=rng.sample(AWKWARD, 2), options=options, chance=referee.Seeded(seed)
    )
    if game == "battle-board":
        for ship in ships:
            match.play(
                match.seats[0], f"muster {quote(ship[:59], always=True)} (BB, attack 5, defence 5)"
            )
    if game == "war-at-sea":
        match = referee.start(
            game, seats=match.seats, options={"selection": "none"}, chance=referee.Seeded(seed)
        )
        for card in [*ships, "card shark"]:
            match.play(match.seats[0], f"take {quote(card, always=True)} (destroyer, 5)")
    for _ in range(40):
        seat = match.waiting and rng.choice(match.waiting)
        if seat and (action := match.random_action(seat, rng)):
            match.play(seat, str(action))
    if match.outcome is None:
        match.play("table", f"forfeit {quote(rng.choice(match.seats))}")
    assert_reads_back(match)


@pytest.mark.parametrize("name", [*AWKWARD, "Boat U9", "Boat U 9"])
def test_a_strangers_action_and_card_read_back(name):
    for action in Mark(name, ["C3", Cell(1, -1)]), Hail(name):
        plugins = toy(type(action), [name])
        match = referee.start("toy", plugins=plugins)
        match.play("a", action)
        assert_reads_back(match, plugins)
        assert referee.resume(match.record(), plugins=plugins).view(None).public == (action, name)


def test_what_cannot_be_written_never_reaches_a_journal(tmp_path):
    with referee.start("toy", plugins=toy(Mark), journal=tmp_path / "a.game") as match:
        with pytest.raises(Unreadable) as refused:
            match.play("a", Mark("x", ()))
        assert (refused.value.code, match.record().moves) == ("unwritable", ())


def test_what_cannot_be_written_is_refused_after_one_like_it_that_can():
    match = referee.start("toy", plugins=toy(Mark))
    match.play("a", Mark("x", ["C3"]))
    for _ in range(2):
        with pytest.raises(Unreadable, match="cannot be written"):
            match.play(match.waiting[0], Mark("x", ()))
    assert len(match.record().moves) == 1


def test_an_empty_salvo_reads_back_where_it_is_legal():
    rule = HouseRule("any-salvo", "Any number of shots.", waives="salvo-size")
    for game in "sea-battle", "battleship":
        match = referee.start(game, house_rules=[rule], options={"fleet": "boat 1"})
        for seat in match.seats:
            match.play(seat, "place boat A1")
        match.play("red", Fire(()))
        assert_reads_back(match, [rule])


LONG = "long " * 70 + "boat"
PAIRS = "red: place {0} A1-A2\nred: place {1} C1-C2\nblue: place {0} A1-A2\nblue: place {1} C1-C2\n"


@pytest.mark.parametrize("ships", [("u1", "u11"), (LONG, "u")])
def test_unquoted_names_of_release_one_open(ships):
    top = "game: sea-battle\noption: fleet = {0} 2, {1} 2\n"
    assert verdict((top + PAIRS + "red: fire A1 J1 J2 J3 -> {0} 1\n").format(*ships)) == "valid"


def test_eleven_ships_of_a_kind_read_back():
    match = referee.start("sea-battle", options={"fleet": ", ".join(["boat 1"] * 11)})
    cells = match.view(None).settings.grid.cells[:11]
    for seat in match.seats:
        for cell in cells:
            match.play(seat, Place("boat", [cell]))
    match.play("red", Fire(cells))
    assert "boat-1 1 sunk" in str(match.record())
    assert_reads_back(match)


@pytest.mark.parametrize("seat", ["uid:42", "Kim (2)", 'say "x"'])
def test_a_forfeit_may_name_its_seat_without_quotes(seat):
    text = f"game: battleship\nseats: Kim, {quote(seat)}\ntable: forfeit {seat}\nresult: Kim wins\n"
    assert verdict(text) == "valid"


@pytest.mark.parametrize("cell", [Cell(1, -1), Cell(0, 1), Cell(-3, -3), Cell(535, 1), Cell(1, 0)])
def test_a_cell_off_any_edge_is_illegal_in_every_form(cell):
    match = referee.start("battleship", options={"fleet": "boat 1"})
    place = Place("boat", [cell])
    assert Cell.parse(str(cell)) == cell
    for form in place, str(place), referee.to_data(place):
        rules = [each.rule for each in match.judge("red", form).violations]
        assert rules == ["battleship/on-the-field"]


TOP = "game: battleship\noption: fleet = cruiser 3\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("A1 horizontal", "A1-C1"),
        ("A1, down", "A1-A3"),
        ("C1 left", "A1-C1"),
        ("B2 B4", "B2-B4"),
    ],
)
def test_a_ship_is_placed_as_people_write_it(typed, meant):
    (move,) = referee.resume(f"{TOP}red: place cruiser {typed}\n").record().moves
    assert move.action == f"place cruiser {meant}"


def test_two_loose_cells_stay_two_cells():
    match, place = referee.resume(TOP), Place("cruiser", ["B2", "B4"])
    for form in place, str(place), "place cruiser B2 B5":
        assert not match.judge("red", form).legal
    rule = HouseRule("any-shape", "Any shape.", waives="ship-shape")
    match = referee.start("battleship", house_rules=[rule])
    assert match.play("red", "place cruiser B2 B4")[0].cells == place.cells


@pytest.mark.parametrize(
    ("called", "true_of"),
    [
        *[(each, 0) for each in ("Miss!", "промах", "You missed.")],
        *[(each, 1) for each in ("Hit!", "Hit. Cruiser.", "ранен", "Попал!")],
        *[(each, 2) for each in ("You sank my cruiser!", "hit, sunk cruiser", "убит", "потоплен")],
    ],
)
def test_an_answer_is_read_as_it_is_called(called, true_of):
    game = TOP + "red: place cruiser A1-A3\nblue: place cruiser C3-E3\n"
    twice = "red: fire C3\nblue: fire J1\nred: fire D3\nblue: fire J2\n"
    shots = ["red: fire J9", "red: fire C3", twice + "red: fire E3"]
    for number, shot in enumerate(shots):
        right = "valid" if number == true_of else "misreported"
        assert verdict(f"{game}{shot} -> {called}\n") == right


@pytest.mark.parametrize(
    ("text", "code", "facts"),
    [
        ("fire x", "expected-cell", {"got": "x", "example": "B7"}),
        ("fire A1 x", "left-over", {"got": "x", "after": "fire A1"}),
        ("fier A1", "unknown-action", {"guess": "fire"}),
        ("lift", "expected-name", {"got": None}),
        ('lift "{x', "open-quote", {"got": 'lift "{x'}),
    ],
)
def test_unreadable_text_has_a_code_and_facts(text, code, facts):
    with pytest.raises(Unreadable) as refused:
        referee.start("battleship").judge("red", text)
    assert refused.value.code == code
    assert facts.items() <= refused.value.facts.items()


def test_a_name_that_only_a_type_checker_knows_spoils_no_other_field():
    @frozen
    class Tow(Action):
        words = "tow {ship}"
        ship: "str"
        note: "Unimported" = None  # noqa: F821

    assert annotations_of(Tow)["ship"] is str
    assert str(Tow("tug")) == "tow tug"
