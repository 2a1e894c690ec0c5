"""Writes the JSON documents in docs/ from the code: `make docs`."""

import json
from pathlib import Path

from referee.data.schemas import record_schema
from referee.server.dispatch import METHODS
from referee.server.openrpc import document

PUBLISHED = Path(__file__).parents[2] / "docs" / "record.schema.json"
OPENRPC = PUBLISHED.with_name("openrpc.json")

if __name__ == "__main__":
    for path, data in (PUBLISHED, record_schema()), (OPENRPC, document(METHODS)):
        path.write_text(json.dumps(data, indent=2) + "\n", "utf-8")
