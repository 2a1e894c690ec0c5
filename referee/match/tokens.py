"""A seat's token: a digest of its own moves and of the public steps that changed its situation.

It is made only from what the seat knows, so it tells nothing, and a resumed match has the same.
"""

from attrs import evolve, frozen, has

from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.turns import TABLE


@frozen
class Token:
    book: Rulebook
    seat: str
    text: str
    # The phase, and whether the seat is waited for.
    standing: tuple[str, bool] | None = None

    @classmethod
    def first(cls, book: Rulebook, seat: str) -> "Token":
        return cls(book, seat, _digest(book.game.name, book.setup.seats, seat))

    def after(self, entry: Entry) -> "Token":
        book, seat = self.book, self.seat
        standing = entry.turn.phase, seat in entry.turn.waiting
        verb = book.plans[type(entry.action)].verb if entry.action else None
        with book.blaming(verb.name if verb else "the set-up"):
            if seat in (entry.seat, TABLE):
                news = [_meaning(each) for each in (entry.action, *entry.seen_by(seat))]
            elif (
                verb
                and (verb.secret or self._acts_alongside(entry))
                and not self._is_partner(entry.seat)
            ):
                news = []
            else:
                news = list(map(_meaning, entry.seen_by(seat)))
        if not news and standing == self.standing:
            return self
        return evolve(self, text=_digest(self.text, standing, news), standing=standing)

    def _acts_alongside(self, entry: Entry) -> bool:
        """Whether another seat has acted while this one was choosing, as in a draft."""
        return entry.seat != TABLE and self.standing == (entry.turn.phase, True)

    def _is_partner(self, actor: str) -> bool:
        setup = self.book.setup
        return actor in setup.sides[setup.side_of(self.seat)]


def _meaning(thing: object) -> object:
    """Its data without its sentence, which may be reworded, or list a set in any order."""
    from referee.data import to_data

    return to_data(thing) | {"text": None} if has(type(thing)) else str(thing)


def _digest(*known: object) -> str:
    import json
    from hashlib import blake2b

    text = json.dumps(known, sort_keys=True, default=str)
    return blake2b(text.encode(), digest_size=12).hexdigest()
