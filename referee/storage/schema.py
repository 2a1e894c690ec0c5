"""A store's tables. They have a version, since later releases must open what this one stores."""

import sqlalchemy as sql

from referee.storage.rows import StoreError

VERSION = 1

_TABLES = sql.MetaData()

VERSIONS = sql.Table(
    "referee_schema",
    _TABLES,
    sql.Column("version", sql.Integer, primary_key=True, autoincrement=False),
)
MATCHES = sql.Table(
    "referee_matches",
    _TABLES,
    # An id may be used again after a deletion, and a key never is.
    sql.Column("key", sql.Integer, primary_key=True),
    sql.Column("id", sql.Text, nullable=False, unique=True),
    # The key of the game that this one is the rematch of.
    sql.Column("previous", sql.Integer, unique=True),
    sql.Column("header", sql.JSON, nullable=False),
    sql.Column("options", sql.JSON, nullable=False),
    sqlite_autoincrement=True,
)
STEPS = sql.Table(
    "referee_steps",
    _TABLES,
    sql.Column("match", sql.ForeignKey(MATCHES.c.key, ondelete="CASCADE"), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True),
    sql.Column("step", sql.Integer, nullable=False),
    sql.Column("seat", sql.Text, nullable=False),
    sql.Column("action", sql.Text),
    sql.Column("answer", sql.Text),
    sql.Column("chance", sql.JSON, nullable=False),
    sql.Column("result", sql.Text),
    sql.Column("resuming", sql.JSON(none_as_null=True)),
)


def prepare(connection: sql.Connection) -> None:
    """Make the tables, or see that those which are there are ones that this release can read."""
    version = None
    if sql.inspect(connection).has_table(VERSIONS.name):
        version = connection.scalar(sql.select(sql.func.max(VERSIONS.c.version)))
    if version is None:
        _TABLES.create_all(connection)
        connection.execute(VERSIONS.insert().values(version=VERSION))
    elif version > VERSION:
        raise StoreError(
            f"the store has version {version} of the schema, and this release reads up to "
            f"{VERSION}; upgrade referee"
        )
