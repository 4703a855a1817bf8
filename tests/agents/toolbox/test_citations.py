import json

import pytest
from support.catalogues import FakeCatalogues, Paper
from support.web import Response, rate_limited

from corrobora import Checker
from corrobora.eval.citations import measure_citations
from corrobora.settings import Settings

TITLE = "Sonar measurements of the depth of Lake Orva"
ABSTRACT = "We surveyed Lake Orva with sonar. Lake Orva is 212 metres deep."
AUTHORS = ["Ana Berg", "Jürgen Müller", "Wei Zhang", "Inés García-López"]
PAPERS = [
    Paper(f"{TITLE}: a <i>first</i> survey", AUTHORS, 2019, "10.5555/orva.1", abstract=ABSTRACT),
    Paper("Ice cover of northern lakes in a warming climate", AUTHORS[:2], 2015, "10.5555/ice.1"),
    Paper("Lake ice", ["Tom Lee", "Sam Roe"], 2015, "10.5555/short.1"),
    Paper("Sediments of Norland, part I", ["Tom Lee"], 2011, "10.5555/part.1"),
    Paper("Learning to map lakes", ["Tom Lee", "Sam Roe"], 2017, arxiv="1704.00001", held_by=()),
    Paper("Counting fish by ear", ["Tom Lee", "Sam Roe"], 2016, arxiv="1604.00002", held_by=()),
    Paper("Counting fish by ear", ["Tom Lee", "Sam Roe"], 2019, "10.5555/fish.1"),
    Paper("A classic on waves", ["Eva Holm"], 2017, "10.5555/reprint.1", cited=40000),
    Paper("Handbook of limnology", ["Eva Holm"], 2001, "10.5555/book.1", type="book"),
    Paper("The long history of fishing in northern lakes", ["Rex Viewer"], 2012, "10.5555/review.1"),
    Paper("RETRACTED: Lake water cures colds", ["Kim Falk"], 2018, "10.5555/cold.1", update="retraction"),
    Paper("Reeds of Norland", ["Kim Falk"], 2018, "10.5555/reeds.1", update="correction"),
    Paper("Soundings of Lake Orva", ["Ana Berg"], 2020, "10.5281/data.1", held_by=()),
]


@pytest.fixture
def fake():
    with FakeCatalogues() as fake:
        fake.add(*PAPERS)
        yield fake


@pytest.fixture
def settings(fake):
    models = {"nli": "cross-encoder/nli-deberta-v3-xsmall"}
    return Settings(web=True, search=fake.settings(), tools=fake.tools(), models=models)


@pytest.fixture
def checker(settings):
    with Checker(settings=settings) as checker:
        yield checker


def cited(report):
    return [claim for claim in report.claims if claim.tool == "citations"]


@pytest.mark.parametrize(
    ("reference", "verdict", "told"),
    [
        (f"'{TITLE}' by Berg et al. (2019)", "supported", "title, authors, year"),
        (f"'{TITLE.upper()}: A First Survey' by Zhang Wei and Ana Berg (2020)", "supported", ""),
        (f"'{TITLE}' by J. Mueller and I. Garcia (2019)", "supported", ""),
        ("'Learning to map lakes' by Lee and Roe (2018)", "supported", "arXiv"),
        ("'Counting fish by ear' by Lee and Roe (2016)", "supported", ""),
        ("'Reeds of Norland' by K. Falk (2018)", "supported", ""),
        ("doi:10.5555/ORVA.1", "supported", "identifier"),
        ("arXiv:1704.00001v1", "supported", "arXiv"),
        (f"'{TITLE}' by Berg and Novak (2019)", "refuted", "Wrong authors: Novak"),
        ("'Ice cover of northern lakes in a warming climate' by Novak et al. (2015)", "refuted", "authors"),
        (f"'{TITLE}' by Berg et al. (2023)", "refuted", "Wrong year: the record gives 2019, not 2023"),
        (f"'{TITLE}' by Berg et al. (2012)", "refuted", "Wrong year"),
        ("'Counting fish by ear' by Lee and Roe (2013)", "refuted", "Wrong year"),
        ("'Why the pike have left' by Berg et al. (2019), doi:10.5555/orva.1", "refuted", "Wrong title"),
        (f"'{TITLE}' by Berg et al. (2019), doi:10.5555/fish.1", "refuted", "Wrong identifier"),
        ("'Lake water cures colds' by K. Falk (2018)", "disputed", "retraction in 2021"),
        ("'Pike and their moods' by Berg et al. (2019)", "unverified", "Not found in Crossref or"),
        ("'Lake ice' by Novak et al. (2015)", "unverified", "another work"),
        ("'Sediments of Norland, part II' by T. Lee (2014)", "unverified", "similar"),
        ("'Learning to map lakes' by Lee and Roe (2020)", "unverified", "another version"),
        (f"'{TITLE}' by Berg et al. (2017)", "unverified", "another version"),
        ("'A classic on waves' by E. Holm (2012)", "unverified", "another version"),
        ("'Handbook of limnology' by E. Holm (2015)", "unverified", "edition"),
        ("'The long history of fishing in northern lakes' by E. Holm (2012)", "unverified", "another work"),
        (f"'{TITLE}' by the Norland Institute (2019)", None, ""),
        (
            "'Ice cover of northern lakes in a warming climate' by Johns Hopkins (2015)",
            "unverified",
            "may differ",
        ),
        ("'Learning to map lakes' by Lee and Roe (2017), arXiv:1704.99999", "unverified", "1704.00001"),
        ("doi:10.5555/none.1", "unverified", "No agency has registered"),
        ("doi:10.5281/data.1", "unverified", "arXiv. They lack"),
    ],
)
def test_near_misses(checker, reference, verdict, told):
    claims = cited(checker.check(text=f"See the paper {reference}."))
    assert [claim.verdict for claim in claims] == ([verdict] if verdict else [])
    for claim in claims:
        assert told in claim.reason
        assert claim.evidence or verdict == "unverified"


