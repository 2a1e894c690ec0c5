"""The file to which a match writes its record as it goes, with one writer at a time."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

import portalocker

from referee import limits
from referee.errors import RefereeError

_OWNER_ONLY = 0o600

_locked: WeakSet[FileIO] = WeakSet()


def _close_inherited_files() -> None:
    """A lock lasts until every copy of its descriptor is closed, so a worker must keep none."""
    for file in list(_locked):
        file.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_inherited_files)


class JournalError(RefereeError, OSError):
    """The journal in `filename` cannot be opened or written, and `errno` says why.

    The match and the file are as they were.
    """

    def __str__(self) -> str:
        return f"the journal {self.filename}: {self.strerror}"


class Extent(NamedTuple):
    size: int
    lines: int


class Journal:
    """A locked file that grows by whole steps. A call that fails has kept nothing."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool) -> None:
        self.name = os.fspath(path)
        with self._explained():
            # The real path outlasts a change of folder, and a rewrite must not replace a link.
            self._path = Path(os.path.realpath(self.name))
            self._file = _take(self._path, os.O_CREAT if create else 0)
        self.extent = Extent(os.fstat(self._file.fileno()).st_size, 0)
        self._process = os.getpid()
        # Whether a failed write may have left something after the extent.
        self._untidy = False
        # The file that a rewrite is putting in this one's place, and what it will hold.
        self._next: tuple[FileIO, Extent] | None = None
        self._rewriting = False

    @classmethod
    def new(cls, path: str | os.PathLike[str], text: str) -> "Journal":
        """A journal that starts with all of `text`: half a header would read as another game's."""
        journal = cls(path, create=True)
        try:
            if journal.extent.size:
                problem = "the file holds something already; reopen it, or choose another name"
                raise JournalError(errno.EEXIST, problem, journal.name)
            journal.rewrite(text)
        except BaseException:
            journal.close()
            raise
        return journal

    def read(self) -> bytes:
        with self._explained():
            self._check_still_ours()
            _refuse_past_limits(b"", self.extent.size, 0)
            self._file.seek(0)
            data = self._file.readall()
        if self.extent != (found := Extent(len(data), data.count(b"\n"))):
            self.extent = found
        return data

    def keep_private(self) -> None:
        with self._explained():
            if self._path.stat().st_mode & 0o077:
                self._path.chmod(_OWNER_ONLY)

    def append(self, lines: str) -> None:
        data, (size, count) = lines.encode(), self.extent
        with self._explained():
            self._check_still_ours()
            _refuse_past_limits(data, size, count)
            self._untidy = True
            self._file.seek(size)
            _write(self._file, data)
        self.extent = Extent(size + len(data), count + data.count(b"\n"))
        self._untidy = False

    def rewrite(self, text: str) -> None:
        """Replace the whole file at a stroke, with one that is locked before it gets the name."""
        data = text.encode()
        with self._explained():
            self._check_still_ours()
            _refuse_past_limits(data, 0, 0)
            self._spare.unlink(missing_ok=True)
            try:
                self._rewriting = True
                file = _take(self._spare, os.O_CREAT | os.O_EXCL)
                self._next = file, Extent(len(data), data.count(b"\n"))
                _write(file, data)
                if sys.platform == "win32":
                    # Windows renames no open file, so there the lock is let go for a moment.
                    file.close()
                    self._file.close()
                self._spare.replace(self._path)
            finally:
                self.recover()

    def recover(self) -> None:
        """Undo an append that did not finish, and finish or undo a rewrite. It may be repeated."""
        with suppress(OSError):
            self._tidy()
        if self._next is not None:
            (file, extent), swapped = self._next, not self._spare.exists()
            if swapped:
                self.extent = extent
                if self._file is not file:
                    self._file.close()
                    self._file = file
            else:
                file.close()
            self._next = None
        if self._rewriting:
            # The outcome is settled, so nothing that fails now may be reported as a refusal.
            with suppress(OSError):
                self._spare.unlink(missing_ok=True)
                _sync_folder(self._path.parent)
            if self._file.closed:
                self._file = _take(self._path, 0)
            self._rewriting = False

    @property
    def _spare(self) -> Path:
        return self._path.with_name(f".{self._path.name}.new")

    def close(self) -> None:
        if self._file.closed:
            return
        with suppress(OSError):
            self._tidy()
        # A child that was forked a moment ago may not have closed its copy yet.
        with suppress(OSError, portalocker.LockException):
            portalocker.unlock(self._file)
        self._file.close()

    def _check_still_ours(self) -> None:
        """Writing to a file that has lost its name would lose the game in silence."""
        if self._process != os.getpid():
            raise OSError(errno.EBUSY, "it belongs to the process that this one was forked from")
        if self._file.closed:
            raise OSError(errno.EBADF, "it is closed; reopen it to go on playing")
        self._tidy()
        if not _is_at(self._file, self._path):
            raise OSError(errno.ESTALE, "the file has been moved, replaced or deleted")
        if os.fstat(self._file.fileno()).st_size != self.extent.size:
            raise OSError(errno.ESTALE, "another program has changed the file")

    def _tidy(self) -> None:
        if self._untidy:
            self._file.truncate(self.extent.size)
            _sync(self._file.fileno())
            self._untidy = False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise JournalError(error.errno, error.strerror or str(error), self.name) from None
        except portalocker.LockException as error:
            raise JournalError(errno.ENOLCK, f"it cannot be locked: {error}", self.name) from None
        except ValueError as error:
            raise JournalError(errno.EINVAL, str(error), self.name) from None


def _take(path: Path, flags: int) -> FileIO:
    """Open a file and lock it. Its writer may swap it for another in between, hence the loop."""
    while True:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise OSError(errno.EINVAL, "it is not an ordinary file")
        file = FileIO(path, "r+", opener=lambda name, own: os.open(name, own | flags, _OWNER_ONLY))
        try:
            _locked.add(file)
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            if _is_at(file, path):
                return file
        except portalocker.AlreadyLocked:
            file.close()
            raise OSError(errno.EBUSY, "another match is writing to it") from None
        except BaseException:
            file.close()
            raise
        file.close()


def _is_at(file: FileIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def _write(file: FileIO, data: bytes) -> None:
    while data:
        data = data[os.write(file.fileno(), data) :]
    _sync(file.fileno())


def _sync(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems lack the full kind.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        _sync(handle)
    finally:
        os.close(handle)


def _refuse_past_limits(data: bytes, size: int, lines: int) -> None:
    """Nothing may be written that could not be read again."""
    if size + len(data) > limits.GAME_BYTES:
        raise OSError(errno.EFBIG, limits.GAME_TOO_BIG)
    if lines + data.count(b"\n") > limits.GAME_LINES:
        raise OSError(errno.EFBIG, limits.TOO_MANY_LINES)
    if len(data) > limits.LINE_BYTES and max(map(len, data.split(b"\n"))) > limits.LINE_BYTES:
        raise OSError(errno.EFBIG, limits.LINE_TOO_LONG)
