"""Checks a game's and its house rules' samplers. A refusal passes, if it gives a reason."""

from collections import Counter
from random import Random

from referee import Match, to_data
from referee.dice import pick
from referee.match.simulation import play_out
from referee.rulebook.rulebook import Rulebook
from referee.rules import Undecided
from referee.rules.view import AnyView
from referee.testing.rulings import snapshot
from referee.testing.steps import Viewer, failure, name_of, walked
from referee.testing.twins import Twins
from referee.turns import TABLE

BUDGET = 1_000_000
_STEPS_ON = 10
_SAMPLES = 100


def check_world(match: Match, rng: Random) -> None:
    """A world looks the same to its seat, and can be judged and played on."""
    seat = pick(rng, (None, *match.seats))
    before, looks = snapshot(match), _looks(match, seat)
    if (world := _world(match, seat, rng)) is None:
        return
    for what, look in _looks(world, seat).items():
        if look != looks[what]:
            raise AssertionError(f"a world for {name_of(seat)} does not keep {what} the same")
    try:
        world.scene(TABLE)
        play_out(world, rng, _STEPS_ON)
    except Exception as error:
        raise AssertionError(f"a world for {name_of(seat)} cannot be played on: {error}") from error
    if snapshot(match) != before:
        raise AssertionError("a sampler or a step is impure: a world changes the true match")


class Variety:
    """Twins prove that more than one world fits, so a sampler must not always draw the same."""

    def __init__(self, book: Rulebook, rng: Random) -> None:
        self._book, self._rng = book, rng
        self._results: Counter[str] = Counter()
        self._sameness: AssertionError | None = None

    def look_at(self, twins: Twins) -> None:
        if self._results["varied"] or self._results["refused"] > 2:
            return
        made = twins.pairs[0].one.entry
        phase = twins.past[-1].entry.turn.phase if twins.past else None
        for length, pair in enumerate(twins.pairs, len(twins.past) + 1):
            # While a seat is still at its secret choices, it may as well have made none.
            turn = pair.one.entry.turn
            choosing = turn.phase == phase and made.seat in turn.waiting
            if not choosing and pair.one.state != pair.other.state:
                steps, seat = twins.steps()[:length], pair.blind[-1]
                *_, match = walked(self._book, steps)
                if problem := self._sameness_in(match, seat):
                    self._sameness = self._sameness or failure(problem, self._book, steps)
                return

    def check(self) -> None:
        if self._sameness and not self._results["varied"]:
            raise self._sameness

    def _sameness_in(self, match: Match, seat: Viewer) -> str | None:
        sampled: list[AnyView] = []
        for _ in range(4 if self._sameness else _SAMPLES):
            if (world := _world(match, seat, self._rng)) is None:
                self._results["refused"] += 1
                return None
            sampled.append(world.view(TABLE))
            if sampled[-1] != sampled[0]:
                self._results["varied"] += 1
                return None
        view, blank = sampled[0], self._book.first
        others = (other for other in match.seats if other != seat)
        is_blank = view.secret == blank.secret and all(
            view.private_of(other) == blank.private[other] for other in others
        )
        fault = "leaves the secrets blank" if is_blank else "always draws the same secrets"
        return f"sampling {fault} for {name_of(seat)}, though others fit"


def _world(match: Match, seat: Viewer, rng: Random) -> Match | None:
    try:
        return match.sample(seat, Random(rng.random()), budget=BUDGET)
    except Undecided as refusal:
        if not str(refusal):
            raise AssertionError("sampling is refused without a reason") from refusal
        return None


def _looks(match: Match, seat: Viewer) -> dict[str, object]:
    """As data, which a change in place cannot reach."""
    return {
        "the view": to_data(match.view(seat)),
        "the events": list(map(str, match.events(seat))),
        "the choices": match.choices(seat),
        "the scores": match.scores,
        "the scene": match.scene(seat),
    }
