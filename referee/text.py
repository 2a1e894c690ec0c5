"""Names and sentences as people type and read them."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

__all__ = [
    "QUOTED",
    "called",
    "count",
    "fold",
    "listing",
    "nearest",
    "one",
    "possessive",
    "printable",
    "quote",
    "shown",
    "split",
    "tidy",
    "unknown",
    "unquote",
]

QUOTED = re.compile(r'"(?:[^"]++|"")*+"|“[^“”]*+”')
"""Matches a name in double quotes."""

_CONTROL = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"

ARROW = re.compile(r"[-‐‑‒–—―−=]{1,2}>|[→⇒⟶➔➜]")
MOST_WORDS = 32  # A name of more words is written in quotes.

_DASH = "[‐‑‒–—―−﹘﹣－]"
_INVISIBLE = "[\ufeff\u200b\u2060\u00ad\u200e\u200f]"
_SEPARATORS = re.compile(r"[\s_-]+")
_NEEDS_QUOTES = re.compile(r'[#:,;=()\[\]"“”→⇒⟶➔➜]|[-=]>|^[0-9]+ ?[.)]|^[_-]|[_-]$')
_UNPRINTABLE = (
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff"
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # These reorder a line.
)
# A runner of GitHub Actions obeys `::` after leading space, and `##[` anywhere.
_RUNNER_COMMAND = r"\A\s*+:(?=:)|##\["


class Quoted(str):
    """A name that is in its quotes already, so that `quote` adds no more."""

    __slots__ = ()


def control_in(text: str) -> str | None:
    """The first character that has no place on a line, if there is one."""
    found = None if text.isprintable() else re.search(_CONTROL, text)
    return found[0] if found else None


def composed(text: str) -> str:
    """The text with its accents composed (NFC)."""
    if len(text) > 500 and not unicodedata.is_normalized("NFC", text):
        # Python sorts a run of accents in quadratic time, unless it is in order already.
        apart = "".join([unicodedata.normalize("NFD", letter) for letter in text])
        runs = groupby(apart, lambda letter: unicodedata.combining(letter) > 0)
        text = "".join(["".join(sorted(run, key=unicodedata.combining)) for _, run in runs])
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """The text with single spaces, plain hyphens and composed accents."""
    if not text.isascii():
        text = composed(re.sub(_INVISIBLE, "", re.sub(_DASH, "-", text)))
    return " ".join(text.split())


def fold(text: str) -> str:
    """What is left of a name without its case and separators, for comparing."""
    if text.isascii():
        text = text.lower()
        return text if text.isalnum() else _SEPARATORS.sub("", text)
    return composed(_SEPARATORS.sub("", tidy(text).casefold()))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for, if any is close."""
    from difflib import get_close_matches  # Only an error needs it.

    by_fold = {fold(name): name for name in known}
    close = get_close_matches(fold(word[:80]), by_fold, n=1, cutoff=0.65)
    return by_fold[close[0]] if close else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message that refuses `word` as a `what`, with the nearest valid word and the others."""
    names = list(known)
    return unknown_with(nearest(word, names), what, word, names)


def unknown_with(guess: str | None, what: str, word: str, names: list[str]) -> str:
    message = f"unknown {what} {shown(word)}"
    if guess:
        message += f"; did you mean {shown(guess)}?"
    elif len(names) > 16:
        message += f"; expected one such as {listing(names[:6], 'or')}"
    elif names:
        message += f"; expected {listing(names, 'or')}"
    return message


def shown(text: str) -> str:
    """A user's text, quoted and cut short, for use inside a message."""
    return f"'{printable(text if len(text) <= 60 else text[:57] + '...')}'"


def printable(text: str) -> str:
    """The text with whatever could drive a terminal or a CI runner spelt out, as `\\x1b`."""
    text = re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)
    return re.sub(_RUNNER_COMMAND, _last_escaped, text)


def json_line(data: object) -> str:
    """JSON on one line, which means the same with all that `printable` spells out escaped."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False)
    return re.sub(_RUNNER_COMMAND, _last_escaped, re.sub(_UNPRINTABLE, _last_escaped, text))


def _last_escaped(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\u{ord(found[0][-1]):04x}"


def listing(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """`A, B and C`. Past `most` items, the rest are counted."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def count(number: int, thing: str, things: str | None = None) -> str:
    """`1 shot`, `6 shots`."""
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def one(kind: str) -> str:
    """`a destroyer`, `an armored-cruiser`. It goes by the first letter; u is as in u-boat."""
    return f"{'an' if kind.lower().startswith(tuple('aeio')) else 'a'} {kind}"


def called(name: str) -> str:
    """A thing by its name: `the brig`, but `frigate-1`."""
    return name if name[-1:].isdigit() else f"the {name}"


def possessive(name: str) -> str:
    """`red's`, `allies'`."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def quote(name: str, *, always: bool = False) -> str:
    """The name as the notation writes it: in double quotes if it would otherwise be misread."""
    if type(name) is Quoted:
        return name
    always = always or not name or name.count(" ") >= MOST_WORDS
    if always or (not name.isalnum() and _NEEDS_QUOTES.search(name)) or tidy(name) != name:
        return '"' + name.replace('"', '""') + '"'
    return name


def unquote(text: str) -> str:
    """What a quoted name holds, or else the text tidied."""
    text = text.strip()
    if not QUOTED.fullmatch(text):
        return tidy(text)
    inner = text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
    return composed(inner)


def masked(text: str) -> str:
    """The text with quoted names blotted out, so that a search finds only real punctuation."""
    if '"' not in text and "“" not in text:
        return text
    return QUOTED.sub(lambda found: "x" * len(found[0]), text)


def split(text: str, separators: str = ",;") -> list[str]:
    """The non-empty items of a list, still quoted. Quotes and brackets protect a separator."""
    items, start, depth = [], 0, 0
    for found in re.finditer(f"[()\\[\\]{re.escape(separators)}]", masked(text)):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            items.append(text[start : found.start()])
            start = found.end()
    items.append(text[start:])
    return [item.strip() for item in items if item.strip()]
