"""The methods about games and records, and that open and close matches."""

import warnings
from collections.abc import Callable
from random import Random
from typing import Any, Literal

import referee
from referee.data import to_data
from referee.faults import Fault
from referee.match.match import Match
from referee.record import Record
from referee.records.check.report import Report
from referee.server import params, results
from referee.server.errors import bad_parameter
from referee.server.matches import OpenMatches, progress_of, status_of
from referee.server.params import Chance, Names, Object, Tags
from referee.server.results import Status, gives


@gives(list[results.GameData], to="all")
def games(held: OpenMatches) -> Any:
    """The games that can be played, with their house rules."""
    return referee.games(plugins=held.plugins.given)


def _about_a_rulebook(answer: Callable[[dict[str, Any]], Any]) -> Callable[..., Any]:
    """Makes a method that is asked either of a game and its terms, or of an open match."""

    def method(
        held: OpenMatches,
        game: str | None = None,
        house_rules: Names = (),
        options: Object | None = None,
        match: str | None = None,
    ) -> Any:
        if match is not None and game is None and not house_rules and not options:
            return answer(held[match].describe())
        if match is not None or game is None:
            problem = "give either 'game', with any house rules and options, or 'match'"
            raise bad_parameter("params", Fault("game-or-match", problem))
        chosen, plugins = params.options(options), held.plugins.given
        return answer(referee.describe(game, house_rules, chosen, plugins=plugins))

    method.__doc__ = answer.__doc__
    return method


@gives(results.Schemas, to="all")
@_about_a_rulebook
def schemas(description: dict[str, Any]) -> Any:
    """The JSON Schemas of a game, or of an open match."""
    return description["schemas"]


@gives(results.Description, to="all")
@_about_a_rulebook
def describe(description: dict[str, Any]) -> Any:
    """The rules with their codes, the options, the actions and the schemas of a game or a match."""
    return description


@gives(dict[str, str], to="all")
@_about_a_rulebook
def rules(description: dict[str, Any]) -> Any:
    """Each rule's sentence by id, for a game or an open match."""
    return {id: rule["text"] for id, rule in description["rules"].items()}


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

    return held.admit(make, name, journal, stored=True)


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
    text, terms = params.record_text(record), _to_resume(held, chance, options)
    return held.admit(lambda: referee.resume(text, step, **terms), name, journal, stored=True)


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
    path, terms = held.path_of(journal), _to_resume(held, chance, options)
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", UserWarning)
        status = held.admit(lambda: referee.reopen(path, **terms, encoding=encoding), name)
    return status | {"notices": [str(each.message) for each in heard]}


def _to_resume(held: OpenMatches, chance: Chance, options: Object | None) -> dict[str, Any]:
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
    if held.store and match not in held.matches and (chance, name, journal) == (None, None, None):
        next_game = held.store.rematch(match)
        return status_of(next_game, held[next_game])
    source = params.source(chance)
    return held.admit(lambda: held[match].rematch(source), name, journal, stored=True)


@gives(list[str], to="host")
def matches(held: OpenMatches) -> Any:
    """The ids of the open matches, and of all those in the store."""
    return [*held.matches, *(held.store.matches() if held.store else ())]


@gives(None, to="host")
def close(held: OpenMatches, match: str) -> None:
    """Forget a match, and let go of its journal. One in the store stays there."""
    held.dismiss(match)


@gives(None, to="host")
def delete(held: OpenMatches, match: str) -> None:
    """Remove a match from the store, for good."""
    if held.store is None:
        problem = "this server has no store; start it with --store DATABASE"
        raise bad_parameter("params.match", Fault("no-store", problem))
    held.store.delete(match)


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
def undo(
    held: OpenMatches,
    match: str,
    steps: int = 1,
    force: bool = False,
    seat: str | None = None,
    token: str | None = None,
) -> Any:
    """Take back the last actions, or a seat's last and all that followed."""
    game = held[match]
    game.undo(steps, seat=seat, force=force, token=token)
    return progress_of(game)
