"""The statements that a store runs. Each call is atomic."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import sqlalchemy as sql
from attrs import asdict, fields_dict
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from referee.match.engine import Overtaken
from referee.storage import schema
from referee.storage.rows import NthEnd, StepRow, Stored, StoreError
from referee.storage.schema import MATCHES, STEPS

_SECONDS_FOR_A_LOCK = 30
_TRIES_TO_PREPARE = 8
# All but one call is a single statement, which is then a single trip to the server.
_SETTINGS: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}

# These run on every request, so they are built once.
_APPEND = STEPS.insert()
_ROWS = (
    sql.select(*(STEPS.c[name] for name in fields_dict(StepRow)))
    .where(STEPS.c.match == sql.bindparam("key"), STEPS.c.number >= sql.bindparam("first"))
    .order_by(STEPS.c.number)
)

_sqlite_files: WeakSet[sql.Engine] = WeakSet()


def _close_sqlite_files() -> None:
    """A child would believe that it held its parent's locks, and its steps could be lost."""
    for engine in list(_sqlite_files):
        engine.dispose()


if sys.platform != "win32":
    os.register_at_fork(before=_close_sqlite_files)


class Database:
    """A write that another has forestalled raises `Overtaken`, and any other fault `StoreError`."""

    def __init__(self, place: str | os.PathLike[str] | sql.URL) -> None:
        self._name, self._process = "", os.getpid()
        with self._explained():
            url = _url_of(place)
            self._name = f" {url.set(query={}) if url.host else url.database}"
            is_sqlite = url.get_backend_name() == "sqlite"
            self._engine = _sqlite_engine(url) if is_sqlite else sql.create_engine(url, **_SETTINGS)
            self._isolation = "SERIALIZABLE" if is_sqlite else "READ COMMITTED"
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        """Workers that start together race to make the tables. Those that lose look again."""
        with self._engine.connect() as connection:
            for tries in range(1, _TRIES_TO_PREPARE + 1):
                try:
                    schema.prepare(connection)
                    if connection.dialect.name == "sqlite":
                        # Readers and the writer then do not wait for each other.
                        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    return
                except DBAPIError:
                    if tries == _TRIES_TO_PREPARE:
                        raise
                    time.sleep(0.01 * tries)

    def add(
        self, id: str, header: object, options: object, previous: NthEnd | None, rows: list[StepRow]
    ) -> int:
        """Store a match, and give its key."""
        earlier = previous.key if previous else None
        new = MATCHES.insert().values(id=id, previous=earlier, header=header, options=options)
        with (
            self._connection() as connection,
            connection.execution_options(isolation_level=self._isolation).begin(),
        ):
            key: int = connection.execute(new.returning(MATCHES.c.key)).scalar_one()
            connection.execute(_APPEND, [{"match": key, **asdict(row)} for row in rows])
        return key

    def append(self, key: int, row: StepRow) -> None:
        with self._connection() as connection:
            connection.execute(_APPEND, {"match": key, **asdict(row)})

    def find(self, id: str) -> Stored | None:
        query = sql.select(*(MATCHES.c[name] for name in fields_dict(Stored))).where(
            MATCHES.c.id == id
        )
        return next((Stored(*found) for found in self._read(query)), None)

    def rows(self, key: int, first: int = 0) -> list[StepRow]:
        return [StepRow(*row) for row in self._read(_ROWS, key=key, first=first)]

    def latest_ending(self, key: int) -> NthEnd:
        query = sql.select(sql.func.count(STEPS.c.result)).where(STEPS.c.match == key)
        return NthEnd(key, self._read(query)[0][0])

    def rematch_of(self, ending: NthEnd) -> str | None:
        """The id of the game that follows. One that follows an earlier ending gives way."""
        first_rows = (
            sql.select(MATCHES.c.id, STEPS.c.resuming).join(STEPS).where(STEPS.c.number == 0)
        )
        for id, resuming in self._read(first_rows.where(MATCHES.c.previous == ending.key)):
            if resuming.get("ending", 1) >= ending.nth:
                return str(id)
            with self._connection() as connection:
                connection.execute(MATCHES.update().where(MATCHES.c.id == id).values(previous=None))
        return None

    def listing(self, finished: bool | None) -> list[tuple[str, dict[str, Any], str | None]]:
        """The id, the header and the result of each match, oldest first."""
        own = sql.select(STEPS.c.result).where(STEPS.c.match == MATCHES.c.key)
        result = own.order_by(STEPS.c.number.desc()).limit(1).scalar_subquery()
        query = sql.select(MATCHES.c.id, MATCHES.c.header, result).order_by(MATCHES.c.key)
        if finished is not None:
            query = query.where(result.is_not(None) if finished else result.is_(None))
        return [(id, header, result) for id, header, result in self._read(query)]

    def delete(self, key: int) -> None:
        with self._connection() as connection:
            connection.execute(MATCHES.delete().where(MATCHES.c.key == key))

    def close(self) -> None:
        self._engine.dispose(close=self._process == os.getpid())

    def _read(self, query: sql.Executable, **values: object) -> Sequence[Any]:
        with self._connection() as connection:
            try:
                return connection.execute(query, values).all()
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
            # The server has restarted, or dropped an idle connection. A read is safe to repeat.
            connection.rollback()
            return connection.execute(query, values).all()

    @contextmanager
    def _connection(self) -> Iterator[sql.Connection]:
        if self._process != os.getpid():
            # A forked worker must not use its parent's connections.
            self.close()
            self._process = os.getpid()
        with self._explained():
            try:
                with self._engine.connect() as connection:
                    yield connection
            except IntegrityError as error:
                raise Overtaken(str(error.orig).partition("\n")[0]) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """A statement's values hold secrets, and a URL a password, so neither is quoted."""
        try:
            yield
        except (SQLAlchemyError, OSError, ImportError) as error:
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
            raise StoreError(f"the store{self._name}: {cause}") from None


def _url_of(place: str | os.PathLike[str] | sql.URL) -> sql.URL:
    if isinstance(place, sql.URL) or (isinstance(place, str) and "://" in place):
        try:
            return sql.make_url(place)
        except ValueError:
            raise StoreError("the store: the port in its URL is no number") from None
    if not isinstance(place, str | os.PathLike) or not os.fspath(place):
        raise StoreError(f"a store is at the path of a file, or at a URL, not {place!r:.80}")
    return sql.URL.create("sqlite", database=os.fsdecode(place))


def _sqlite_engine(url: sql.URL) -> sql.Engine:
    pool: dict[str, Any] = {}
    if url.database in (None, "", ":memory:"):
        # Each connection would have a database of its own.
        pool = {"poolclass": sql.QueuePool, "pool_size": 1, "max_overflow": 0}
    elif "uri" not in url.query:
        # It holds every secret. SQLite gives its other files the same permissions.
        with suppress(FileExistsError):
            Path(url.database or "").touch(0o600, exist_ok=False)
    arguments = {"timeout": _SECONDS_FOR_A_LOCK, "check_same_thread": False}
    engine = sql.create_engine(url, connect_args=arguments, **_SETTINGS, **pool)
    if not pool:
        _sqlite_files.add(engine)

    @sql.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for setting in "foreign_keys = ON", "synchronous = FULL", "fullfsync = ON":
            connection.execute(f"PRAGMA {setting}")

    return engine
