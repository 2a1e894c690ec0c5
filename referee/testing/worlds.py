"""Checks a game's and its house rules' samplers. A refusal passes, if it gives a reason."""

from collections import Counter
from random import Random

from referee import Match, to_data
from referee.dice import pick
from referee.match.match import book_of, engine_of
from referee.match.simulation import play_out
from referee.rules import Undecided
from referee.testing.rulings import snapshot
from referee.turns import TABLE

_BUDGET = 1_000_000
_STEPS_ON = 10
_DRAWS = 100
# The occasions in each phase that are taken, so that long games stay quick.
_TAKEN = (1, 4, 16)


class Worlds:
    def __init__(self, match: Match, seed: int) -> None:
        self._match, self._rng = match, Random(f"{seed}/worlds")
        self._occasions: Counter[tuple[object, ...]] = Counter()
        self._varied = False
        self._sameness: str | None = None

    def check_one(self) -> None:
        """A world looks the same to its seat, and can be judged and played on."""
        if not self._due("one"):
            return
        match, seat = self._match, pick(self._rng, (None, *self._match.seats))
        before, looks = snapshot(match), _looks(match, seat)
        world = _world(match, seat, self._rng.random())
        if isinstance(world, str):
            return
        for what, look in _looks(world, seat).items():
            if look != looks[what]:
                raise AssertionError(f"a world for {_name(seat)} does not keep {what} the same")
        try:
            world.scene(TABLE)
            play_out(world, self._rng, _STEPS_ON)
        except Exception as error:
            raise AssertionError(
                f"a world for {_name(seat)} cannot be played on: {error}"
            ) from error
        if snapshot(match) != before:
            raise AssertionError("a sampler or a step is impure: a world changes the true match")

    def check_twin(self, twin: Match, seat: str | None, difference: str, settled: bool) -> None:
        """`twin` looks the same to `seat`. Its secret is `settled` if all know there is one."""
        if not self._due("twin", settled):
            return
        seed = self._rng.random()
        drawn = _secrets(_world(self._match, seat, seed))
        if drawn != _secrets(_world(twin, seat, seed)):
            raise AssertionError(
                f"sampling is not blind: with {difference}, one seed gives {_name(seat)} another "
                "world. A sampler may use only its `world`, and choose only by `world.rng`"
            )
        # The twin is the proof that more than one world fits.
        if settled and not self._varied and _secrets(twin) != _secrets(self._match):
            self._look_for_variety(seat, drawn)

    def check_variety(self) -> None:
        if self._sameness and not self._varied:
            raise AssertionError(self._sameness)

    def _look_for_variety(self, seat: str | None, first: object) -> None:
        for _ in range(3 if self._sameness else _DRAWS):
            world = _world(self._match, seat, self._rng.random())
            if isinstance(world, str) or isinstance(first, str):
                return
            if _secrets(world) != first:
                self._varied = True
                return
        assert isinstance(world, Match)
        state, blank = engine_of(world).position.state, book_of(world).first
        others = (other for other in world.seats if other != seat)
        is_blank = state.secret == blank.secret and all(
            state.private[other] == blank.private[other] for other in others
        )
        fault = "leaves the secrets blank" if is_blank else "always draws the same secrets"
        self._sameness = self._sameness or f"sampling {fault} for {_name(seat)}, though others fit"

    def _due(self, *check: object) -> bool:
        key = *check, self._match.view(None).turn.phase
        self._occasions[key] += 1
        return self._occasions[key] in _TAKEN


def _world(match: Match, seat: str | None, seed: float) -> Match | str:
    """A world, or why there is none."""
    try:
        return match.sample(seat, Random(seed), budget=_BUDGET)
    except Undecided as refusal:
        if not str(refusal):
            raise AssertionError("sampling is refused without a reason") from refusal
        return str(refusal)


def _secrets(world: Match | str) -> object:
    return world if isinstance(world, str) else world.view(TABLE)


def _looks(match: Match, seat: str | None) -> dict[str, object]:
    """As data, which a change in place cannot reach."""
    return {
        "the view": to_data(match.view(seat)),
        "the events": list(map(str, match.events(seat))),
        "the choices": match.choices(seat),
        "the scores": match.scores,
        "the scene": match.scene(seat),
    }


def _name(seat: str | None) -> str:
    return seat or "a spectator"
