"""The shape of one line of notation, before any game gives it a meaning."""

import re
from collections.abc import Callable

from referee.errors import Unreadable
from referee.faults import Fault
from referee.record import Tag
from referee.rulebook.terms import HEADER_WORDS
from referee.text import ARROW, QUOTED, composed, control_in, fold, masked, split, tidy, unquote

MOVE_NUMBER = re.compile(r"\s*[0-9]+\s*[.)]+\s*")

_ODD_BREAK = r"([\v\f\x85\u2028\u2029])[^\S\v\f\x85\u2028\u2029]*+\S"
_OUTCOME = r"(?i)(d[0-9]{1,9})[ _=-]+([0-9]{1,9})|(card)[ _=-]+(.+)"
_WIN = r"(?i)[ _-](?:wins|win|won)\Z"
_REFUSED = re.compile(r"[\s\ufeff]*\(\s*refused(?:[\s:]+([^()\s][^()]*+)?)?\)", re.IGNORECASE)
_OTHER_RESULTS = ("draw", "complete", "unfinished")


def parts_of(line: str) -> tuple[str | None, str] | None:
    """What stands before and after the colon. With no colon the first is None; blank is None."""
    hidden = masked(line)
    end = hidden.find("#")
    if end < 0:
        end = len(line)
    elif odd := re.search(_ODD_BREAK, line[end:]):
        problem = "a comment runs on past the line break {got:quoted}; use a plain one"
        raise Unreadable(problem, code="odd-line-break", got=odd[1])
    colon = hidden.find(":", 0, end)
    if colon < 0:
        text = tidy(line[:end])
        return (None, text) if text else None
    head = line[:colon].replace("\ufeff", "")
    return head, line[colon + 1 : None if header_word(head) == "tag" else end]


def without_number(head: str) -> str:
    number = MOVE_NUMBER.match(head)
    return head[number.end() :] if number else head


def header_word(head: str) -> str | None:
    return HEADER_WORDS.get(fold(without_number(head)))


def action_and_answer(text: str) -> tuple[str, str | None]:
    arrow = ARROW.search(masked(text))
    if arrow is None:
        return text, None
    if not tidy(text[arrow.end() :]):
        problem = "nothing follows the arrow; give the answer, or leave the arrow out"
        raise Unreadable(problem, code="empty-answer")
    return text[: arrow.start()], text[arrow.end() :]


def attempt(text: str) -> tuple[str | None, str] | None:
    """The rule, if any, and the words of `(refused RULE) WORDS`. None if it is no attempt."""
    found = _REFUSED.match(text)
    return found and (found[1] and tidy(found[1]), text[found.end() :].strip())


def plain(text: str) -> str:
    """A name or a value, out of its quotes."""
    text = text.strip().strip("\ufeff")
    if '"' in masked(text):
        raise Unreadable(
            "a quotation mark is not closed in {got:quoted}", code="open-quote", got=text
        )
    return _on_one_line(unquote(text))


def free(text: str) -> str:
    """Words that need follow no rule, but for fitting on a line."""
    return _on_one_line(composed(text))


def _on_one_line(text: str) -> str:
    if found := control_in(text):
        problem = "{got:quoted} is a control character, or no character at all"
        raise Unreadable(problem, code="control-character", got=found)
    return text


def names(text: str) -> list[str]:
    return [plain(name) for name in split(text)]


def _name_and_value(text: str, word: str) -> tuple[str, str]:
    equals = masked(text).find("=")
    if equals < 0 or not (name := plain(text[:equals])).strip():
        problem = "expected '{word}: NAME = VALUE', not {got:quoted}"
        raise Unreadable(problem, code="expected-name-and-value", word=word, got=text.strip())
    return name, text[equals + 1 :].strip()


def option(text: str) -> tuple[str, str]:
    name, value = _name_and_value(text, "option")
    if QUOTED.fullmatch(value):
        return name, plain(value)
    # Spaces inside a quoted name are part of it.
    return name, _on_one_line(value if '"' in value else tidy(value))


def tag(text: str) -> Tag:
    name, value = _name_and_value(text, "tag")
    value = unquote(value) if QUOTED.fullmatch(value) else composed(value)
    return Tag(name, _on_one_line(value))


def format_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text := tidy(text)) or int(text) < 1:
        problem = "expected the format as a whole number from 1 up, not {got:quoted}"
        raise Unreadable(problem, code="bad-format", got=text)
    return int(text)


def outcomes(text: str) -> list[tuple[str, str]]:
    """`d6 4, card QH` as kinds and values."""
    return [outcome(item if '"' in item else tidy(item)) for item in split(text) or [""]]


def outcome(text: str, card_name: Callable[[str], str] = plain) -> tuple[str, str]:
    if (found := re.fullmatch(_OUTCOME, text)) is None:
        problem = "expected an outcome such as 'd6 4' or 'card QH', not {got:quoted}"
        raise Unreadable(problem, code="expected-outcome", got=text)
    die, face, _, card = found.groups()
    return (die.lower(), str(int(face))) if die else ("card", card_name(card))


def result(text: str) -> tuple[str, list[str]]:
    """The kind of result, and the names of any winners."""
    if fold(text) in _OTHER_RESULTS:
        return fold(text), []
    text = text.strip() if '"' in text else tidy(text)
    if (win := re.search(_WIN, text)) and (winners := names(text[: win.start()])):
        return "win", winners
    guesses = [f"{text.rpartition(' ')[0] or 'SIDE'} wins", *_OTHER_RESULTS]
    raise Unreadable(Fault.unknown("result", text, guesses))
