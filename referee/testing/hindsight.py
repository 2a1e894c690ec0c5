"""Checks that sampled worlds fit past play.

A world has no past of its own. But where the latest steps have only read the secrets, as shots do,
they can be played again on the world's secrets, and must then show its seat the same.
"""

from itertools import pairwise
from random import Random
from typing import Any

from attrs import evolve

from referee.budget import Budget, Undecided
from referee.dice import pick
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, State
from referee.match.engine import Engine
from referee.match.history import hidden_chance
from referee.match.sampling import sampled
from referee.match.viewers import Viewers
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Played, Refused, StepResult, run_step
from referee.rules.chance import ChanceFeed
from referee.testing.steps import Steps, Viewer, failure, name_of
from referee.testing.twins import is_secret
from referee.testing.worlds import BUDGET

_WORLDS = 24
# One odd world may be the fair result of a secret change that no game happened to show.
_MISFITS_TO_FAIL = 3


class Hindsight:
    def __init__(self, book: Rulebook, rng: Random) -> None:
        self._book, self._rng = book, rng
        self._secret_verbs = [verb for verb in book.active.verbs.values() if verb.secret]
        # The kinds of action that have ever made or changed a secret. The set-up is one.
        self._changing: set[type] = {type(None)}
        # For each world, the kinds of action that were played again, and any failure.
        self._tried: list[tuple[set[type], AssertionError | None]] = []

    def look_at(self, game: Steps) -> None:
        for before, step in pairwise(game):
            changes = _secrets(before.state) != _secrets(step.state)
            if changes or is_secret(self._book, step.entry) or hidden_chance(step.entry):
                self._changing.add(_kind(step))
        ends = [n for n, step in enumerate(game, 1) if self._only_reads(step)]
        if ends and len(self._tried) < _WORLDS:
            self._try(game[: pick(self._rng, ends[len(ends) // 2 :])])

    def check(self) -> None:
        if len(misfits := list(filter(None, self._results()))) >= _MISFITS_TO_FAIL:
            raise misfits[0]

    def untried(self) -> list[str]:
        is_untried = self._book.game.sampler is not None and not self._results()
        return ["worlds: none could be checked against past play"] if is_untried else []

    def _results(self) -> list[AssertionError | None]:
        return [misfit for kinds, misfit in self._tried if not kinds & self._changing]

    def _only_reads(self, step: Played) -> bool:
        """Where a secret action may follow, a world may hold one that the true game lacks."""
        phase = step.state.turn.phase
        may_follow = any(phase in verb.during or not verb.during for verb in self._secret_verbs)
        return not may_follow and _kind(step) not in self._changing

    def _try(self, game: Steps) -> None:
        book, engine = self._book, Engine(self._book)
        for step in game:
            engine.keep(step)
        seat = pick(self._rng, (None, *book.setup.seats))
        try:
            world = sampled(engine, Viewers(engine), seat, self._rng, Budget(BUDGET)).position.state
        except Undecided:
            return
        start = max(place for place, step in enumerate(game) if not self._only_reads(step))
        state, misfit = _with_secrets(game[start].state, world), None
        for step in game[start + 1 :]:
            entry = step.entry
            echo = run_step(book, state, entry.seat, entry.action, ChanceFeed(given=entry.outcomes))
            if isinstance(echo, Played) and _secrets(echo.state) != _secrets(world):
                self._changing.add(_kind(step))
            if difference := _difference(step, echo, seat):
                problem = (
                    f"a world for {name_of(seat)} does not fit past play: on its secrets, "
                    f"'{entry.seat}: {entry.action}' {difference}. A sampler must keep to all "
                    "that its seat has seen"
                )
                misfit = failure(problem, book, game)
            if misfit or not isinstance(echo, Played):
                break
            state = echo.state
        self._tried.append((set(map(_kind, game[start + 1 :])), misfit))


def _difference(step: Played, echo: StepResult, seat: Viewer) -> str | None:
    """A crash proves nothing, since a world may lack a secret that no longer matters."""
    if isinstance(echo, Refused):
        return f"is refused ({echo.violations[0].message})"
    if isinstance(echo, Played) and echo.entry.seen_by(seat) != step.entry.seen_by(seat):
        told, true = ("; ".join(map(str, each.entry.seen_by(seat))) for each in (echo, step))
        return f"gives '{told}' in place of '{true}'"
    return None


def _kind(step: Played) -> type:
    return type(step.entry.action)


def _secrets(state: State) -> object:
    return state.private, state.secret, _hidden_notes(state)


def _hidden_notes(state: State) -> dict[Any, Any]:
    return {who: kept for who, kept in state.notes.items() if who != EVERYONE}


def _with_secrets(state: State, world: State) -> State:
    open_notes = {who: kept for who, kept in state.notes.items() if who == EVERYONE}
    notes = FrozenMap(open_notes | _hidden_notes(world))
    return evolve(state, private=world.private, secret=world.secret, notes=notes)
