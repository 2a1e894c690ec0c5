"""House rules that the solver has never heard of."""

import attrs
import pytest

import referee
from referee import HouseRule, Outcome
from referee.grid import Heading
from referee.rules import Action
from referee_sea_battle import hint
from tests.audit.oracle import judged
from tests.audit.test_verdicts import first_problem, solitaire


def placing_rule(refuses):
    rule = HouseRule("strange", "A rule of placing.")
    rule.check("spot", "Not there.", on="place")(lambda v, p: "no" if refuses(v, p) else None)
    return rule


def status(rule, *shots, options=(), budget=300_000):
    report = judged(solitaire(*shots, options=options), house_rules=[rule], budget=budget)
    if report.witness:
        assert rule.name in report.witness.house_rules
        assert judged(report.witness, plugins=[rule]).status == "valid"
    return report.status


INLAND = placing_rule(lambda view, place: any({1, 10} & {*cell} for cell in place.cells))


def test_a_rule_about_one_ship_is_honoured_both_ways():
    assert status(INLAND, "B2 -> hit") == "consistent"
    assert status(INLAND, "A1 -> hit") == "misreported"
    assert status(INLAND, "B2 -> hit", "B2 -> hit") == "illegal"


def test_a_hint_honours_it_too():
    found = hint(referee.start("battleship", house_rules=[INLAND]), "red")
    assert (found.exact, len(found.fleet.possible)) == (True, 64)


def test_ships_that_are_legal_only_beside_others_are_found():
    convoy = placing_rule(lambda v, p: v.private.berths and not v.private.cells.spread() & p.cells)
    options = ["fleet = a 1, b 1, link 3"]
    assert (
        status(convoy, "A1 -> sunk a", "E1 -> sunk b", options=options, budget=None) == "consistent"
    )


def test_ships_that_are_legal_in_one_order_only_are_found():
    smallest_first = placing_rule(
        lambda view, place: any(
            ship.size < len(place.cells) and ship.name not in view.private.berths
            for ship in view.settings.fleet
        )
    )
    assert status(smallest_first, "A1 -> hit carrier") == "consistent"


def test_a_rule_that_cannot_be_searched_out_leaves_the_game_undecided():
    far_apart = placing_rule(lambda v, p: v.private.cells.spread().spread() & p.cells)
    assert status(far_apart, "A1 -> hit destroyer", "A2 -> sunk", "C1 -> hit") == "undecided"


def test_directions_that_change_from_ship_to_ship_are_followed():
    rule = HouseRule("slanting", "Every ship but the first lies diagonally.")
    rule.adjusts("directions")(lambda ways, view: (Heading.SE,) if view.private.berths else ways)
    shots = "A1 -> hit carrier", "B2 -> hit carrier", "J1 -> hit destroyer", "J2 -> sunk"
    assert status(rule, *shots) == "consistent"


@pytest.mark.parametrize(
    ("waived", "shots", "expected"),
    [
        ("ship-shape", ["A1 -> hit cruiser", "A2 -> hit", "B2 -> sunk cruiser"], "consistent"),
        ("ship-shape", ["A1 -> hit cruiser", "J9 -> hit cruiser"], "undecided"),
        ("ship-length", ["A1 -> sunk carrier"], "consistent"),
        ("ship-length", ["A1 -> hit cruiser", "J9 -> hit cruiser"], "misreported"),
        ("no-overlap", ["A1 -> hit cruiser", "A2 -> hit carrier", "A3 -> sunk"], "consistent"),
        ("on-the-field", ["A1 -> sunk carrier"], "undecided"),
    ],
)
def test_looser_placing_accuses_no_game_that_it_allows(waived, shots, expected):
    assert judged(solitaire(*shots)).status == "misreported"
    assert status(HouseRule("loose", "Looser.", waives=waived), *shots) == expected


def test_ships_may_touch_again_where_that_rule_is_waived():
    text = solitaire("A1 -> sunk", "A2 -> sunk", game="morskoi-boi")
    rule = HouseRule("cosy", "Ships may touch.", waives="keep-apart")
    assert judged(text).status == "misreported"
    assert judged(text, house_rules=[rule]).status == "consistent"


def test_an_ending_that_looks_at_the_fleet_is_searched_through():
    rule = HouseRule("flagship", "A hit on the cruiser wins.")

    @rule.ending("struck", "A hit on the cruiser wins.")
    def struck(view):
        berth = view.private_of("blue").berths.get("cruiser")
        hit = berth and berth.cells - view.public["blue"].fresh
        return Outcome.win("red", "the cruiser is hit") if hit else None

    for result in ("red wins", "unfinished"):
        shots = "E5 -> hit", f"result: {result}"
        assert status(rule, *shots, options=["announce = plain"], budget=None) == "consistent"


def test_a_rule_that_reads_names_the_record_left_out_is_searched_through():
    rule = HouseRule("silent-service", "Sinking the submarine wins.")
    rule.ending("sub", "Sinking the submarine wins.")(
        lambda view: Outcome.win("red", "sunk") if "submarine" in view.public["blue"].sunk else None
    )
    shots = "A1 -> hit", "A2 -> hit", "A3 -> sunk"
    assert status(rule, *shots, "result: red wins") == "consistent"
    assert status(rule, *shots, "result: unfinished") == "consistent"
    assert status(rule, *shots, "result: blue wins", budget=None) == "misreported"


@attrs.frozen
class Repair(Action):
    """Mend every hit."""

    words = "repair"


def test_no_game_is_accused_under_a_rule_that_changes_the_position():
    def mend(step, _):
        waters = attrs.evolve(step.public["blue"], fresh=step.settings.grid.everywhere)
        step.public = step.public.set("blue", waters)

    by_action, by_reaction = HouseRule("dock", "Repairs."), HouseRule("healing", "Repairs.")
    by_action.action(Repair, anytime=True)(mend)
    by_reaction.reacts("salvo")(mend)
    first, second = "A1 -> hit destroyer", "A2 -> hit destroyer"
    assert status(by_action, first, "blue: repair", second) == "undecided"
    assert status(by_reaction, first, second) == "undecided"
    assert status(by_action, first, second) == "misreported"


def test_a_rule_that_crashes_is_named():
    text = solitaire("A1 -> miss")
    rule = placing_rule(lambda view, place: 1 / 0)
    assert first_problem(text, house_rules=[rule])[0] == "crashed"
    assert "strange/spot" in str(judged(text, house_rules=[rule]))
