import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa

from corrobora.errors import StoreError, UsageError
from corrobora.settings import Settings
from corrobora.store import Schema, Store, StoreUnreachableError


def sql(statement):
    return lambda connection: connection.exec_driver_sql(statement)


FIRST = Schema("notes", [sql("CREATE TABLE notes (text TEXT)")])
SECOND = Schema("notes", [*FIRST.migrations, sql("ALTER TABLE notes ADD COLUMN author TEXT")])


def add_note(schema=FIRST, text="kept"):
    with Store(Settings(), schema) as store, store.write() as connection:
        connection.execute(sa.text("INSERT INTO notes (text) VALUES (:text)"), {"text": text})
        return Path(store.name)


def notes(schema):
    with Store(Settings(), schema) as store, store.read() as connection:
        return [tuple(row) for row in connection.exec_driver_sql("SELECT * FROM notes")]


def test_an_older_store_is_migrated_and_a_newer_one_refused(database):
    add_note()
    assert notes(SECOND) == [("kept", None)]
    with pytest.raises(StoreError, match=r"newer Corrobora.*version 2"):
        notes(FIRST)


def test_a_failed_migration_changes_nothing(database):
    add_note()
    with pytest.raises(StoreError):
        notes(Schema("notes", [*SECOND.migrations, sql("ALTER TABLE missing ADD COLUMN x TEXT")]))
    assert notes(FIRST) == [("kept",)]


def test_many_may_open_a_new_store_at_once(database):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_note, [SECOND] * 6))
    assert len(notes(SECOND)) == 6


def test_the_clock_is_in_seconds(database):
    with Store(Settings()) as store, store.read() as connection:
        assert connection.scalar(sa.select(store.now)) == pytest.approx(time.time(), abs=600)


@pytest.mark.parametrize("table", ["notes", "corrobora_versions"])
def test_a_lost_table_is_damage(database, table):
    add_note()
    with Store(Settings()) as store, store.write() as connection:
        connection.exec_driver_sql(f"DROP TABLE {table}")
    with pytest.raises(StoreError, match="is damaged"):
        notes(FIRST)


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda data: data[:5000], lambda data: b"x" * len(data)])
def test_a_damaged_file_is_never_a_fresh_start(spoil):
    path = add_note()
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(StoreError, match="is damaged"):
        notes(FIRST)
    assert path.read_bytes() == spoiled


def test_a_full_store_says_so_and_keeps_what_it_has():
    assert add_note().stat().st_mode & 0o077 == 0
    with Store(Settings()) as store, pytest.raises(StoreError, match="is full"), store.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        connection.exec_driver_sql("INSERT INTO notes VALUES (zeroblob(100000))")
    assert notes(FIRST) == [("kept",)]


@pytest.mark.parametrize(
    "url", ["mysql://a:hunter2@127.0.0.1/b", "hunter2", "postgresql://a:b@hunter2@127.0.0.1/c"]
)
def test_a_bad_url_is_not_shown(url):
    with pytest.raises(UsageError, match=r"jobs\.database") as caught:
        Store(Settings(jobs={"database": url}))
    assert "hunter2" not in str(caught.value)


def test_a_wrong_password_is_not_shown(postgres):
    url = postgres.new_database().replace(postgres.password, "hunter2")
    with pytest.raises(StoreUnreachableError, match="password authentication failed") as caught:
        Store(Settings(jobs={"database": url}), FIRST)
    assert "hunter2" not in str(caught.value)