def test_a_text_that_tells_of_the_retraction_is_right(checker):
    (claim,) = cited(
        checker.check(text="The paper 'Lake water cures colds' by K. Falk (2018) was retracted.")
    )
    assert claim.verdict == "supported"
    assert "retraction" in claim.reason


def test_the_abstract_is_compared_with_the_citing_sentence(checker, fake):
    text = (
        "Lake Orva is 212 metres deep [1]. Lake Orva is 95 metres deep [1]. Pike live in the reeds [1].\n\n"
        f"## References\n\n1. Berg A, Müller J. {TITLE}. J Examples. 2019;1:2-9.\n"
    )
    report = checker.check(text=text)
    assert [claim.verdict for claim in cited(report)] == ["supported", "refuted", "unverified", "supported"]
    quote = cited(report)[1].evidence[0]
    assert ABSTRACT[slice(*quote.span)] == quote.quote == "Lake Orva is 212 metres deep."
    assert [claim.tool for claim in report.claims if claim.span[0] > text.index("1. Berg")] == ["citations"]
    assert [len(fake.requests(name)) for name in ("crossref", "openalex", "arxiv")] == [1, 1, 0]


def test_a_bare_claim_that_says_more_is_not_supported_by_the_reference_alone(checker):
    paper = f"The paper '{TITLE}' by Berg et al."
    assert checker.verify(f"{paper} (2019).").verdict == "supported"
    assert checker.verify(f"{paper} (2019) won a Nobel prize.").verdict == "unverified"
    assert checker.verify(f"{paper} (2023) won a Nobel prize.").verdict == "refuted"


@pytest.mark.parametrize(
    ("service", "response", "told"),
    [
        ("arxiv", rate_limited(), "arXiv: HTTP 429"),
        ("arxiv", Response(body="<html>Down for maintenance</html>"), "not the Atom feed"),
        ("crossref", Response(body={"message": []}), "not the JSON"),
        ("openalex", Response(429, {}, {"x-ratelimit-remaining-usd": "0"}), "budget is spent"),
    ],
)
def test_a_failed_lookup_is_an_error_unless_another_confirms(checker, fake, service, response, told):
    fake.fail(service, response)
    text = f"See the paper '{TITLE}' by Berg et al. (2019). See the paper '{TITLE}' by Berg et al. (2023)."
    right, wrong = cited(checker.check(text=text))
    assert right.verdict == "supported"
    assert wrong.verdict is None
    assert told in wrong.error


def test_a_merged_record_is_followed(checker, fake):
    fake.fail("openalex", Response(301, headers={"Location": "https://openalex.example/works/W1"}), times=1)
    assert checker.verify("doi:10.5555/merged.1").verdict == "supported"


def test_dead_links_are_reported_with_their_archived_copy(checker, fake):
    gone, lost, alive = fake.url("/gone"), fake.url("/lost"), fake.add_page("/here", ABSTRACT)
    copy = fake.add_capture(gone)
    report = checker.check(text=f"The dam [opened]({gone}) in 2014.\n\n## Sources\n\n- {lost}\n- {alive}\n")
    assert any("dead" in note and copy in note for note in report.notes)
    dead, read = cited(report)
    assert (dead.verdict, read.verdict) == ("unverified", "supported")
    assert "dead" in dead.reason
    assert "no archived copy was found" in dead.reason


def test_with_sources_alone_nothing_is_looked_up(settings, fake, tmp_path):
    (tmp_path / "notes.md").write_text(ABSTRACT)
    text = f"A study by Berg et al. (2019) titled '{TITLE}' found that Lake Orva is 212 metres deep."
    with Checker([tmp_path], settings=settings.model_copy(update={"web": None})) as checker:
        (claim,) = cited(checker.check(text=text))
    assert claim.verdict == "unverified"
    assert claim.reason.startswith("Not looked up")
    assert fake.requests() == []


def test_the_benchmark(settings, tmp_path):
    def row(title, year, label):
        claim = {
            "paper_title": title,
            "paper_author(s)": "Berg et al.",
            "paper_pub_year": year,
            "label": label,
        }
        return json.dumps({"response": f"One paper is '{title}' by Berg et al. (2019).", "claims": [claim]})

    (tmp_path / "factool").mkdir()
    rows = [row(TITLE, "2019", True), row("Pike and their moods", "2018", False)]
    (tmp_path / "factool/scientific_report.jsonl").write_text("\n".join(rows))
    figures = measure_citations(tmp_path, 10, settings)
    assert figures["title parsed"]["value"] == figures["right"]["value"] == 1
    assert figures["not parsed in full"] == ["Pike and their moods"]
