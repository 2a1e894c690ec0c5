"""The methods that play one match, and that look at it."""

from random import Random
from typing import Any, Literal

from referee.data import to_data
from referee.drawing import to_svg, to_text
from referee.errors import crashes
from referee.faults import Fault
from referee.match.choosing import Choices
from referee.match.match import Match
from referee.rulebook.ruling import Ruling
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.rules.events import Event
from referee.rules.view import AnyView
from referee.scene import Scene
from referee.server import params, results
from referee.server.errors import RpcError, bad_parameter, rpc_error
from referee.server.matches import OpenMatches, progress_of, status_of
from referee.server.params import Object
from referee.server.results import gives
from referee.turns import TABLE, Outcome


@gives(results.Status, to="all")
def status(held: OpenMatches, match: str) -> Any:
    """Where a match stands."""
    return status_of(match, held[match])


@gives(list[str], to="all")
def waiting(held: OpenMatches, match: str) -> Any:
    """The seats that may act now, or the table."""
    return list(held[match].waiting)


@gives(dict[str, int], to="all")
def scores(held: OpenMatches, match: str) -> Any:
    """Each side's points, as a spectator knows them."""
    return held[match].scores


@gives(Outcome | None, to="all")
def outcome(held: OpenMatches, match: str) -> Any:
    """How the game ended, or null until it has."""
    return to_data(held[match].outcome)


@gives(str, to="seat")
def token(held: OpenMatches, match: str, seat: str) -> Any:
    """Text that stands for a seat's present moment, to send with its next action."""
    # Only `update` holds one too: it is made from secrets, and many results are passed on to all.
    return held[match].token(seat)


@gives(results.Update, to="seat")
def update(
    held: OpenMatches, match: str, seat: str | None = None, cursor: str | None = None
) -> Any:
    """All that a seat's client needs, of one moment."""
    return held[match].update(seat, cursor)


@gives(bool, to="seat")
def has_move(held: OpenMatches, match: str, seat: str) -> Any:
    """Whether a seat is waited for and can do more than resign."""
    return held[match].has_move(seat)


@gives(Ruling, to="seat")
def judge(
    held: OpenMatches, match: str, seat: str, action: str | Object, token: str | None = None
) -> Any:
    """The ruling on an action, without playing it."""
    game = held[match]
    with params.places_in_params():
        return game.to_data(game.judge(seat, action, token=token))


@gives(results.News, to="seat")
def play(
    held: OpenMatches, match: str, seat: str, action: str | Object, token: str | None = None
) -> Any:
    """Play an action."""
    game = held[match]
    with params.places_in_params():
        told = game.play(seat, action, token=token)
    return _news(game, seat, told)


@gives(Choices, to="seat")
def choices(held: OpenMatches, match: str, seat: str | None) -> Any:
    """What a seat may do now."""
    game = held[match]
    return game.to_data(game.choices(seat))


@gives(Action | None, to="seat")
def random_action(held: OpenMatches, match: str, seat: str, seed: int | str | None = None) -> Any:
    """A legal action at random, or null if none is found."""
    game = held[match]
    return game.to_data(game.random_action(seat, Random(seed)))


@gives(Action | None, to="seat")
def computer_action(
    held: OpenMatches,
    match: str,
    seat: str,
    seed: int | str | None = None,
    budget: int | None = None,
) -> Any:
    """A good legal action, chosen from what the seat knows, or null if none is found."""
    game = held[match]
    return game.to_data(game.computer_action(seat, Random(seed), budget=budget))


@gives(results.Hint, to="seat")
def hint(held: OpenMatches, match: str, seat: str, budget: int | None = None) -> Any:
    """What a seat can work out, in the game's own terms."""
    game = held[match]
    return game.to_data(game.hint(seat, budget=budget))


@gives(AnyView, to="seat")
def view(held: OpenMatches, match: str, seat: str | None = None) -> Any:
    """What a seat may know."""
    game = held[match]
    return game.to_data(game.view(seat))


@gives(Scene | str, to="seat")
def scene(
    held: OpenMatches,
    match: str,
    seat: str | None = None,
    format: Literal["data", "text", "svg"] = "data",
    width: int = 100,
    colour: bool = False,
) -> Any:
    """A picture of a seat's view."""
    game = held[match]
    picture = game.scene(seat)
    if format == "data":
        return game.to_data(picture)
    return to_svg(picture) if format == "svg" else to_text(picture, colour=colour, width=width)


@gives(results.Events, to="seat")
def events(held: OpenMatches, match: str, seat: str | None = None, since: int = 0) -> Any:
    """The events that a seat may see."""
    if since < 0:
        fault = Fault("bad-number", "expected 0 or more, not {got}", got=since)
        raise bad_parameter("params.since", fault)
    game = held[match]
    return _numbered(game, seat, game.events(seat, since))


@gives(ChanceRequest | None, to="host")
def chance_request(held: OpenMatches, match: str) -> Any:
    """What must be rolled or drawn at the table before play can go on, if anything."""
    return to_data(held[match].chance_request)


@gives(results.News, to="host")
def supply(held: OpenMatches, match: str, value: int | str, token: str | None = None) -> Any:
    """Give the result of the roll or the draw that is awaited."""
    game = held[match]
    request = game.chance_request
    # In a store, the die that was meant for this request must not answer another worker's.
    told = game.supply(value, token=game.token(TABLE) if token is None else token)
    return _news(game, request.seat, told) if request else _news(game, TABLE, ())


def _numbered(match: Match, seat: str | None, latest: tuple[Event, ...]) -> dict[str, Any]:
    total = len(match.events(seat))
    return {"events": match.to_data(latest), "since": total - len(latest), "next": total}


def _news(match: Match, actor: str, told: tuple[Event, ...]) -> dict[str, Any]:
    """The result of a step. What the table does is told as a spectator hears it."""
    actor = match.view(actor).seat
    seat = None if actor == TABLE else actor
    try:
        return {"seat": seat, **_numbered(match, seat, told), **progress_of(match)}
    except crashes() as error:
        # Every other error means that nothing has changed, so this one must say otherwise.
        failure = rpc_error(error)
        fault = failure.fault.within("the action was played, but {}")
        raise RpcError(failure.code, fault, **failure.details, played=True) from error
