"""What a seat may do: listed, or picked at random."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from attrs import frozen

from referee.dice import pick, sample
from referee.errors import Unreadable, crashes
from referee.match.forms import guessable, narrowed, plain_offers
from referee.rulebook.filling import every_filling, filled, random_filling
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.forms import Form
from referee.rules.verbs import Verb
from referee.rules.view import AnyView
from referee.turns import TABLE

_TRIES = 1000
_FILLINGS = 200


@frozen
class Choices:
    """Every legal action of a seat: `actions` listed one by one, and `forms` for large sets.

    `str(action)` is the text to play. Iterating gives the actions and then the forms.
    """

    actions: tuple[Action, ...] = ()
    forms: tuple[Form, ...] = ()

    def __iter__(self) -> Iterator[Action | Form]:
        return iter((*self.actions, *self.forms))

    def __len__(self) -> int:
        return len(self.actions) + len(self.forms)


def choices(book: Rulebook, view: AnyView) -> Choices:
    verbs = _timely(book, view, book.active.verbs.values())
    offers = [offer for verb in verbs for offer in _true_offers(book, view, verb)]
    actions = dict.fromkeys(offer for offer in offers if isinstance(offer, Action))
    return Choices(
        tuple(action for action in actions if book.is_legal(view, action)),
        tuple(offer for offer in offers if isinstance(offer, Form)),
    )


def candidates(book: Rulebook, view: AnyView) -> list[Action | Form]:
    """What the verbs of the moment offer, before any check has been asked."""
    verbs = _timely(book, view, book.active.verbs.values())
    return [offer for verb in verbs for offer in _offers(book, view, verb)]


def has_move(book: Rulebook, view: AnyView) -> bool:
    """Whether the seat can play any of the game's or the house rules' own actions."""
    verbs = _timely(book, view, book.active.verbs.values())
    own = (verb for verb in verbs if book.active.plugins[verb.name] != "referee")
    offers = (offer for verb in own for offer in _true_offers(book, view, verb))
    return any(isinstance(offer, Form) or book.is_legal(view, offer) for offer in offers)


def random_action(book: Rulebook, view: AnyView, rng: Random) -> Action | None:
    verbs = _timely(book, view, book.random_verbs)
    if len(verbs) > 1:
        verbs = sample(rng, verbs, len(verbs))
        verbs.sort(key=lambda verb: verb.random < 1 and rng.random() >= verb.random)
    for verb in verbs:
        try:
            if (action := random_of(book, view, verb, rng)) is not None:
                return action
        except crashes() as error:
            raise book.blame(error, verb.name) from error
    return None


def random_of(book: Rulebook, view: AnyView, verb: Verb, rng: Random) -> Action | None:
    """A legal action of one verb."""
    if verb.draw is not None:
        for _ in range(_TRIES):
            action = verb.draw(view, rng)
            if action is None or book.is_legal(view, action):
                return action
    offers = _offers(book, view, verb)
    forms = [offer for offer in offers if isinstance(offer, Form)]
    if verb.choices is None:
        forms = [guessable(form, view) for form in forms]
    fillings = _FILLINGS
    while offers:
        place = pick(rng, range(len(offers)))
        offer = offers[place]
        if isinstance(offer, Form) and fillings:
            fillings -= 1
            form = pick(rng, forms)
            try:
                text = filled(form, random_filling(form, view.setup.grid, rng))
                offer = book.language.action(view.seat, text)
            except Unreadable:
                continue
        else:
            offers[place] = offers[-1]
            offers.pop()
        if isinstance(offer, Action) and book.is_legal(view, offer):
            return offer
    return None if fillings else _last_resort(book, view, forms, rng)


def _last_resort(book: Rulebook, view: AnyView, forms: list[Form], rng: Random) -> Action | None:
    """Guessing can miss the one legal way to fill a small form, so try every way."""
    for form in forms:
        ways = list(every_filling(form, view.setup.grid, _TRIES) or ())
        for way in sample(rng, ways, len(ways)):
            with suppress(Unreadable):
                action = book.language.action(view.seat, filled(form, way))
                if book.is_legal(view, action):
                    return action
    return None


def _timely(book: Rulebook, view: AnyView, verbs: Iterable[Verb]) -> list[Verb]:
    phase, is_table, timely = view.turn.phase, view.seat == TABLE, []
    for verb in verbs:
        # Most verbs are for another phase or actor, which is seen without wording an objection.
        if (verb.during and phase not in verb.during) or verb.table != is_table:
            continue
        if book.is_timely(view, verb):
            timely.append(verb)
    return timely


def _true_offers(book: Rulebook, view: AnyView, verb: Verb) -> list[Action | Form]:
    """The offers, less what is ruled out in their forms by rules that the game knows nothing of."""
    offers, active = _offers(book, view, verb), book.active
    names = verb.name, *(check.id for check, _ in book.plans[verb.action].checks)
    if not any(active.is_foreign(active.plugins.get(name, "referee")) for name in names):
        return offers
    kept = (narrowed(book, view, each) if isinstance(each, Form) else each for each in offers)
    return [offer for offer in kept if offer is not None]


def _offers(book: Rulebook, view: AnyView, verb: Verb) -> list[Action | Form]:
    try:
        offers = list(verb.choices(view) if verb.choices else plain_offers(view, verb.action))
        for offer in offers:
            if type(offer) is not verb.action and not isinstance(offer, Form):
                raise TypeError(f"choices are forms or {verb.action.__name__}, not {offer!r}")
    except crashes() as error:
        raise book.blame(error, verb.name) from error
    return offers
