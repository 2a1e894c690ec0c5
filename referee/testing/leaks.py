"""Finds leaks: whatever a viewer may call must give the same in twins, or fail in the same way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any

from attrs import frozen

from referee import Match, PluginError, RefereeError, Seeded, Violation, to_data
from referee.dice import pick, sample
from referee.rulebook.rulebook import Rulebook
from referee.rules import Action, Unsealed
from referee.rules.verbs import open_fields
from referee.testing.steps import Steps, Viewer, failure, name_of, walked
from referee.testing.twins import Twins, is_noticed, secrets_in, stays_hidden, twins_from
from referee.turns import TABLE

# Effort is counted in steps and not in seconds, so that a seed finds the same on any machine.
_STEPS_A_TWIN = 85
_STEPS_TO_BEGIN = 40
_OCCASIONS_TO_HIDE = 10

# One pair of twins in so many is run again even if nothing is amiss.
_RUN_AGAIN = 6
_CLOSE_LOOKS = 0.05
_LOOKS_AT_A_SORT = 12
_SOLVED_AT_THE_END = 0.25
_TRIES = 3
# A world must be found to be compared, but a hint or a move is given on any budget.
_BUDGET_TO_SAMPLE, _BUDGET_TO_THINK = 50_000, 3_000

_MEANT = "If it is meant to be told, tell it in an event that has reveals = True"
_WORLD = "a sampled world"

_Seen = dict[tuple[Viewer, str], object]


@frozen
class _Look:
    """What is asked after one step, beyond what every blind viewer is shown at every step."""

    blind: tuple[Viewer, ...]
    viewer: Viewer
    close: bool
    solved: bool
    tries: tuple[Action, ...]
    seed: float


@frozen
class _Error:
    kind: str
    message: str
    facts: object


def checked_twins(
    book: Rulebook, games: Sequence[Steps], twins: int, steps: int, rng: Random
) -> Iterator[Twins]:
    """Up to so many `twins` of up to so many `steps`, each once it has been compared."""
    effort, made = twins * _STEPS_A_TWIN, 0
    met: Counter[object] = Counter()
    for game, place in cycle(secrets_in(book, games, rng)):
        if made >= twins or effort <= 0:
            break
        effort -= _STEPS_TO_BEGIN
        if pair := twins_from(book, game, place, steps, rng):
            leak_in = partial(_first_leak, book, pair, list(_planned(pair, met, rng)))
            if (made % _RUN_AGAIN == 0 or leak_in(again=False)) and (leak := leak_in(again=True)):
                raise leak
            made, effort = made + 1, effort - len(pair.pairs) - place // 8
            yield pair


def check_secret_actions(book: Rulebook, games: Sequence[Steps], rng: Random) -> None:
    """An event that `reveals` may tell part of a secret action, but not all of it every time."""
    active, secrets = book.active, secrets_in(book, games, rng)
    # A house rule may fairly have the game's secrets played in the open.
    bent = any(rule.name not in book.game.built_in for rule, _ in active.house_rules)
    opened = {verb.action for verb in book.game.verbs if bent}
    for verb in active.verbs.values():
        if not verb.secret or verb.action in opened:
            continue
        own = [
            (game, at)
            for game, at in secrets
            if type(game[at].entry.action) is verb.action
            # The last sealed order is shown at once.
            and not any(isinstance(event, Unsealed) for event in game[at].entry.events)
        ][:_OCCASIONS_TO_HIDE]
        for field in [None] if verb.secret is True else verb.secret:
            if told := _never(partial(stays_hidden, book, field=field, rng=rng), own):
                said = "; ".join(str(e) for e in told[-1].entry.seen_by(None) if e.reveals)
                what = f"the {field} of '{verb.name}'" if field else f"'{verb.name}'"
                problem = (
                    f"a secret reaches everyone through an event: {what} is marked secret, "
                    f"but each time all of it is revealed at once, as in '{said}'"
                )
                raise failure(problem, book, told)
        for field in open_fields(verb):
            if untold := _never(partial(is_noticed, book, field=field, rng=rng), own):
                problem = (
                    f"the {field} of '{verb.name}' is not marked secret, so replays show it, "
                    "but in play nobody is told it. Tell it, or name it in `secret`"
                )
                raise failure(problem, book, untold)


def _never(holds: Callable[[Steps, int], bool | None], occasions: list[tuple[Steps, int]]) -> Steps:
    """A game up to an occasion on which it does not hold, unless it holds on another."""
    found: Steps = ()
    for game, place in occasions:
        if answer := holds(game, place):
            return []
        found = game[: place + 1] if answer is False else found
    return found


def _first_leak(
    book: Rulebook, twins: Twins, looks: list[_Look], again: bool
) -> AssertionError | None:
    """Only steps that are run `again` show for sure what a plugin keeps in a global."""
    first: Iterable[_Seen] = _seen(book, twins.steps(), looks, again)
    second = _seen(book, twins.steps(other=True), looks, again)
    if again:
        # Two games that share a global cannot be run side by side.
        first = list(first)
    for step, (mine, theirs) in enumerate(zip(first, second, strict=True), len(twins.past) + 1):
        for (viewer, what), one in mine.items():
            if one == (other := theirs[viewer, what]):
                if not (isinstance(one, _Error) and one.kind == PluginError.__name__):
                    continue
                problem = f"{name_of(viewer)} cannot be given {what}: {one.message}"
            elif what == _WORLD and _Error not in (type(one), type(other)):
                problem = (
                    f"sampling is not blind: with {twins.difference}, one seed gives "
                    f"{name_of(viewer)} another world. A sampler may use only its `world`, "
                    "and choose only by `world.rng`"
                )
            else:
                problem = (
                    f"a secret reaches {name_of(viewer)} through {what}: with {twins.difference}, "
                    f"{_difference(to_data(one), to_data(other))}. {_MEANT}"
                )
            return failure(problem, book, twins.steps()[:step])
    return None


def _planned(twins: Twins, met: Counter[object], rng: Random) -> Iterator[_Look]:
    """Close looks are taken at the end, now and then, and after the first step of each sort.

    The last kind thins out as more twins have `met` that sort. The solvers cost most, and are asked
    chiefly towards the end, when the secrets have had time to spread.
    """
    sorts: set[object] = set()
    played = [step.entry.action for step in twins.past if step.entry.action]
    for number, pair in enumerate(twins.pairs):
        entry, left = pair.one.entry, len(twins.pairs) - number
        played += [entry.action] if entry.action else []
        sort = type(entry.action), entry.turn.phase, *map(type, entry.events)
        solved = sort not in met or rng.random() < _SOLVED_AT_THE_END / left
        met[sort] += sort not in sorts
        odds = _CLOSE_LOOKS if sort in sorts else _LOOKS_AT_A_SORT / met[sort]
        close = solved or left == 1 or rng.random() < odds
        sorts.add(sort)
        # A seat can ask most when it is waited for.
        viewers: list[Viewer] = [seat for seat in pair.blind if seat in entry.turn.waiting]
        tries = (*played[-1:], *sample(rng, played, _TRIES)) if close else ()
        if left == 1 and twins.contested:
            tries += (twins.contested,)
        elif not viewers or rng.random() < 0.2:
            viewers = list(pair.blind)
        yield _Look(pair.blind, pick(rng, viewers), close, solved, tries, rng.random())


def _seen(book: Rulebook, steps: Steps, looks: list[_Look], again: bool) -> Iterator[_Seen]:
    past = len(steps) - len(looks)
    matches = islice(walked(book, steps, again), past, None)
    for match, step, look in zip(matches, steps[past:], looks, strict=True):
        seen: _Seen = {}
        # A seat sees all that a spectator does.
        for viewer in [seat for seat in look.blind if seat] or look.blind:
            seen[viewer, "an event"] = step.entry.seen_by(viewer)
            seen[viewer, "the view"] = match.view(viewer)
        for what, call in _calls(match, look):
            try:
                seen[look.viewer, what] = call()
            except RefereeError as error:
                facts = getattr(error, "facts", None)
                seen[look.viewer, what] = _Error(type(error).__name__, str(error), facts)
        yield seen


def _calls(match: Match, look: _Look) -> Iterator[tuple[str, Callable[[], object]]]:
    """All else that a viewer may call."""
    seat, seed = look.viewer, look.seed
    yield "the scores", lambda: match.scores
    yield "a remark", lambda: _in_full(match.warnings)
    if look.close:
        yield "the scene", partial(match.scene, seat)
    if look.close and seat is not None:
        yield "the choices", lambda: (match.choices(seat), match.has_move(seat))
        yield "a random action", partial(match.random_action, seat, Random(seed))
        yield "a ruling", lambda: [_ruling(match, seat, action) for action in look.tries]
        for number, action in enumerate(look.tries, 1):
            yield f"the refusal of try {number}, '{action}'", partial(_try, match, seat, action)
    if look.solved:
        yield "its own record", lambda: str(match.record(seat))
        yield _WORLD, lambda: match.sample(seat, Random(seed), budget=_BUDGET_TO_SAMPLE).view(TABLE)
    if look.solved and seat is not None:
        yield "its token", partial(match.token, seat)
        yield "a hint", partial(match.hint, seat, budget=_BUDGET_TO_THINK)
        thought = partial(match.computer_action, seat, Random(seed), budget=_BUDGET_TO_THINK)
        yield "the computer's action", thought


def _try(match: Match, seat: str, action: Action) -> None:
    # What a legal action brings about may fairly differ. Whether it is taken may not.
    match.fork(Seeded(0)).play(seat, action)


def _ruling(match: Match, seat: str, action: Action) -> list[object]:
    ruling = match.judge(seat, action)
    return _in_full((*ruling.violations, *ruling.warnings))


def _in_full(said: Iterable[Violation]) -> list[object]:
    # Violations are equal whatever their codes and facts.
    return [{each.rule: {each.code: each.facts, "message": each.message}} for each in said]


def _difference(one: Any, other: Any, place: str = "") -> str:
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() & other.keys():
        for key in one | other:
            if one.get(key) != other.get(key):
                return _difference(one.get(key), other.get(key), f"{place}/{key}")
    return f"{place or 'it'} changes from {one!r:.200} to {other!r:.200}"
