"""The database that jobs and the triage desk share: SQLite, or PostgreSQL by the `jobs.database` setting."""

from importlib.util import find_spec

from corrobora.errors import UsageError

if not all(map(find_spec, ("dbos", "feedparser", "psycopg", "sqlalchemy"))):
    raise UsageError("This needs the `jobs` extra. In Corrobora's folder, run: pip install '.[jobs]'")

from corrobora.store.failures import StoreUnreachableError
from corrobora.store.store import Migration, Schema, Store

__all__ = ["Migration", "Schema", "Store", "StoreUnreachableError"]
