"""The methods as an OpenRPC document, made from their signatures and declared results."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from referee.data.kinds import WITH_TEXT
from referee.data.schemas.shapes import Schema, Shapes, about, an_object
from referee.server.errors import Code
from referee.server.results import RESULTS
from referee.server.titles import Titles

_INFO = {
    "title": "referee",
    "version": "1.2",
    "description": (
        "JSON-RPC 2.0 on the standard input and output of `referee serve`, one message a line. "
        "A method's `x-for` says who may be shown its result: `all`, only the `seat` that it "
        "names, or only the `host`. Every error's `data` has a `kind`, a `code` and `facts`."
    ),
}
_PARAMETERS = {
    "action": "Its text, or data that fits the game's `action` schema.",
    "budget": "The steps that a search may take. In `check`, that is for each game.",
    "encoding": "The encoding of a journal that is not in Unicode, such as cp1251.",
    "chance": "Where rolls and cards come from.",
    "colour": "Whether a picture in text has a terminal's colours.",
    "cursor": "The cursor of the last update. Without one, the events start from the beginning.",
    "force": "Whether to go back past a roll, a card or a reveal.",
    "format": "The form of the result.",
    "game": "The name of a game.",
    "house_rules": "The names of house rules.",
    "journal": "A plain name in the server's folder of journals.",
    "keep_going": "Whether to report the faults after an illegal move too, as far as is safe.",
    "match": "The id of an open match.",
    "name": "The new match's id. The default is a random one.",
    "options": "An object that fits the game's `options` schema.",
    "record": "A record's text, or data that fits the `record` schema.",
    "require_finished": "Whether a game that has not ended is at fault.",
    "seat": "A seat, or `table`. Where null is allowed, it is a spectator.",
    "seats": "The players in playing order.",
    "seed": "One seed gives one answer in one position.",
    "shrink": "Whether a failing game's report has a short record with the same first fault.",
    "since": "The number of the first event, counting from 0.",
    "step": "How many of the record's actions to replay. The default is all.",
    "steps": "How many actions to take back: the last ones, or those of `seat` and all since.",
    "tags": "Names with their values, which go into the record.",
    "token": "A token from `update` or `token`. Once its moment is past, a call is `core/stale`.",
    "value": "What was rolled or drawn.",
    "width": "The columns that a picture in text should fit in.",
}


class _Components(Shapes):
    """OpenRPC keeps definitions in a place of its own, and its schemas are of draft 7."""

    home, suffix = "#/components/schemas", "Data"

    def of(self, kind: Any) -> Schema:
        if kind in WITH_TEXT:
            return self.named(kind, lambda: self._of_any_game(kind.__name__.lower()))
        schema = super().of(kind)
        if "prefixItems" in schema:
            schema |= {"items": schema.pop("prefixItems"), "additionalItems": False}
        return schema

    def _of_any_game(self, tag: str) -> Schema:
        return {
            "description": f"The game's own `{tag}` schema gives its other keys.",
            **an_object({tag: self.of(str), "text": self.of(str)}),
            "additionalProperties": True,
        }


def document(methods: Mapping[str, Callable[..., Any]]) -> dict[str, Any]:
    shapes = _Components()
    described = [_method(name, function, shapes) for name, function in methods.items()]
    errors = {code.kind: {"code": code.value, "message": code.kind} for code in Code}
    titles = Titles(dict(sorted(shapes.definitions.items())), methods)
    for method in described:
        for part in (*method["params"], method["result"]):
            part["schema"] = titles.titled(part["schema"], f"{method['name']} {part['name']}")
    components = {"schemas": titles.definitions, "errors": errors}
    return {"openrpc": "1.3.2", "info": dict(_INFO), "methods": described, "components": components}


def _method(name: str, function: Callable[..., Any], shapes: Shapes) -> dict[str, Any]:
    _, *parameters = inspect.signature(function).parameters.values()
    return {
        "name": name,
        "summary": about(function),
        "x-for": RESULTS[function].audience,
        "params": [_parameter(each, shapes) for each in parameters],
        "result": {"name": "result", "schema": shapes.of(RESULTS[function].kind)},
    }


def _parameter(parameter: inspect.Parameter, shapes: Shapes) -> dict[str, Any]:
    schema, required = shapes.of(parameter.annotation), parameter.default is parameter.empty
    if type(parameter.default) in (bool, int, str):
        schema = {**schema, "default": parameter.default}
    return {
        "name": parameter.name,
        "description": _PARAMETERS[parameter.name],
        "required": required,
        "schema": schema,
    }
