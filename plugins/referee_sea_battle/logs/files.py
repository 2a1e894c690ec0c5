"""From a file, or standard input, to a log, by whichever reader its form needs."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from referee import Unreadable
from referee.rules import Fault
from referee.tables import decode_text
from referee.text import printable, tidy
from referee_sea_battle.logs.doubts import doubts_in
from referee_sea_battle.logs.json_form import JsonReader
from referee_sea_battle.logs.lines import by_lines
from referee_sea_battle.logs.log import Flags, LogFile, LogLine, Patterns
from referee_sea_battle.logs.patterns import LONGEST_LINE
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


def read_file(file: str, words: Vocabulary, flags: Flags, patterns: Patterns) -> LogFile:
    """The log, which may have doubts and gaps."""
    text = None if _WORKBOOK.search(file) else _text_of(file, flags.encoding)
    lines = [tidy(s) if len(s) <= LONGEST_LINE else s for s in (text or "").split("\n")]
    log, is_described = (
        LogFile(file, lines, words, flags),
        bool(patterns.shots or patterns.placements),
    )
    if text and not is_described and _STARTS_AS_JSON.match(bare := _COMMENT.sub("", text)):
        JsonReader(log).read(bare)
        for number, line in enumerate(lines, 1) if bare != text else ():
            if _COMMENT.match(line):
                log.leave_or_skip(number, line)
    elif text is None or (not is_described and has_a_header(text)):
        read_rows(log, text)
    else:
        return by_lines(log, patterns)
    log.doubts = doubts_in(log)
    return log


def refuse_if_unsure(log: LogFile) -> None:
    """Raise if the log is in doubt, or shows that something was lost."""
    if log.doubts:
        raise question(log)
    if not any(log.entries):
        problem = "{file} holds no shot and no ship: no line looks like 'Ann fires at B7: hit'"
        problem = problem if any(log.lines) else "{file} is empty"
        raise Unreadable(problem, code="no-shots", file=log.file)
    log.refuse_gaps()


def _text_of(file: str, encoding: str | None) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read((_MOST_MIB << 20) + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        problem = "{file} cannot be read: {cause}"
        raise Unreadable(problem, code="cannot-read", file=file, cause=cause) from None
    if len(data) > _MOST_MIB << 20 or max(map(data.count, b"\r\n")) > _MOST_LINES:
        problem = "{file} is past the limit of {most} MiB or {lines:,} lines; split it"
        raise Unreadable(problem, code="file-too-big", file=file, most=_MOST_MIB, lines=_MOST_LINES)
    try:
        text = _NO_PART_OF_A_LOG.sub("", decode_text(data, encoding=encoding))
    except Unreadable as error:
        raise (LogLine(file, error.line).refusal(error.fault) if error.line else error) from None
    if found := _NOT_TEXT.search(text):
        problem = "{character} is not text; save the file as plain UTF-8"
        fault = Fault("not-text", problem, character=printable(found[0]))
        raise LogLine(file, text.count("\n", 0, found.start()) + 1).refusal(fault)
    return text
