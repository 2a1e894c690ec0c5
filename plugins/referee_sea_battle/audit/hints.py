"""A player's pencil work: where the enemy's ships can still be, from what that player was told."""

from collections.abc import Iterable

from attrs import frozen

import referee
from referee import Illegal, Match, Record, Report, Unreadable, Violation
from referee.frozen import FrozenMap
from referee.grid import CellSet
from referee.rules import Budget, Case, Fault, Undecided, Words
from referee.text import fold
from referee_sea_battle.actions import Fire
from referee_sea_battle.answers import ANSWER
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

    It uses only the answers to the shots of that seat's side, or to its first so many `salvos`.
    A record must be valid or consistent; `plugins` are for reading one.
    """
    from referee_sea_battle.audit.pencil import Pencil

    steps, witness, added = Budget(budget), None, None
    if not isinstance(game, Match):
        plugins = list(plugins)
        report = _report(game, budget, plugins)
        if witness := report.witness:
            added = witness.tags[len(report.tags) :]
        game = referee.resume(witness or game, plugins=plugins)
    view = game.view(seat)
    if not isinstance(view.settings, Settings):
        problem = "hints are for Sea Battle and its relatives, not {game}"
        raise Unreadable(problem, code="no-hints", game=game.game)
    if view.seat not in view.seats:
        problem = "a hint is for one of the seats: {seats:or}"
        raise Unreadable(problem, code="seat-needed", seats=view.seats)
    enemy = view.settings.enemy[view.seat]
    if not has_fleet(view, enemy):
        problem = "{enemy} has no fleet in this game, so {seat} has nothing to find"
        raise Unreadable(problem, code="nothing-to-find", enemy=enemy, seat=view.seat)
    fired = list(view.public[enemy].salvos)
    replies: list[Reply] = [salvo.answer for salvo in fired]
    sides = view.setup.sides
    whole = all(referee.Tag("witness for", each) not in (added or ()) for each in sides[enemy])
    if witness is not None and not whole:
        # The view has the answers of an invented fleet, which may say more than the record's.
        own = sides[view.settings.enemy[enemy]]
        moves = (move for move in witness.moves if move.seat in own and move.answer)
        fires = (move for move in moves if fold(move.action.split()[0]) == Fire.keyword())
        replies = [ANSWER.read(Words(str(move.answer), view.setup)) for move in fires]
    if len(replies) != len(fired):
        raise Undecided("a house rule fires in a way that the search cannot follow")
    if salvos is not None and (type(salvos) is not int or not 0 <= salvos <= len(fired)):
        problem, got = "{seat} has fired {fired:count salvo}, not {got}", repr(salvos)
        raise Unreadable(problem, code="no-such-salvo", seat=view.seat, fired=len(fired), got=got)
    told = [(Fire(salvo.cells), reply) for salvo, reply in zip(fired, replies, strict=True)]
    fresh = view.settings.grid.everywhere - [c for fire, _ in told[:salvos] for c in fire.cells]
    pencil = Pencil(Case.of(game, enemy, told[:salvos], steps))
    exact = pencil.work(whole)
    ships = {ship.name: Whereabouts(*pencil.cells(ship.name)) for ship in view.settings.fleet}
    return Hint(enemy, Whereabouts(*pencil.cells(None)), FrozenMap(ships), fresh, exact)


def _report(record: Record | str | bytes, budget: int | None, plugins: list[object]) -> Report:
    if not isinstance(record, Record | str | bytes):
        problem = "expected a match, a record or its text, not {got}"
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
