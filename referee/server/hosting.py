"""The methods about games and records, and that open and close matches."""

import warnings
from collections.abc import Callable
from random import Random
from typing import Any, Literal

import referee
from referee.data import to_data
from referee.data.describing import description_of, rules_of, schemas_of
from referee.faults import Fault
from referee.match.match import Match, book_of
from referee.record import Record
from referee.records.check.report import Report
from referee.rulebook.rulebook import Rulebook
from referee.server import params, results
from referee.server.errors import bad_parameter
from referee.server.matches import OpenMatches, progress_of
from referee.server.params import Chance, Names, Object, Tags
from referee.server.results import Status, gives


@gives(list[results.Game], to="all")
def games(held: OpenMatches) -> Any:
    """The games that can be played, with their house rules."""
    return referee.games(plugins=held.plugins.given)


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
            raise bad_parameter("params", Fault("game-or-match", problem))
        chosen, plugins = params.options(options), held.plugins.given
        new = referee.start(game, house_rules=house_rules, options=chosen, plugins=plugins)
        return answer(book_of(new))

    method.__doc__ = answer.__doc__
    return method


@gives(results.Schemas, to="all")
@_about_a_rulebook
def schemas(book: Rulebook) -> Any:
    """The JSON Schemas of a game, or of an open match."""
    return schemas_of(book)


@gives(results.Description, to="all")
@_about_a_rulebook
def describe(book: Rulebook) -> Any:
    """The rules with their codes, the options, the actions and the schemas of a game or a match."""
    return description_of(book)


@gives(dict[str, str], to="all")
@_about_a_rulebook
def rules(book: Rulebook) -> Any:
    """Each rule's sentence by id, for a game or an open match."""
    return {id: rule["text"] for id, rule in rules_of(book).items()}


@gives(list[Report], to="host")
def check(
    held: OpenMatches,
    record: str | Object | tuple[Object, ...],
    house_rules: Names = (),
    options: Object | None = None,
    budget: int | None = None,
    require_finished: bool = False,
    keep_going: bool = False,
    shrink: bool = False,
) -> Any:
    """A report for each game in a record, or in a list of them."""
    reports = referee.check_text(
        params.record_text(record),
        plugins=held.plugins.given,
        house_rules=house_rules,
        options=params.options(options),
        budget=budget,
        require_finished=require_finished,
        keep_going=keep_going,
        shrink=shrink,
    )
    return to_data(list(reports))


@gives(Status, to="host")
def start(
    held: OpenMatches,
    game: str,
    seats: Names | None = None,
    house_rules: Names = (),
    options: Object | None = None,
    chance: Chance = None,
    tags: Tags = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    """Open a new match."""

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


@gives(Status, to="host")
def resume(
    held: OpenMatches,
    record: str | Object,
    step: int | None = None,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
    options: Object | None = None,
) -> Any:
    """Open a match from a record."""
    text, terms = params.record_text(record), _going_on(held, chance, options)
    return held.admit(lambda: referee.resume(text, step, **terms), name, journal)


@gives(results.Reopened, to="host")
def reopen(
    held: OpenMatches,
    journal: str,
    chance: Chance = None,
    name: str | None = None,
    options: Object | None = None,
    encoding: str | None = None,
) -> Any:
    """Open the match that a journal holds, and go on writing to it."""
    path, terms = held.path_of(journal), _going_on(held, chance, options)
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", UserWarning)
        status = held.admit(lambda: referee.reopen(path, **terms, encoding=encoding), name)
    return status | {"notices": [str(each.message) for each in heard]}


def _going_on(held: OpenMatches, chance: Chance, options: Object | None) -> dict[str, Any]:
    source, chosen = params.source(chance), params.options(options)
    return {"chance": source, "plugins": held.plugins.given, "options": chosen}


@gives(Status, to="host")
def fork(
    held: OpenMatches,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    """Open a copy that goes its own way."""
    return held.admit(lambda: held[match].fork(params.source(chance)), name, journal)


@gives(Status, to="host")
def sample(
    held: OpenMatches,
    match: str,
    seat: str | None,
    seed: int | str | None = None,
    budget: int | None = None,
    name: str | None = None,
) -> Any:
    """Open a match that looks the same to a seat, with all that it cannot know drawn afresh."""
    return held.admit(lambda: held[match].sample(seat, Random(seed), budget=budget), name)


@gives(Status, to="host")
def rematch(
    held: OpenMatches,
    match: str,
    chance: Chance = None,
    name: str | None = None,
    journal: str | None = None,
) -> Any:
    """Open the next game of a series."""
    return held.admit(lambda: held[match].rematch(params.source(chance)), name, journal)


@gives(list[str], to="host")
def matches(held: OpenMatches) -> Any:
    """The ids of the open matches."""
    return list(held.matches)


@gives(None, to="host")
def close(held: OpenMatches, match: str) -> None:
    """Forget a match, and let go of its journal."""
    held.dismiss(match)


@gives(Record | str, to="host")
def record(
    held: OpenMatches,
    match: str,
    format: Literal["data", "text"] = "data",
    seat: str | None = "table",
) -> Any:
    """The whole game, secrets included, or the game as one seat knows it."""
    return (str if format == "text" else to_data)(held[match].record(seat))


@gives(results.Progress, to="host")
def undo(held: OpenMatches, match: str, steps: int = 1, force: bool = False) -> Any:
    """Take back the last actions."""
    held[match].undo(steps, force=force)
    held.forget_events(match)
    return progress_of(held[match])
