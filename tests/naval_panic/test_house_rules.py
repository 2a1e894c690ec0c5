from referee import HouseRule
from referee.grid import Cell
from referee.testing import assert_breaks, assert_legal
from tests.naval_panic.charts import at_sea, drawn, lining_up, offered, play, rolled


def answering(question, answer):
    rule = HouseRule("bent", "One question has another answer.")
    rule.adjusts(question)(answer)
    return [rule]


def test_zero_is_ten_moves_a_destroyer_ten_spaces():
    match = rolled(at_sea("1 D", house_rules=["zero-is-ten"]), "destroyer", 0)
    assert offered(match, "entente") == {"move A1 A11", "move A1 K11", "move A1 K1"}


def test_an_open_port_takes_any_count_that_is_enough():
    for path in ("straight", "bending"):
        sea = at_sea("19 D m \n 20 . m", house_rules=["open-port"], path=path)
        assert offered(rolled(sea, "destroyer", 9), "entente") == {"move A19 off"}
        assert_breaks(rolled(sea, "destroyer", 1), "entente", "move A19 off", "exact-count")


def test_closed_squares_stop_even_a_u_boat_and_can_pass_the_turn():
    reef = [Cell(1, 2), Cell(2, 2), Cell(3, 1)]
    rules = answering("closed-squares", lambda answer, view, ship: answer | reef)
    sea = at_sea("1 U", house_rules=rules)
    match = rolled(sea, "u-boat", 1)
    assert offered(match, "entente") == {"move A1 B1"}
    assert_breaks(match, "entente", "move A1 A2", "free-square", saying="closed to a u-boat")
    assert rolled(sea, "u-boat", 3).waiting == ("central",)


def test_a_turn_passes_when_a_house_rules_check_forbids_every_move():
    rule = HouseRule("onward", "No ship moves sideways, or to the east.")
    rule.check("only", "Straight ahead only.", on="move")(
        lambda view, move: None if move.end.column == move.start.column else "not straight ahead"
    )
    assert rolled(at_sea("1 D", house_rules=[rule]), "destroyer", 1).waiting == ("entente",)
    assert rolled(at_sea("1 D \n 2 m", house_rules=[rule]), "destroyer", 1).waiting == ("central",)


def test_one_type_may_bend_while_the_rest_sail_straight():
    rules = answering("bends", lambda answer, view, ship: ship == "destroyer")
    sea = at_sea("1 D . . . U", house_rules=rules)
    assert_legal(rolled(sea, "destroyer", 2), "entente", "move A1 B3")
    assert_breaks(rolled(sea, "u-boat", 2), "entente", "move E1 F3", "straight-line")


def test_ties_may_be_given_to_the_attacker():
    rules = answering(
        "attacker-wins", lambda answer, view, a, d, attack, defence: attack >= defence
    )
    match = rolled(at_sea("5 D \n 7 n", mode="battle", house_rules=rules), "destroyer", 2, 3, 3)
    assert play(match, "entente: move A5 A7").view(None).public.sea.ships == drawn("7 D")


def test_waiving_the_order_of_the_line_up_frees_the_test_for_room_too():
    free = HouseRule("any-order", "Line up in any order.", waives="slower-in-front")
    match = lining_up("mine-layer 1, destroyer 10, light-cruiser 6", house_rules=[free])
    assert_legal(match, "entente", "place mine-layer A1")


def test_waiving_a_clear_course_lets_a_boxed_in_ship_keep_its_turn():
    hop = HouseRule("hop", "All ships hop.", waives="clear-course")
    match = rolled(at_sea("1 D m \n 2 m m", house_rules=[hop]), "destroyer", 2)
    assert offered(match, "entente") == {"move A1 A3", "move A1 C3", "move A1 C1"}
    match = rolled(at_sea("19 D \n 20 m m", house_rules=[hop]), "destroyer", 2)
    assert "move A19 off" in offered(match, "entente")


def test_a_roll_that_could_only_end_on_closed_squares_passes_the_turn():
    reef = [Cell(1, 2), Cell(2, 2), Cell(2, 1)]
    rules = answering("closed-squares", lambda answer, view, ship: answer | reef)
    assert rolled(at_sea("1 D", house_rules=rules), "destroyer", 1).waiting == ("central",)


def test_waiving_the_mine_layers_place_frees_the_front_row_for_others():
    free = HouseRule("any-row", "Mine-layers stand anywhere.", waives="mine-layers-in-front")
    match = lining_up("mine-layer 10, destroyer 6", mode="battle", house_rules=[free])
    for column in "ABCDE":
        match.play("entente", f"place destroyer {column}2")
    assert_legal(match, "entente", "place destroyer F2")


def test_a_merchant_that_may_end_on_an_enemy_keeps_its_turn_to_do_so():
    bold = HouseRule("bold", "A merchant may end on an enemy.", waives="merchant-defends")
    match = rolled(at_sea("5 M d \n 6 d d", mode="battle", house_rules=[bold]), "merchant", 1)
    assert offered(match, "entente") == {"move A5 A6", "move A5 B5", "move A5 B6"}


def test_waiving_one_rule_on_the_shape_of_a_move_offers_a_form_for_the_rest():
    astern = HouseRule("astern", "Ships may go back.", waives="never-back")
    match = rolled(at_sea("5 D", house_rules=[astern]), "destroyer", 2)
    (form,) = match.choices("entente").forms
    assert_legal(match, "entente", form.fill(start="A5", end="A3"))
