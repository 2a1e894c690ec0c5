"""The conformance check must catch each fault that is planted in a sampler or a drawing."""

from random import Random

import pytest
from attrs import evolve, field, frozen

import referee
from referee import HouseRule, Match
from referee.dice import pick
from referee.match.engine import Engine
from referee.rulebook.assembly import rulebook_for
from referee.rulebook.running import Played
from referee.rules import Undecided
from referee.rules.chance import ChanceFeed
from referee.scene import Caption
from referee.testing import assert_conforms
from referee.testing.hindsight import Hindsight
from tests.match import treasure
from tests.testing.leaks import edited


@frozen
class Smuggled:
    """Looks the same whatever it holds, as a cache in a public state does."""

    _cell: object = field(eq=False, default=None)


@frozen
class Tally:
    count: int


def conforms(*house_rules, **changes):
    plugin = treasure.Plugin(evolve(treasure.GAME, **changes))
    return assert_conforms("treasure", plugins=[plugin], house_rules=house_rules, twins=20)


def caught(fault, *house_rules, **changes):
    with pytest.raises(AssertionError, match=fault):
        conforms(*house_rules, **changes)


def refusing(*reason):
    def sampler(world):
        raise Undecided(*reason)

    return sampler


def smuggling():
    rule = HouseRule("planted", "Keeps the last chest where no comparison looks.")
    kept = rule.note("kept", Smuggled())
    rule.before("bury")(lambda step, bury: kept.set(step, Smuggled(bury.cell)))
    return rule, lambda view: kept.get(view)._cell


@pytest.mark.parametrize("sampler", [treasure.sampler, None, refusing("too hard")])
def test_a_sound_sampler_passes_and_so_does_a_refusal(sampler):
    assert conforms(sampler=sampler).finished == 2


def test_a_refusal_without_a_reason():
    caught("refused without a reason", sampler=refusing())


def test_a_sampler_that_draws_nothing():
    caught("leaves the secrets blank", sampler=lambda world: None)


def test_a_sampler_that_takes_the_first_fit():
    def sampler(world):
        world.rng = Random(1)
        treasure.sampler(world)

    caught("always draws the same secrets", sampler=sampler)


def test_a_sampler_that_ignores_the_answers():
    def sampler(world):
        for seat in world.seats:
            if world.turn.phase == "digging" or seat not in world.turn.waiting:
                world.set_private(seat, pick(world.rng, world.settings.grid.cells))

    caught(r"does not fit past play: .*'\w+: dig ..' gives '.*(gold|sand)", sampler=sampler)


def test_a_sampler_that_ignores_what_was_legal():
    with pytest.raises(AssertionError, match=r"not fit past play: .* is refused .*cannot move"):
        edited("patrol", "p.moved and r in FIXED", "False", games=1, twins=10)


def test_steps_that_change_a_secret_are_not_played_again_and_the_report_says_so():
    rule = HouseRule("moles", "After a vain dig, the chest moves into the hole.")
    rule.reacts(treasure.Dug)(
        lambda step, dug: step.set_private(step.setup.opponent(dug.seat), dug.cell)
    )

    @rule.samples()
    def in_the_last_hole(world):
        for dug in (event for event in world.events if isinstance(event, treasure.Dug)):
            world.set_private(world.setup.opponent(dug.seat), dug.cell)

    def anywhere(world):
        for seat in world.seats:
            world.set_private(seat, pick(world.rng, world.settings.grid.cells))

    untried = "worlds: none could be checked against past play"
    assert untried in conforms(rule, sampler=anywhere).untried
    assert untried not in conforms().untried


def test_a_world_may_hold_secret_actions_that_came_after_the_last_step():
    # A roll is refused once a card is taken, and nobody sees cards being taken.
    rolls = referee.Scripted([6, 1, 2, 5, 5, 3])
    engine = Engine.started(rulebook_for("war-at-sea"), ChanceFeed(rolls))
    steps = [Played(engine.latest, engine.position.state, ())]
    for seat in "allies", "allies", "axis":
        Match(engine).play(seat, "roll")
        steps.append(Played(engine.latest, engine.position.state, ()))
    hindsight = Hindsight(engine.book, Random(0))
    for _ in range(24):
        hindsight.look_at(steps)
    hindsight.check()


def test_a_sampler_with_dice_of_its_own():
    own = Random(1)

    def sampler(world):
        world.secret = own.random()

    caught("not blind", sampler=sampler)


def test_a_sampler_that_peeks():
    rule, peek = smuggling()
    rule.samples()(lambda world: setattr(world, "secret", peek(world)))
    caught("not blind", rule)


def test_a_world_that_cannot_be_played_on():
    def sampler(world):
        for seat in world.seats:
            world.set_private(seat, pick(world.rng, ["here", "there"]))

    rule = HouseRule("rows", "Digging looks at the chest's row.")
    rule.before("dig")(
        lambda step, dig: [step.private_of(seat).row for seat in step.seats] and None
    )
    caught("cannot be played on.*row", rule, sampler=sampler)


def test_a_sampler_that_changes_what_the_seat_sees():
    rule = HouseRule("planted", "Counts worlds in place.")
    tally = rule.note("tally", None)
    rule.opens()(lambda step: tally.set(step, Tally(0)))
    rule.samples()(lambda w: object.__setattr__(tally.get(w), "count", tally.get(w).count + 1))
    caught("does not keep the view the same", rule)


def test_a_leak_through_what_a_house_rule_draws():
    rule, peek = smuggling()
    rule.draws()(lambda view: [Caption("chest", (str(peek(view)),))])
    caught("a secret reaches .* through the scene", rule)
