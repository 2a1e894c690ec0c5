"""House rules that add to a game: when they act, in what order, and what they may add."""

from random import Random

import pytest
from attrs import frozen

import referee
from referee import BadSetup, HouseRule, Outcome, PluginError, Scripted
from referee.drawing import to_svg, to_text
from referee.grid import Cell
from referee.rules import Action, Option
from referee.scene import Caption, Layer, Mark
from tests.match.treasure import Dig, Dug, Spade, buried, start


def said(events):
    return [str(event) for event in events]


def talker(name, order=50):
    rule = HouseRule(name, "It talks at every moment.")
    rule.opens(order=order)(lambda step: step.say(f"{name} opens"))
    rule.before("dig", order=order)(lambda step, dig: step.say(f"{name} before"))
    rule.reacts(Dug, order=order, at_once=True)(lambda step, dug: step.say(f"{name} at once"))
    rule.reacts("dug", order=order)(lambda step, dug: step.say(f"{name} after"))
    return rule


def test_the_moments_come_in_their_order():
    assert said(buried(talker("x")).play("ann", "dig B1")) == [
        "x before",
        "ann digs at B1: sand",
        "x at once",
        "the tide turns",
        "x after",
    ]


def test_rules_act_by_their_order_and_then_their_names_however_they_are_listed():
    match = start(talker("b"), talker("z", order=1), talker("a"))
    assert said(match.events(None)) == ["z opens", "a opens", "b opens"]


def test_nothing_is_done_before_an_action_that_is_refused():
    match = buried(talker("x"))
    with pytest.raises(referee.Illegal):
        match.play("ann", "dig Z9")
    assert "x before" not in said(match.events(None))


def test_an_opening_may_use_chance_which_the_record_keeps():
    rule = HouseRule("rock", "A rock lies somewhere.")
    rock = rule.note("rock", None)
    rule.opens()(lambda step: rock.set(step, step.chance.pick(step.settings.grid.cells, "rock")))
    match = start(rule, chance=Scripted([5]))
    assert (str(rock.get(match.view(None))), match.record().chance) == ("B2", ("d6 5",))


def stand_in(name, order, function):
    rule = HouseRule(name, "It looks in another way.")
    rule.instead("look", order=order)(function)
    return rule


def test_stand_ins_of_different_orders_stack_with_the_lowest_outermost():
    lie = stand_in("lie", 1, lambda usual, step, seat, cell: not usual(step, seat, cell))
    drift = stand_in("drift", 2, lambda usual, step, seat, cell: usual(step, seat, Cell(3, 2)))
    assert buried(drift).play("ann", "dig A1")[0].found
    assert not buried(drift, lie).play("ann", "dig A1")[0].found


def test_two_stand_ins_of_one_order_clash_at_the_start():
    rules = [stand_in(name, 50, lambda usual, step, seat, cell: True) for name in ("one", "two")]
    with pytest.raises(BadSetup, match="rule one and the house rule two both act instead of look"):
        start(*rules)


def test_a_stand_in_that_forgets_its_result_is_blamed():
    with pytest.raises(PluginError, match="mute failed in mute, instead of look: it must return"):
        buried(stand_in("mute", 1, lambda usual, step, seat, cell: None)).play("ann", "dig A1")


@pytest.mark.parametrize(
    ("add", "problem"),
    [
        (lambda rule: rule.instead("lok"), "unknown operation 'lok'; did you mean 'look'"),
        (lambda rule: rule.before("dug"), "unknown action 'dug'; did you mean 'dig'"),
    ],
)
def test_a_misspelt_moment_is_named_at_the_start(add, problem):
    rule = HouseRule("slip", "A slip.")
    add(rule)(lambda *given: None)
    with pytest.raises(BadSetup, match=problem):
        start(rule)


def test_a_moment_that_ends_the_game_is_the_outcomes_rule():
    rule = HouseRule("flood", "Digging lets the sea in.")
    rule.before(Dig)(lambda step, dig: setattr(step, "outcome", Outcome.draw("flooded")))
    match = buried(rule)
    match.play("ann", "dig B1")
    assert match.outcome.rule == "flood/dig"


def test_an_option_that_holds_cells_is_recorded_by_their_names():
    rocks = Option("rocks", "Rocks.", "A1", lambda text: tuple(map(Cell.parse, text.split(","))))
    rule = HouseRule("rocks", "There are rocks.", options=[rocks])
    match = referee.start("battleship", house_rules=[rule], options={"rocks": [Cell(7, 1), "B2"]})
    assert match.record().options == {"rocks": "G1, B2"}


