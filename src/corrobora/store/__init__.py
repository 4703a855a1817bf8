"""The database that jobs and the triage desk share: SQLite, or PostgreSQL by the `jobs.database` setting."""

from corrobora.errors import UsageError

try:
    import sqlalchemy  # noqa: F401
except ImportError as error:
    raise UsageError(
        "This needs the `jobs` extra. In Corrobora's folder, run: pip install '.[jobs]'"
    ) from error

from corrobora.store.failures import StoreUnreachableError
from corrobora.store.store import Migration, Schema, Store

__all__ = ["Migration", "Schema", "Store", "StoreUnreachableError"]
