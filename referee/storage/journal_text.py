"""Changes a journal's text line by line, so that whatever people wrote in it stays."""

from referee.continuity import Continuity
from referee.match.engine import Position
from referee.match.recording import as_move
from referee.record import Move, result_of
from referee.records.check.attempts import fault_in_attempt
from referee.records.check.replay import replay
from referee.records.read import header, notation
from referee.records.read.parsed import ParsedRecord
from referee.text import masked


class JournalText:
    """The whole lines of a record, by their numbers in `parsed`. `str()` is the new text."""

    def __init__(self, text: str, parsed: ParsedRecord) -> None:
        self._parsed = parsed
        self._lines = dict(enumerate(text.split("\n")[:-1], 1))
        self._added: list[str] = []

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in (*self._lines.values(), *self._added))

    def add(self, line: str) -> None:
        self._added.append(line)

    def mend(self, now: Position) -> None:
        """Make the lines such that whatever is played next can follow them."""
        parsed, outcome = self._parsed, now.state.outcome
        if now.paused and parsed.moves and parsed.moves[-1][2] is not None:
            # The answer told of rolls that never reached the file, and the new ones may differ.
            seat, action, _ = parsed.moves[-1]
            self._replace(parsed.lines[-1], str(Move(seat, str(action))).removesuffix("\n"))
        if outcome is None and parsed.result is not None:
            self._replace(parsed.result.line, "")
        elif outcome is not None and parsed.result is None:
            self.add(f"result: {result_of(outcome)}")

    def go_back(self, to: Position) -> None:
        """Take out the steps after a position. An attempt that no longer fits becomes a comment."""
        parsed, book = self._parsed, self._parsed.book
        assert book is not None
        # A typed record may write out forced moves and leave out implied ones.
        steps = [
            (step.number, result.entry)
            for step in replay(parsed, book)
            if step.result
            for result in (*step.earlier, step.result)
        ]
        first, last_kept = steps[to.steps][0], steps[to.steps - 1][0]
        kept = [entry for number, entry in steps[: to.steps] if number == last_kept]
        # What the later lines implied has to be written out, once they are gone.
        written = ""
        if kept[1:] or first == last_kept:
            first, written = last_kept, "".join(str(as_move(book, entry)) for entry in kept)
        for move, line in enumerate(parsed.lines[first - 1 :], first):
            for number in {line, *(number for number, _ in parsed.chance.get(move, ()))}:
                self._replace(number, written if number == parsed.lines[first - 1] else "")
        for attempt in parsed.attempts:
            if attempt.line > parsed.lines[first - 1] and fault_in_attempt(book, attempt, to.state):
                self._lines[attempt.line] = f"# before a take-back: {self._lines[attempt.line]}"
        if parsed.result is not None:
            self._replace(parsed.result.line, "")

    def say(self, continuity: Continuity) -> None:
        """Put these `to resume:` lines at the end of the header, in place of any others."""
        last = self._parsed.line
        for number, line in list(self._lines.items()):
            head, _ = notation.parts_of(line) or (None, "")
            word = None if head is None else notation.header_word(head)
            if word == "to resume":
                self._replace(number, "")
            elif word in (*header.WORDS, "tag"):
                last = number
            elif head is not None:
                break
        self._lines[last] += "".join(f"\nto resume: {line}" for line in continuity.lines())

    def _replace(self, number: int, text: str) -> None:
        """A comment at the end of the line stays."""
        line = self._lines[number]
        _, mark, comment = masked(line).partition("#")
        if kept := f"{text.rstrip()} {line[-len(mark + comment) :] if mark else ''}".strip():
            self._lines[number] = kept
        else:
            del self._lines[number]
