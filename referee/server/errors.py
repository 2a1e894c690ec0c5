"""The errors of the protocol, and which of them each failure is."""

import errno
from enum import IntEnum
from typing import Any

from referee.budget import Undecided
from referee.data import to_data
from referee.data.misfits import at
from referee.discovery.loading import described
from referee.errors import BadSetup, Illegal, PluginError, Unreadable, headline
from referee.faults import Fault
from referee.storage.journal import JournalError
from referee.storage.rows import StoreError


class Code(IntEnum):
    """The negative codes are the specification's."""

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
    UNDECIDED = 6
    STORE = 7

    @property
    def kind(self) -> str:
        return self.name.lower().replace("_", "-")


class RpcError(Exception):
    """An error to answer a request with. Its `data` holds the fault's code and facts."""

    def __init__(self, code: Code, fault: Fault, **details: Any) -> None:
        self.code, self.fault, self.message, self.details = code, fault, str(fault), details
        super().__init__(self.message)

    def data(self) -> dict[str, Any]:
        details = {"kind": self.code.kind, "code": self.fault.code, "facts": self.fault.facts}
        return {"code": self.code.value, "message": self.message, "data": details | self.details}


def bad_parameter(place: str, fault: Fault) -> RpcError:
    return RpcError(Code.INVALID_PARAMS, at(place, fault))


def rpc_error(error: BaseException) -> RpcError:
    """What a crash says may quote secrets, so it stays out of the message, in `detail`."""
    match error:
        case RpcError():
            return error
        case Illegal():
            fault = _worded("illegal", str(error))
            return RpcError(Code.ILLEGAL, fault, violations=to_data(error.violations))
        case Unreadable(code="unknown-match"):
            return RpcError(Code.UNKNOWN_MATCH, error.fault)
        case StoreError():
            return RpcError(Code.STORE, _worded("store", str(error)))
        case Unreadable():
            about = {"about": error.about} if isinstance(error, BadSetup) else {}
            fault = _worded(error.code, str(error), **error.facts)
            return RpcError(Code.UNREADABLE, fault, line=error.line, **about)
        case PluginError():
            culprit = {"plugin": error.plugin, "rule": error.rule}
            fault = _worded("crashed", headline(error), **culprit)
            return RpcError(Code.CRASHED, fault, **culprit, detail=error.message)
        case Undecided():
            return RpcError(Code.UNDECIDED, _worded("undecided", str(error)))
        case JournalError():
            name = errno.errorcode.get(error.errno or 0)
            return RpcError(Code.JOURNAL, _worded("journal", str(error), errno=name), errno=name)
    fault = Fault("internal-error", "the call failed unexpectedly")
    return RpcError(Code.INTERNAL_ERROR, fault, detail=described(error))


def _worded(code: str, message: str, /, **facts: object) -> Fault:
    """A finished message may hold braces, so it must not be taken for a template."""
    return Fault(code, lambda **_: message, **facts)
