"""Shaped ships in the option `fleet`, against trying every set of cells of a small field."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import referee
from referee.grid import Cell
from referee.scene import Board
from referee.testing import assert_agrees, assert_conforms, play_out
from referee_sea_battle import Place, ShipClass, hint
from tests.fleet import oracle
from tests.probe import engines

SMALL = {"width": 4, "height": 3, "fleet": "hook XX/X., boat 2"}
DRAWINGS = ["XX/X.", "XX"]
LARGE = {"fleet": "carrier XXX/.X./.X., boat 2"}


def named(cells):
    return " ".join(str(Cell(*cell)) for cell in cells)


def codes(match, action):
    return [each.code for each in match.judge("red", action).violations]


@pytest.mark.parametrize("game", ["battleship", "sea-battle"])
@pytest.mark.parametrize("drawing", ["XX/X.", "XXX/X..", "X.X", "X./.X", ".XX/XX."])
def test_a_shape_is_legal_just_where_it_lies_turned_or_mirrored(game, drawing):
    match = referee.start(game, options=SMALL | {"fleet": f"odd {drawing}"})
    tried = combinations(match.view(None).settings.grid.cells, drawing.count("X"))
    legal = [cells for cells in tried if match.judge("red", str(Place("odd", cells))).legal]
    assert set(map(frozenset, legal)) == set(oracle.berths(4, 3, drawing))


@pytest.mark.parametrize(
    ("cells", "broken"),
    [
        ("A1-C1 B2-B3", []),
        ("c1, c2, c3, b2, a2", []),
        ("A1-E1", ["wrong-shape"]),
        ("A1-C1 B2 B2", ["wrong-shape"]),
        ("A1-C1", ["wrong-length"]),
        ("A1 C3", ["wrong-length"]),
        ("I1-K1 J2 J3", ["off-the-field"]),
    ],
)
def test_a_refusal_names_the_one_rule_that_is_broken(cells, broken):
    assert codes(referee.start("battleship", options=LARGE), f"place carrier {cells}") == broken


def test_a_shape_too_large_for_the_field_is_refused_and_one_that_fits_turned_is_not():
    assert referee.start("battleship", options=SMALL | {"fleet": "long X./X./X./XX"})
    with pytest.raises(referee.BadSetup, match="too large for a field of 4 by 3"):
        referee.start("battleship", options=SMALL | {"fleet": "wide XXXX/X/X/X"})


def test_shapes_that_cannot_interlock_get_a_warning_and_those_that_can_are_placed():
    def start(drawing):
        fleet = ", ".join([f"tile {drawing}"] * 4)
        return referee.start("battleship", options={"width": 4, "height": 4, "fleet": fleet})

    assert [warning.code for warning in start(".XX/XX.").warnings] == ["no-room"]
    assert not start("XXX/.X.").warnings
    assert play_out(start("XXX/.X."), Random(1)).outcome


def test_a_house_rule_may_add_a_shaped_class():
    rule = referee.HouseRule("docks", "A dock.", adds=[ShipClass("dock", "XX/XX")])
    assert codes(referee.start("battleship", house_rules=[rule]), "place dock A1-B1 A2-B2") == []


def test_the_option_survives_data():
    match = referee.start("battleship", options=LARGE)
    again = referee.start("battleship", options=referee.to_data(match.view(None).options))
    assert again.view(None).settings.fleet == match.view(None).settings.fleet


def after_shots(seed, apart):
    """A match in which red has fired, and the layouts of blue's that give the same answers."""
    rng, every = Random(seed), oracle.layouts(4, 3, DRAWINGS, apart)
    options, rules = SMALL | {"announce": "plain"}, ["solitaire"] + ["no-touching"] * apart
    match, truth = (
        referee.start("battleship", options=options, house_rules=rules),
        rng.choice(every),
    )
    for ship, cells in zip(("hook", "boat"), truth, strict=True):
        match.play("blue", f"place {ship} {named(cells)}")
    shots = rng.sample(match.view(None).settings.grid.cells, 3 + seed % 2)
    for shot in shots:
        match.play("red", f"fire {shot}")
    told = oracle.results(truth, shots)
    return match, [layout for layout in every if oracle.results(layout, shots) == told]


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_hint_has_the_cells_and_chances_that_counting_gives(seed, apart):
    match, fitting = after_shots(seed, apart)
    found, held = hint(match, "red"), Counter(c for each in fitting for s in each for c in s)
    assert set(found.ships["hook"].possible) == {cell for hook, _ in fitting for cell in hook}
    assert set(found.fleet.certain) == {cell for cell, n in held.items() if n == len(fitting)}
    assert found.chances == pytest.approx({cell: held[cell] / len(fitting) for cell in found.fresh})


