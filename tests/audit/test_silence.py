"""Worlds and hints are right under a stranger's rules or refused, and a refusal tells nothing."""

from random import Random

import attrs
import pytest
from click.testing import CliRunner

import referee
from referee import HouseRule, Outcome
from referee.dice import D6
from referee.grid import Cell, Heading
from referee.hidden import NOBODY
from referee.match.simulation import play_out
from referee.rules import Undecided
from referee_sea_battle import Declaration, answer_salvo, hint, move_ship, sink_ship
from referee_sea_battle.commands import command
from referee_sea_battle.house_rules import no_touching
from tests.audit.oracle import judged
from tests.match.treasure import buried

COOKBOOK = "examples/house_rules/{}.py"


def fired(*rules, boat="C3-D3", shots=("A1",), **terms):
    options = {"width": 4, "height": 4, "fleet": "boat 2"}
    match = referee.start("battleship", house_rules=rules, options=options, **terms)
    match.play("red", "place boat A4-B4")
    match.play("blue", f"place boat {boat}")
    for shot in shots:
        match.play(match.waiting[0], f"fire {shot}")
    return match


def roads(match):
    yield lambda: match.sample("red", Random(1)).view("table")
    yield lambda: match.sample(None, Random(1)).view("table")
    yield lambda: match.hint("red")
    yield lambda: hint(match, "red", chances=False)
    yield lambda: hint(match.record(), "red", plugins=rules_of(match))
    yield lambda: hint(
        match.view("red"), "red", events=match.events("red"), plugins=rules_of(match)
    )


def rules_of(match):
    return [STRANGERS[name] for name in match.view(None).setup.house_rules]


def refusal(road):
    with pytest.raises(Undecided) as caught:
        road()
    return str(caught.value)


def stranger(name):
    STRANGERS[name] = HouseRule(name, "A stranger's.", games="battleship")
    return STRANGERS[name]


STRANGERS = {}


@stranger("near").ending("beside", "A shot beside a ship wins.")
def beside(view):
    ships, salvos = view.private_of("blue").cells, view.public["blue"].salvos
    near = any(salvo.cells[0].distance(cell) <= 1 for salvo in salvos for cell in ships)
    return Outcome.win("red", "near") if near else None


@stranger("dodge").reacts("salvo")
def slip(step, salvo):
    cells = step.private_of("blue").named("boat").cells
    if Cell(3, 3) in cells:
        move_ship(step, "blue", "boat", [cell.step(Heading.S) for cell in cells])


@stranger("echo").reacts("salvo")
def echo(step, salvo):
    if answer_salvo(step, "blue", (Cell(1, 2),))[0].result != "miss":
        step.say("an echo", reveals=True)


@stranger("second-go").adjusts("next-to-fire")
def second_go(answer, view, seat, damage):
    return seat if Cell(1, 2) in view.private_of("blue").cells else answer


@stranger("own-guns").check("masked", "No shot where a ship of yours lies.", on="fire")
def masked(view, fire):
    return "masked" if fire.cells[0] in view.private.cells else None


@stranger("healing").reacts("salvo")
def heal(step, salvo):
    waters = attrs.evolve(step.public["blue"], fresh=step.settings.grid.everywhere)
    step.public = step.public.set("blue", waters)


@stranger("gremlin").reacts("salvo")
def gremlin(step, salvo):
    if step.chance.roll(D6, "luck", NOBODY) == 7:
        sink_ship(step, "blue", "boat")


stranger("nosy").reacts("lifted")(lambda step, lifted: None)


@pytest.mark.parametrize("name", STRANGERS)
def test_a_rule_that_could_tell_by_silence_is_refused_alike_whatever_the_secret(name):
    twins = (fired(STRANGERS[name], boat=boat) for boat in ("C3-D3", "D1-D2"))
    one, other = ([refusal(road) for road in roads(match)] for match in twins)
    assert one == other
    assert all(f"the house rule {name} " in said for said in one[:-1])


@pytest.mark.parametrize("name", STRANGERS)
def test_the_computer_plays_on_under_such_a_rule(name):
    match = fired(STRANGERS[name], boat="D1-D2", shots=["A1", "D4"])
    assert match.judge("red", match.computer_action("red", Random(1)))


@pytest.mark.parametrize("name", ["near", "nosy", "last-look"])
def test_a_refusal_does_not_tell_how_far_the_enemy_has_got_with_placing(name):
    looks = HouseRule("last-look", "Looks at the fleet of whoever acted.")
    looks.ending("look", "Never.")(
        lambda view: (view.private and view.private.berths and None) or None
    )
    match, said = referee.start("battleship", house_rules=[STRANGERS.get(name, looks)]), set()
    for action in "place cruiser A1-A3", "lift cruiser", "place destroyer B1-B2":
        try:
            said.add(match.sample("red", Random(1)).view("blue").private)
        except Undecided as why:
            said.add(str(why))
        match.play("blue", action)
    assert len(said) == 1


def test_a_rule_that_keeps_to_what_all_know_costs_neither_worlds_nor_hints():
    rule = HouseRule("tally", "Five salvos draw.")
    salvos = rule.note("salvos", 0)
    rule.reacts("salvo")(lambda step, salvo: salvos.set(step, salvos.get(step) + 1))
    rule.ending("five", "Five draw.")(lambda v: Outcome.draw("5") if salvos.get(v) == 5 else None)
    match, plain = fired(rule), fired()
    assert match.hint("red").chances == plain.hint("red").chances
    assert match.sample("red", Random(1)).view("red") == match.view("red")


