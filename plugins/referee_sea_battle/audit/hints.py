"""A player's pencil work: where the enemy's ships can still be, from what that player was told."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal

from attrs import evolve, field, frozen

import referee
from referee import Illegal, Match, Record, Report, Unreadable, Violation
from referee.fleet import Layout
from referee.frozen import FrozenMap
from referee.grid import Cell, CellSet
from referee.rules import Budget, Case, Event, Fault, Undecided, Words, World
from referee.text import fold
from referee_sea_battle.actions import Fire
from referee_sea_battle.answers import ANSWER
from referee_sea_battle.audit.besides import Besides, answers_of, besides_answers
from referee_sea_battle.audit.chances import chances_of
from referee_sea_battle.audit.fair import FairFleets
from referee_sea_battle.audit.pencil import Pencil
from referee_sea_battle.declarations import all_declared
from referee_sea_battle.events import Reply, Salvo
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import Public, Settings, View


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

    `chances` has the probability of a ship on each fresh cell, if every fleet that fits is as
    likely as any other. `method` says how they were found; with `none` there are none.
    """

    enemy: str
    fleet: Whereabouts
    ships: FrozenMap[str, Whereabouts]
    fresh: CellSet
    exact: bool
    chances: FrozenMap[Cell, float] = field(factory=FrozenMap, eq=False)
    method: Literal["counted", "estimated", "none"] = field(default="none", eq=False)


def hint(
    game: Match | Record | View | str | bytes,
    seat: str,
    *,
    salvos: int | None = None,
    budget: int | None = None,
    plugins: Iterable[object] = (),
    events: Iterable[Event] = (),
    chances: bool = True,
) -> Hint:
    """What `seat` can work out about the enemy's fleet, in a match, a view, a record or its text.

    It uses only the answers to the shots of that seat's side, or to its first so many `salvos`.
    A record must be valid or consistent. A view goes with its seat's `events`. `plugins` are for
    reading either. Without `chances` it is quicker. Raises `Undecided` under a house rule that the
    search cannot allow for.
    """
    steps, plugins, report = Budget(budget), list(plugins), None
    if isinstance(game, referee.rules.View):
        match = _on_the_terms_of(game, plugins)
        view = evolve(match.view(seat), public=game.public, turn=game.turn, outcome=game.outcome)
    else:
        if not isinstance(game, Match):
            report = _report(game, budget, plugins)
            game = referee.resume(report.witness or game, plugins=plugins)
        match, view, events = game, game.view(seat), game.events(seat)
    enemy = _enemy_of(view)
    if not all_declared(view.setup):
        # The match knows what its house rules have done, and a hint without steps costs nothing.
        match.hint(seat, budget=1)
    fired = list(view.public[enemy].salvos)
    recorded = _recorded_answers(report, view, enemy) if report else None
    replies = [salvo.answer for salvo in fired] if recorded is None else recorded
    if len(replies) != len(fired):
        raise Undecided("a house rule fires in a way that the search cannot follow")
    if salvos is not None and (type(salvos) is not int or not 0 <= salvos <= len(fired)):
        problem, got = "{seat} has fired {fired:count salvo}, not {got}", repr(salvos)
        raise Unreadable(problem, code="no-such-salvo", seat=view.seat, fired=len(fired), got=got)
    told = [(Fire(salvo.cells), reply) for salvo, reply in zip(fired, replies, strict=True)]
    case, whole = Case.of(match, enemy, told[:salvos], steps), recorded is None
    events = list(events)
    if not whole:
        # Only the next line shows who was due after a salvo; the invented fleet does not count.
        last = max((n for n, event in enumerate(events) if isinstance(event, Salvo)), default=0)
        events = events[:last]
    besides = besides_answers(view, events, enemy, case.foreign_in_play, salvos)
    return _worked_out(case, enemy, besides, whole, chances)


def hint_in(world: World[Settings, Public, Layout]) -> Hint:
    """The hint for a world's seat."""
    try:
        enemy = _enemy_of(world)
    except Unreadable as error:
        raise Undecided(str(error)) from None
    case = world.case(enemy, answers_of(world, world.events, enemy))
    besides = besides_answers(world, world.events, enemy, case.foreign_in_play)
    return _worked_out(case, enemy, besides, whole=True, chances=True)


