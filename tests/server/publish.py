"""Writes docs/record.schema.json from the code: `make docs`."""

import json
from pathlib import Path

from referee.data.schemas import record_schema

PUBLISHED = Path(__file__).parents[2] / "docs" / "record.schema.json"

if __name__ == "__main__":
    PUBLISHED.write_text(json.dumps(record_schema(), indent=2) + "\n", "utf-8")
