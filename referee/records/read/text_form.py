"""Reads one game in the notation."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from referee.errors import PluginError, Unreadable
from referee.faults import Fault
from referee.record import UNREADABLE
from referee.records.read import header, notation, titles
from referee.records.read.attempts import has_no, read_attempt
from referee.records.read.header import RecordHeader
from referee.records.read.parsed import ParsedRecord, TypedMove, typed_move
from referee.records.read.places import Lines
from referee.records.read.splitting import Chunk
from referee.rulebook.given import GivenTerms
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.terms import HEADERS
from referee.text import QUOTED, fold, unquote
from referee.turns import TABLE

NO_RECORD = "no record found: one starts with a line such as 'game: NAME'"


def read_chunk(chunk: Chunk, given: GivenTerms) -> ParsedRecord:
    lines = Lines(chunk.text, chunk.line, chunk.original)
    parsed = ParsedRecord(chunk.file, lines.first, lines)
    reader = _NotationReader(parsed, lines, followed=not chunk.last)
    try:
        reader.read(given)
    except (Unreadable, PluginError) as error:
        parsed.fault = getattr(error, "line", None) or reader.number, error
        if parsed.book is not None:
            parsed.later_faults = reader.read_on
    stop = chunk.fault
    if stop and (parsed.fault is None or str(parsed.fault[1]) == NO_RECORD):
        parsed.fault = stop.line or lines.last, stop
    elif chunk.last and lines[lines.last].strip():
        parsed.open_line = lines.last
    return parsed


class _NotationReader:
    def __init__(self, parsed: ParsedRecord, lines: Lines, followed: bool) -> None:
        self.parsed, self.lines, self.followed = parsed, lines, followed
        self.number = self.body = lines.first

    def read(self, given: GivenTerms) -> None:
        parsed, top = self.parsed, RecordHeader()
        title, self.body, waiting = self._top(top)
        self.number = parsed.line
        parsed.book = book = top.rulebook(given)
        parsed.game, parsed.continuity = book.game.name, top.continuity
        if title is not None:
            self.number = title[0]
            self._refuse_unless_title(book, title[1])
        for self.number in waiting:
            self._line(book, self.lines[self.number])
        known, moves, numbers = book.language.moves, parsed.moves, parsed.lines
        for number, line in self.lines.numbered(self.body):
            move = known.get(line)
            if move is None:
                self.number = number
                move = self._line(book, line)
                if move is None:
                    continue
                if not line[:1].isdigit() and "#" not in line:
                    known.keep(line, move)
            moves.append(move)
            numbers.append(number)

    def read_on(self) -> Iterator[tuple[int, Unreadable | PluginError]]:
        """The faults of the lines below the one at which reading stopped."""
        book = self.parsed.book
        assert book is not None
        # What is read from here on is no part of the game.
        self.parsed = evolve(self.parsed, tags=[], chance={}, attempts=[])
        for number, line in self.lines.numbered(max(self.number + 1, self.body)):
            self.number = number
            try:
                self._line(book, line)
            except (Unreadable, PluginError) as error:
                yield self.number, error
            self.parsed.attempts.clear()

    def _top(self, top: RecordHeader) -> tuple[tuple[int, str] | None, int, list[int]]:
        """Read the header. Gives any title, the first move's line, and lines that need the game."""
        title, waiting, parsed = None, [], self.parsed
        for number, line in self.lines.numbered(self.lines.first):
            self.number = number
            if (parts := notation.parts_of(line)) is None:
                continue
            head, text = parts
            word = None if head is None else notation.header_word(head)
            if top.game is None and word != "game":
                if head is None and title is None:
                    title = self.number, text
                    continue
                break
            if word in header.WORDS:
                top.read(word, text, self.number)
                if word == "game":
                    parsed.line, parsed.game = self.number, top.game
            elif word == "tag":
                parsed.tags.append(notation.tag(text))
            elif word is not None:
                waiting.append(self.number)
            else:
                self._refuse_misspelt_header(head, top)
                return title, self.number, waiting
        if top.game is None:
            raise self._outside_a_game(title)
        return title, self.lines.last + 1, waiting

    def _refuse_misspelt_header(self, head: str | None, top: RecordHeader) -> None:
        """A slip that ends the header early must be named before what the lost lines would mend."""
        for _, line in islice(self.lines.numbered(self.number + 1), 3):
            parts = notation.parts_of(line.partition("#")[0])
            if parts and parts[0] and notation.header_word(parts[0]) in header.WORDS and head:
                fault = Fault.unknown("word", head.strip(), HEADERS)
                if fault.facts["guess"] and fold(head) not in map(fold, top.seats or ()):
                    raise Unreadable(fault)

    def _outside_a_game(self, title: tuple[int, str] | None) -> Unreadable:
        head, text = notation.parts_of(self.lines[self.number]) or (None, "")
        if (
            head is not None
            and (slip := Fault.unknown("word", head.strip(), ["game"])).facts["guess"]
        ):
            return Unreadable(slip)
        if title is not None and (self.followed or title[1].lower().startswith("game ")):
            self.number, text = title
        elif head is None:
            self.number = title[0] if title else self.lines.first
            return Unreadable(NO_RECORD, code="no-record")
        else:
            text = f"{head}:{text}".strip()
        problem = "{got:quoted} stands outside a record, which starts with 'game: NAME'"
        return Unreadable(problem, code="outside-a-record", got=text)

    def _line(self, book: Rulebook, line: str) -> TypedMove | None:
        if (parts := notation.parts_of(line)) is None:
            return None
        head, text = parts
        if head is None:
            rest = (later for _, later in self.lines.numbered(self.number + 1))
            if not self.followed or any(map(notation.parts_of, rest)):
                raise Unreadable(titles.no_colon(book, text))
            self._refuse_unless_title(book, text)
            return None
        if head in book.language.actors and '"' not in head:
            seat = head
        elif (word := notation.header_word(head)) is not None:
            self._own_line(book, word, text)
            return None
        else:
            seat = _actor(book, head)
        if "(" in text and (attempt := notation.attempt(text)):
            self._attempt(book, seat, *attempt)
            return None
        return typed_move(book, seat, *notation.action_and_answer(text.rstrip()))

    def _attempt(self, book: Rulebook, seat: str, rule: str | None, words: str) -> None:
        if notation.action_and_answer(words)[1] is not None:
            raise has_no("answer")
        if rule is not None and fold(rule) == UNREADABLE:
            words = notation.plain(words) if QUOTED.fullmatch(words) else notation.free(words)
        self.parsed.attempts.append(read_attempt(book, self.number, seat, words, rule))

    def _own_line(self, book: Rulebook, word: str, text: str) -> None:
        parsed = self.parsed
        if word == "tag":
            parsed.tags.append(notation.tag(text))
        elif word == "chance":
            for what, value in notation.outcomes(text):
                parsed.add_outcome(book, self.number, what, value)
        elif word != "result":
            problem = "'{word}:' belongs at the top of a record, before its first move"
            raise Unreadable(problem, code="late-header", word=word)
        elif parsed.result is not None:
            raise Unreadable(
                "the result is given twice; the first is on line {first}",
                code="result-twice",
                first=parsed.result.line,
            )
        else:
            parsed.set_result(book, self.number, text)

    def _refuse_unless_title(self, book: Rulebook, text: str) -> None:
        numbers = range(self.number - 1, self.lines.first - 1, -1)
        earlier = (notation.parts_of(self.lines[number]) for number in numbers)
        follows = notation.parts_of(self.lines[self.number - 1]) if numbers else None
        is_open = self.parsed.result is None and bool(self.parsed.moves)
        may_end = is_open and titles.may_end_a_game(text, set_apart=follows is None)
        if may_end or not titles.is_title(book, text, next(filter(None, earlier), None)):
            raise Unreadable(
                titles.no_colon(book, text).within("{} (if it is a title, put # in front of it)")
            )


def _actor(book: Rulebook, head: str) -> str:
    actors = {fold(actor): actor for actor in (*book.setup.seats, TABLE)}
    name = unquote(notation.without_number(head))
    if found := actors.get(fold(unquote(head))) or actors.get(fold(name)):
        return found
    slip = Fault.unknown("seat", name, [*actors.values(), *HEADERS])
    raise Unreadable(slip if slip.facts["guess"] else Fault.unknown("seat", name, actors.values()))
