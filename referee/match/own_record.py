"""The record as one seat knows it, with a stand-in or a `?` for what it has not seen."""

from attrs import evolve

from referee.errors import Unreadable
from referee.hidden import NOTHING
from referee.match.engine import Engine
from referee.match.history import hidden_chance
from referee.match.recording import as_move
from referee.record import Move, Record, blank_record, result_of
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules.events import Unsealed
from referee.rules.verbs import Verb, open_fields, open_part


def own_record(engine: Engine, seat: str | None) -> Record:
    """Tags are left out, since they are the host's."""
    book, (set_up, *entries) = engine.book, engine.whole_past()
    _refuse_other_secrets(book)
    side = next((seats for seats in book.setup.sides.values() if seat in seats), ())
    moves, phase = [], set_up.turn.phase
    paused = engine.position.paused
    for entry in _less_sealed_orders(book, entries, seat):
        assert entry.action is not None
        verb = book.plans[type(entry.action)].verb
        let_in = entry.seat in side and any(seat in each for each in entry.audiences.values())
        if entry.seat == seat or let_in or verb.sealed or not verb.secret:
            finished = not paused or entry is not paused.entry
            moves.append(as_move(book, _as_seen(book, entry, seat), finished))
        elif not _has_stand_in(book, verb) and (words := open_part(verb, entry.action)):
            moves.append(Move(entry.seat, words, chance=_as_seen(book, entry, seat).outcomes))
        elif entry.turn.phase != phase or entry.seat not in entry.turn.waiting:
            # The end of a set-up is known to all. How many steps it took, and whose, is not.
            assert book.game.solver is not None
            first = book.setup.sides[book.setup.side_of(entry.seat)][0]
            owner = entry.seat if entry.seat in side else first
            moves.append(Move(owner, str(book.game.solver.stand_in())))
        phase = entry.turn.phase
    return evolve(
        blank_record(book),
        chance=_as_seen(book, set_up, seat).outcomes,
        moves=tuple(moves),
        result=result_of(engine.position.state.outcome),
    )


def _less_sealed_orders(book: Rulebook, entries: list[Entry], seat: str | None) -> list[Entry]:
    """Another seat's orders count once they are opened, and stand together where it sealed them.

    All know when a seat sealed its orders, but not when it wrote each.
    """
    steps: list[list[Entry]] = []
    written: dict[str, list[Entry]] = {}
    places: dict[str, int] = {}
    for entry in entries:
        if entry.seat != seat and book.plans[type(entry.action)].verb.sealed:
            written.setdefault(entry.seat, []).append(entry)
            places[entry.seat] = len(steps)
            steps.append([])
        else:
            steps.append([entry])
        for event in entry.events:
            if isinstance(event, Unsealed):
                for writer in written.keys() & event.orders:
                    steps[places[writer]] = written[writer]
                written = {}
    return [entry for step in steps for entry in step]


def _has_stand_in(book: Rulebook, verb: Verb) -> bool:
    return book.game.solver is not None and verb in book.game.verbs and not verb.table


def _refuse_other_secrets(book: Rulebook) -> None:
    for verb in book.active.verbs.values():
        if verb.secret and not (verb.sealed or open_fields(verb) or _has_stand_in(book, verb)):
            problem = (
                "a seat has no record of its own here: nothing can stand in for '{action}', "
                "which is secret; only a game's `Solver` gives a stand-in, for its own set-up"
            )
            raise Unreadable(problem, code="no-stand-in", action=verb.name)


def _as_seen(book: Rulebook, entry: Entry, seat: str | None) -> Entry:
    if hidden_chance(entry, seat):
        problem = "a seat has no record of its own here: {game} has had a hidden roll or card"
        raise Unreadable(problem, code="hidden-chance", game=book.game.name)
    return evolve(entry, events=entry.seen_by(seat), audiences=NOTHING)
