"""A match again from its journal, mending whatever a crash left at the end."""

import codecs
import os
import re
import warnings
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from attrs import evolve

from referee.encoding import decode_blocks, encoding_named
from referee.errors import Unreadable
from referee.match.engine import Engine
from referee.match.sources import Source, TableDice
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import chunks
from referee.rulebook.given import GivenTerms
from referee.storage.journal import Journal, JournalError
from referee.storage.journal_keeper import JournalKeeper
from referee.storage.journal_text import JournalText
from referee.storage.resuming import read_to_resume, rebuilt, source_for
from referee.text import masked, printable

_MOST_SET_ASIDE = 10_000
_WRITTEN_BY_A_MATCH = re.compile(r"^game: .+\nformat: .+\nrevisions: .+\nseats: ", re.MULTILINE)


def reopened(
    path: str | os.PathLike[str],
    chance: Source | None,
    given: GivenTerms,
    encoding: str | None = None,
) -> Engine:
    encoding = encoding_named(encoding)
    journal = Journal(path, create=False)
    try:
        held = journal.read()
        whole, tail = _split(held, encoding)
        is_comment = tail.strip().startswith("#")
        if is_comment or (tail.strip() and not _WRITTEN_BY_A_MATCH.search(whole)):
            whole, torn = f"{whole}{tail}\n", ""
        else:
            torn = printable(tail[:_MOST_SET_ASIDE]) if tail.strip() else ""
        parsed = read_to_resume(whole, given)
        engine = rebuilt(parsed)
        if (
            tail.strip()
            and not torn
            and "#" not in masked(tail)
            and not engine.position.state.outcome
        ):
            _refuse_if_played(parsed, whole.count("\n"))
        # Only now is the file known to be a record, and ours to change.
        lines = JournalText(whole, parsed)
        if torn:
            lines.add(f"# torn: {torn}")
            number = whole.count("\n") + 1
            # The line may hold a secret, so the warning does not quote it.
            warnings.warn(
                f"{journal.name}:{number}: the last line has no end, so it may be cut off; "
                "it is not played, and is set aside in the file as a comment",
                stacklevel=3,
            )
        lines.mend(engine.position)
        source = chance or source_for(parsed, engine.position, crashed=bool(torn))
        continuity = evolve(engine.continuity(engine.position), real_dice=source == TableDice())
        if continuity != parsed.continuity:
            lines.say(continuity)
        text = str(lines)
        if text.encode() != held:
            # Whoever chose the encoding may have been wrong, and the new bytes cannot tell.
            if not _is_utf_8_so_far(held):
                _keep_original(journal.name, held)
            journal.rewrite(text)
        journal.keep_private()
        engine.keeper = JournalKeeper(journal.name, journal)
        engine.hand_over(source)
    except BaseException:
        journal.close()
        raise
    return engine


def _split(held: bytes, encoding: str | None) -> tuple[str, str]:
    """The whole lines, and what follows them."""
    if held.startswith(b"\x1f\x8b"):
        raise Unreadable("a journal cannot be compressed; unpack it first", code="journal-gzip")
    # A power cut can leave zeros where the data never arrived. UTF-16 has zeros of its own.
    written, text = held.rstrip(b"\0"), ""
    try:
        for block in decode_blocks([held if b"\0" in written else written], encoding):
            text += block
    except Unreadable as error:
        if error.code != "cut-off-character":
            raise
        text += "\ufffd"
    if next(chunks("", iter([text[:4096]]))).is_json:
        problem = "a journal is in the notation, not JSON; `referee convert` turns it back"
        raise Unreadable(problem, code="journal-json")
    end = text.rfind("\n") + 1
    return text[:end], text[end:].replace("\0", "").replace("\ufeff", "")


def _refuse_if_played(parsed: ParsedRecord, line: int) -> None:
    """In a typed record, a move without its newline may be whole, or a later crash's doing."""
    outcomes = parsed.chance.get(len(parsed.moves), ())
    if line in (*parsed.lines[-1:], *(number for number, _ in outcomes)):
        problem = (
            "the last line has no end, so it may be cut off; "
            "if it is whole, add a newline after it, and otherwise delete it"
        )
        raise Unreadable(problem, line, code="cut-off")


def _is_utf_8_so_far(held: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(held.rstrip(b"\0"))
    except UnicodeDecodeError:
        return False
    return True


def _keep_original(name: str, held: bytes) -> None:
    """Copy the journal to `NAME.original`, or if that is taken to `NAME.original-2` and so on."""
    names = (f"{name}.original" + (f"-{number}" if number > 1 else "") for number in count(1))
    path = Path(next(each for each in names if not os.path.lexists(each)))
    try:
        with ExitStack() as unless_written:
            path.touch(0o600, exist_ok=False)
            unless_written.callback(path.unlink)
            with path.open("wb") as file:
                file.write(held)
                file.flush()
                os.fsync(file.fileno())
            unless_written.pop_all()
    except OSError as error:
        problem = f"it is not UTF-8, and the original cannot be kept beside it: {error.strerror}"
        raise JournalError(error.errno, problem, name) from None
