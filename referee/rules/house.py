"""House rules: named changes to a game, which stack."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from attrs import frozen

from referee.hidden import EVERYONE, NOBODY, NOTHING, Audience
from referee.rules.actions import Action
from referee.rules.checks import F, Rules, _adding, several
from referee.rules.events import Event
from referee.rules.options import Option
from referee.rules.step import AnyStep, Step, set_note
from referee.rules.verbs import Verb
from referee.rules.view import AnyView, notes_of
from referee.turns import TABLE

T = TypeVar("T")

Names = str | Iterable[str]


@frozen
class Note(Generic[T]):
    """A value that a house rule keeps during a match. `HouseRule.note` makes one."""

    _key: str
    _initial: T
    _part: Literal["public", "private", "secret"]

    def get(self, view: AnyView, seat: str | None = None) -> T:
        """Its value. A private note has one for each seat, by default the view's own."""
        owner: Audience = EVERYONE
        if self._part != "public":
            owner = self._owner(view, seat)
            if view.seat not in (owner, TABLE) and not isinstance(view, Step):
                raise LookupError(f"the {self._part} note {self._key} is hidden from this view")
        if not (notes := notes_of(view)):
            return self._initial
        value: T = notes.get(owner, NOTHING).get(self._key, self._initial)
        return value

    def set(self, step: AnyStep, value: T, seat: str | None = None) -> None:
        """Give it a new value, which must be immutable."""
        if not isinstance(step, Step):
            raise TypeError("only a reaction or an action's effect can set a note, not a check")
        _refuse_mutable(value)
        set_note(step, self._owner(step, seat), self._key, value)

    def _owner(self, view: AnyView, seat: str | None) -> Audience:
        if self._part != "private":
            return EVERYONE if self._part == "public" else NOBODY
        if (seat or view.seat) not in view.seats:
            raise LookupError(f"say whose private note {self._key} is meant")
        return seat or view.seat


def _refuse_mutable(value: object) -> None:
    """A list or a dict would be shared with forks and with earlier steps."""
    try:
        hash(value)
    except TypeError:
        advice = "use a tuple, a frozenset or a referee.frozen.FrozenMap"
        raise TypeError(f"a note must be immutable, unlike {value!r:.60}; {advice}") from None


@frozen(eq=False, repr=False)
class Change:
    """A function, with `how` it changes a game, and the rule, question or event in question."""

    how: str
    target: Any
    run: Callable[..., Any]
    order: int = 0
    text: str = ""


class HouseRule(Rules):
    """A named change to the `games` that it fits, or to any game if none is given.

    It has every decorator of `Rules`, and its ids follow its own name. `needs` and `conflicts` hold
    names of house rules, or settings such as `"announce = hits"`. `waives` holds ids of rules to
    drop, without the game's prefix. `defaults` changes the defaults of options. `adds` holds new
    content, such as a class of ship or a card, of the kinds that the game takes. `seats`,
    `seat_counts` and `sides` take the place of the game's.

    Where several functions act at one moment, they run from the lowest `order` up, and by house
    rule's name where that is equal.
    """

    def __init__(
        self,
        name: str,
        text: str,
        *,
        games: Names = (),
        needs: Names = (),
        conflicts: Names = (),
        waives: Names = (),
        options: Iterable[Option] = (),
        defaults: dict[str, object] | None = None,
        events: Iterable[type[Event]] = (),
        revision: int = 1,
        adds: Iterable[object] = (),
        seats: Names = (),
        seat_counts: Iterable[int] = (),
        sides: Callable[[tuple[str, ...]], Mapping[str, Sequence[str]]] | None = None,
    ) -> None:
        super().__init__()
        self.name, self.text, self.revision = name, text, revision
        self.games: tuple[str, ...] = several(games)
        self.needs: tuple[str, ...] = several(needs)
        self.conflicts: tuple[str, ...] = several(conflicts)
        self.waives: tuple[str, ...] = several(waives)
        self.options, self.events = tuple(options), tuple(events)
        self.adds = tuple(adds)
        self.seats: tuple[str, ...] = several(seats)
        self.seat_counts, self.sides = tuple(seat_counts), sides
        self.defaults = dict(defaults or {})
        self._changes: list[Change | Verb | Note[Any]] = []

    def replaces(self, id: str, text: str) -> Callable[[F], F]:
        """Put a function in the place of a check, score or end condition, which keeps its id."""
        return _adding(self._changes, lambda run: Change("replaces", id, run, text=text))

    def adjusts(self, question: str, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(answer, view, ...)`, which returns a new answer to the game's question."""
        return _adding(self._changes, lambda run: Change("adjusts", question, run, order))

    def opens(self, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(step)`, run once the game has set itself up. It may roll and draw."""
        return _adding(self._changes, lambda run: Change("opens", None, run, order))

    def before(self, action: type[Action] | str, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(step, action)`, run before the effect of such an action, if legal."""
        return _adding(self._changes, lambda run: Change("before", action, run, order))

    def instead(self, operation: str, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(usual, step, ...)`, run in place of one of the game's operations.

        It may call `usual(step, ...)`, which leads to the next `order` up and at last to the game's
        own. Two house rules with the same `order` clash, and no match starts with both.
        """
        return _adding(self._changes, lambda run: Change("instead", operation, run, order))

    def reacts(
        self, event: type[Event] | str, *, order: int = 50, at_once: bool = False
    ) -> Callable[[F], F]:
        """Add `function(step, event)`, run for each such event once the action's effect is done.

        With `at_once` it runs as soon as the event is told, before the rest of the step.
        """
        how = "interrupts" if at_once else "reacts"
        return _adding(self._changes, lambda run: Change(how, event, run, order))

    def draws(self, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(view)`, which yields layers for the scene's boards, and panels to add."""
        return _adding(self._changes, lambda run: Change("draws", None, run, order))

    def samples(self, *, order: int = 50) -> Callable[[F], F]:
        """Add `function(world)`, run after the game's sampler, for a rule with secrets.

        It draws the rule's hidden notes afresh, and returns False for a world that does not fit.
        """
        return _adding(self._changes, lambda run: Change("samples", None, run, order))

    def action(self, action: type[Action], **details: Any) -> Callable[[F], F]:
        """Add an action, whose effect is `function(step, action)`. The details are a `Verb`'s."""
        return _adding(self._changes, lambda run: Verb(action, run, **details))

    def note(
        self, name: str, initial: T, part: Literal["public", "private", "secret"] = "public"
    ) -> Note[T]:
        """State of its own: known to all, one value a seat, or held by the referee alone."""
        _refuse_mutable(initial)
        if part not in ("public", "private", "secret"):
            raise ValueError(f"a note is public, private or secret, not {part!r}")
        note = Note(f"{self.name}/{name}", initial, part)
        if part != "public":
            self._changes.append(note)
        return note

    def __repr__(self) -> str:
        return f"HouseRule({self.name!r})"


def changes_of(rule: HouseRule, kind: type[T]) -> list[T]:
    """A house rule's changes, verbs or hidden notes, as they were written."""
    return [change for change in rule._changes if isinstance(change, kind)]
