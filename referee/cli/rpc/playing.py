"""The methods that play one match, and that look at it."""

import json
from random import Random
from typing import Any, Literal

from referee.cli.rpc import params
from referee.cli.rpc.faults import Code, Fault, fault_of
from referee.cli.rpc.hall import Hall, progress_of, status_of
from referee.cli.rpc.params import Object
from referee.data import to_data
from referee.match.match import Match
from referee.rules.events import Event
from referee.turns import TABLE


def status(hall: Hall, match: str) -> Any:
    return status_of(match, hall[match])


def waiting(hall: Hall, match: str) -> Any:
    return list(hall[match].waiting)


def scores(hall: Hall, match: str) -> Any:
    return hall[match].scores


def outcome(hall: Hall, match: str) -> Any:
    return to_data(hall[match].outcome)


def judge(hall: Hall, match: str, seat: str, action: str | Object) -> Any:
    return to_data(hall[match].judge(seat, params.action(hall[match], seat, action)))


def play(hall: Hall, match: str, seat: str, action: str | Object) -> Any:
    game = hall[match]
    return _news(hall, match, seat, game.play(seat, params.action(game, seat, action)))


def choices(hall: Hall, match: str, seat: str) -> Any:
    return _data(hall[match], hall[match].choices(seat), "the choices")


def random_action(hall: Hall, match: str, seat: str, seed: int | str | None = None) -> Any:
    return _data(hall[match], hall[match].random_action(seat, Random(seed)), "the choices")


def view(hall: Hall, match: str, seat: str | None = None) -> Any:
    return _data(hall[match], hall[match].view(seat), "the view")


def scene(
    hall: Hall, match: str, seat: str | None = None, format: Literal["data", "text", "svg"] = "data"
) -> Any:
    picture = hall[match].scene(seat)
    if format == "data":
        return _data(hall[match], picture, "the scene")
    from referee.drawing import to_svg, to_text

    return to_svg(picture) if format == "svg" else to_text(picture)


def events(hall: Hall, match: str, seat: str | None = None, since: int = 0) -> Any:
    if since < 0:
        raise Fault(Code.INVALID_PARAMS, f"at params.since: expected 0 or more, not {since}")
    return _numbered(hall, match, seat, hall[match].events(seat, since))


def chance_request(hall: Hall, match: str) -> Any:
    return to_data(hall[match].chance_request)


def supply(hall: Hall, match: str, value: int | str) -> Any:
    paused = hall[match]._paused
    told = hall[match].supply(value)
    assert paused is not None
    return _news(hall, match, paused[0].seat, told)


def _numbered(hall: Hall, id: str, seat: str | None, latest: tuple[Event, ...]) -> dict[str, Any]:
    total = hall.count_events(id, seat)
    data = _data(hall[id], latest, "an event")
    return {"events": data, "since": total - len(latest), "next": total}


def _news(hall: Hall, id: str, actor: str, told: tuple[Event, ...]) -> dict[str, Any]:
    """The result of a step. What the table does is told as a spectator hears it."""
    seat = hall[id]._viewer(actor)
    seat = None if seat == TABLE else seat
    try:
        return {"seat": seat, **_numbered(hall, id, seat, told), **progress_of(hall[id])}
    except Exception as error:
        # Every other error means that nothing has changed, so this one must say otherwise.
        fault = fault_of(error)
        message = f"the action was played, but {fault.message}"
        raise Fault(fault.code, message, **fault.details, played=True) from error


def _data(match: Match, thing: object, what: str) -> Any:
    """Writing a game's objects runs its code, and they may hold what JSON cannot."""
    try:
        data = to_data(thing)
        json.dumps(data, allow_nan=False)
    except Exception as error:
        raise match._book.blame(error, what) from error
    return data


METHODS = (
    status,
    waiting,
    scores,
    outcome,
    judge,
    play,
    choices,
    random_action,
    view,
    scene,
    events,
    chance_request,
    supply,
)
