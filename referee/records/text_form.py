"""Reads one game in the notation."""

from referee.errors import PluginError, Unreadable
from referee.records import header, notation, titles
from referee.records.files import decode
from referee.records.header import Additions, Header
from referee.records.reading import Reading, Result, Typed
from referee.records.splitting import Chunk
from referee.rules.language import remember
from referee.rules.rulebook import Rulebook
from referee.rules.terms import HEADERS
from referee.text import fold, shown, unknown, unquote
from referee.turns import TABLE

NO_RECORD = "no record found: one starts with a line such as 'game: NAME'"


def read_chunk(chunk: Chunk, additions: Additions) -> Reading:
    text, cut_off = decode(chunk.data)
    lines = text.split("\n")
    reading = read_lines(chunk.file, chunk.line, lines, additions, followed=not chunk.last)
    last_line = chunk.line + len(lines) - 1
    stop = chunk.fault or (cut_off and (last_line, cut_off))
    if stop and (reading.fault is None or str(reading.fault[1]) == NO_RECORD):
        reading.fault = stop[0], Unreadable(stop[1])
    elif chunk.last and lines[-1].strip():
        reading.open_line = last_line
    return reading


def read_lines(
    file: str, first: int, lines: list[str], additions: Additions, followed: bool = False
) -> Reading:
    def locate(number: int) -> tuple[int, str, str]:
        return number, "", lines[number - first] if 0 <= number - first < len(lines) else ""

    reader = _Reader(Reading(file, first, locate), lines, first, followed)
    try:
        reader.read(additions)
    except (Unreadable, PluginError) as error:
        reader.reading.fault = getattr(error, "line", None) or reader.number, error
    return reader.reading


class _Reader:
    def __init__(self, reading: Reading, lines: list[str], first: int, followed: bool) -> None:
        self.reading, self.lines, self.first, self.followed = reading, lines, first, followed
        self.number = first

    def read(self, additions: Additions) -> None:
        reading, top = self.reading, Header()
        title, body, waiting = self._top(top)
        self.number = reading.line
        reading.book = book = top.rulebook(additions)
        reading.game = book.game.name
        if title is not None:
            self.number = title[0]
            self._refuse_unless_title(book, title[1])
        for self.number in waiting:
            self._line(book, self.lines[self.number - self.first])
        known, moves, numbers = book.language.lines, reading.moves, reading.lines
        for number, line in enumerate(self.lines[body - self.first :], body):
            move = known.get(line)
            if move is None:
                self.number = number
                move = self._line(book, line)
                if move is None:
                    continue
                remember(known, line, move)
            moves.append(move)
            numbers.append(number)

    def _top(self, top: Header) -> tuple[tuple[int, str] | None, int, list[int]]:
        """Read the header. Gives any title, the first move's line, and lines that need the game."""
        title, waiting, reading = None, [], self.reading
        for number, line in enumerate(self.lines, self.first):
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
                    reading.line, reading.game = self.number, top.game
            elif word == "tag":
                reading.tags.append(notation.tag(text))
            elif word is not None:
                waiting.append(self.number)
            else:
                self._refuse_misspelt_header(head, top)
                return title, self.number, waiting
        if top.game is None:
            raise self._outside_a_game(title)
        return title, self.first + len(self.lines), waiting

    def _refuse_misspelt_header(self, head: str | None, top: Header) -> None:
        """A slip that ends the header early must be named before what the lost lines would mend."""
        for line in self.lines[self.number - self.first + 1 :][:3]:
            parts = notation.parts_of(line)
            if parts and parts[0] and notation.header_word(parts[0]) in header.WORDS and head:
                message = unknown("word", head.strip(), HEADERS)
                if message.endswith("?") and fold(head) not in map(fold, top.seats or ()):
                    raise Unreadable(message)

    def _outside_a_game(self, title: tuple[int, str] | None) -> Unreadable:
        head, text = notation.parts_of(self.lines[self.number - self.first]) or (None, "")
        if head is not None and (guess := unknown("word", head.strip(), ["game"])).endswith("?"):
            return Unreadable(guess)
        if title is not None and (self.followed or title[1].lower().startswith("game ")):
            self.number, text = title
        elif head is None:
            self.number = title[0] if title else self.first
            return Unreadable(NO_RECORD)
        else:
            text = f"{head}:{text}".strip()
        return Unreadable(f"{shown(text)} stands outside a record, which starts with 'game: NAME'")

    def _line(self, book: Rulebook, line: str) -> Typed | None:
        if (parts := notation.parts_of(line)) is None:
            return None
        head, text = parts
        if head is None:
            rest = self.lines[self.number - self.first + 1 :]
            if not self.followed or any(map(notation.parts_of, rest)):
                raise Unreadable(titles.no_colon(book, text))
            self._refuse_unless_title(book, text)
            return None
        if head in book.actors and '"' not in head:
            seat = head
        elif (word := notation.header_word(head)) is not None:
            self._own_line(book, word, text)
            return None
        else:
            seat = _actor(book, head)
        words, answer = notation.action_and_answer(text)
        action = book.language.action(seat, words)
        return seat, action, None if answer is None else book.language.answer(action, answer)

    def _own_line(self, book: Rulebook, word: str, text: str) -> None:
        reading = self.reading
        if word == "tag":
            reading.tags.append(notation.tag(text))
        elif word == "chance":
            deck, listed = book.game.deck, reading.chance.setdefault(len(reading.moves), [])
            for what, value in notation.outcomes(text):
                value = deck.read(value) if deck and what == "card" else value
                listed.append((self.number, f"{what} {value}"))
        elif word != "result":
            raise Unreadable(f"'{word}:' belongs at the top of a record, before its first move")
        elif reading.result is not None:
            raise Unreadable(
                f"the result is given twice; the first is on line {reading.result.line}"
            )
        else:
            kind, names = notation.result(text)
            winners = {_side(book, name) for name in names}
            sides = tuple(side for side in book.setup.sides if side in winners)
            reading.result = Result(self.number, kind, sides)

    def _refuse_unless_title(self, book: Rulebook, text: str) -> None:
        earlier = map(notation.parts_of, reversed(self.lines[: self.number - self.first]))
        if titles.could_be_play(book, text, next(filter(None, earlier), None)):
            raise Unreadable(
                f"{titles.no_colon(book, text)} (if it is a title, put # in front of it)"
            )


def _actor(book: Rulebook, head: str) -> str:
    actors = {fold(actor): actor for actor in (*book.setup.seats, TABLE)}
    name = unquote(notation.without_number(head))
    if found := actors.get(fold(unquote(head))) or actors.get(fold(name)):
        return found
    message = unknown("seat", name, [*actors.values(), *HEADERS])
    raise Unreadable(message if message.endswith("?") else unknown("seat", name, actors.values()))


def _side(book: Rulebook, name: str) -> str:
    setup = book.setup
    sides = {seat: setup.side_of(seat) for seat in setup.seats} | {s: s for s in setup.sides}
    for known, side in reversed(sides.items()):
        if fold(known) == fold(name):
            return side
    raise Unreadable(unknown("side", name, sides))
