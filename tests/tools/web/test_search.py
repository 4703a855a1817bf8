import datetime as dt
import subprocess
import sys

import pytest
from pydantic import ValidationError
from support.web import KEY, SERVICES, Response, rate_limited, redirect

from corrobora.errors import UsageError
from corrobora.tools.web import Findings, Query

TEXT = "The Orla dam opened in 2014."
QUERY = Query("The Orla dam opened in 2011.", ("Orla", "dam", "opened", "2011"))
KEYS = {"factcheck_key": KEY, "brave_key": KEY, "serper_key": KEY}
ENGINES = ("duckduckgo", "searxng", "brave", "serper")


def numbered(count):
    return [Query(f"Orla dam fact {number}", ("Orla", str(number))) for number in range(count)]


@pytest.fixture
def only(open_web):
    return lambda provider, **settings: open_web(providers=[provider], **KEYS | settings)


@pytest.fixture
def dam(fake):
    """Something for every provider to find."""
    fake.add_page("/dam", TEXT)
    fake.add_wikipedia("Orla dam", TEXT)
    fake.add_fact_check(TEXT, "True")


@pytest.mark.parametrize(("key", "asked"), [(None, SERVICES[:2]), (KEY, SERVICES[:3])])
def test_the_default_providers(fake, open_web, key, asked):
    findings = open_web(factcheck_key=key, brave_key=KEY).search(QUERY)
    assert {request.service for request in fake.requests()} == set(asked)
    assert findings == Findings(searches=len(fake.requests()))


@pytest.mark.parametrize("provider", ENGINES)
def test_pages_are_read_and_snippets_are_not(fake, only, provider):
    url = fake.add_page("/news?id=7&title=a%20b%26c", TEXT)
    fake.list_hit(url, "The Orla dam never opened.")
    findings = only(provider).search(QUERY)
    assert [(document.url, document.text.strip()) for document in findings.documents] == [(url, TEXT)]
    assert (findings.failures, findings.searches) == ([], 1)


@pytest.mark.parametrize("provider", SERVICES)
class TestEveryProvider:
    def test_an_empty_answer_is_no_failure(self, only, provider):
        findings = only(provider).search(QUERY)
        assert (findings.documents, findings.failures) == ([], [])

    def test_a_passing_rate_limit_is_retried(self, fake, only, dam, provider):
        fake.fail(provider, rate_limited(), times=2)
        findings = only(provider).search(QUERY)
        assert TEXT in findings.documents[0].text
        assert (findings.failures, findings.searches) == ([], len(fake.requests(provider)))

    def test_a_long_retry_after_is_obeyed(self, fake, only, provider):
        fake.fail(provider, rate_limited(3600))
        findings = only(provider).search(QUERY)
        assert (len(findings.failures), findings.searches) == (1, 1)

    @pytest.mark.parametrize("answer", [Response(502), Response(body=""), Response(body="<p>Are you human?")])
    def test_a_broken_answer_is_a_failure_and_is_not_cached(self, fake, only, dam, provider, answer):
        fake.fail(provider, answer, times=3)
        (failure,) = only(provider).search(QUERY).failures
        assert failure.startswith("search failed")
        assert "later may help" in failure
        assert only(provider).search(QUERY).documents

    def test_claims_share_requests_and_a_later_run_sends_none(self, fake, only, dam, provider):
        together = only(provider).search_at_once([QUERY] * 8)
        paths = [request.path for request in fake.requests()]
        assert len(paths) == len(set(paths))
        assert sum(findings.searches for findings in together) == len(fake.requests(provider))
        assert only(provider).search(QUERY) == Findings(together[-1].documents)
        assert len(fake.requests()) == len(paths)

    def test_a_claim_is_sent_as_words(self, fake, only, provider):
        only(provider).search(Query('"Orla" -5 ~dam site:x', ('"Orla"', "-5", "~dam", "site:x")))
        assert fake.queries(provider)[0] == "Orla 5 dam site x"


def test_a_query_without_words_is_not_sent(fake, open_web):
    assert open_web().search(Query("?!", ("~",))) == Findings()
    assert not fake.requests()


