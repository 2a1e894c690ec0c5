"""JSON Schemas of the data that `to_data` writes, made from the code."""

from referee.data.schemas.game import game_schemas
from referee.data.schemas.record import record_schema

__all__ = ["game_schemas", "record_schema"]
