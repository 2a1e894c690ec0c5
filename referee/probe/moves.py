"""What to try next: legal moves, and near misses that the rulebook says break one rule."""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve

from referee.dice import pick, sample
from referee.errors import PluginError, Unreadable, Violation
from referee.grid import Cell
from referee.hidden import State
from referee.match.choosing import draw, random_action
from referee.probe.slips import Slips, cells_of, leaves, made
from referee.probe.trial import Attempt, Step, Trial
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.turns import TABLE

NearMiss = tuple[str, Attempt]
"""How it was made, and the attempt."""

_DRAWS = 40
_RECENT, _REMEMBERED = 60, 600


class Moves:
    def __init__(self, book: Rulebook, rng: Random, skip: frozenset[str]) -> None:
        self.book, self.rng, self.skip = book, rng, skip
        self.names: dict[str, None] = {}
        # Rules that no near miss has broken alone, and those that may be broken along with them.
        self.elusive: set[str] = set()
        self.kept: set[str] = set()

    def legal(self, trial: Trial) -> Iterator[Attempt]:
        """Legal moves, for as long as the engine will take none of them."""
        state, rng = trial.state, self.rng
        waiting = state.turn.waiting
        # Most engines set up one seat after the other.
        seats = waiting if trial.setting_up else sample(rng, waiting, len(waiting))
        for number in range(_DRAWS if seats else 0):
            seat = seats[number % len(seats)]
            if (action := random_action(self.book, self.book.view(state, seat), rng)) is None:
                continue
            self.names |= dict.fromkeys(each for each in leaves(action) if type(each) is str)
            yield Attempt(seat, action, dice=str(rng.random()))

    def at_a_trace(self, trial: Trial, move: Attempt) -> Attempt:
        """The move, brought onto a cell that a refused attempt touched if that leaves it legal."""
        steps = trial.steps[-_RECENT:] if self.rng.random() < 0.5 else trial.steps
        refused = [step for step in steps[-_REMEMBERED * 2 :] if step.refused]
        if not refused or not cells_of(move.action):
            return move
        touched = cells_of(pick(self.rng, refused).attempt.action)
        for name, make in Slips(self.rng, None, touched, ()).of(move.action):
            if not name.endswith(": on a known cell") or (action := made(make)) is None:
                continue
            if not self._broken(trial.state, move.seat, action) and self._is_written(action):
                return evolve(move, action=action)
        return move

    def slips(
        self, state: State, past: Sequence[Step], move: Attempt, most: int | None = None
    ) -> Iterator[NearMiss]:
        """Changes to a legal move, and to an earlier one of its kind."""
        rng, seat = self.rng, move.seat
        played = [step.attempt for step in past[-_REMEMBERED:] if step.entry]
        alike = [each for each in played if type(each.action) is type(move.action)]
        own = [each for each in alike if each.seat == seat]
        known = own if own and rng.random() < 0.8 else played
        cells: list[Cell] = [c for each in sample(rng, known, 3) for c in cells_of(each.action)]
        slips = Slips(rng, self.book.setup.grid, cells, list(self.names))
        ways = list(slips.of(move.action))
        if own:
            again = pick(rng, own).action
            ways += [(f"again, {n}", make) for n, make in slips.of(again) if "anywhere" in n]
            ways += [("again", lambda: again), ("the last again", lambda: own[-1].action)]
        if alike:
            ways.append(("anyone's again", lambda: pick(rng, alike).action))
        ways = sample(rng, ways, most or len(ways))
        # Such as a second roll, or a move before the roll.
        if played and rng.random() < 0.3:
            ways.append(("a recent move", lambda: pick(rng, played[-8:]).action))
        for name, make in ways:
            if (action := made(make)) and (miss := self.near_miss(state, seat, action)):
                yield name, miss

    def untimely(self, trial: Trial, other_phases: bool) -> Iterator[NearMiss]:
        """Moves that would be legal in another seat's turn, in another phase or before the end."""
        state, turn = trial.state, trial.state.turn
        for seat in self.book.setup.seats:
            for verb in self.book.active.verbs.values():
                in_phase = not verb.during or turn.phase in verb.during
                if verb.table or not verb.random or not (in_phase or other_phases):
                    continue
                if in_phase and seat in turn.waiting:
                    continue
                past = [s.attempt.action for s in trial.steps if s.entry and s.attempt.seat == seat]
                # A seat that has set up has nothing left to draw.
                drawn = in_phase and not trial.setting_up
                past = [] if drawn else [each for each in past if type(each) is verb.action]
                phase = turn.phase if in_phase else verb.during[0]
                as_if = evolve(state, turn=evolve(turn, phase=phase, waiting=(seat,)), outcome=None)
                action = pick(self.rng, past) if past else self._drawn(as_if, seat, verb.action)
                if action and (miss := self.near_miss(state, seat, action)):
                    yield f"{seat} in {turn.phase}", miss

    def _drawn(self, state: State, seat: str, kind: type[Action]) -> Action | None:
        # The game's code never expected this state, so its failure here is nobody's fault.
        view, verb = self.book.view(state, seat), self.book.plans[kind].verb
        return made(lambda: draw(self.book, view, verb, self.rng))

    def near_miss(self, state: State, seat: str, action: Action) -> Attempt | None:
        """The attempt, if it breaks one rule, or an elusive one beside some that are kept."""
        broken = self._broken(state, seat, action)
        if not broken or seat == TABLE or any(each.rule in self.skip for each in broken):
            return None
        if len(broken) > 1:
            broken = tuple(each for each in broken if each.rule not in self.kept)
            if not broken or any(each.rule not in self.elusive for each in broken):
                return None
        return Attempt(seat, action, broken[0]) if self._is_written(action) else None

    def _broken(self, state: State, seat: str, action: Action) -> tuple[Violation, ...]:
        return self.book.judge(self.book.view(state, seat), action).violations

    def _is_written(self, action: Action) -> bool:
        """Whether a record could hold it."""
        try:
            self.book.language.refuse_unwritable(action)
        except (Unreadable, PluginError):
            return False
        return True
