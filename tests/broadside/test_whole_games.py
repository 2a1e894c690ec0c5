import cmath
from pathlib import Path
from random import Random

import pytest

import referee
from referee import Seeded
from referee.grid import Heading
from referee.rules import Form
from referee.scene import Board, Compass, Outlines
from referee.testing import assert_conforms, play_out, position
from referee_broadside import End, Place, Sail
from tests.broadside.boards import SET_UP, begun, sea

EXAMPLES = Path(__file__).parents[2] / "examples"
HEADLANDS = (EXAMPLES / "broadside" / "headlands.txt").read_text("utf-8")
CRAMPED = "oo.x./.oo../x.I../...../..x.."


class Model:
    """The rules again, on complex numbers and degrees, with nothing taken from the plugin."""

    def __init__(self, rows, gauge):
        self.marks = {
            complex(x, y): mark for y, row in enumerate(rows, 1) for x, mark in enumerate(row, 1)
        }
        self.width, self.height, self.gauge = len(rows[0]), len(rows), gauge
        self.ships, self.moved, self.wind, self.winner = {}, set(), 0, None
        self.scores = {"blue": 0, "red": 0}

    @staticmethod
    def degrees(heading):
        return 45 * ["E", "SE", "S", "SW", "W", "NW", "N", "NE"].index(heading.name)

    @staticmethod
    def unit(degrees):
        exact = cmath.rect(1, cmath.pi * degrees / 180)
        return complex(round(exact.real), round(exact.imag))

    def arrival(self, seat, order):
        """Where an order leads: a place, "away", or None if it is illegal."""
        ship, to = self.ships.get(order.ship), self.degrees(order.heading)
        if ship is None or ship["seat"] != seat or order.ship in self.moved:
            return None
        turn = min((to - ship["to"]) % 360, (ship["to"] - to) % 360)
        if turn > (90 if order.ship == "brig" else 45):
            return None
        if order.distance > self.gauge[(to - self.wind) % 360 // 45]:
            return None
        at = ship["at"]
        for _ in range(order.distance):
            at += self.unit(to)
            if order.ship == "merchant" and at.imag > self.height:
                return "away"
            if self.marks.get(at, "x") in "xI" or any(s["at"] == at for s in self.ships.values()):
                return None
        return at

    def play(self, seat, action, chance):
        if isinstance(action, Place):
            masts = {"f": 3, "b": 2, "m": 1, "l": 4}[action.ship[0]]
            at, to = complex(*action.cell), self.degrees(action.heading)
            self.ships[action.ship] = {"seat": seat, "at": at, "to": to, "masts": masts}
        elif isinstance(action, Sail):
            if (at := self.arrival(seat, action)) == "away":
                self.winner = "blue"
                del self.ships["merchant"]
            else:
                self.ships[action.ship] |= {"at": at, "to": self.degrees(action.heading)}
                self.moved.add(action.ship)
        else:
            self.end(chance)

    def end(self, chance):
        self.moved = set()
        for name, ship in self.ships.items():
            for other in self.ships.values():
                abeam = (other["at"] - ship["at"]) / self.unit(ship["to"]) in (1j, -1j)
                if abeam and name != "merchant" and other["seat"] != ship["seat"]:
                    self.scores[ship["seat"]] += other["masts"] > 0
                    other["masts"] -= 1
        self.ships = {name: ship for name, ship in self.ships.items() if ship["masts"] > 0}
        if "merchant" not in self.ships:
            self.winner = "red"
            assert not chance
        else:
            card = chance[0].removeprefix("card ")
            self.wind += (90 if card[0] in "JQK" else 45) * (1 if card[-1] in "HD" else -1)


SHIPS = ["frigate-1", "frigate-2", "brig", "merchant", "line-1", "line-2"]
ORDERS = [Sail(ship, way, far) for ship in SHIPS for way in Heading for far in range(6)]


@pytest.mark.parametrize(
    ("board", "gauge", "games"),
    [(HEADLANDS, [2, 3, 2, 1, 0, 1, 2, 3], 3), (CRAMPED, [1, 4, 2, 0, 1, 3, 2, 1], 12)],
    ids=["headlands", "cramped"],
)
def test_every_verdict_and_position_agrees_with_a_second_model(board, gauge, games):
    for seed in range(games):
        options = {"map": board, "gauge": gauge}
        match, rng = referee.start("broadside", options=options, chance=Seeded(seed)), Random(seed)
        model = Model(match.record().options["map"].split("/"), gauge)
        while match.outcome is None:
            (seat,) = match.waiting
            if match.view(None).turn.phase == "sailing":
                legal = {order for order in ORDERS if model.arrival(seat, order) is not None}
                assert {order for order in ORDERS if match.judge(seat, order).legal} == legal
                assert {a for a in match.choices(seat) if isinstance(a, Sail)} == legal
            action = match.random_action(seat, rng)
            match.play(seat, action)
            model.play(seat, action, match.record().moves[-1].chance)
            assert match.scores == model.scores
            assert {
                name: (complex(*ship.cell), ship.masts)
                for name, ship in match.view(None).public.ships.items()
            } == {name: (ship["at"], ship["masts"]) for name, ship in model.ships.items()}
        assert match.outcome.winners == (model.winner,)


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"house_rules": ["turn-limit"], "options": {"turns": 3}},
        {"seats": ["Zoë", "Old Salt"], "options": {"map": CRAMPED, "merchant fires": True}},
        {"options": {"map": HEADLANDS, "gauge": "30 30 30 30 30"}},
    ],
)
def test_it_conforms(terms):
    assert assert_conforms("broadside", **terms).finished == 2


