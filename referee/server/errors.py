"""The errors of the protocol, and which of them each failure is."""

import errno
from enum import IntEnum
from typing import Any

from referee.data import to_data
from referee.discovery.loading import described
from referee.errors import BadSetup, Illegal, PluginError, Unreadable, headline
from referee.records.journal.file import JournalError


class Code(IntEnum):
    """The negative codes are the specification's. A code's name is its error's `data.kind`."""

    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    ILLEGAL = 1
    UNREADABLE = 2
    CRASHED = 3
    UNKNOWN_MATCH = 4
    JOURNAL = 5


class RpcError(Exception):
    """An error to answer a request with."""

    def __init__(self, code: Code, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code, self.message, self.details = code, message, details

    def data(self) -> dict[str, Any]:
        details = {"kind": self.code.name.lower().replace("_", "-"), **self.details}
        return {"code": self.code.value, "message": self.message, "data": details}


def rpc_error(error: BaseException) -> RpcError:
    """What a crash says may quote secrets, so it stays out of the message, in `detail`."""
    match error:
        case RpcError():
            return error
        case Illegal():
            return RpcError(Code.ILLEGAL, str(error), violations=to_data(error.violations))
        case BadSetup():
            return RpcError(Code.UNREADABLE, str(error), line=None, about=error.about)
        case Unreadable():
            return RpcError(Code.UNREADABLE, str(error), line=error.line)
        case PluginError():
            details = {"plugin": error.plugin, "rule": error.rule, "detail": error.message}
            return RpcError(Code.CRASHED, headline(error), **details)
        case JournalError():
            return RpcError(Code.JOURNAL, str(error), errno=errno.errorcode.get(error.errno or 0))
    return RpcError(Code.INTERNAL_ERROR, "the call failed unexpectedly", detail=described(error))
