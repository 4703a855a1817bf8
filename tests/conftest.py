import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _clean_environment(tmp_path_factory):
    """Also covers fixtures that are shared by a module or the session."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("CORROBORA_"):
                patch.delenv(name)
        patch.setenv("CORROBORA_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield


@pytest.fixture(autouse=True)
def corrobora_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CORROBORA_HOME", str(home))
    return home
