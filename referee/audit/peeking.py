"""Notices when a rule looks at a secret, which makes all that it then does depend on that secret.

Up to its first look, a rule cannot act on what is hidden. So the fact that it looked is no secret.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from types import FunctionType, MethodType
from typing import Any

from attrs import define

from referee.audit.foreign import bears_on_play, foreign_rules
from referee.hidden import EVERYONE, State
from referee.rulebook.moments import Owned
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Played, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed
from referee.rules.checks import Check
from referee.rules.events import Drew, Event, Rolled
from referee.rules.step import Entry, Step, entry_of
from referee.rules.view import AnyView, View

# The parts of a view or a step that hold nobody's secret. Any other is taken to hold one.
_OPEN = {"setup", "settings", "seat", "turn", "public", "outcome", "_notes", "_rules", "_forced"}
_OPEN |= {"_events", "_audiences", "_feed", "_outcomes", "overruled", "_turns_given", "__class__"}


@define(eq=False, repr=False)
class Conduct:
    """What one call of a foreign `rule`'s function did. One that `acts` may change the position,
    and one that `stands_in` for an operation may do otherwise than the game.

    It `looked` at a secret or changed one, `overheard` a hidden event, note or die, changed the
    public part `by_hand`, or `changed` the position in any way at all.
    """

    rule: str
    acts: bool
    stands_in: bool = False
    looked: bool = False
    overheard: bool = False
    by_hand: bool = False
    changed: bool = False


@define(eq=False, repr=False)
class _Running:
    """A foreign function or a game's operation that is running, and what it has done so far."""

    conduct: Conduct
    is_operation: bool
    looked: bool = False
    told: bool = False


class _Notes(dict[Any, Any]):
    """The notes of a view, by who may know them. Asking for hidden ones is overhearing."""

    def __init__(self, notes: Mapping[Any, Any], conduct: Conduct) -> None:
        super().__init__(notes)
        self._conduct = conduct

    def get(self, owner: Any, default: Any = None) -> Any:
        self._conduct.overheard |= owner != EVERYONE
        return super().get(owner, default)

    def __bool__(self) -> bool:
        # Whether there are any may be a secret, so the asking must go on.
        return True


class _Spy:
    """Passes for a view or a step, and reports each use of a secret of some seats."""

    def __init__(self, view: AnyView, seats: Collection[str], calls: list[_Running]) -> None:
        object.__setattr__(self, "held", (_unmasked(view), seats, calls))

    def __getattribute__(self, name: str) -> Any:
        view, seats, calls = object.__getattribute__(self, "held")
        member = getattr(type(view), name, None)
        if name == "_notes" and calls:
            return _Notes(view._notes, calls[-1].conduct)
        if name in _OPEN or not calls:
            return getattr(view, name)
        call = calls[-1]

        def private_of(seat: str) -> object:
            call.looked |= seat in seats
            return view.private_of(seat)

        def emit(event: Event, *to: Any, **named: Any) -> None:
            call.told |= isinstance(event, Event) and event.reveals and not (to or named)
            view.emit(event, *to, **named)

        if name in ("private_of", "emit") and member is not None:
            return private_of if name == "private_of" else emit
        if name == "private":
            call.looked |= view.seat in seats
        elif name == "events":
            call.conduct.overheard |= isinstance(view, Step) and bool(_so_far(view).audiences)
        elif name in ("allows", "ends"):
            # The rules that these run are watched by themselves.
            call.looked |= not call.is_operation
        elif isinstance(member, FunctionType):
            return MethodType(member, self)
        elif isinstance(member, property):
            return member.__get__(self)
        else:
            call.looked |= member is not None
        return getattr(view, name)

    def __setattr__(self, name: str, value: object) -> None:
        view, _, calls = object.__getattribute__(self, "held")
        setattr(view, name, value)
        if name == "public" or name not in _OPEN:
            conduct = calls[-1].conduct
            conduct.changed = True
            conduct.looked |= name != "public"
            conduct.by_hand |= not calls[-1].is_operation


