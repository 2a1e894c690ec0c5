"""A seat's choices as offers: things to pick, and then to finish with clicks or in fields."""

from collections import Counter, defaultdict
from itertools import product
from math import prod

from attrs import asdict
from blanks import Blanks
from listed import Listed, cells_named

from referee.grid import Heading
from referee.text import quote, unquote

MOST_BUTTONS = 3
MOST_FILLINGS = 400


def offers_in(actions, forms, seat):
    """The offers by their labels, and the actions that get a button each."""
    chart, small = seat.chart, [form for form in forms if is_small(form, seat.chart)]
    fillings = (text for form in small for text in fillings_of(form))
    actions = [*actions, *map(seat.read, filter(seat.allows, fillings))]
    named = {action: cells_named(action, chart) for action in actions}
    clicked = {(type(action), name) for action in named for name in named[action]}
    plain = Counter(action.keyword() for action in named if not named[action])
    groups, buttons = defaultdict(dict), []
    for action, cells in named.items():
        if cells:
            groups[label_of(action, clicked, chart)][action] = cells
        elif plain[action.keyword()] > MOST_BUTTONS:
            groups[f"{action.keyword()} …", None][action] = cells
        else:
            buttons.append(action)
    found = [Blanks(form, seat) for form in forms if form not in small]
    found += [Listed(*key, group, seat) for key, group in groups.items()]
    found.sort(key=lambda offer: not (offer.size or offer.fields))
    labels = Counter(offer.label for offer in found)
    offers = {f"{o.label} ({o.prompt})" if labels[o.label] > 1 else o.label: o for o in found}
    # An action of one word, such as "end", comes first.
    return offers, sorted(buttons, key=lambda action: " " in str(action))


def is_small(form, chart):
    """Whether a form of several picks is better listed, so that only legal clicks are marked."""
    fields = form.fields
    options = {unquote(option) for field in fields for option in field.options}
    return (
        len(fields) > 1
        and all(field.least == field.most == 1 and field.default is None for field in fields)
        and 0 < prod(len(field.options) for field in fields) <= MOST_FILLINGS
        and not options.isdisjoint([*chart.cells, *chart.pieces])
    )


def fillings_of(form):
    names = [field.name for field in form.fields]
    for values in product(*(field.options for field in form.fields)):
        yield form.fill(**dict(zip(names, values, strict=True)))


def label_of(action, clicked, chart):
    """The words that no click can give, and the owner of the board that the action names."""
    values = asdict(action, recurse=False)
    names = [value for value in values.values() if isinstance(value, str)]
    rest = [
        value
        for name, value in values.items()
        if (type(action), name) not in clicked and not isinstance(value, Heading | None)
    ]
    owner = next((value for value in rest if value and value in chart.owners), None)
    # What a piece is to do gets a button, once the piece has been clicked.
    words = [] if chart.pieces.keys() & names else [str(v) for v in rest if v != owner]
    target = ["at", quote(owner)] if owner else []
    return " ".join([action.keyword(), *words, "…", *target]), owner
