"""What to try next: legal moves, and near misses that the rulebook says break one rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from attrs import evolve

from referee.dice import pick, sample
from referee.errors import PluginError, Unreadable
from referee.grid import Cell, Grid, Heading, heading_of
from referee.hidden import State
from referee.match.choosing import random_action, random_of
from referee.probe.comparison import Comparison
from referee.probe.exchanges import Exchange, Tryout
from referee.probe.slips import Slips, cells_of, leaves, made, shifted_onto
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.turns import TABLE

NearMiss = tuple[str, Tryout]
"""How it was made, and the attempt."""

_TRIES, _OFFERS, _SHIFTS = 40, 16, 5
_RECENT, _REMEMBERED = 60, 600


class Moves:
    def __init__(self, book: Rulebook, rng: Random, skip: frozenset[str]) -> None:
        self.book, self.rng, self.skip = book, rng, skip
        self.names: dict[str, None] = {}
        # Rules that no near miss has broken alone, and those that may be broken along with them.
        self.elusive: set[str] = set()
        self.kept: set[str] = set()
        self.corners, self.edges = _border(book.setup.grid)
        self.reached: dict[object, set[Cell]] = defaultdict(set)

    def legal(self, comparison: Comparison) -> Iterator[Tryout]:
        """Legal moves, for as long as the engine will take none of them."""
        state, rng = comparison.state, self.rng
        waiting = state.turn.waiting
        # Most engines set up one seat after the other.
        seats = waiting if comparison.setting_up else sample(rng, waiting, len(waiting))
        for number in range(_TRIES if seats else 0):
            seat = seats[number % len(seats)]
            if (action := random_action(self.book, self.book.view(state, seat), rng)) is None:
                continue
            self.names |= dict.fromkeys(each for each in leaves(action) if type(each) is str)
            yield Tryout(seat, action, dice=str(rng.random()))

    def at_a_trace(self, comparison: Comparison, move: Tryout) -> Tryout | None:
        """The move, brought onto a cell that a refused attempt touched if that leaves it legal."""
        steps = comparison.steps[-_RECENT:] if self.rng.random() < 0.5 else comparison.steps
        refused = [step for step in steps[-_REMEMBERED * 2 :] if step.refused]
        if not refused or not cells_of(move.action):
            return None
        touched = cells_of(pick(self.rng, refused).attempt.action)
        return self._onto(comparison, move, touched)

    def at_the_border(self, comparison: Comparison, move: Tryout) -> Tryout | None:
        """The move, brought onto a corner, or else an edge, where none like it has been."""
        if not cells_of(move.action) or not (comparison.setting_up or self.rng.random() < 0.5):
            return None
        reached = self.reached[_sort_of(move.action)]
        corners = [cell for cell in self.corners if cell not in reached]
        edges = [cell for cell in self.edges if cell not in reached]
        # A ship reaches a corner only by one of its ends, so each is tried several times.
        for cell in (*sample(self.rng, corners, 2) * 4, *sample(self.rng, edges, 4)):
            if moved := self._onto(comparison, move, [cell]):
                return moved
        return None

    def note_reached(self, move: Tryout) -> None:
        self.reached[_sort_of(move.action)].update(cells_of(move.action))

    def _onto(self, comparison: Comparison, move: Tryout, cells: Sequence[Cell]) -> Tryout | None:
        view = self.book.view(comparison.state, move.seat)
        for name, make in Slips(self.rng, None, cells, ()).of(move.action):
            if not name.endswith("on a known cell") or (action := made(make)) is None:
                continue
            if self.book.is_legal(view, action) and self._is_written(action):
                return evolve(move, action=action)
        return None

    def slips(
        self, state: State, past: Sequence[Exchange], move: Tryout, most: int | None = None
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
            # Near an edge, a move that is shifted onto a known cell often leaves the board too.
            for _ in range(_SHIFTS if "known cell" in name else 1):
                if (action := made(make)) and (miss := self.near_miss(state, seat, action)):
                    yield name, miss
                    break
        if most is None or rng.random() < 0.15:
            yield from self._by_own_secrets(state, played, move)

    def _by_own_secrets(
        self, state: State, played: list[Tryout], move: Tryout
    ) -> Iterator[NearMiss]:
        """Moves that look sound to anyone else, such as one by a piece that is secretly fixed."""
        book, seat, rng = self.book, move.seat, self.rng
        secrets = (
            e.action for e in played if e.seat == seat and book.plans[type(e.action)].verb.secret
        )
        cells = [cell for action in secrets for cell in cells_of(action)]
        actions = [
            made(partial(shifted_onto, move.action, cell)) for cell in sample(rng, cells, _OFFERS)
        ]
        # A game's choices are candidates, and leave it to the checks to sift them.
        verb, view = book.plans[type(move.action)].verb, book.view(state, seat)
        if verb.choices:
            with book.blaming(verb.name):
                offers = [each for each in verb.choices(view) if isinstance(each, Action)]
            actions += sample(rng, offers, _OFFERS)
        misses = (self.near_miss(state, seat, action) for action in actions if action)
        for miss in {miss.rule: miss for miss in misses if miss}.values():
            yield "by its own secrets", miss

    def untimely(self, comparison: Comparison, other_phases: bool) -> Iterator[NearMiss]:
        """Moves that would be legal in another seat's turn, in another phase or before the end."""
        state, turn = comparison.state, comparison.state.turn
        for seat in self.book.setup.seats:
            for verb in self.book.active.verbs.values():
                in_phase = not verb.during or turn.phase in verb.during
                if verb.table or not verb.random or not (in_phase or other_phases):
                    continue
                if in_phase and seat in turn.waiting:
                    continue
                past = [
                    s.attempt.action for s in comparison.steps if s.entry and s.attempt.seat == seat
                ]
                # A seat that has set up has nothing left to draw.
                is_random = in_phase and not comparison.setting_up
                past = [] if is_random else [each for each in past if type(each) is verb.action]
                phase = turn.phase if in_phase else verb.during[0]
                as_if = evolve(state, turn=evolve(turn, phase=phase, waiting=(seat,)), outcome=None)
                action = pick(self.rng, past) if past else self._at_random(as_if, seat, verb.action)
                if action and (miss := self.near_miss(state, seat, action)):
                    yield f"{seat} in {turn.phase}", miss

    def _at_random(self, state: State, seat: str, kind: type[Action]) -> Action | None:
        # The game's code never expected this state, so its failure here is nobody's fault.
        view, verb = self.book.view(state, seat), self.book.plans[kind].verb
        return made(lambda: random_of(self.book, view, verb, self.rng))

    def near_miss(self, state: State, seat: str, action: Action) -> Tryout | None:
        """The attempt, if it breaks one rule, or an elusive one beside some that are kept."""
        broken = self.book.judge(self.book.view(state, seat), action).violations
        if not broken or seat == TABLE or any(each.rule in self.skip for each in broken):
            return None
        if len(broken) > 1:
            broken = tuple(each for each in broken if each.rule not in self.kept)
            if not broken or any(each.rule not in self.elusive for each in broken):
                return None
        return Tryout(seat, action, broken[0]) if self._is_written(action) else None

    def _is_written(self, action: Action) -> bool:
        """Whether a record could hold it."""
        try:
            self.book.language.refuse_unwritable(action)
        except (Unreadable, PluginError):
            return False
        return True


def _border(grid: Grid | None) -> tuple[list[Cell], list[Cell]]:
    """The corners of a grid, and the other cells of its edges."""
    if grid is None:
        return [], []
    edges = {c: (c.column in (1, grid.width)) + (c.row in (1, grid.height)) for c in grid.cells}
    return [c for c in edges if edges[c] == 2], [c for c in edges if edges[c] == 1]


def _sort_of(action: Action) -> tuple[type, Heading | None]:
    # An engine that is off by one is often so only across, or only down.
    return type(action), heading_of(cells_of(action))
