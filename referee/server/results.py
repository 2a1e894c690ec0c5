"""What each method gives and to whom, from which the OpenRPC document is made."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from attrs import frozen

from referee.errors import Violation
from referee.match.choosing import Choices
from referee.rules.events import Event
from referee.rules.view import AnyView
from referee.turns import Outcome

F = TypeVar("F", bound=Callable[..., Any])

Audience: TypeAlias = Literal["all", "seat", "host"]
Hint: TypeAlias = dict[str, Any] | list[Any] | str | float | bool | None
Schemas: TypeAlias = dict[str, dict[str, Any]]


@frozen
class Given:
    """The annotation of what a method gives, before `to_data`, and who may be shown it."""

    kind: Any
    audience: Audience


RESULTS: dict[Callable[..., Any], Given] = {}


def gives(kind: Any, *, to: Audience) -> Callable[[F], F]:
    """Makes a function a method of the protocol. Its docstring is the method's summary."""

    def declare(function: F) -> F:
        RESULTS[function] = Given(kind, to)
        return function

    return declare


class Progress(TypedDict):
    """Where play stands."""

    waiting: list[str]
    paused: bool
    outcome: Outcome | None


class Status(Progress):
    """What anyone may know of an open match."""

    match: str
    game: str
    seats: list[str]
    scores: dict[str, int]
    warnings: list[Violation]


class Reopened(Status):
    """A status, with notices such as that of a torn line."""

    notices: list[str]


class Events(TypedDict):
    """A seat's events, the number of the first, and the number to ask for next time."""

    events: list[Event]
    since: int
    next: int


class News(Events, Progress):
    """What a step told the seat that acted, or a spectator if the table did."""

    seat: str | None


class Update(TypedDict):
    """All that a client needs. With `reset`, the events start again from the beginning."""

    view: AnyView
    choices: Choices
    token: str | None
    outcome: Outcome | None
    events: list[Event]
    cursor: str
    reset: bool


class HouseRuleData(TypedDict):
    """A house rule that fits a game. One that is built in is always in force."""

    name: str
    text: str
    built_in: bool


class GameData(TypedDict):
    """A game that can be played."""

    name: str
    text: str
    seats: list[str]
    seat_counts: list[int]
    house_rules: list[HouseRuleData]


class Rule(TypedDict):
    """A rule, with the names of the facts for each of its codes."""

    kind: Literal["check", "warning", "score", "end"]
    text: str
    codes: dict[str, list[str]]


class OptionData(TypedDict):
    """An option, with its default as it would be typed."""

    text: str
    default: str | None
    takes: str


class VerbData(TypedDict):
    """A kind of action. With no `phases`, it is played in any."""

    text: str
    usage: str
    table: bool
    phases: list[str]


class Description(TypedDict):
    """A game under its house rules and options."""

    rules: dict[str, Rule]
    options: dict[str, OptionData]
    actions: dict[str, VerbData]
    phases: dict[str, str]
    schemas: Schemas


class Discovery(TypedDict):
    """An OpenRPC document."""

    openrpc: str
    info: dict[str, str]
    methods: list[dict[str, Any]]
    components: dict[str, Any]
