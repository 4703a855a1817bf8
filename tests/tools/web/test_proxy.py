import socket

import pytest
from support.web import FakeWeb, Response, article_html

from corrobora.tools.web import Query

TEXT = "The Orla dam opened in 2014."
QUERY = Query(TEXT, ("Orla",))


@pytest.fixture
def proxy(monkeypatch):
    with FakeWeb() as server:
        monkeypatch.setenv("http_proxy", server.url(""))
        yield server


@pytest.fixture
def public_page(fake, monkeypatch):
    monkeypatch.setattr("corrobora.tools.web.guard.is_public", lambda _: True)
    return fake.add_page("/dam", TEXT)


@pytest.mark.parametrize(
    ("no_proxy", "served"),
    [("example.org", "By proxy."), ("127.0.0.1", TEXT), ("http://127.0.0.1", TEXT), ("example.org, *", TEXT)],
)
def test_pages_go_through_the_proxy(fake, open_web, proxy, public_page, monkeypatch, no_proxy, served):
    monkeypatch.setenv("no_proxy", no_proxy)
    monkeypatch.setenv("all_proxy", "unused://nonsense")
    proxy.serve(public_page, Response(200, article_html("By proxy.")))
    (page,) = open_web().read_links([public_page]).documents
    assert served in page.text
    assert bool(fake.requests()) == (served == TEXT)


def test_the_proxy_does_not_hear_of_the_user_s_own_hosts(fake, open_web, proxy):
    assert TEXT in open_web(private_hosts=[]).read_article(fake.add_page("/draft", TEXT)).text
    assert not proxy.requests()


@pytest.mark.parametrize("provider", ["duckduckgo", "wikipedia"])
def test_searches_go_through_the_proxy(fake, open_web, proxy, provider):
    open_web(providers=[provider]).search(QUERY)
    assert any(provider in path for path in proxy.paths())
    assert not fake.requests()


@pytest.mark.parametrize(("scheme", "cause"), [("socks", "connection failed"), ("gopher", "ALL_PROXY")])
def test_a_proxy_that_does_not_work_is_never_gone_round(
    fake, open_web, public_page, monkeypatch, scheme, cause
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
        web = open_web(providers=["duckduckgo", "wikipedia"])
        problems = [*web.search(QUERY).failures, *web.read_links([public_page]).notes]
    assert [cause in problem for problem in problems] == [True] * 3
    assert not fake.requests()
