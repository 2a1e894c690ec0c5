"""Fleets as they are typed, the names of copies, and fields that are ships or runs of cells."""

import pytest
from attrs import frozen

import referee
from referee import HouseRule, Unreadable
from referee.fleet import Copies, Fleet, name_copies
from referee.grid import Cell
from referee.rules import Action, ShipName


def test_only_a_kind_that_comes_twice_is_numbered():
    assert name_copies(["brig", "line", "Brig"]) == ["brig-1", "line", "Brig-2"]
    assert name_copies(["Elk"] * 2, " ", taken={"elk1", "elk3"}) == ["Elk 2", "Elk 4"]


def test_a_kind_finds_every_copy_unless_it_is_one_ships_own_name():
    found = Copies([("u-1", "u", 1), ("u-2", "u", 2), ("brig", "brig", 3), ("brig-2", "brig", 4)])
    assert [found.named(name) for name in ("U", "u 2", "Brig", "ketch")] == [(1, 2), (2,), (3,), ()]


@pytest.mark.parametrize(
    "typed",
    ["XXX/.X./.X.", "xxx/.x./.x.", "XXX / .X. / .X.", "XXX/.X/.X", "…/XXX/.X./.X./"],
)
def test_a_shape_is_read_however_it_is_typed(typed):
    fleet = Fleet.read(f"Big Carrier {typed}, boat 2")
    assert (str(fleet), fleet.size) == ("big carrier XXX/.X./.X., boat 2", 7)


@pytest.mark.parametrize("typed", ["XXX", "X/X/X", ".XXX./....."])
def test_a_straight_drawing_is_a_line(typed):
    assert Fleet.read(f"cruiser {typed}") == Fleet.read("cruiser 3")


@pytest.mark.parametrize("name", ["a/b", '"a x/x"', "type x", '"x, y"'])
def test_a_name_may_look_like_a_shape(name):
    fleet = Fleet.read(f"{name} 2")
    assert (fleet.kinds, fleet.size) == ((name.strip('"'),), 2)


@pytest.mark.parametrize("name", ["a/b", '"a x/x"', '"type x"', '"x, y"', '"u 2"'])
def test_a_shaped_fleet_reads_back_whatever_its_names(name):
    fleet = Fleet.of([(name.strip('"'), "XX/X.")])
    assert Fleet.read(str(fleet)) == fleet


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("carrier XOX/XXX", "bad-shape"),
        ("carrier ../..", "bad-shape"),
        ("carrier XXX .X. .X.", "spaced-shape"),
        ("carrier XX/X., carrier 3", "two-sizes"),
        ("carrier XXX/X.., carrier XX/XX", "two-sizes"),
        (f"carrier X{'.' * 100}X", "shape-size"),
    ],
)
def test_a_shape_in_doubt_is_refused(typed, code):
    with pytest.raises(Unreadable) as refusal:
        Fleet.read(typed)
    assert refusal.value.code == code


def test_copies_may_be_drawn_turned():
    assert str(Fleet.read("hook XX/X., hook .X/XX")) == "hook XX/X., hook XX/X."


@frozen
class Lay(Action):
    """Lay mines."""

    words = "lay {ship} {cells}"
    ship: ShipName
    cells: tuple[Cell, ...]


def laying():
    rule = HouseRule("laying", "A ship lays mines.")
    rule.action(Lay)(lambda step, lay: step.say(f"{lay.ship}: {' '.join(map(str, lay.cells))}"))
    fleet = "mine layer 2, mine layer 2, u 47 1"
    return referee.start("battleship", house_rules=[rule], options={"fleet": fleet})


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Mine-Layer 2 A1-A3", "mine layer-2: A1 A2 A3"),
        ("minelayer c3 to a1, D4", "mine layer: C3 B2 A1 D4"),
        ("U47 A1-C1 B2 B4-B5", "u 47: A1 B1 C1 B2 B4 B5"),
        ("U 47 1 2", "u 47: A1 B1"),
        ("Ketch A1-A2-B2", "Ketch: A1 A2 B2"),
    ],
)
def test_a_ship_and_runs_of_cells_are_read_as_people_type_them(typed, read):
    assert str(laying().play("red", f"lay {typed}")[0]) == read


@pytest.mark.parametrize(("cells", "code"), [("A1-B3", "no-line"), ("A1-A99999", "too-many-cells")])
def test_ends_that_make_no_run_are_refused(cells, code):
    with pytest.raises(Unreadable) as refusal:
        laying().play("red", f"lay u47 {cells}")
    assert refusal.value.code == code


def test_a_field_that_is_a_ship_offers_the_fleet():
    (form,) = [form for form in laying().choices("red").forms if form.action is Lay]
    assert form.fields[0].options == ("mine layer-1", "mine layer-2", "u 47")
