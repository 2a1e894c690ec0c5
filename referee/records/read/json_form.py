"""Reads games in the JSON form, binding each move to its action."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

from referee import limits
from referee.continuity import Continuity
from referee.data import from_data, to_data
from referee.data.misfits import at
from referee.encoding.json_text import json_games
from referee.errors import PluginError, Unreadable
from referee.faults import Fault
from referee.record import UNREADABLE, Move, Record, Tag
from referee.records.read import notation
from referee.records.read.attempts import has_no, read_attempt
from referee.records.read.header import RecordHeader, refuse_later_format
from referee.records.read.parsed import ParsedRecord, typed_move
from referee.records.read.places import JsonPlaces, Lines
from referee.records.read.splitting import TOO_LONG, TOO_MANY, Chunk
from referee.rulebook.given import GivenTerms
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.terms import HEADER_WORDS
from referee.text import ARROW, composed, control_in, fold, masked, tidy


def read_chunk(chunk: Chunk, given: GivenTerms) -> Iterator[ParsedRecord]:
    """Each game: a chunk holds one, several in a row, or a list of them."""
    if chunk.record is not None:
        yield bound(chunk.record, given, chunk.file, chunk.line)
        return
    if chunk.fault:
        yield _unread(chunk.file, chunk.fault.line or chunk.line, chunk.fault)
        return
    above = chunk.line - 1
    try:
        for line, data in _games_in(chunk.text):
            try:
                parsed = read_record(record_of(data), given, chunk.file, above + line)
            except Unreadable as error:
                parsed = _unread(chunk.file, above + line, error, data)
            yield parsed
    except Unreadable as error:
        yield _unread(chunk.file, above + (error.line or 1), error)


def _games_in(text: str) -> Iterator[tuple[int, object]]:
    _refuse_too_many_moves(text)
    found = False
    for line, value in json_games(text):
        for data in value if isinstance(value, list) else [value]:
            found = True
            yield getattr(data, "line", line), data
    if not found:
        raise Unreadable('no record found: one starts with {{"game": ', code="no-record")


def _refuse_too_many_moves(text: str) -> None:
    """Before the text is parsed, so that the refusal is quick."""
    if (objects := text.count("{")) > limits.GAME_LINES:
        # Each object that is no move has one of these keys, or stands under one.
        games, *others = map(text.count, ('"game"', '"options"', '"revisions"', '"value"'))
        if games and objects - games - sum(others) > games * limits.GAME_LINES:
            raise Unreadable(TOO_MANY)


def bound(record: Record, given: GivenTerms, file: str = "", line: int = 1) -> ParsedRecord:
    """As `read_record`, but whatever is wrong is the fault of the record that it gives."""
    try:
        return read_record(record, given, file, line)
    except Unreadable as error:
        return _unread(file, line, error, {"game": record.game})
    except (TypeError, AttributeError):
        # Nothing checks the types in a record that a program has made, until they fail.
        try:
            return read_record(record_of(to_data(record)), given, file, line)
        except Unreadable as error:
            return _unread(file, line, error, {"game": record.game})


def _unread(file: str, line: int, error: Unreadable, data: object = None) -> ParsedRecord:
    game = data.get("game") if isinstance(data, dict) else None
    parsed = ParsedRecord(file, line, Lines("", line), fault=(line, error))
    parsed.game = game if isinstance(game, str) and not control_in(game) else None
    return parsed


def record_of(data: Any) -> Record:
    if isinstance(data, dict):
        if type(data.get("format")) is int:
            refuse_later_format(data["format"])
        if type(data.get("moves")) is list and len(data["moves"]) > limits.GAME_LINES:
            raise Unreadable(TOO_MANY)
    return from_data(data, Record)


def read_record(record: Record, given: GivenTerms, file: str = "", line: int = 1) -> ParsedRecord:
    """Raises `Unreadable` for a record that could not be converted to text."""
    _refuse_what_notation_cannot_hold(record)
    refuse_later_format(record.format or 1)
    places = JsonPlaces(record, line)
    parsed = ParsedRecord(file, places.of_header("game"), places, record.game)
    parsed.tags += [Tag(composed(tag.name), composed(tag.value)) for tag in record.tags]
    try:
        parsed.continuity = reduce(Continuity.with_line, record.to_resume, Continuity())
        parsed.book = book = _header(record, places).rulebook(given)
    except (Unreadable, PluginError) as error:
        parsed.fault = getattr(error, "line", None) or parsed.line, error
        return parsed
    parsed.game = book.game.name
    parsed.fault = next(_read_play(record, places, book, parsed), None)
    if parsed.fault is not None:
        scrap = ParsedRecord(file, parsed.line, places)
        parsed.later_faults = lambda: islice(_read_play(record, places, book, scrap), 1, None)
    return parsed


def _read_play(
    record: Record, places: JsonPlaces, book: Rulebook, parsed: ParsedRecord
) -> Iterator[tuple[int, Unreadable | PluginError]]:
    """Read the moves and the result into `parsed`, pausing to give each fault with its place."""
    for step, move in enumerate((None, *record.moves)):
        number = places.of_step(step)
        try:
            if move is not None:
                _read_move(move, number, book, parsed)
            number += 1
            for outcome in (move or record).chance:
                # Here a card's name has no quotes, and may begin with what looks like a separator.
                card, deck = outcome.removeprefix("card "), book.deck
                if card != outcome and deck and card in deck.cards:
                    parsed.add_outcome(book, number, "card", card)
                else:
                    parsed.add_outcome(book, number, *notation.outcome(outcome.lstrip(), composed))
        except (Unreadable, PluginError) as error:
            yield number, error
    try:
        if record.result is not None:
            parsed.set_result(book, places.result, record.result)
    except Unreadable as error:
        yield places.result, error


def _read_move(move: Move, number: int, book: Rulebook, parsed: ParsedRecord) -> None:
    seat = book.language.actor(move.seat)
    if move.refused:
        if move.answer is not None:
            raise has_no("answer")
        parsed.attempts.append(read_attempt(book, number, seat, composed(move.action), move.rule))
    elif move.answer is not None and not tidy(move.answer):
        raise Unreadable("the answer is empty; use null for none", code="empty-answer")
    else:
        parsed.moves.append(typed_move(book, seat, move.action, move.answer))
        parsed.lines.append(number)


def _header(record: Record, places: JsonPlaces) -> RecordHeader:
    words = "game", "revisions", "seats", "house rules"
    lines = {word: places.of_header(word.replace(" ", "_")) for word in words}
    for place, name in enumerate(record.options):
        lines[f"option {fold(name)}"] = places.of_header("options") + place
    return RecordHeader(
        game=record.game,
        seats=record.seats or None,
        house_rules=[name for name in record.house_rules if fold(name) != "none"],
        options=[(name, composed(value)) for name, value in record.options.items()],
        revisions=list(record.revisions.items()),
        lines=lines,
    )


def _at(place: str, fault: Fault) -> Unreadable:
    return Unreadable(at(f"$.{place}", fault))


def _refuse_what_notation_cannot_hold(record: Record) -> None:
    seen: set[tuple[str, bool]] = set()

    def check(place: str, text: str | None, is_notation: bool = False) -> None:
        if text is None or (text, is_notation) in seen:
            return
        seen.add((text, is_notation))
        hidden = masked(text) if is_notation else ""
        if control_in(text):
            fault = Fault("control-character", "it cannot hold a line break or a control character")
        elif len(text) > limits.LINE_BYTES:
            fault = TOO_LONG
        elif "#" in hidden or '"' in hidden or ARROW.search(hidden):
            problem = "{got:quoted} has #, an arrow or a lone quotation mark outside quotes"
            fault = Fault("needs-quotes", problem, got=text)
        else:
            return
        raise _at(place, fault)

    names = {
        "game": [record.game],
        "revisions": record.revisions,
        "seats": record.seats,
        "house_rules": record.house_rules,
        "options": [*record.options, *record.options.values()],
        "tags": [text for tag in record.tags for text in (tag.name, tag.value)],
        "chance": record.chance,
        "to_resume": record.to_resume,
    }
    for place, texts in names.items():
        for text in texts:
            check(place, text)
    check("result", record.result, True)
    if any(not tag.name.strip() for tag in record.tags):
        raise _at("tags", Fault("nameless-tag", "a tag needs a name"))
    if record.format is not None and record.format < 1:
        problem = "expected a whole number from 1 up, not {got}"
        raise _at("format", Fault("bad-format", problem, got=record.format))
    if any(revision < 0 for revision in record.revisions.values()):
        raise _at("revisions", Fault("bad-revision", "a revision cannot be negative"))
    if record.result == "":
        raise _at("result", Fault("empty-result", "it is empty; use null for none"))
    for number, move in enumerate(record.moves):
        place = f"moves[{number}]"
        check(f"{place}.seat", move.seat)
        if fold(move.seat) in HEADER_WORDS:
            raise _at(
                f"{place}.seat",
                Fault("reserved-seat", "{seat:quoted} is not a seat", seat=move.seat),
            )
        check(f"{place}.action", move.action, fold(move.rule or "") != UNREADABLE)
        if type(move.refused) is not bool or (move.rule is not None and not move.refused):
            problem = "an attempt has true for 'refused', and any rule's id in 'rule'"
            raise _at(f"{place}.rule", Fault("rule-without-refusal", problem))
        check(f"{place}.answer", move.answer, True)
        check(f"{place}.rule", move.rule)
        for outcome in move.chance:
            check(f"{place}.chance", outcome)
