"""The legal actions that words could mean, when they are not written as the game writes them.

Only the seat's own view is asked, so a suggestion tells it nothing that it does not know.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, product
from typing import NamedTuple

from referee.errors import PluginError, Unreadable, Violation, fault_in
from referee.faults import Fault
from referee.match.choosing import candidates
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.forms import Form
from referee.rules.view import AnyView
from referee.text import QUOTED, fold, listing, nearest, shown, tidy, unquote

_WORD = rf"{QUOTED.pattern}|[^\s,;]+|[,;]"
_FLOURISHES = "!?.…'`*"
# Words that could mean more than this mean nothing in particular.
_MOST_MEANT = 8
_LONGEST_TEXT, _MOST_READINGS = 300, 600
# A shorter word abbreviates nothing. One of this length, such as "the", names nothing either.
_SHORT = 3


class _Word(NamedTuple):
    """A word as it was `typed`, the `names` that it may be short for, and whether it is `spare`."""

    typed: str
    names: tuple[str, ...]
    spare: bool

    @property
    def is_filler(self) -> bool:
        return self.spare and not self.names and len(self.typed) <= _SHORT


def with_meanings(error: Unreadable, book: Rulebook, view: AnyView | None, text: str) -> Unreadable:
    """The error, with what the text could mean. There is no view while nothing can be played."""
    meant: list[str] = []
    if view is not None and len(text) <= _LONGEST_TEXT:
        words = _Meanings(book, view, text, slips=True)
        meant = words.reworded() or words.completed() or words.named()
    return _suggesting(error.fault, meant)


def refuse_loose_name(
    violations: Sequence[Violation], book: Rulebook, view: AnyView, text: str
) -> None:
    """Raise `Unreadable` if a name is unknown only for being cut short, or run into other words."""
    for each in violations:
        if _is_unknown(each.code, each.facts) and len(text) <= _LONGEST_TEXT:
            if meant := _Meanings(book, view, text, slips=False).reworded():
                raise _suggesting(fault_in(each), meant)
            return


def _is_unknown(code: str, facts: Iterable[str]) -> bool:
    return code.startswith("unknown-") and {"what", "word"} <= set(facts)


def _suggesting(fault: Fault, meant: list[str]) -> Unreadable:
    message, facts = str(fault), fault.facts
    if meant:
        if _is_unknown(fault.code, facts):
            message = f"unknown {facts['what']} {shown(facts['word'])}"
        message += f"; did you mean {listing(map(shown, meant), 'or')}?"
    return Unreadable(Fault(fault.code, lambda **_: message, **facts | {"meant": meant}))


class _Meanings:
    """Reads one text for one seat. With `slips`, words may be misspelt too."""

    def __init__(self, book: Rulebook, view: AnyView, text: str, slips: bool) -> None:
        self._book, self._view, self._slips = book, view, slips
        self._offers: list[Action | Form] = []
        # A rule that fails on a guess must not hide why the text was refused.
        with suppress(PluginError):
            self._offers = candidates(book, view)
        kinds = (each.action if isinstance(each, Form) else type(each) for each in self._offers)
        self._keywords = list(dict.fromkeys(kind.keyword() for kind in kinds))
        self._verbs = verbs = list(book.active.verbs.values())
        # The fixed words of actions, such as the "on" of "embark X on Y", name nothing.
        fixed = {fold(word) for verb in verbs for word in verb.action.words.split()} | set(",;")
        named = (name for offer in self._offers for name in _names_in(offer))
        self._names = {key: name for name in named if (key := _key(name)) not in fixed}
        self._typed = [word for each in _split(tidy(text)) if (word := each.strip(_FLOURISHES))]
        # The letter of "b 7" is half of a cell.
        self._letters = set(re.findall(r"\b([^\W\d]) +\d", text))

    def reworded(self) -> list[str]:
        """The text with its keyword first and its names in full, less as few words as will do."""
        readings = [(keyword, list(map(self._word, rest))) for keyword, rest in self._by_keyword()]
        for dropped, in_full in product(range(len(self._typed)), (False, True)):
            most = _MOST_READINGS // len(self._typed)
            texts = (
                " ".join((keyword, *kept))
                for keyword, words in readings
                for kept in islice(_spellings(words, dropped, in_full), most)
            )
            if meant := self._legal(texts):
                return _few(meant)
        return []

    def completed(self) -> list[str]:
        """The listed actions that have all the words, in any order."""
        found: list[Action] = []
        for keyword, rest in self._by_keyword():
            words = [word for word in map(self._word, rest) if not word.is_filler]
            if words or len(rest) < len(self._typed):
                listed = (offer for offer in self._offers if isinstance(offer, Action))
                found += (a for a in listed if a.keyword() == keyword and _has_all(a, words))
        return _few(self._legal(found))

    def named(self) -> list[str]:
        """The text with a name that it has left out, such as which ship goes on the cells."""
        texts = (
            " ".join((keyword, name, *words))
            for keyword, rest in self._by_keyword()
            if (words := [word for word in rest if not self._word(word).is_filler])
            for name in self._names.values()
        )
        return _few(self._legal(islice(texts, _MOST_READINGS)))

    def _by_keyword(self) -> list[tuple[str, list[str]]]:
        """Each keyword that may be meant, with the other words. One that is typed bars the rest."""
        typed, keys = self._typed, list(map(fold, self._typed))
        spelt = []
        for keyword in dict.fromkeys(verb.action.keyword() for verb in self._verbs):
            own = list(map(fold, keyword.split()))
            for start, key in enumerate(keys):
                if keys[start : start + len(own)] == own and key not in self._names:
                    before = [word for word in typed[:start] if not self._word(word).spare]
                    spelt.append((keyword, before + typed[start + len(own) :]))
        if spelt or not typed:
            return spelt
        hinted = () if keys[0] in self._names else self._like(typed[0], self._keywords)
        return [(each, typed[1:]) for each in hinted] + [(each, typed) for each in self._keywords]

    def _word(self, typed: str) -> _Word:
        is_value = QUOTED.fullmatch(typed) or re.search(r"\d", typed) or typed in self._letters
        if is_value or _key(typed) in self._names:
            return _Word(typed, (), spare=False)
        names = self._like(typed, self._names.values())
        return _Word(typed, names, spare=not names or len(typed) <= _SHORT)

    def _like(self, typed: str, names: Iterable[str]) -> tuple[str, ...]:
        key, names = fold(typed), list(names)
        if len(key) >= _SHORT and (whole := [n for n in names if _key(n).startswith(key)]):
            return tuple(whole)
        slip = nearest(typed, names) if self._slips and len(key) > _SHORT else None
        return (slip,) if slip else ()

    def _legal(self, actions: Iterable[str | Action]) -> list[str]:
        book, view, found = self._book, self._view, dict[str, None]()
        for each in actions:
            with suppress(Unreadable, PluginError):
                if book.is_legal(view, action := book.language.action(view.seat, each)):
                    found[book.language.written(action)[0]] = None
            if len(found) > _MOST_MEANT:
                break
        return list(found)


def _few(meant: list[str]) -> list[str]:
    return meant if len(meant) <= _MOST_MEANT else []


def _split(text: str) -> list[str]:
    return [found[0] for found in re.finditer(_WORD, text)]


def _key(word: str) -> str:
    return fold(unquote(word))


def _names_in(offer: Action | Form) -> Iterator[str]:
    if isinstance(offer, Form):
        yield from (word for word in _split(offer.template) if "{" not in word)
        yield from (name for f in offer.fields if f.kind == "words" for name in f.options)
    else:
        yield from _split(str(offer))


def _spellings(words: list[_Word], dropped: int, in_full: bool) -> Iterator[tuple[str, ...]]:
    """The words less so many spare ones, each as it was typed or else as a name `in_full`."""
    ways = [(word.typed, *word.names) if in_full else (word.typed,) for word in words]
    for gone in combinations([n for n, word in enumerate(words) if word.spare], dropped):
        yield from product(*(each for n, each in enumerate(ways) if n not in gone))


def _has_all(action: Action, words: list[_Word]) -> bool:
    left = list(map(_key, _split(str(action))))
    for word in words:
        if not (keys := [key for key in map(_key, (word.typed, *word.names)) if key in left]):
            return False
        left.remove(keys[0])
    return True
