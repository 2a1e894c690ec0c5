"""The next game of a series."""

from referee.errors import Illegal
from referee.match.engine import Engine
from referee.match.sources import Source, source_of
from referee.rulebook.assembly import assemble
from referee.rulebook.given import given_options
from referee.rulebook.ruling import refusal
from referee.rules.chance import ChanceFeed
from referee.text import fold
from referee.turns import TABLE


def next_game(engine: Engine, chance: Source | None) -> Engine:
    book, now = engine.book, engine.position
    if now.state.outcome is None:
        raise Illegal(refusal("core/turn", "not-over").violations)
    with book.blaming("the rematch"):
        changes = book.game.rematch(book.view(now.state, TABLE)) if book.game.rematch else {}
    # A house rule may have an option of the same name as the game's.
    full = {
        option.name.partition(f"{book.game.name}/")[2]: option.name
        for option in book.terms.declared
    }
    changes = {full.get(name, name): value for name, value in changes.items()}
    options = {fold(name): (name, text) for name, text in book.terms.given}
    options = {key: pair for key, pair in options.items() if key not in map(fold, changes)}
    options |= {fold(name): (name, text) for name, text in given_options(changes)}
    terms = book.terms.house_rules, tuple(options.values()), book.terms.plugins
    feed = now.feed if chance is None else ChanceFeed(source_of(chance))
    book = assemble(book.game.name, book.setup.seats, *terms)
    return Engine.started(book, feed, engine.tags, engine.series.game + 1)