def _on_the_terms_of(view: View, plugins: list[object]) -> Match:
    """A new match with a view's terms, since a view does not hold the rules."""
    setup = view.setup
    match = referee.start(
        setup.game,
        seats=setup.seats,
        house_rules=setup.house_rules,
        options={name: referee.to_data(value) for name, value in setup.options.items()},
        plugins=plugins,
    )
    if Case.of(match, setup.seats[0], (), Budget()).foreign_in_play:
        advice = "so a hint needs the match, or the seat's own record"
        raise Undecided(f"a view does not show what its house rules have done, {advice}")
    return match


def _enemy_of(view: View) -> str:
    if not isinstance(view.settings, Settings):
        problem = "hints are for Sea Battle and its relatives, not {game}"
        raise Unreadable(problem, code="no-hints", game=view.setup.game)
    if view.seat not in view.seats:
        problem = "a hint is for one of the seats: {seats:or}"
        raise Unreadable(problem, code="seat-needed", seats=view.seats)
    if len(view.setup.sides) > 2:
        raise Undecided("a hint is about the one enemy of a game between two sides")
    enemy = view.settings.enemy[view.seat]
    if not has_fleet(view, enemy):
        problem = "{enemy} has no fleet in this game, so {seat} has nothing to find"
        raise Unreadable(problem, code="nothing-to-find", enemy=enemy, seat=view.seat)
    return enemy


def _recorded_answers(report: Report, view: View, enemy: str) -> Sequence[Reply] | None:
    """The record's own answers if the enemy's fleet is invented, since that may say more."""
    if (witness := report.witness) is None:
        return None
    sides, added = view.setup.sides, witness.tags[len(report.tags) :]
    if all(referee.Tag("witness for", each) not in added for each in sides[enemy]):
        return None
    own = sides[view.settings.enemy[enemy]]
    moves = (move for move in witness.moves if move.seat in own and move.answer)
    fires = (move for move in moves if fold(move.action.split()[0]) == Fire.keyword())
    return [ANSWER.read(Words(str(move.answer), view.setup)) for move in fires]


def _worked_out(case: Case, enemy: str, besides: Besides, whole: bool, chances: bool) -> Hint:
    pencil, settings, steps = Pencil(case, besides), case.view.settings, case.budget.left
    exact = pencil.work(whole) and besides.is_all
    fired = [cell for fire, _ in case.told if isinstance(fire, Fire) for cell in fire.cells]
    ships = FrozenMap({ship.name: Whereabouts(*pencil.cells(ship.name)) for ship in settings.fleet})
    fresh = settings.grid.everywhere - fired
    found = Hint(enemy, Whereabouts(*pencil.cells(None)), ships, fresh, exact)
    # The chances have as many steps again.
    case.budget = Budget(max(1, steps))
    return _with_chances(found, case, besides, whole) if chances and besides.is_all else found


def _with_chances(found: Hint, case: Case, besides: Besides, whole: bool) -> Hint:
    try:
        _, cells, exact = chances_of(FairFleets(case, besides, whole), Random(0))
    except Undecided:
        return found
    chances = {
        cell: 1.0 if cell in found.fleet.certain else min(1.0, round(chance, 12 if exact else 6))
        for cell, chance in zip(found.fresh.grid.cells, cells, strict=True)
        if cell in found.fresh
    }
    return evolve(found, chances=FrozenMap(chances), method="counted" if exact else "estimated")


def _report(record: Record | str | bytes, budget: int | None, plugins: list[object]) -> Report:
    if not isinstance(record, Record | str | bytes):
        problem = "expected a match, a view, a record or its text, not {got}"
        raise Unreadable(problem, code="expected-game", got=f"{record!r:.80}")
    text = str(record) if isinstance(record, Record) else record
    reports = referee.check_text(text, plugins=plugins, budget=budget)
    report = next(reports)
    if second := next(reports, None):
        advice = "a second game starts here; give one game at a time"
        raise Unreadable(advice, second.line, code="second-game")
    if report.ok:
        return report
    first = report.problems[0]
    located = f"line {first.line}: {first.message}"
    if report.status == "undecided":
        raise Undecided(located)
    if report.status in ("illegal", "misreported"):
        facts = {**first.facts, "line": first.line}
        raise Illegal([Violation(first.rule, located, code=first.code, facts=facts)])
    raise Unreadable(Fault(first.code, lambda **_: first.message, **first.facts), first.line)
