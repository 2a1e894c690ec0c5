"""Sees that what a caller puts at the head of a record can be read again."""

import unicodedata
from collections.abc import Mapping

from attrs import evolve

from referee import limits
from referee.errors import BadSetup
from referee.record import Tag, blank_record, header_lines
from referee.rulebook.given import as_name
from referee.rulebook.rulebook import Rulebook
from referee.text import control_in


def checked_tags(book: Rulebook, given: object) -> tuple[Tag, ...]:
    """The tags, once they and the rest of the header are found to fit a record."""
    pairs = list(given.items()) if isinstance(given, Mapping) else given or ()
    if not isinstance(pairs, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
    ):
        raise BadSetup("tags is a mapping from names to values, or pairs", "tag", code="bad-tags")
    tags = tuple(_tag(*pair) for pair in pairs)
    for line in header_lines(evolve(blank_record(book), tags=tags)):
        if len(line.encode()) > limits.LINE_BYTES:
            word = line.partition(":")[0]
            problem = "the record's line {line_start:quoted} would be past the limit of 256 KiB"
            raise BadSetup(problem, word, code="line-too-long", line_start=line[:80])
    return tags


def _tag(name: object, value: object) -> Tag:
    name, value = (unicodedata.normalize("NFC", as_name(part, "tag")) for part in (name, value))
    if not name.strip() or control_in(name + value):
        problem = "the tag {tag:quoted} needs a name, and must fit on one line"
        raise BadSetup(problem, "tag", code="bad-tag", tag=name)
    return Tag(name, value)
