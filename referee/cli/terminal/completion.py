"""The words that could come next in a line, worked out from a seat's choices."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from referee.rules.actions import Action
from referee.rules.forms import Field, Form
from referee.text import fold

_WORD = re.compile(r'"[^"]*"?\S*|\S+')
_MOST_NUMBERS = 40
_MOST_OFFERS = 500

Phrase = tuple[str, ...]


@frozen
class _Slot:
    """A place in an action that takes `least` to `most` of the phrases, or any word if None."""

    phrases: tuple[Phrase, ...] | None
    least: int = 1
    most: int = 1


class Completions:
    """Completes listed actions, forms, and any other lines that it is given as text."""

    def __init__(self, offers: Iterable[Action | Form | str]) -> None:
        self._patterns = [_pattern(offer) for offer in offers]

    def __call__(self, typed: str) -> list[tuple[str, int]]:
        words = _WORD.findall(typed)
        begun = words.pop() if words and typed.endswith(words[-1]) else ""
        done = tuple(map(_key, words))
        found = (word for slots in self._patterns for word in _next_words(slots, done))
        fitting = dict.fromkeys(word for word in found if _key(word).startswith(_key(begun)))
        return [(word, len(begun)) for word in list(fitting)[:_MOST_OFFERS]]


def _key(word: str) -> str:
    return fold(word.strip(',;:()"'))


def _pattern(offer: Action | Form | str) -> list[_Slot]:
    fields = {f"{{{each.name}}}": each for each in offer.fields} if isinstance(offer, Form) else {}
    words = _WORD.findall(offer.template if isinstance(offer, Form) else str(offer))
    return [
        _slot(blank) if (blank := fields.get(word.strip(",;()"))) else _Slot(((word,),))
        for word in words
    ]


def _slot(blank: Field) -> _Slot:
    if blank.kind == "number" and blank.most - blank.least < _MOST_NUMBERS:
        return _Slot(tuple((str(number),) for number in range(blank.least, blank.most + 1)))
    if blank.kind in ("number", "text"):
        return _Slot(None)
    phrases = tuple(tuple(_WORD.findall(option)) for option in blank.options)
    return _Slot(phrases, blank.least, blank.most)


def _next_words(slots: Sequence[_Slot], done: Phrase) -> Iterator[str]:
    """What the slots take next, once the words that are `done` have filled the first of them."""
    if not slots:
        return
    slot, taken = slots[0], 0
    if slot.phrases is None:
        if done:
            yield from _next_words(slots[1:], done[1:])
        return
    left = {tuple(map(_key, phrase)): phrase for phrase in slot.phrases}
    while True:
        if taken >= slot.least:
            yield from _next_words(slots[1:], done)
        if taken == slot.most:
            return
        for keys, phrase in left.items():
            if len(keys) > len(done) and keys[: len(done)] == done:
                yield phrase[len(done)]
        whole = max((keys for keys in left if done[: len(keys)] == keys), key=len, default=None)
        if not whole:
            return
        del left[whole]
        done, taken = done[len(whole) :], taken + 1
