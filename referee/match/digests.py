"""Short text that stands for some actions and events, and is the same in every process.

The imports wait until a token or a cursor is asked for, since plain play has no need of them.
"""

from attrs import has


def meaning(thing: object) -> object:
    """Its data without its sentence, which may be reworded, or list a set in any order."""
    from referee.data import to_data

    return to_data(thing) | {"text": None} if has(type(thing)) else str(thing)


def digest(*known: object) -> str:
    import json
    from hashlib import blake2b

    text = json.dumps(known, sort_keys=True, default=str)
    return blake2b(text.encode(), digest_size=12).hexdigest()
