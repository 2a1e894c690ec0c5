"""From a file, or standard input, to a log, by whichever reader its form needs."""

import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from attrs import frozen

from referee import Unreadable
from referee.rules import Fault
from referee.tables import decode_text
from referee.text import printable, tidy
from referee_sea_battle.logs.doubts import Doubt, doubts_in
from referee_sea_battle.logs.json_form import JsonReader
from referee_sea_battle.logs.lines import LineReader, Patterns
from referee_sea_battle.logs.log import Line, Log, Piece
from referee_sea_battle.logs.patterns import LONGEST_LINE, Pattern
from referee_sea_battle.logs.suggesting import question
from referee_sea_battle.logs.tables import has_a_header, read_rows
from referee_sea_battle.logs.words import Vocabulary

# Colours, moves of the cursor, a window's title, the bell, DOS's last byte and Markdown's fence.
_NO_PART_OF_A_LOG = re.compile(
    r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+|\(B|[0-~])"
    r"|[\x07\x08\ufeff]|\x1a\Z|```\w{0,6}$",
    re.M,
)
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x1b\x7f]")
_STARTS_AS_JSON = re.compile(
    r"""\s*+ (?: (?:\[\s*+)*+ \{\s*+ ["}]   # an object, in lists or not
               | \[\s*+ \[ (?!\s*+')        # rows, unless Python printed them
               | \[\s*+ "[^"]{3,}+" \s*+ ,  # rows as strings
             )""",
    re.X,
)
_COMMENT = re.compile(r"^[ \t]*+(?://|#).*", re.M)
_WORKBOOK = re.compile(r"\.xls[xm](?:#|$)", re.I)
_MOST_MIB = 16
_MOST_LINES = 1_048_576


@frozen
class FileReader:
    """How to read any file of one import. With `solitaire`, shots are known to need no seat."""

    words: Vocabulary
    skip: Sequence[Pattern]
    strict: bool
    solitaire: bool
    encoding: str | None

    def read(self, file: str, patterns: Patterns) -> tuple[Log, list[Doubt], Unreadable | None]:
        """The log, its doubts, and the error that has to stop the run, if there is one."""
        text = None if _WORKBOOK.search(file) else self._text_of(file)
        lines = [tidy(s) if len(s) <= LONGEST_LINE else s for s in (text or "").split("\n")]
        log, reread = Log(file, lines, self.words, self.skip), None
        is_described = bool(patterns.shots or patterns.placements)
        if text and not is_described and _STARTS_AS_JSON.match(bare := _COMMENT.sub("", text)):
            JsonReader(log).read(bare)
            for number, line in enumerate(lines, 1) if bare != text else ():
                if _COMMENT.match(line) and not log.skips(number, line):
                    log.leave(number, Piece(line))
            doubts = doubts_in(log, (), self.strict, self.solitaire)
        elif text is None or (not is_described and has_a_header(text)):
            read_rows(log, text, self.encoding)
            doubts = doubts_in(log, (), self.strict, self.solitaire)
        else:
            reread = partial(self._by_lines, file, lines)
            log, doubts = reread(patterns)
        if doubts:
            return log, doubts, question(log, doubts, patterns, reread)
        if not any(log.entries):
            problem = "{file} holds no shot and no ship: no line looks like 'Ann fires at B7: hit'"
            fault = Fault("no-shots", problem if any(log.lines) else "{file} is empty", file=file)
            return log, [], Unreadable(fault)
        try:
            log.refuse_gaps()
        except Unreadable as error:
            return log, [], error
        return log, [], None

    def _by_lines(self, file: str, lines: list[str], patterns: Patterns) -> tuple[Log, list[Doubt]]:
        reader = LineReader(log := Log(file, lines, self.words, self.skip), patterns)
        reader.read()
        return log, doubts_in(log, reader.heads.values(), self.strict, self.solitaire)

    def _text_of(self, file: str) -> str:
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
                data = stream.read((_MOST_MIB << 20) + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            problem = "{file} cannot be read: {cause}"
            raise Unreadable(problem, code="cannot-read", file=file, cause=cause) from None
        if len(data) > _MOST_MIB << 20 or max(map(data.count, b"\r\n")) > _MOST_LINES:
            problem = "{file} is past the limit of {most} MiB or {lines:,} lines; split it"
            raise Unreadable(
                problem, code="file-too-big", file=file, most=_MOST_MIB, lines=_MOST_LINES
            )
        try:
            text = _NO_PART_OF_A_LOG.sub("", decode_text(data, encoding=self.encoding))
        except Unreadable as error:
            raise (Line(file, error.line).refusal(error.fault) if error.line else error) from None
        if found := _NOT_TEXT.search(text):
            problem = "{character} is not text; save the file as plain UTF-8"
            fault = Fault("not-text", problem, character=printable(found[0]))
            raise Line(file, text.count("\n", 0, found.start()) + 1).refusal(fault)
        return text