def test_random_games_end_and_either_side_can_win():
    matches = (referee.start("broadside", chance=Seeded(seed)) for seed in range(30))
    ends = [play_out(match, Random(seed), 1000).outcome for seed, match in enumerate(matches)]
    assert {outcome.winners for outcome in ends} == {("blue",), ("red",)}


@pytest.mark.parametrize("winner", ["blue", "red"])
def test_the_example_records_are_valid_wins(winner):
    (report,) = referee.check(EXAMPLES / "records" / f"broadside-{winner}-wins.game")
    assert (report.status, report.winners, report.warnings) == ("valid", (winner,), ())


def test_choices_lists_each_ships_legal_orders():
    match = sea("M→ . x", at="A15")
    assert [str(action) for action in match.choices("blue")] == [
        *(f"sail merchant NE {stars}" for stars in (0, 1, 2, 3)),
        *(f"sail merchant E {stars}" for stars in (0, 1)),
        *(f"sail merchant SE {stars}" for stars in (0, 1, 2, 3)),
        "end",
        "resign",
    ]
    assert End() not in match.choices("red").actions


def test_blues_placements_are_listed_and_reds_are_forms():
    lines = ["game: broadside", *SET_UP.strip().splitlines()]
    offers = position("\n".join(lines[:4])).choices("blue")
    assert list(map(str, offers)) == ["place merchant C4", "resign"]
    match = position("\n".join(lines[:6]))
    (form,) = match.choices("red").forms
    cells, headings = (field.options for field in form.fields)
    assert (len(cells), len(headings), "G12" in cells) == (6 * 13 - 1, 8, False)
    assert all(match.judge("red", form.fill(cell=cell, heading="SW")).legal for cell in cells)


def test_orders_too_many_to_list_become_a_form_a_ship():
    offers = begun(options={"gauge": "40 50 40 30 0"}).choices("blue")
    assert [type(offer) for offer in offers.forms] == [Form] * 4
    headings, distance = offers.forms[0].fields
    assert (headings.options, distance.least, distance.most) == (("NE", "E", "SE"), 0, 50)


def test_the_scene_shows_the_ships_the_gauge_and_the_masts():
    match = sea("B↑1 L↑ x", cards=["KH"])
    match.play("blue", "end")
    panels = [panel for column in match.scene(None).columns for panel in column]
    (board,), (gauge,) = ([p for p in panels if isinstance(p, kind)] for kind in (Board, Compass))
    marks = {str(mark.cell): (mark.shape, mark.text, mark.heading) for mark in board.marks}
    assert (marks["B10"], "A10" in marks) == (("counter", "L1", Heading.N), False)
    assert marks["C10"][0] == marks["G8"][0] == "ground"
    assert (gauge.needle, "".join(gauge.labels)) == (Heading.S, "01232321")
    ships = [ship for p in panels if isinstance(p, Outlines) for ship in p.ships]
    assert [(s.slots, s.sunk) for s in ships] == [(("x",), True), (("", "", "", "x"), False)]