def _unmasked(view: AnyView) -> AnyView:
    held: AnyView = object.__getattribute__(view, "held")[0] if type(view) is _Spy else view  # type: ignore[comparison-overlap]
    return held


def _so_far(step: Step[Any, Any, Any]) -> Entry:
    return entry_of(step, None, step.turn)


def reads_private(book: Rulebook, state: State, seat: str, rule: str, action: Action) -> bool:
    """Whether a check looks at the acting seat's private part to judge an action."""
    check, call = book.active.rules.get(rule), _Running(Conduct(rule, False), False)
    if not isinstance(check, Check):
        return True
    with book.blaming(rule):
        check.run(_Spy(book.view(state, seat), [seat], [call]), action)
    return call.looked


class Watch:
    """Judges and plays moves, and notes what foreign code does with the secrets of some seats."""

    def __init__(self, book: Rulebook, seats: Collection[str]) -> None:
        self._book, self._seats, self._foreign = book, seats, foreign_rules(book)
        self._calls: list[_Running] = []
        self._noted: list[Conduct] = []
        self._watched = book.running(book.active.wrapped(self._function), self._operation)

    def judge(self, state: State, seat: str, action: Action) -> tuple[bool, list[Conduct]]:
        """Whether an action is legal, and what it took to say so."""
        self._noted = []
        return self._watched.is_legal(self._watched.view(state, seat), action), self._noted

    def play(
        self, state: State, seat: str, action: Action | None, feed: ChanceFeed
    ) -> tuple[Played | None, list[Conduct]]:
        """A legal move, unless its chance is missing or wrong, and what foreign code did in it."""
        self._noted = []
        result = run_step(self._watched, state, seat, action, feed, judged=True)
        if isinstance(result, Crashed):
            raise result.error
        return result if isinstance(result, Played) else None, self._noted

    def _function(self, function: Owned, acts: bool) -> Callable[..., Any]:
        if function.owner not in self._foreign or not bears_on_play(self._book, function):
            return function.run
        stands_in = function in self._book.active.moments.at.get("instead", ())

        def run(*given: Any, **named: Any) -> Any:
            self._noted.append(conduct := Conduct(function.owner, acts, stands_in))
            place, view = next((n, each) for n, each in enumerate(given) if isinstance(each, View))
            spy = _Spy(view, self._seats, self._calls)
            with self._running(_Running(conduct, False)) as call, _listening(view, given, conduct):
                result = function.run(*given[:place], spy, *given[place + 1 :], **named)
            conduct.looked |= call.looked
            return result

        return run

    def _operation(self, operation: Callable[..., Any]) -> Callable[..., Any]:
        """What an operation sees and then tells to all is the game's own business."""

        def run(step: Any, *given: Any, **named: Any) -> Any:
            if type(step) is not _Spy:
                return operation(step, *given, **named)
            caller = self._calls[-1]
            with self._running(_Running(caller.conduct, True)) as call:
                result = operation(step, *given, **named)
            caller.looked |= call.looked and not call.told
            return result

        return run

    @contextmanager
    def _running(self, call: _Running) -> Iterator[_Running]:
        self._calls.append(call)
        try:
            yield call
        finally:
            self._calls.pop()


@contextmanager
def _listening(view: AnyView, given: tuple[object, ...], conduct: Conduct) -> Iterator[None]:
    """Notes a hidden event among what is `given`, and a hidden roll or card within the block."""
    step = _unmasked(view)
    earlier = len(step.events) if isinstance(step, Step) else 0
    yield
    if isinstance(step, Step):
        entry = _so_far(step)
        for place in entry.audiences:
            event = entry.events[place]
            is_chance = place >= earlier and isinstance(event, Rolled | Drew)
            conduct.overheard |= is_chance or event is given[-1]
