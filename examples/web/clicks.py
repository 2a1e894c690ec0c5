"""From a click to the selection that it leaves, the action that this spells, and its ruling.

Both kinds of offer, `Listed` and `Blanks`, tell which cells may come next, and spell an action from
any cells at all. Neither decides what is legal. That is left to the referee.
"""

from attrs import frozen

from referee.text import listing, possessive


@frozen
class Selection:
    """What a page has chosen so far. `click` is a cell just clicked, on the board of `owner`."""

    offer: str
    cells: list[str]
    values: dict[str, list[str]]
    click: str = ""
    owner: str = ""


def judge_selection(selection, offers, seat):
    chart, label = seat.chart, selection.offer
    if label not in offers:
        return stray("there is nothing for you to play on the board now") if selection.click else {}
    offer, refusal = offers[label], {}
    cells = [chart.cells[name] for name in selection.cells if offer.size and name in chart.cells]
    if cell := chart.cells.get(selection.click):
        aimed = {owner: name for name, owner in targets(label, offers, cells, seat)}
        if not offer.size:
            refusal = stray(f"“{label}” takes no cells")
        elif selection.owner not in aimed:
            refusal = stray(f"“{label}” is for {listing(map(possessive, aimed), 'or')} board")
        else:
            kept, label = cells if aimed[selection.owner] == label else [], aimed[selection.owner]
            offer = offers[label]
            cells = offer.click(kept, cell)
    answer = offer.judge(cells, selection.values) | refusal

    def names(cells):
        return [chart.names[cell] for cell in cells]

    # When no cell can follow, those that could replace the last one are marked.
    legal = {
        owner: names(sorted(offers[name].after(cells) or offers[name].after(cells[:-1])))
        for name, owner in targets(label, offers, cells, seat)
    }
    return answer | {
        "offer": label,
        "cells": names(cells),
        "owners": [offer.owner] if offer.owner else seat.boards_for(offer.kind),
        "lit": names(answer.get("lit", cells)),
        "legal": legal,
    }


def targets(label, offers, cells, seat):
    """The owners of the boards that take the next click, each after the offer that it goes to."""
    offer = offers[label]
    if not offer.owner:
        return [(label, owner) for owner in seat.boards_for(offer.kind)]
    # A salvo that has been begun stays on its board.
    if cells and offer.size > 1:
        return [(label, offer.owner)]
    return [(name, o.owner) for name, o in offers.items() if o.owner and o.kind is offer.kind]


def stray(message):
    """A click that spells nothing is refused by the example itself."""
    return {"violations": [{"message": message, "facts": {}}]}
