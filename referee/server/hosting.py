"""The methods about games and records, and that open and close matches: each public function."""

import warnings
from collections.abc import Callable
from typing import Any, Literal

import referee
from referee.data import to_data
from referee.data.schemas import game_schemas, record_schema
from referee.discovery.catalog import catalog
from referee.frozen import FrozenMap
from referee.match.match import Match, book_of
from referee.rulebook.rulebook import Rulebook
from referee.rules.common import CORE_RULES
from referee.server import params
from referee.server.errors import Code, RpcError
from referee.server.matches import OpenMatches, progress_of
from referee.server.params import Chance, Names, Object


def games(held: OpenMatches) -> Any:
    known = catalog(held.plugins)
    return [
        {
            "name": game.name,
            "text": game.text,
            "seats": list(game.seats),
            "seat_counts": list(game.seat_counts or [len(game.seats)]),
            "house_rules": [
                {"name": rule.name, "text": rule.text, "built_in": rule.name in game.built_in}
                for rule, _ in known.fitting(game)
            ],
        }
        for game, _ in sorted(known.games, key=lambda found: found[0].name)
    ]


def _about_a_rulebook(answer: Callable[[Rulebook], Any]) -> Callable[..., Any]:
    """Makes a method that is asked either of a game and its terms, or of an open match."""

    def method(
        held: OpenMatches,
        game: str | None = None,
        house_rules: Names = (),
        options: Object | None = None,
        match: str | None = None,
    ) -> Any:
        if match is not None and game is None and not house_rules and not options:
            return answer(book_of(held[match]))
        if match is not None or game is None:
            problem = "give either 'game', with any house rules and options, or 'match'"
            raise RpcError(Code.INVALID_PARAMS, f"at params: {problem}")
        chosen, plugins = params.options(options), held.plugins.given
        new = referee.start(game, house_rules=house_rules, options=chosen, plugins=plugins)
        return answer(book_of(new))

    return method


@_about_a_rulebook
def schemas(book: Rulebook) -> Any:
    try:
        return {**game_schemas(book), "record": record_schema()}
    except Exception as error:
        raise book.blame(error, "the schemas") from error


@_about_a_rulebook
def rules(book: Rulebook) -> Any:
    return {id: rule.text for id, rule in book.active.rules.items()} | CORE_RULES


def check(
    held: OpenMatches,
    record: str | Object | tuple[Object, ...],
    house_rules: Names = (),
    options: Object | None = None,
) -> Any:
    reports = referee.check_text(
        params.record_text(record),
        plugins=held.plugins.given,
        house_rules=house_rules,
        options=params.options(options),
    )
    return to_data(list(reports))


def start(
    held: OpenMatches,
    game: str,
    seats: Names | None = None,
    house_rules: Names = (),
    options: Object | None = None,
    chance: Chance = None,
    tags: FrozenMap[str, str] | None = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    def make() -> Match:
        return referee.start(
            game,
            seats=seats,
            house_rules=house_rules,
            options=params.options(options),
            chance=params.source(chance),
            plugins=held.plugins.given,
            tags=tags,
        )

    return held.admit(make, name, journal)


def resume(
    held: OpenMatches,
    record: str | Object,
    step: int | None = None,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    text, source, plugins = params.record_text(record), params.source(chance), held.plugins.given
    return held.admit(
        lambda: referee.resume(text, step, chance=source, plugins=plugins), name, journal
    )


def reopen(held: OpenMatches, journal: str, chance: Chance = None, name: str | None = None) -> Any:
    path, source, plugins = held.path_of(journal), params.source(chance), held.plugins.given
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", UserWarning)
        status = held.admit(lambda: referee.reopen(path, chance=source, plugins=plugins), name)
    return status | {"notices": [str(each.message) for each in heard]}


def fork(
    held: OpenMatches,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    return held.admit(lambda: held[match].fork(params.source(chance)), name, journal)


def rematch(
    held: OpenMatches,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    return held.admit(lambda: held[match].rematch(params.source(chance)), name, journal)


def matches(held: OpenMatches) -> Any:
    return list(held.matches)


def close(held: OpenMatches, match: str) -> None:
    held.dismiss(match)


def record(held: OpenMatches, match: str, format: Literal["data", "text"] = "data") -> Any:
    return (str if format == "text" else to_data)(held[match].record())


def undo(held: OpenMatches, match: str, steps: int = 1, force: bool = False) -> Any:
    held[match].undo(steps, force=force)
    held.forget_events(match)
    return progress_of(held[match])