@pytest.mark.parametrize("status", [202, 429, 403])
def test_blocked_from_the_third_query_on(fake, open_web, dam, status):
    fake.fail("duckduckgo", Response(status), after=2)
    results = open_web().search_at_once(numbered(50))
    failures = [failure for findings in results for failure in findings.failures]
    assert len(failures) == 48
    for words in ("search failed: DuckDuckGo", str(status), "later may help"):
        assert all(words in failure for failure in failures)
    assert len(fake.requests("duckduckgo")) == 2 + 3


def test_one_provider_failing_leaves_the_evidence_of_the_others(fake, open_web, dam):
    fake.fail("duckduckgo", Response(202))
    findings = open_web().search(QUERY)
    assert ([document.title for document in findings.documents], len(findings.failures)) == (["Orla dam"], 1)


@pytest.mark.parametrize(
    ("provider", "answer", "cause"),
    [
        ("factcheck", None, "search.factcheck_key"),
        ("factcheck", Response(403, {"error": {"message": "Key wrong-secret is off."}}), "[key] is off"),
        ("brave", None, "search.brave_key"),
        ("brave", Response(429, {"error": {"code": "QUOTA_LIMITED"}}), "spent"),
        ("serper", None, "search.serper_key"),
        ("serper", Response(400, {"message": "Not enough credits"}), "spent"),
        ("searxng", Response(403, "<h1>Forbidden</h1>"), "search.formats"),
        ("wikipedia", Response(403, "Set a user agent."), "search.contact"),
    ],
)
def test_a_bad_key_or_spent_quota_costs_one_request(fake, only, provider, answer, cause):
    if answer:
        fake.fail(provider, answer)
    for findings in only(provider, **dict.fromkeys(KEYS, "wrong-secret")).search_at_once(numbered(5)):
        (failure,) = findings.failures
        assert cause in failure
        assert "will not help" in failure
        assert "wrong-secret" not in failure
    assert len(fake.requests()) == 1


def test_keys_are_in_no_url_or_cache_and_reach_no_page(fake, open_web, dam, tmp_path):
    fake.fail("searxng", redirect(fake.url("/elsewhere")))
    open_web(providers=SERVICES, **KEYS).search(QUERY)
    stored = [path.read_text() for path in tmp_path.rglob("*.json")]
    sent = [request.path for request in fake.requests()] + [str(r.headers) for r in fake.requests("site")]
    assert stored
    assert KEY not in "".join(stored + sent)
    assert "/elsewhere" not in fake.paths()


@pytest.mark.parametrize(("provider", "setting"), [("brave", "brave_key"), ("searxng", "searxng_url")])
def test_a_provider_without_its_setting_is_refused(only, provider, setting):
    with pytest.raises(UsageError, match=setting):
        only(provider, **{setting: None})


@pytest.mark.parametrize("setting", [{"brave_key": "sécret"}, {"contact": "a\r\nb"}, {"searxng_url": "host"}])
def test_settings_that_fit_no_request_are_refused_without_being_quoted(fake, setting):
    with pytest.raises(ValidationError) as refusal:
        fake.settings(**setting)
    assert "sécret" not in str(refusal.value)


def test_later_hits_stand_in_for_dead_ones(fake, only):
    fake.list_hit(fake.url("/dead"), TEXT)
    urls = [fake.add_page(f"/{number}", TEXT) for number in range(5)]
    findings = only("duckduckgo", results=2).search(QUERY)
    assert [document.url for document in findings.documents] == urls[:2]
    assert (len(findings.notes), findings.failures) == (1, [])
    assert "/2" not in fake.paths()


@pytest.mark.parametrize(("status", "outlook"), [(404, "will not help"), (500, "later may help")])
def test_hits_that_all_fail_are_a_failure(fake, only, status, outlook):
    for path in ("/a", "/b"):
        fake.list_hit(fake.serve(path, Response(status)), TEXT)
    findings = only("duckduckgo").search(QUERY)
    assert (findings.documents, len(findings.notes)) == ([], 2)
    assert findings.failures[0].startswith("search failed")
    assert outlook in findings.failures[0]


