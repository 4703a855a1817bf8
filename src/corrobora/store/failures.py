"""Turn the database drivers' errors into messages that name the cause and the remedy."""

import sqlite3

from sqlalchemy.exc import DBAPIError

from corrobora.errors import StoreError

_FULL = "is full ({cause}). Free some space and run the command again: what was stored is kept."
_DAMAGED = (
    "is damaged ({cause}). It was left as it is. Restore a backup, or move it away to start with a new one."
)
_SQLITE_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_FULL = "53100"
# Corrupt data or index; a missing table or column; a table that the recorded version should not have.
_POSTGRES_DAMAGE = ("XX001", "XX002", "42P01", "42703", "42P07")
# Lost connections, deadlocks, too many clients and shutdowns.
_POSTGRES_PASSING = ("08", "40", "53300", "57P")


class StoreUnreachableError(StoreError):
    """The database is down or busy, and may answer later."""


def damaged(name: str, cause: str) -> StoreError:
    return StoreError(f"The database {name} {_DAMAGED.format(cause=cause)}")


def explain(error: DBAPIError, name: str) -> StoreError:
    # Only the driver's first line: the rest holds the statement, with the user's text.
    cause = str(error.orig).strip().partition("\n")[0]
    if isinstance(error.orig, sqlite3.Error):
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        is_full, may_pass = code == sqlite3.SQLITE_FULL, code in _SQLITE_BUSY
        is_damaged = code in _SQLITE_DAMAGE or cause.startswith("no such") or "already exists" in cause
        if code == sqlite3.SQLITE_IOERR:
            cause += "; its disk may be full"
    else:
        state = getattr(error.orig, "sqlstate", None)
        is_full, is_damaged = state == _POSTGRES_FULL, state in _POSTGRES_DAMAGE
        was_refused = state is None and type(error.orig).__name__ in ("OperationalError", "ConnectionTimeout")
        may_pass = was_refused or error.connection_invalidated or (state or "").startswith(_POSTGRES_PASSING)
    if is_full:
        return StoreError(f"The database {name} {_FULL.format(cause=cause)}")
    if is_damaged:
        return damaged(name, cause)
    if may_pass:
        return StoreUnreachableError(f"The database {name} cannot be reached: {cause}")
    return StoreError(f"The database {name} cannot be used: {cause}")
