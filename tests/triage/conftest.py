import shutil
from pathlib import Path

import pytest
from support.postgres import database, postgres  # noqa: F401

from corrobora.triage import Desk


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working folder with the bundled example, and the small judging model."""
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CORROBORA_MODELS__NLI", "cross-encoder/nli-deberta-v3-xsmall")
    return tmp_path


@pytest.fixture
def desk():
    with Desk(who="Ana") as desk:
        yield desk


@pytest.fixture
def desks(database):  # noqa: F811
    """Two people at one desk, on each database."""
    with Desk(who="Ana") as ana, Desk(who="Ben") as ben:
        yield ana, ben