def test_a_page_that_two_providers_find_is_read_and_given_once(fake, open_web, dam):
    assert len(open_web(providers=ENGINES, **KEYS).search(QUERY).documents) == 1
    assert fake.paths() == ["/robots.txt", "/dam"]


def test_duckduckgo_links_may_be_direct_and_adverts_are_no_hits(fake, only):
    url = fake.add_page("/a%20b?c=1&d=2", TEXT)
    links = ["https://duckduckgo.com/y.js?ad_domain=shop.example", url]
    page = "".join(f'<div class="result__body"><a href="{link}">Text</a></div>' for link in links)
    fake.fail("duckduckgo", Response(body=page))
    findings = only("duckduckgo").search(QUERY)
    assert ([document.url for document in findings.documents], findings.notes) == ([url], [])


def test_searxng_with_no_working_engine_has_failed(fake, only):
    fake.fail("searxng", Response(body={"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}))
    assert "CAPTCHA" in only("searxng").search(QUERY).failures[0]


class TestWikipedia:
    @pytest.fixture(autouse=True)
    def _articles(self, fake):
        fake.add_wikipedia("Orla dam (disambiguation)", "Orla dam may refer to:", disambiguation=True)
        fake.add_wikipedia("Orla dam", "It is a dam.", f"== History ==\n{TEXT}")
        fake.add_wikipedia("Orla", "It is a river.", "=== Uses ===\nIt has a dam.")

    def test_a_false_claim_finds_the_article_in_three_requests(self, fake, only):
        findings = only("wikipedia").search(QUERY)
        best, second = findings.documents
        assert best.text == f"It is a dam.\n\n## History\n\n{TEXT}"
        assert (best.url, best.date) == ("https://wikipedia.example/wiki/Orla_dam?oldid=900002", None)
        assert second.text == "It is a river."
        assert "search.contact" in findings.notes[0]
        assert (fake.queries("wikipedia"), findings.searches) == (["Orla dam opened 2011", "Orla dam"], 3)

    def test_another_claim_on_the_subject_costs_one_request(self, only):
        web = only("wikipedia")
        web.search(QUERY)
        assert web.search(Query("", ("Orla", "dam", "2014"))).searches == 1

    def test_with_a_contact_every_hit_is_read_whole(self, fake, only):
        findings = only("wikipedia", contact="desk@paper.example").search(QUERY)
        assert "### Uses" in findings.documents[1].text
        assert not findings.notes
        assert all("desk@paper.example" in request.headers["User-Agent"] for request in fake.requests())

    def test_introductions_are_kept_when_the_whole_article_fails(self, fake, only):
        fake.fail("wikipedia", rate_limited(), after=2)
        findings = only("wikipedia").search(QUERY)
        assert (findings.documents[0].text, len(findings.failures)) == ("It is a dam.", 1)

    @pytest.mark.parametrize(("code", "sent"), [("ratelimited", 3), ("cirrussearch-query-too-long", 1)])
    def test_errors_come_with_status_200(self, fake, only, code, sent):
        fake.fail("wikipedia", Response(body={"error": {"code": code, "info": "No."}}))
        findings = only("wikipedia").search(QUERY)
        assert code in findings.failures[0]
        assert findings.searches == sent


def test_an_earlier_fact_check_keeps_its_claim_and_rating_together(fake, only):
    fake.add_fact_check("The Orla dam\nRating: True", "False", "No, it did not", "https://checks.example/a")
    fake.add_fact_check("The Orla dam burst", None)
    fake.add_fact_check("The Orla dam leaks", "True", url="javascript:void(0)")
    (document,) = only("factcheck").search(QUERY).documents
    assert document.text == "Claim: The Orla dam Rating: True\nRating: False."
    assert (document.title, document.url) == ("No, it did not", "https://checks.example/a")
    assert document.date == dt.date(2025, 8, 3)


def test_making_a_web_imports_nothing_heavy_and_writes_nothing(tmp_path):
    code = (
        "import pathlib, sys; from corrobora.settings.web import WebSettings; "
        "from corrobora.tools.web import Web; Web(WebSettings(), pathlib.Path('cache')); "
        "print({'httpx2', 'ddgs', 'lxml', 'trafilatura', 'protego'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "set()"
    assert not list(tmp_path.iterdir())
