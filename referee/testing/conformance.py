"""One check that every game and every house rule should pass."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random

from attrs import frozen

from referee import HouseRule
from referee.discovery.catalog import catalog
from referee.discovery.loading import ExtraPlugins
from referee.rulebook.assembly import rulebook_for
from referee.rulebook.rulebook import Rulebook
from referee.testing.awkward import check_awkward_names
from referee.testing.hindsight import Hindsight
from referee.testing.leaks import check_secret_actions, checked_twins
from referee.testing.random_game import RandomGame
from referee.testing.untried import Exercised
from referee.testing.worlds import Variety
from referee.text import count

_LONGEST_GAME = 10_000
# So many more are played before a house rule's action is given up on.
_SPARE_GAMES = 5


@frozen
class Conformance:
    """What `assert_conforms` did, which `str()` gives as a report.

    A game that was cut short by `steps` is not `finished`. `twins` counts the pairs of games that
    were compared for leaks. `untried` has a line for each thing that was never exercised.
    """

    games: int
    finished: int
    steps: int
    twins: int = 0
    untried: tuple[str, ...] = ()

    def __str__(self) -> str:
        done = (
            f"{count(self.games, 'game')} ({self.finished} played to the end), "
            f"{count(self.steps, 'action')} and {count(self.twins, 'pair')} of twins"
        )
        return "\n".join([done, *(f"untried: {line}" for line in self.untried)])


def assert_conforms(
    subject: str | HouseRule,
    *,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
    games: int = 2,
    steps: int | None = None,
    twins: int = 100,
    seed: int = 0,
) -> Conformance:
    """Play random `games` of a game, or of each game that a `HouseRule` fits, and assert that:

    no rule raises; no game stalls; a step is pure and repeatable; a refusal changes nothing;
    `choices` agrees with `judge`; a fault's facts are those declared; records round-trip, with
    awkward names too, and resume at any step; real dice give the same game; no secret reaches a
    seat that lacks it; and sampled worlds are blind, varied, playable and true to past play, unless
    they are refused.

    `steps` cuts each game short. Without it, a game must end within 10,000 actions. `twins` is the
    most pairs of games that are compared for leaks; fewer are, if they are long.
    """
    __tracebackhide__ = True
    plugins, rules = list(ExtraPlugins(plugins).given), list(house_rules)
    if isinstance(subject, HouseRule):
        known = [game.name for game, _ in catalog(ExtraPlugins(plugins)).games]
        names, rules = list(subject.games or known), [*rules, subject]
    else:
        names = [subject]
    plugins += [rule for rule in rules if isinstance(rule, HouseRule)]
    terms = {"seats": seats and list(seats), "house_rules": rules, "options": options}
    done = []
    for name in names:
        book_for = partial(rulebook_for, name, plugins=plugins, **terms)  # type: ignore[arg-type]
        try:
            done.append(_check_game(book_for, plugins, games, steps, twins, seed))
        except AssertionError as error:
            raise AssertionError(f"{name}, seed {seed}: {error}") from error.__cause__
    return Conformance(
        sum(each.games for each in done),
        sum(each.finished for each in done),
        sum(each.steps for each in done),
        sum(each.twins for each in done),
        tuple(
            f"{name}: {line}" if len(names) > 1 else line
            for name, each in zip(names, done, strict=True)
            for line in each.untried
        ),
    )


def _check_game(
    book_for: Callable[..., Rulebook],
    plugins: list[object],
    games: int,
    steps: int | None,
    twins: int,
    seed: int,
) -> Conformance:
    __tracebackhide__ = True
    exercised, rng = Exercised(book_for()), Random(f"{seed}/twins")
    book, most = exercised.book, _LONGEST_GAME if steps is None else steps

    def play(number: int) -> RandomGame:
        return RandomGame(exercised, plugins, seed + number).check(most, steps is None)

    played = list(map(play, range(games)))
    pasts = [game.steps for game in played]
    check_secret_actions(book, pasts, rng)
    variety, hindsight = Variety(book, rng), Hindsight(book, rng)
    for pair in checked_twins(book, pasts, twins, most, rng):
        exercised.compared(pair)
        variety.look_at(pair)
        hindsight.look_at(pair.steps())
    variety.check()
    hindsight.check()
    while played and (name := exercised.added_but_unplayed()):
        if len(played) >= games + _SPARE_GAMES:
            raise played[0].failure(
                f"random play never played '{name}', so it is untested. Check its `during`, "
                "and give it `choices` or `draw`; or play more `games`; or say `random=False`"
            )
        played.append(play(len(played)))
    check_awkward_names(book_for, plugins, seed, most)
    finished = sum(game.match.outcome is not None for game in played)
    actions = sum(len(game.moves) for game in played)
    untried = *exercised.untried(), *hindsight.untried()
    return Conformance(len(played), finished, actions, exercised.twins, untried)
