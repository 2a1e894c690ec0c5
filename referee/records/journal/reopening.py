"""A match again from its journal, mending whatever a crash left at the end."""

import os
import warnings
from io import BytesIO

from referee.errors import Unreadable
from referee.match.engine import Engine, Position
from referee.match.sources import Source
from referee.records.journal.file import Journal
from referee.records.journal.resuming import read_to_resume, rebuilt
from referee.records.read.files import blocks_of, decode
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import chunks
from referee.records.record import Move, result_of
from referee.rulebook.given import GivenTerms
from referee.text import printable

_MOST_SET_ASIDE = 10_000


def reopened(path: str | os.PathLike[str], source: Source, given: GivenTerms) -> Engine:
    journal = Journal(path, create=False)
    try:
        held = journal.read()
        whole, tail = _split(held)
        parsed = read_to_resume(whole, given)
        engine = rebuilt(parsed)
        # Only now is the file known to be a record, and ours to change.
        lines = decode(whole)[0].split("\n")[:-1]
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
            journal.rewrite(text)
        journal.keep_private()
        engine.journal = journal
        engine.hand_over(source)
    except BaseException:
        journal.close()
        raise
    return engine


def _split(held: bytes) -> tuple[bytes, str]:
    """The whole lines, and what follows them."""
    if held.startswith(b"\x1f\x8b"):
        raise Unreadable("a journal cannot be compressed; unpack it first")
    data = b"".join(blocks_of(BytesIO(held)))
    if next(chunks("", iter([data[:4096]]))).is_json:
        raise Unreadable("a journal is in the notation, not JSON; `referee convert` turns it back")
    end = data.rfind(b"\n") + 1
    # A power cut can leave zeros where the data never arrived.
    tail = data[end:].decode(errors="replace").replace("\0", "").replace("\ufeff", "")
    return data[:end], printable(tail[:_MOST_SET_ASIDE])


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
