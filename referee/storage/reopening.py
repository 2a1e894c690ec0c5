"""A match again from its journal, mending whatever a crash left at the end."""

import codecs
import os
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path

from referee.encoding import decode_blocks, encoding_named
from referee.errors import Unreadable
from referee.match.engine import Engine, Position
from referee.match.sources import Source
from referee.record import Move, result_of
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import chunks
from referee.rulebook.given import GivenTerms
from referee.storage.journal import Journal, JournalError
from referee.storage.resuming import read_to_resume, rebuilt
from referee.text import printable

_MOST_SET_ASIDE = 10_000
_BINARY = getattr(os, "O_BINARY", 0)


def reopened(
    path: str | os.PathLike[str], source: Source, given: GivenTerms, encoding: str | None = None
) -> Engine:
    encoding = encoding_named(encoding)
    journal = Journal(path, create=False)
    try:
        held = journal.read()
        whole, tail = _split(held, encoding)
        parsed = read_to_resume(whole, given)
        engine = rebuilt(parsed)
        # Only now is the file known to be a record, and ours to change.
        lines = whole.split("\n")[:-1]
        if tail.strip().startswith("#"):
            lines.append(tail)
        elif tail.strip():
            lines.append(f"# torn: {tail}")
            # The line may hold a secret, so the warning does not quote it.
            warnings.warn(
                f"{journal.name}:{len(lines)}: the last line has no end, so it may be cut off; "
                "it is not played, and is set aside in the file as a comment",
                stacklevel=3,
            )
        _mend(lines, parsed, engine.position)
        text = "".join(f"{line}\n" for line in lines)
        if text.encode() != held:
            # Whoever chose the encoding may have been wrong, and the new bytes cannot tell.
            if not _is_utf_8_so_far(held):
                _keep_original(journal.name, held)
            journal.rewrite(text)
        journal.keep_private()
        engine.journal = journal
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
    tail = text[end:].replace("\0", "").replace("\ufeff", "")
    return text[:end], printable(tail[:_MOST_SET_ASIDE])


def _is_utf_8_so_far(held: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(held.rstrip(b"\0"))
    except UnicodeDecodeError:
        return False
    return True


def _keep_original(name: str, held: bytes) -> None:
    """Copy the journal to `NAME.original`, or if that is taken to `NAME.original-2` and so on."""
    for number in count(1):
        path = Path(f"{name}.original" + (f"-{number}" if number > 1 else ""))
        try:
            handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, 0o600)
        except FileExistsError:
            continue
        except OSError as error:
            raise _not_kept(name, error) from None
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(held)
                file.flush()
                os.fsync(handle)
        except OSError as error:
            with suppress(OSError):
                path.unlink()
            raise _not_kept(name, error) from None
        return


def _not_kept(name: str, error: OSError) -> JournalError:
    problem = f"it is not UTF-8, and the original cannot be kept beside it: {error.strerror}"
    return JournalError(error.errno, problem, name)


def _mend(lines: list[str], parsed: ParsedRecord, now: Position) -> None:
    """Make the lines such that whatever is played next can follow them."""
    if now.paused and parsed.moves and parsed.moves[-1][2] is not None:
        # The answer told of rolls that never reached the file, and the new ones may differ.
        seat, action, _ = parsed.moves[-1]
        lines[parsed.lines[-1] - 1] = str(Move(seat, str(action))).removesuffix("\n")
    if now.state.outcome is None and parsed.result is not None:
        del lines[parsed.result.line - 1]
    elif now.state.outcome is not None and parsed.result is None:
        lines.append(f"result: {result_of(now.state.outcome)}")