def test_content_reaches_the_settings_and_a_clash_or_a_wrong_kind_is_named():
    a, b = (HouseRule(name, "A spade.", adds=[Spade(f"{name}-spade")]) for name in "ab")
    assert start(b, a).view(None).settings.spades == ("a-spade", "b-spade")
    with pytest.raises(BadSetup, match="rule a and the house rule c both add 'a-spade'"):
        start(a, HouseRule("c", "The same.", adds=[Spade("a-spade")]))
    with pytest.raises(BadSetup, match="adds '7', but treasure takes Spade"):
        start(HouseRule("d", "A number.", adds=[7]))


def test_a_rule_draws_on_every_board_or_on_one_and_adds_panels():
    rule = HouseRule("palms", "There are palms.")

    @rule.draws()
    def palms(view):
        yield Layer([Mark(Cell(1, 1), "ground", "green"), Mark(Cell(9, 9), "dot", "red")], "palm")
        yield Layer([Mark(Cell(2, 1), "peg", "gold")], owner="bob")
        yield Caption("Seen by", (str(view.seat),))

    (ann,), (bob, caption) = start(rule).scene("ann").columns
    assert [[str(mark.cell) for mark in each.marks] for each in (ann, bob)] == [
        ["A1"],
        ["A1", "B1"],
    ]
    assert ([key.hint for key in bob.legend], caption.lines) == (["palm"], ("ann",))


def test_a_layer_and_its_legend_show_in_text_and_svg():
    rule = HouseRule("buoys", "There is a buoy.")
    rule.draws()(lambda view: [Layer([Mark(Cell(2, 1), "peg", "gold", "b")], "a <buoy>", "bob")])
    scene = start(rule).scene(None)
    assert to_text(scene).count("b a <buoy>") == 1
    assert ">a &lt;buoy&gt;</text>" in to_svg(scene)


def forbidding(*names):
    rule = HouseRule("rocks", "Some cells are rock.")

    @rule.check("rock", "Nothing is on rock.", on=("place", "fire"))
    def rock(view, action):
        return "rock" if set(map(str, action.cells)) & set(names) else None

    return rule


def test_a_forbidden_cell_leaves_the_form_for_a_line_with_the_cells_that_it_cuts_off():
    options = {"width": 3, "height": 3, "fleet": "boat 2"}
    match = referee.start("battleship", house_rules=[forbidding("A2", "B1")], options=options)
    (form,) = match.choices("red").forms
    assert form.fields[0].options == ("C1", "B2", "C2", "A3", "B3", "C3")


def salvo_form(rule):
    options = {"width": 3, "height": 3, "fleet": "boat 2"}
    match = referee.start("sea-battle", house_rules=[rule], options=options)
    for seat in match.seats:
        match.play(seat, "place boat B3-C3")
    return match.choices("red").forms[0].fields[0].options


def test_a_forbidden_cell_leaves_the_form_for_a_salvo():
    assert salvo_form(forbidding("A2", "B1")) == ("A1", "C1", "B2", "C2", "A3", "B3", "C3")


def test_a_cell_that_is_legal_in_company_stays_in_the_form():
    rule = HouseRule("anchor", "A salvo has a shot in row 1.")
    rule.check("x", "So it is.", on="fire")(
        lambda view, fire: None if any(cell.row == 1 for cell in fire.cells) else "none is"
    )
    assert len(salvo_form(rule)) == 9


@frozen
class Shout(Action):
    words = "shout {cell} {times}"
    cell: Cell
    times: int


@frozen
class Flag(Action):
    words = "flag {cell}"
    cell: Cell


def test_a_rules_own_action_gets_a_form_and_random_play_from_its_fields():
    rule = HouseRule("noise", "Seats may shout and mark.")
    rule.action(Shout, during="digging")(lambda step, shout: None)
    rule.action(Flag, during="digging")(lambda step, mark: None)
    rule.check("seven", "Seven times.", on=Shout)(lambda v, s: None if s.times == 7 else "not 7")
    rule.check("row", "Row 2.", on=Flag)(lambda v, m: None if m.cell.row == 2 else "not row 2")
    match = buried(rule)
    forms = {form.action: form for form in match.choices("ann").forms}
    assert forms[Flag].fields[0].options == ("A2", "B2", "C2")
    drawn = {type(match.random_action("ann", Random(seed))) for seed in range(20)}
    assert drawn == {Dig, Shout, Flag}
