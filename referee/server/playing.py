"""The methods that play one match, and that look at it. Each public function is one."""

import json
from random import Random
from typing import Any, Literal

from referee.data import to_data
from referee.match.match import Match, book_of, engine_of
from referee.rules.events import Event
from referee.server import params
from referee.server.errors import Code, RpcError, rpc_error
from referee.server.matches import OpenMatches, progress_of, status_of
from referee.server.params import Object
from referee.turns import TABLE


def status(held: OpenMatches, match: str) -> Any:
    return status_of(match, held[match])


def waiting(held: OpenMatches, match: str) -> Any:
    return list(held[match].waiting)


def scores(held: OpenMatches, match: str) -> Any:
    return held[match].scores


def outcome(held: OpenMatches, match: str) -> Any:
    return to_data(held[match].outcome)


def judge(held: OpenMatches, match: str, seat: str, action: str | Object) -> Any:
    return to_data(held[match].judge(seat, params.action(held[match], seat, action)))


def play(held: OpenMatches, match: str, seat: str, action: str | Object) -> Any:
    game = held[match]
    return _news(held, match, seat, game.play(seat, params.action(game, seat, action)))


def choices(held: OpenMatches, match: str, seat: str) -> Any:
    return _data(held[match], held[match].choices(seat), "the choices")


def random_action(held: OpenMatches, match: str, seat: str, seed: int | str | None = None) -> Any:
    return _data(held[match], held[match].random_action(seat, Random(seed)), "the choices")


def view(held: OpenMatches, match: str, seat: str | None = None) -> Any:
    return _data(held[match], held[match].view(seat), "the view")


def scene(
    held: OpenMatches,
    match: str,
    seat: str | None = None,
    format: Literal["data", "text", "svg"] = "data",
) -> Any:
    picture = held[match].scene(seat)
    if format == "data":
        return _data(held[match], picture, "the scene")
    from referee.drawing import to_svg, to_text

    return to_svg(picture) if format == "svg" else to_text(picture)


def events(held: OpenMatches, match: str, seat: str | None = None, since: int = 0) -> Any:
    if since < 0:
        raise RpcError(Code.INVALID_PARAMS, f"at params.since: expected 0 or more, not {since}")
    return _numbered(held, match, seat, held[match].events(seat, since))


def chance_request(held: OpenMatches, match: str) -> Any:
    return to_data(held[match].chance_request)


def supply(held: OpenMatches, match: str, value: int | str) -> Any:
    told = held[match].supply(value)
    return _news(held, match, engine_of(held[match]).latest.seat, told)


def _numbered(
    held: OpenMatches, id: str, seat: str | None, latest: tuple[Event, ...]
) -> dict[str, Any]:
    total = held.count_events(id, seat)
    data = _data(held[id], latest, "an event")
    return {"events": data, "since": total - len(latest), "next": total}


def _news(held: OpenMatches, id: str, actor: str, told: tuple[Event, ...]) -> dict[str, Any]:
    """The result of a step. What the table does is told as a spectator hears it."""
    actor = book_of(held[id]).language.actor(actor)
    seat = None if actor == TABLE else actor
    try:
        return {"seat": seat, **_numbered(held, id, seat, told), **progress_of(held[id])}
    except Exception as error:
        # Every other error means that nothing has changed, so this one must say otherwise.
        fault = rpc_error(error)
        message = f"the action was played, but {fault.message}"
        raise RpcError(fault.code, message, **fault.details, played=True) from error


def _data(match: Match, thing: object, what: str) -> Any:
    """Writing a game's objects runs its code, and they may hold what JSON cannot."""
    try:
        data = to_data(thing)
        json.dumps(data, allow_nan=False)
    except Exception as error:
        raise book_of(match).blame(error, what) from error
    return data
