import os
import secrets

import pytest
import sqlalchemy


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The place of a new store. `TEST_POSTGRESQL` is the URL of a server that tests may use."""
    if request.param == "sqlite":
        yield str(tmp_path / "matches.db")
        return
    if not (server := os.environ.get("TEST_POSTGRESQL")):
        (pytest.fail if os.environ.get("NOTHING_MISSING") else pytest.skip)("no PostgreSQL")
    schema, engine = f"test_{secrets.token_hex(6)}", sqlalchemy.create_engine(server)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    yield f"{server}?options=-csearch_path%3D{schema}&application_name={schema}"
    with engine.begin() as connection:
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()
