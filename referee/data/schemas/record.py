"""The schema of a record's JSON form."""

from referee import limits
from referee.data.schemas.shapes import Schema, Shapes
from referee.record import FORMAT, Record

_RECORD = {
    "game": "The name of the game.",
    "format": "The version of this format.",
    "revisions": "The revision of the game's rules and of each house rule, by name.",
    "seats": "The players in playing order. Without them, the game's default names apply.",
    "house_rules": "The names of the house rules in force.",
    "options": "The value of each option that was set, as text.",
    "tags": "Free metadata.",
    "chance": "The outcomes that the set-up used, in order, such as 'd6 4' or 'card QH'.",
    "moves": "The actions in the order of play.",
    "result": "'SIDE wins', 'draw', 'complete' or 'unfinished'. If given, it is checked.",
    "to_resume": "What else a resumed match needs to know, such as 'real dice'. It is not judged.",
}
_MOVE = {
    "seat": "Who acted: a seat, or 'table'.",
    "action": "The action, in the words of the game.",
    "answer": "What was announced at the table. If given, it is checked.",
    "chance": "The outcomes that the action used, in order.",
    "refused": "Whether this is only an attempt, which was refused and changed nothing.",
    "rule": "The rule that the attempt should break, or 'unreadable'. If given, it is checked.",
}


def record_schema() -> Schema:
    """One game: a line of a `.jsonl` file, or a `.json` file."""
    shapes = Shapes(given=True)
    record = shapes.described(Record)
    record["description"] = (
        "One game from start to finish, secrets included. The schema gives its shape; "
        "`referee check` says whether it was played by the rules."
    )
    for schema, meanings in ((record, _RECORD), (shapes.definitions["Move"], _MOVE)):
        for key, shape in schema["properties"].items():
            schema["properties"][key] = {"description": meanings[key], **shape}
    record["properties"]["format"]["anyOf"][0]["maximum"] = FORMAT
    record["properties"]["moves"]["maxItems"] = limits.GAME_LINES
    return shapes.document("referee record", record)
