"""From a file, or standard input, to a log, by whichever reader its form needs."""

import codecs
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from referee import Unreadable
from referee.rules import Fault
from referee.tables import read_text
from referee.text import printable, tidy
from referee_sea_battle.logs.json_form import STARTS_AS_JSON, JsonReader
from referee_sea_battle.logs.layouts import LayoutReader
from referee_sea_battle.logs.lines import LIKE_A_CELL, LineReader, Patterns
from referee_sea_battle.logs.log import Log
from referee_sea_battle.logs.suggesting import suggestion
from referee_sea_battle.logs.tables import read_rows
from referee_sea_battle.logs.words import results_in
from referee_sea_battle.state import Settings

# Colours, moves of the cursor, a window's title, and the bell.
_TERMINAL_CODE = re.compile(
    rb"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+|\(B|[0-~])|[\x07\x08]"
)
_STARTS_AS_ROWS = re.compile(r'\s*+\[\s*+[\["]')
_AROUND_JSON = re.compile(r"^[ \t]*+(?:```|//|#).*", re.M)
_MOST_BYTES = 16 * 1024 * 1024
_WORKBOOK = re.compile(r"\.xls[xm](?:#|$)", re.I)


def read_log(file: str, settings: Settings, patterns: Patterns | None = None) -> Log:
    with _without_terminal_codes(file) as path:
        text = "" if _WORKBOOK.search(file) else read_text(path)
        lines = [tidy(line) for line in text.split("\n")]
        if patterns:
            log = LineReader(patterns, settings.fleet.size).read(file, lines)
        elif STARTS_AS_JSON.match(bare := _AROUND_JSON.sub("", text)):
            log = JsonReader(file, settings).read(bare)
        else:
            log = _table_or_layout(path, file, lines, settings)
    if not log.games:
        raise _nothing_read(file, lines, settings, patterns is not None)
    log.texts[file] = lines
    return log


def _table_or_layout(path: str, file: str, lines: Sequence[str], settings: Settings) -> Log:
    try:
        table = read_rows(path, file, settings.fleet)
    except Unreadable as error:
        # The x's of a grid look like headings.
        if error.code != "column-twice":
            raise
        if not (drawn := LayoutReader(file, settings).read(lines)).games:
            raise
        return drawn
    if table:
        return table
    if any(LIKE_A_CELL.search(line) and results_in(line) for line in lines):
        # To judge only the fleets of a whole game's log would pass its shots unseen.
        return Log()
    layout = LayoutReader(file, settings).read(lines)
    if not layout.games and _STARTS_AS_ROWS.match(text := "\n".join(lines)):
        return JsonReader(file, settings).read(text)
    return layout


def _nothing_read(file: str, lines: Sequence[str], settings: Settings, tried: bool) -> Unreadable:
    text = "\n".join(lines)
    if not tried and (STARTS_AS_JSON.match(text) or _STARTS_AS_ROWS.match(text)):
        problem = "{file} holds no grid, and no object with the key 'cell', or 'x' and 'y'"
        return Unreadable(problem, code="no-shots-in-json", file=file)
    problem = (
        "no line of {file} matches the pattern"
        if tried
        else "{file} holds no shots as a table or as JSON, and no fleet; other logs need --pattern"
    )
    if not any(lines) and not _WORKBOOK.search(file):
        return Unreadable("{file} is empty", code="empty-log", file=file)
    if (pattern := suggestion(lines, settings)) is None:
        problem += "; no line looks like a shot, as 'Ann fires at B7: hit' does"
        return Unreadable(problem, code="no-shots", file=file)
    problem += "; try --pattern {typed}"
    if "{x}" in pattern:
        problem += ", where {{x}} is the column and {{y}} the row"
    return Unreadable(
        problem, code="no-match", file=file, pattern=pattern, typed=shlex.quote(pattern)
    )


@contextmanager
def _without_terminal_codes(file: str) -> Iterator[str]:
    """A path for the core's readers, which refuse control characters and take no stream."""
    data = _bytes_of(file)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and b"\x1b" in data:
        data = data.decode("utf-16", "replace").encode()
    if file != "-" and (b"\x1b" not in data or b"\0" in data or len(data) > _MOST_BYTES):
        yield file
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        is_text = b"\0" not in data and len(data) <= _MOST_BYTES
        copy.write_bytes(_TERMINAL_CODE.sub(b"", data) if is_text else data)
        try:
            yield str(copy)
        except Unreadable as error:
            message = error.message.replace(str(copy), printable(file))
            facts = error.facts | {"file": file}
            raise Unreadable(Fault(error.code, lambda **_: message, **facts)) from None


def _bytes_of(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(_MOST_BYTES + 1)
    try:
        # A pipe can be read only once.
        if not Path(file).is_file():
            return b""
        with Path(file).open("rb") as stream:
            return stream.read(_MOST_BYTES + 1)
    except (OSError, ValueError):
        # The core's reader will say why.
        return b""
