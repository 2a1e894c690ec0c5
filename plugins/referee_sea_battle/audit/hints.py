"""A player's pencil work: where the enemy's ships can still be, from what that player was told."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import frozen

import referee
from referee import Illegal, Match, Record, Report, Unreadable, Violation
from referee.frozen import FrozenMap
from referee.grid import CellSet
from referee.rules import Budget, Case, Undecided, Words
from referee.text import count, fold
from referee_sea_battle.actions import Fire
from referee_sea_battle.answers import ANSWER
from referee_sea_battle.audit.berths import members
from referee_sea_battle.audit.clues import Need
from referee_sea_battle.audit.fleets import Fleets
from referee_sea_battle.audit.search import Puzzle
from referee_sea_battle.events import Reply
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import Settings


@frozen
class Whereabouts:
    """The cells that are `possible` for a ship or a fleet, and those of them that are `certain`."""

    possible: CellSet
    certain: CellSet


@frozen
class Hint:
    """Where the `enemy`'s whole `fleet` can be, and each of its `ships`, by name.

    `fresh` are the cells not fired at yet. If the search was not `exact`, some cells are given as
    possible that are not, or not given as certain; no cell is wrongly ruled in or out.
    """

    enemy: str
    fleet: Whereabouts
    ships: FrozenMap[str, Whereabouts]
    fresh: CellSet
    exact: bool


def hint(
    game: Match | Record | str | bytes,
    seat: str,
    *,
    salvos: int | None = None,
    budget: int | None = None,
    plugins: Iterable[object] = (),
) -> Hint:
    """What `seat` can work out about the enemy's fleet, in a match, a record or a record's text.

    It uses only the answers to that seat's own shots, or to its first so many `salvos`. A record
    must be valid or consistent; `plugins` are for reading one.
    """
    steps, witness, added = Budget(budget), None, None
    if not isinstance(game, Match):
        plugins = list(plugins)
        report = _report(game, budget, plugins)
        if witness := report.witness:
            added = witness.tags[len(report.tags) :]
        game = referee.resume(witness or game, plugins=plugins)  # type: ignore[arg-type]
    view = game.view(seat)
    if not isinstance(view.settings, Settings):
        raise Unreadable(f"hints are for Sea Battle and its relatives, not {game.game}")
    if view.seat not in view.seats:
        raise Unreadable(f"a hint is for one of the seats: {' or '.join(view.seats)}")
    enemy = view.settings.enemy[view.seat]
    if not has_fleet(view, enemy):
        raise Unreadable(f"{enemy} has no fleet in this game, so {view.seat} has nothing to find")
    fired = list(view.public[enemy].salvos)
    replies: list[Reply] = [salvo.answer for salvo in fired]
    whole = referee.Tag("witness for", enemy) not in (added or ())
    if witness is not None and not whole:
        # The view has the answers of an invented fleet, which may say more than the record's.
        moves = (move for move in witness.moves if move.seat == view.seat and move.answer)
        fires = (move for move in moves if fold(move.action.split()[0]) == Fire.keyword())
        replies = [ANSWER.read(Words(str(move.answer), view.setup)) for move in fires]
    if len(replies) != len(fired):
        raise Undecided("a house rule fires in a way that the search cannot follow")
    if salvos is not None and (type(salvos) is not int or not 0 <= salvos <= len(fired)):
        raise Unreadable(f"{view.seat} has fired {count(len(fired), 'salvo')}, not {salvos!r}")
    told = [(Fire(salvo.cells), reply) for salvo, reply in zip(fired, replies, strict=True)]
    fresh = view.settings.grid.everywhere - [c for fire, _ in told[:salvos] for c in fire.cells]
    return _Pencil(Case.of(game, enemy, told[:salvos], steps)).work(whole, fresh)


def _report(record: Record | str | bytes, budget: int | None, plugins: list[object]) -> Report:
    if not isinstance(record, Record | str | bytes):
        raise Unreadable(f"expected a match, a record or its text, not {record!r:.80}")
    text = str(record) if isinstance(record, Record) else record
    reports = referee.check_text(text, plugins=plugins, budget=budget)
    report = next(reports)
    if second := next(reports, None):
        raise Unreadable("a second game starts here; give one game at a time", second.line)
    if report.ok:
        return report
    problem = report.problems[0]
    if report.status == "undecided":
        raise Undecided(f"line {problem.line}: {problem.message}")
    if report.status in ("illegal", "misreported"):
        raise Illegal([Violation(problem.rule, f"line {problem.line}: {problem.message}")])
    raise Unreadable(problem.message, problem.line)


class _Pencil:
    """Starts from knowing nothing, and rules a cell out or in only once that is proved."""

    def __init__(self, case: Case) -> None:
        self.case, self.grid = case, case.view.settings.grid
        # By ship, and under None for the fleet.
        names = [None, *(ship.name for ship in case.view.settings.fleet)]
        self.possible = dict.fromkeys(names, self.grid.everywhere.bits)
        self.certain = dict.fromkeys(names, 0)

    def work(self, whole: bool, fresh: CellSet) -> Hint:
        exact = False
        with suppress(Undecided):
            exact = self._settle(Fleets(self.case, whole))
        ships = [name for name in self.possible if name is not None]
        self.possible[None] = 0
        for name in ships:
            self.possible[None] |= self.possible[name]
            self.certain[None] |= self.certain[name]
        found = {
            name: Whereabouts(CellSet(self.grid, cells), CellSet(self.grid, self.certain[name]))
            for name, cells in self.possible.items()
        }
        by_name = FrozenMap({name: found[name] for name in ships})
        return Hint(self.case.view.seat, found[None], by_name, fresh, exact)

    def _settle(self, fleets: Fleets) -> bool:
        fleets.vouch()
        self.fleets, self.clues = fleets, fleets.clues(len(self.case.told))
        berths, groups, puzzle = fleets.berths, fleets.shapes.groups, fleets.puzzle(self.clues)
        # The cells that each group has held in some fleet; that each of its ships, and some ship,
        # has held in all.
        self.held, self.always = [0] * len(groups), [self.grid.everywhere.bits] * (len(groups) + 1)
        self.exact, self.certain[None] = True, puzzle.hits
        self.case.budget.spend(len(groups) * len(self.grid.cells) * berths.cost)
        for ships, own in zip(groups, berths.of_group, strict=True):
            own &= puzzle.open
            cells = sum(1 << n for n in range(len(self.grid.cells)) if berths.through(n) & own)
            self.possible |= dict.fromkeys((ship.name for ship in ships), cells)
        if self._rules_out(puzzle):
            raise Illegal([Violation("core/answer", "no fleet that stays put gives these answers")])
        for group, ships in enumerate(groups):
            own, names = berths.of_group[group], [ship.name for ship in ships]
            for place in members(self.possible[names[0]]):
                through = berths.through(place) & own
                there, elsewhere = (
                    puzzle.needing(Need(through)),
                    puzzle.needing(Need(own ^ through)),
                )
                if not self.held[group] >> place & 1 and self._rules_out(there):
                    puzzle = puzzle.without(through)
                    self.possible |= {n: self.possible[n] & ~(1 << place) for n in names}
                elif self.always[group] >> place & 1 and self._rules_out(elsewhere):
                    self.certain |= {n: self.certain[n] | 1 << place for n in names}
        for place in members(self.always[-1] & ~puzzle.hits):
            clear = puzzle.without(berths.through(place))
            if self.always[-1] >> place & 1 and self._rules_out(clear):
                self.certain[None] |= 1 << place
        return self.exact

    def _rules_out(self, puzzle: Puzzle) -> bool:
        budget = self.case.budget
        with budget.at_most(budget.left // 4):
            if (placed := self.fleets.find(puzzle, self.clues)) is None:
                return True
            cells = 0
            for berth in map(self.fleets.berths.__getitem__, placed):
                self.held[berth.group] |= berth.cells
                self.always[berth.group] &= berth.cells
                cells |= berth.cells
            self.always[-1] &= cells
            return False
        self.exact = False
        return False
