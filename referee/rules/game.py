"""What a plugin says to describe a game."""

from collections.abc import Callable, Mapping, Sequence
from inspect import isfunction
from types import ModuleType
from typing import Any, Literal

from attrs import field, frozen
from attrs.validators import in_

from referee.cards import Deck
from referee.fleet import Fleet
from referee.grid import Grid
from referee.hidden import NOTHING, State
from referee.rules.actions import Action
from referee.rules.checks import several
from referee.rules.events import Event
from referee.rules.options import Option
from referee.rules.solvers import Solver
from referee.rules.verbs import Verb
from referee.turns import Turns


def _listed(given: Any, wanted: Callable[[Any], bool]) -> tuple[Any, ...]:
    """A module stands for all that it defines, and does not just import, of what is `wanted`."""
    if not isinstance(given, ModuleType):
        return several(given)
    found = filter(wanted, vars(given).values())
    return tuple(dict.fromkeys(each for each in found if each.__module__ == given.__name__))


def _questions(given: Any) -> tuple[Callable[..., Any], ...]:
    return _listed(given, lambda each: isfunction(each) and hasattr(each, "question"))


def _operations(given: Any) -> tuple[Callable[..., Any], ...]:
    return _listed(given, lambda each: isfunction(each) and hasattr(each, "operation"))


def _events(given: Any) -> tuple[type[Event], ...]:
    return _listed(given, lambda each: isinstance(each, type) and issubclass(each, Event))


@frozen(kw_only=True, eq=False)
class Game:
    """A game, less its checks, scoring and end conditions, which come from their own hooks.

    name, text: what records call it, and one sentence about it.
    seats: the default names. `seat_counts` allows other numbers of seats.
    sides: `function(seats)` that gives each side's seats. Without it, each seat is a side.
    grid: the `Grid` that cells and headings are read against, or a `function(setup)` that makes it.
    fleet: the `Fleet` whose ships actions name, or a `function(setup)` that makes it.
    prepare: `function(setup)` that makes the `settings` from the options, or raises `BadSetup`.
        A game that has settings keeps its `grid` and its `fleet` in them.
    start: `function(setup)` that returns the first `State`.
    opening: `function(step)` for any part of the set-up that needs chance or emits events.
    turns: the order of play. With it the core passes turns, and can put a side out.
    private_to: with `side`, partners have one private part between them.
    phases: what happens in each phase, by its name.
    questions, operations: the functions that are published with `question` and `operation`.
    events: the classes of the events that it emits, for schemas. For these, the questions or the
        operations, give a module to have all that it defines, so that none is left out.
    content: the classes of what a house rule `adds`, which `setup.added` then gives.
    deck: the cards that records may name, unless the settings have a `deck` of their own.
    built_in: house rules that are always on.
    scene: `function(view)` that returns a `Scene`.
    rematch: `function(view)` that sees the whole finished game and returns the options that
        change for the next.
    solver: proposes secret set-ups for records that leave them out.
    sampler: `function(world)` that fills in, at random, all that the `World`'s seat cannot know.
    hint: `function(world)` that returns what the seat can work out, for `to_data`.
    opponent: `function(world)` that returns a good action for the seat, or None.
    implied: `function(view, written)` that gives the `(seat, action)` which a record has left out,
        or None. It is asked when the `written` next move is not legal, or with None when outcomes
        are left over. The view is a spectator's. A live match implies nothing.
    revision: goes up when a change in the rules would alter the verdict on a correct record.
    """

    name: str
    text: str
    seats: tuple[str, ...] = field(converter=several)
    start: Callable[[Any], State]
    verbs: tuple[Verb, ...] = field(converter=several)
    seat_counts: tuple[int, ...] = ()
    sides: Callable[[tuple[str, ...]], Mapping[str, Sequence[str]]] | None = None
    options: tuple[Option, ...] = field(default=(), converter=several)
    grid: Grid | Callable[[Any], Grid] | None = None
    fleet: Fleet | Callable[[Any], Fleet] | None = None
    prepare: Callable[[Any], Any] | None = None
    opening: Callable[[Any], None] | None = None
    questions: tuple[Callable[..., Any], ...] = field(default=(), converter=_questions)
    events: tuple[type[Event], ...] = field(default=(), converter=_events)
    deck: Deck | None = None
    built_in: tuple[str, ...] = field(default=(), converter=several)
    scene: Callable[..., Any] | None = None
    rematch: Callable[[Any], Mapping[str, object]] | None = None
    solver: Solver | None = None
    revision: int = 1
    implied: Callable[[Any, tuple[str, Action] | None], tuple[str, Action] | None] | None = None
    phases: Mapping[str, str] = NOTHING
    operations: tuple[Callable[..., Any], ...] = field(default=(), converter=_operations)
    content: tuple[type, ...] = field(default=(), converter=several)
    turns: Turns | None = None
    private_to: Literal["seat", "side"] = field(default="seat", validator=in_(("seat", "side")))
    sampler: Callable[[Any], None] | None = None
    hint: Callable[[Any], object] | None = None
    opponent: Callable[[Any], Action | None] | None = None

    def __attrs_post_init__(self) -> None:
        for name, given in ("grid", self.grid), ("fleet", self.fleet):
            if given is not None and self.prepare is not None:
                problem = f"{self.name} has a `prepare`, so its `{name}` belongs in its settings"
                raise TypeError(problem)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


@frozen
class PlainSettings:
    """The settings of a game that declares only its grid, its fleet, or both."""

    grid: Grid | None
    fleet: Fleet | None
