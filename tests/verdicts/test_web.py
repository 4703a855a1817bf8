"""Checks against a web on loopback."""

import pytest
from support.web import FakeWeb, Response

from corrobora import Checker, Settings


@pytest.fixture
def web():
    with FakeWeb() as fake:
        yield fake


def checker(fake, sources=None, web=True):
    return Checker(sources, web, settings=Settings(search=fake.settings()))


def test_a_url_alone_is_checked_on_the_web_and_is_not_its_own_evidence(web):
    article = web.add_page("/story", "The Orla dam opened in 2011.", title="Our valley")
    source = web.add_page("/dam", "The Orla dam opened in 2014.", title="About the dam")
    with checker(web, web=None) as one:
        report = one.check(article)
    (claim,) = report.claims
    assert (claim.verdict, [quoted.source.url for quoted in claim.evidence]) == ("refuted", [source])
    assert report.usage.searches > 0
    assert report.method.retrieval == ["web"]


def test_each_claim_is_checked_first_against_the_page_that_it_cites(web):
    alder = web.add_page("/a", "The Alder mill employs 40 people.", title="Alder mill")
    birch = web.add_page("/b", "The Birch mill employs 70 people.", title="Birch mill")
    text = f"The Alder mill [employs 40 people]({alder}). The Birch mill [employs 90 people]({birch})."
    with checker(web) as one:
        report = one.check(text=text)
    assert [(claim.verdict, claim.evidence[0].source.url) for claim in report.claims] == [
        ("supported", alder),
        ("refuted", birch),
    ]
    assert report.usage.searches == 0


def test_a_search_that_settles_nothing_is_rewritten_without_the_figure(web):
    with checker(web) as one:
        result = one.verify("The Orla dam holds 30 million litres.")
    assert result.verdict == "unverified"
    assert len(result.queries) == 2 and "30" not in result.queries[1]
    assert len(web.queries("duckduckgo")) == 2


def test_a_blocked_search_is_an_error_unless_other_evidence_settles_the_claim(web):
    web.fail("duckduckgo", Response(202))
    web.add_wikipedia("Orla dam", "The Orla dam opened in 2014.")
    with checker(web) as one:
        settled, open_claim = map(one.verify, ("The Orla dam opened in 2014.", "Velden has an opera house."))
    assert settled.verdict == "supported"
    assert any("search failed" in note for note in settled.notes)
    assert open_claim.verdict is None and "search failed" in open_claim.error


def test_an_earlier_fact_check_refutes_its_own_claim_but_not_the_opposite(web):
    web.add_fact_check("Lake Orva dried up in 2025", "False")
    settings = Settings(search=web.settings(factcheck_key="the-right-secret-key"))
    with Checker(web=True, settings=settings) as one:
        assert one.verify("Lake Orva dried up in 2025.").verdict == "refuted"
        assert one.verify("Lake Orva did not dry up in 2025.").verdict != "refuted"


def test_own_sources_alone_make_no_request(web, archive, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_ENDPOINT", web.url(""))
    monkeypatch.setenv("LANGSMITH_API_KEY", "a-key")
    link = web.add_page("/dam", "The Orla dam opened in 2011.")
    with checker(web, archive("The Orla dam opened in 2014."), web=None) as one:
        report = one.check(text=f"The Orla dam [opened in 2011]({link}). Velden has an opera house.")
    from langchain_core.tracers.langchain import wait_for_all_tracers

    wait_for_all_tracers()
    assert [claim.verdict for claim in report.claims] == ["refuted", "unverified"]
    assert web.requests() == []
