"""Converts to JSON-ready data and back, with cattrs made strict."""

from referee.data.kinds import to_data
from referee.data.reading import action_from_data, from_data

__all__ = ["action_from_data", "from_data", "to_data"]
