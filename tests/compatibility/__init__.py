"""`interface.py` is kept as release 1.0 wrote it, and names private modules that have moved since.

This gives it their present homes under the names that it knows. Nothing public needs such help.
"""

import sys
from functools import partial
from types import SimpleNamespace

from referee.data.schemas import game_schemas
from referee.discovery import catalog, hooks
from referee.rulebook.assembly import assemble
from referee.server.dispatch import METHODS


def _assembled(game):
    book = assemble(game)
    return SimpleNamespace(book=book, parts=book.active)


sys.modules |= {
    "referee.cli.rpc.dispatch": SimpleNamespace(
        METHODS={name: partial(method, None) for name, method in METHODS.items()}
    ),
    "referee.rules.assembly": SimpleNamespace(assemble=_assembled),
    "referee.rules.discovery": catalog,
    "referee.rules.hooks": hooks,
    "referee.schemas.game": SimpleNamespace(game_schemas=lambda found: game_schemas(found.book)),
}
