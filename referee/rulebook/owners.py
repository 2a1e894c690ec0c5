"""Lets the code of a game or a house rule read its own option under a name that another has too."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

from attrs import evolve

from referee.frozen import FrozenMap
from referee.rules.step import Step
from referee.rules.view import View


def seeing(options: FrozenMap[str, Any] | None, function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, to which `view.options` are these. With None it is as it was."""
    if options is None:
        return function

    @wraps(function)
    def run(*given: Any, **named: Any) -> Any:
        place, view = next((n, each) for n, each in enumerate(given) if isinstance(each, View))
        usual, own = view.setup, evolve(view.setup, options=options)
        # A generator reads its view after the call, so it needs a copy. A step must stay itself.
        view = view if isinstance(view, Step) else copy(view)
        view.setup = own
        try:
            return function(*given[:place], view, *given[place + 1 :], **named)
        finally:
            if isinstance(view, Step):
                view.setup = usual

    return run