def test_a_rule_may_fire_through_the_games_operations():
    match = fired("bomb", plugins=[COOKBOOK.format("bomb")], shots=())
    match.play("red", "bomb A1")
    assert Cell(2, 2) not in match.hint("red").fleet.possible
    assert Cell(2, 2) not in match.sample("red", Random(1)).view("blue").private.cells


def test_the_command_gives_no_hint_under_a_lie():
    plugin = COOKBOOK.format("one_lie")
    match = fired("one-lie", plugins=[plugin], shots=())
    match.play("blue", "lie")
    assert str(match.play("red", "fire C3")[0]).endswith("miss")
    arguments = ["hint", "-", "--seat", "red", "--plugin", plugin]
    result = CliRunner().invoke(command, arguments, str(match.record()))
    assert isinstance(result.exception, Undecided)
    assert "one-lie" in str(result.exception)


def test_a_world_remembers_what_a_hint_cannot_allow_for_and_an_undo_forgets():
    match = fired("sonar", plugins=[COOKBOOK.format("sonar")], shots=())
    match.play("red", "sonar A1")
    assert "sonar" in refusal(lambda: match.sample("red", Random(1)).hint("red"))
    match.undo(force=True)
    assert match.hint("red").exact


def test_no_world_is_one_in_which_the_game_would_be_over():
    rule = HouseRule("near", "A shot beside a ship wins.")
    rule.ending("beside", "A shot beside a ship wins.")(beside)
    rule.samples()(lambda world: True)
    match, rng = fired(rule), Random(1)
    for _ in range(30):
        cells = match.sample("red", rng).view("blue").private.cells
        assert min(map(Cell(1, 1).distance, cells)) > 1


def test_a_check_on_a_secret_action_is_refused_by_a_sampler_that_never_asks_it():
    rule = HouseRule("shallow", "Nothing is buried on B1.")
    rule.check("b1", "Not B1.", on="bury")(lambda v, bury: "no" if str(bury.cell) == "B1" else None)
    assert "shallow judges a secret action" in refusal(
        lambda: buried(rule).sample("ann", Random(1))
    )


@pytest.mark.parametrize("game", ["naval-panic", "war-at-sea", "battle-board"])
def test_an_ending_that_looks_is_refused_in_every_game(game):
    rule = HouseRule("looks", "Looks at everything.")
    rule.ending("look", "Never.")(lambda view: [view.private_of(s) for s in view.seats] and None)
    match = play_out(referee.start(game, house_rules=[rule]), Random(1), 3)
    assert "looks has looked" in refusal(lambda: match.sample(match.seats[0], Random(1)))


def test_a_hint_heeds_what_an_extra_turn_tells():
    options = {"width": 4, "height": 1, "fleet": "boat 2"}
    match = referee.start("sea-battle", house_rules=["repeat-shots", "extra-shot"], options=options)
    for seat in match.seats:
        match.play(seat, "place boat B1-C1")
    match.play("red", "fire A1 B1")
    match.play("red", "fire B1 D1")
    match.play("blue", "fire A1 D1")
    found = match.hint("red")
    assert found.exact
    assert list(map(str, found.fleet.certain)) == ["B1", "C1"]


def test_a_strangers_rule_with_a_declaration_fares_as_a_bundled_one():
    text = "game: battleship\nhouse rules: solitaire, {}\nblue: fleet unknown\n"
    text += "red: fire A1 -> hit destroyer\nred: fire A2 -> sunk\nred: fire B3 -> hit\n"
    statuses = []
    for adds in [Declaration("aloof", apart="gap")], []:
        rule = HouseRule("aloof", "Ships keep apart.", adds=adds)
        rule.check("gap", "Ships keep apart.", on="place")(no_touching.checks[0].run)
        statuses.append(judged(text.format("aloof"), plugins=[rule], budget=300_000).status)
    assert judged(text.format("no-touching")).status == "misreported"
    assert statuses == ["misreported", "undecided"]


def test_a_rule_that_reads_anothers_hidden_note_needs_a_sampler_too():
    keeper, reader = HouseRule("keeper", "Keeps a number."), HouseRule("reader", "Reads it.")
    number = keeper.note("number", 0, "secret")
    keeper.samples()(lambda world: number.set(world, 1))
    reader.ending("seven", "Seven draws.")(
        lambda view: Outcome.draw("seven") if number.get(view) == 7 else None
    )
    match = referee.start("broadside", house_rules=[keeper, reader])
    assert "reader has looked" in refusal(lambda: match.sample("red", Random(1)))


def test_a_check_on_a_public_action_that_reads_a_hand_is_refused_while_hands_are_hidden():
    rule = HouseRule("picky", "Nobody draws with three of a kind.")
    rule.check("three", "Not with three.", on="draw")(lambda v, draw: (v.private and None) or None)
    match = play_out(referee.start("naval-panic", house_rules=[rule]), Random(1), 6)
    assert "picky has looked" in refusal(lambda: match.sample(match.seats[0], Random(1)))
