"""Writing a match's steps as the moves and lines of its record."""

from attrs import evolve

from referee.record import Move, Record, Tag, blank_record, chance_lines, result_of
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.turns import Outcome


def as_move(book: Rulebook, entry: Entry, finished: bool = True) -> Move:
    assert entry.action is not None
    verb, claim = book.plans[type(entry.action)].verb, None
    if verb.answer and finished:
        with book.blaming(verb.name):
            claim = verb.answer.tell(entry.events)
    return Move(entry.seat, *book.language.written(entry.action, claim), entry.outcomes)


def as_record(
    book: Rulebook,
    tags: tuple[Tag, ...],
    entries: list[Entry],
    is_paused: bool,
    outcome: Outcome | None,
) -> Record:
    set_up, *played = entries
    unfinished = entries[-1] if is_paused else None
    return evolve(
        blank_record(book),
        tags=tags,
        chance=set_up.outcomes,
        moves=tuple(as_move(book, entry, entry is not unfinished) for entry in played),
        result=result_of(outcome),
    )


def lines_added(
    book: Rulebook, begun: Entry | None, entry: Entry, is_paused: bool, outcome: Outcome | None
) -> str:
    """What a step adds to the record, which may hold it already as far as it was `begun`."""
    if begun is not None:
        lines = chance_lines(entry.outcomes[len(begun.outcomes) :])
    elif entry.action is None:
        lines = chance_lines(entry.outcomes)
    else:
        lines = str(as_move(book, entry, finished=not is_paused))
    result = result_of(outcome)
    return lines + (f"result: {result}\n" if result else "")
