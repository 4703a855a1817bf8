import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from corrobora.tools.cache import Cache


def age(folder, seconds):
    for path in folder.iterdir():
        then = path.stat().st_mtime - seconds
        os.utime(path, (then, then))


def test_a_value_outlives_the_object_and_its_key_is_not_stored(tmp_path):
    Cache(tmp_path, 60).put({"q": "secret draft", "n": 1}, {"text": "Åse \ud800"})
    assert Cache(tmp_path, 60).get({"n": 1, "q": "secret draft"}) == {"text": "Åse \ud800"}
    assert Cache(tmp_path, 60).get("another key") is None
    assert not any("secret" in path.name + path.read_text() for path in tmp_path.iterdir())


def test_old_entries_are_misses_and_are_deleted_by_a_later_run(tmp_path):
    Cache(tmp_path, 60).put("old", 1)
    age(tmp_path, 61)
    cache = Cache(tmp_path, 60)
    assert cache.get("old") is None
    cache.put("new", 2)
    assert len(list(tmp_path.iterdir())) == 1


def test_no_lifetime_stores_nothing(tmp_path):
    Cache(tmp_path, 0).put("key", 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", ["", '{"version": 1, "val', "[]", json.dumps({"version": 2, "value": 1})])
def test_a_damaged_or_newer_entry_is_a_miss(tmp_path, content):
    cache = Cache(tmp_path, 60)
    cache.put("key", 1)
    next(tmp_path.iterdir()).write_text(content)
    assert cache.get("key") is None


def test_a_folder_that_cannot_be_made_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache", 60)
    cache.put("key", 1)
    assert cache.get("key") is None


def test_clearing_removes_only_entries(tmp_path):
    (tmp_path / "notes.json").touch()
    cache = Cache(tmp_path, 60)
    cache.put("a", 1)
    cache.put("b", 2)
    assert cache.clear() == 2
    assert [path.name for path in tmp_path.iterdir()] == ["notes.json"]
    assert Cache(tmp_path / "missing", 60).clear() == 0


def test_readers_never_see_half_of_a_write(tmp_path):
    values = [letter * 200_000 for letter in "abcd"]

    def write_then_read(value):
        Cache(tmp_path, 60).put("key", value)
        return Cache(tmp_path, 60).get("key")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_then_read, values * 20)) <= set(values)