@pytest.mark.parametrize(("seed", "apart"), [(0, False), (1, True)])
def test_every_world_that_fits_is_as_likely_as_any_other(seed, apart):
    (match, fitting), rng = after_shots(seed, apart), Random(0)
    worlds = (match.sample("red", rng).view("blue").private for _ in range(12 * len(fitting)))
    seen = Counter(tuple(frozenset(w.berths[s].cells) for s in ("hook", "boat")) for w in worlds)
    assert len(fitting) > 3
    assert oracle.is_even(seen, fitting)


@pytest.mark.parametrize("shots", [["A1", "B1", "B2"], ["A1", "B1", "C1"], ["A1", "B2", "C3"]])
def test_an_audit_takes_just_the_answers_that_a_shape_can_give(shots):
    lines = ["game: battleship", "house rule: solitaire", "option: fleet = hook XX/X., cruiser 3"]
    lines += ["option: announce = sinkings", "blue: fleet unknown"]
    lines += map("red: fire {} -> {}".format, shots, ["hit", "hit", "sunk hook"])
    (report,) = referee.check_text("\n".join(lines))
    assert report.status == ("consistent" if shots[2] == "B2" else "misreported")


def test_a_wreck_is_named_by_its_shape_where_answers_name_none():
    match = referee.start("morskoi-boi", options={"fleet": "cruiser 3, hook XX/X."})
    for seat in match.seats:
        match.play(seat, "place cruiser A5-C5")
        match.play(seat, "place hook A1 B1 B2")
    for cell in "A1", "B1", "B2":
        match.play("red", f"fire {cell}")
    boards = [p for column in match.scene(None).columns for p in column if isinstance(p, Board)]
    assert [(hull.name, named(sorted(hull.cells))) for hull in boards[1].hulls] == [
        ("hook", "A1 B1 B2")
    ]


@pytest.mark.parametrize("game", ["sea-battle", "morskoi-boi"])
def test_a_shaped_game_conforms(game):
    assert_conforms(game, options=SMALL | {"height": 4}, games=1, twins=4)


class Shaped(engines.Battleship):
    """An engine with one ship, which knows only the `drawings` that it is given."""

    def __init__(self, *drawings):
        super().__init__(fleet={"ell": 4}, size=4)
        self.drawings = drawings

    def place(self, seat, ship, xy):
        cells = {self.cell(x, y) for x, y in xy}
        self.need(ship == "ell" and not self.ships[seat] and len(xy) == len(cells) == 4)
        self.need(not self.drawings or oracle.cornered(cells) in self.drawings)
        self.water[seat], self.ships[seat] = dict.fromkeys(cells, ship), {ship: cells}


def test_the_probe_finds_an_engine_that_takes_any_shape_or_no_mirror_image():
    def probe(*drawings):
        options = {"width": 4, "height": 4, "fleet": "ell XXX/X.."}
        assert_agrees("battleship", lambda: Shaped(*drawings), options=options, games=4)

    every = {oracle.cornered(cells) for cells in oracle.berths(4, 4, "XXX/X..")}
    turned = [oracle.cornered([(0, 0), (1, 0), (2, 0), (0, 1)])]
    for _ in range(3):
        turned.append(oracle.cornered([(-y, x) for x, y in turned[-1]]))
    probe(*every)
    with pytest.raises(AssertionError, match="ship-shape"):
        probe()
    with pytest.raises(AssertionError, match="refuse"):
        probe(*turned)


def test_the_computer_hides_shapes_and_finds_them():
    match, rng = referee.start("battleship", options=LARGE | {"width": 6, "height": 6}), Random(0)
    while not match.outcome:
        match.play(match.waiting[0], match.computer_action(match.waiting[0], rng))
    assert max(waters.shots for waters in match.view(None).public.values()) < 25
