"""The methods that tell of games and records, and that open and close matches."""

import warnings
from typing import Any, Literal

import referee
from referee.cli.rpc import params
from referee.cli.rpc.faults import Code, Fault
from referee.cli.rpc.hall import Hall, progress_of
from referee.cli.rpc.params import Chance, Names, Object
from referee.data import to_data
from referee.frozen import FrozenMap
from referee.match.match import Match
from referee.rules.common import CORE_RULES
from referee.rules.discovery import catalog
from referee.rules.rulebook import Rulebook
from referee.schemas import game_schemas, record_schema


def games(hall: Hall) -> Any:
    known = catalog(hall.extras)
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


def schemas(
    hall: Hall,
    game: str | None = None,
    house_rules: Names = (),
    options: Object | None = None,
    match: str | None = None,
) -> Any:
    book = _rulebook(hall, game, house_rules, options, match)
    try:
        return {**game_schemas(book), "record": record_schema()}
    except Exception as error:
        raise book.blame(error, "the schemas") from error


def rules(
    hall: Hall,
    game: str | None = None,
    house_rules: Names = (),
    options: Object | None = None,
    match: str | None = None,
) -> Any:
    book = _rulebook(hall, game, house_rules, options, match)
    return {id: rule.text for id, rule in book.parts.rules.items()} | CORE_RULES


def _rulebook(
    hall: Hall, game: str | None, house_rules: Names, options: Object | None, match: str | None
) -> Rulebook:
    if match is not None and game is None and not house_rules and not options:
        return hall[match]._book
    if match is not None or game is None:
        problem = "give either 'game', with any house rules and options, or 'match'"
        raise Fault(Code.INVALID_PARAMS, f"at params: {problem}")
    chosen, plugins = params.options(options), hall.extras.plugins
    return referee.start(game, house_rules=house_rules, options=chosen, plugins=plugins)._book


def check(
    hall: Hall,
    record: str | Object | tuple[Object, ...],
    house_rules: Names = (),
    options: Object | None = None,
) -> Any:
    reports = referee.check_text(
        params.record_text(record),
        plugins=hall.extras.plugins,
        house_rules=house_rules,
        options=params.options(options),
    )
    return to_data(list(reports))


def start(
    hall: Hall,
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
            plugins=hall.extras.plugins,
            tags=tags,
        )

    return hall.admit(make, name, journal)


def resume(
    hall: Hall,
    record: str | Object,
    step: int | None = None,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    text, source, plugins = params.record_text(record), params.source(chance), hall.extras.plugins
    return hall.admit(
        lambda: referee.resume(text, step, chance=source, plugins=plugins), name, journal
    )


def reopen(hall: Hall, journal: str, chance: Chance = None, name: str | None = None) -> Any:
    path, source, plugins = hall.path_of(journal), params.source(chance), hall.extras.plugins
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", UserWarning)
        status = hall.admit(lambda: referee.reopen(path, chance=source, plugins=plugins), name)
    return status | {"notices": [str(each.message) for each in heard]}


def fork(
    hall: Hall,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    return hall.admit(lambda: hall[match].fork(params.source(chance)), name, journal)


def rematch(
    hall: Hall,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    return hall.admit(lambda: hall[match].rematch(params.source(chance)), name, journal)


def matches(hall: Hall) -> Any:
    return list(hall.matches)


def close(hall: Hall, match: str) -> None:
    hall.dismiss(match)


def record(hall: Hall, match: str, format: Literal["data", "text"] = "data") -> Any:
    return (str if format == "text" else to_data)(hall[match].record())


def undo(hall: Hall, match: str, steps: int = 1, force: bool = False) -> Any:
    hall[match].undo(steps, force=force)
    hall.forget_events(match)
    return progress_of(hall[match])


METHODS = (
    games,
    schemas,
    rules,
    check,
    start,
    resume,
    reopen,
    fork,
    rematch,
    matches,
    close,
    record,
    undo,
)
