"""Fixtures that run a test on both databases. Import both into a conftest.py."""

import pytest

from corrobora.eval.jobs_postgres import NOT_INSTALLED, Postgres, postgres_programs


@pytest.fixture(scope="session")
def postgres():
    if postgres_programs() is None:
        pytest.skip(NOT_INSTALLED)
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch):
    """An empty database, which the settings of this process and its children point to."""
    if request.param == "postgresql":
        monkeypatch.setenv("CORROBORA_JOBS__DATABASE", request.getfixturevalue("postgres").new_database())
    return request.param
