import asyncio
import socket

import pytest
from support.web import FakeWeb

from corrobora.tools.web import Web


@pytest.fixture(autouse=True)
def _every_name_is_loopback(monkeypatch):
    """Lets tests use host names, and keeps them on this machine even if the code is wrong."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *args, **kw: look_up("127.0.0.1", *args, **kw))


@pytest.fixture
def fake():
    with FakeWeb() as fake:
        yield fake


class BlockingWeb:
    """A Web whose methods return their results."""

    def __init__(self, web, runner):
        self.web = web
        self._runner = runner

    def __getattr__(self, name):
        return lambda *args: self._runner.run(getattr(self.web, name)(*args))

    def search_at_once(self, queries):
        async def search():
            return await asyncio.gather(*map(self.web.search, queries))

        return self._runner.run(search())


@pytest.fixture
def open_web(fake, tmp_path):
    opened = []
    with asyncio.Runner() as runner:

        def open_web(**settings):
            opened.append(BlockingWeb(Web(fake.settings(**settings), tmp_path), runner))
            return opened[-1]

        yield open_web
        for web in opened:
            web.aclose()
