import csv
import io
import json

import openpyxl
import pytest
from markdown_it import MarkdownIt
from support.triage import DAM, FERRY, MILL, put

from corrobora import ClaimRequest, Document, InputError
from corrobora.eval.datasets.labelled import read_labelled
from corrobora.tools.readers import read_sources
from corrobora.triage import exports

ODD = '=SUM(A1:A9);+1 </script><img src=x> [a](javascript:b) \x1b[31m "Æ" \uffff'


def review(claim=DAM, rating="Mostly false"):
    return {
        "@type": ["ClaimReview"],
        "url": "https://checks.example/dam",
        "datePublished": "2023-08-03T10:00:00+02:00",
        "author": [{"@type": "Organization", "name": "Checks &amp; Co"}],
        "claimReviewed": claim,
        "reviewRating": {"ratingValue": "2", "alternateName": rating},
    }


@pytest.fixture
def odd(desk):
    item = put(desk, ODD, quote=ODD)
    desk.note(item, "@private note")
    desk.accept(item, "-" + ODD)
    return list(desk.items())


def test_a_published_fact_check_shows_on_its_claim_and_raises_it(desks, folder):
    desk, _ = desks
    markup = json.dumps({"@graph": [{"@type": "WebPage"}, review(), review(FERRY, None)]})
    (folder / "page.html").write_text(f'<html><script type="application/ld+json">{markup}</script></html>')
    assert "review 2: it needs reviewRating" in desk.import_reviews("page.html").unreadable[0]
    assert (desk.import_reviews("page.html").known, list(desk.items())) == (1, [])
    claims = [MILL, "The Orla dam opened in 2014.", "The Orla dam was opened in 2011."]
    desk.add(map(ClaimRequest, claims), queue=True)
    first, *rest = desk.items()
    assert (first.text, first.verdict) == (claims[2], None)
    assert "rated “Mostly false” by Checks & Co on 2023-08-03" in first.why
    assert not any(item.published for item in rest)
    desk.split(first.id, ["p1"])
    assert not any(item.published for item in desk.items())


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "not valid JSON"), ("<p>Hi", "no ClaimReview"), ("", "empty")]
)
def test_a_file_without_reviews_is_named(desk, folder, content, cause):
    (folder / "reviews.json").write_text(content)
    [problem] = desk.import_reviews(["reviews.json"]).unreadable
    assert problem.startswith("reviews.json")
    assert cause in problem


def test_claimreview_has_only_rulings_and_nothing_private(desk, folder):
    desk.add(
        [Document(text=DAM, url="https://news.example/a"), Document(text=DAM, path="secret.md")], queue=True
    )
    put(desk, MILL)
    desk.rule(1, "refuted", "It opened in 2014.")
    desk.note(1, "secret contact")
    text = "".join(exports.claim_reviews(desk.items(), publisher="Herald", url="https://herald.example/{id}"))
    [one] = json.loads(text)
    assert (one["claimReviewed"], one["url"], one["author"]["name"]) == (
        DAM,
        "https://herald.example/1",
        "Herald",
    )
    assert (one["reviewRating"]["alternateName"], one["reviewRating"]["ratingValue"]) == ("False", 1)
    assert one["itemReviewed"]["appearance"] == [{"@type": "CreativeWork", "url": "https://news.example/a"}]
    assert "secret" not in text
    (folder / "ours.jsonld").write_text(text)
    desk.import_reviews("ours.jsonld")
    assert desk.item(1).published[0].publisher == "Herald"


def test_labels_are_what_the_fitting_reads(desk, folder):
    desk.rule(put(desk, DAM, "refuted", "It opened in 2011 after all."), "supported")
    put(desk, MILL)
    (folder / "labels.jsonl").write_text("".join(exports.labels(desk.items())))
    [case] = read_labelled(folder / "labels.jsonl")
    assert (case.claim, case.evidence[0].text) == (DAM, "It opened in 2011 after all.")
    assert json.loads((folder / "labels.jsonl").read_text())["label"] == "supported"


def test_spreadsheets_hold_no_formula(odd):
    text = "".join(exports.comma_separated(odd))
    assert next(csv.DictReader(io.StringIO(text)))["claim"].startswith("'=SUM")
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row)
    _, row = openpyxl.load_workbook(io.BytesIO(exports.workbook(odd))).active
    assert row[1].value.startswith("=SUM")
    assert "f" not in {cell.data_type for cell in row}


def test_markup_and_escapes_stay_text(odd):
    written = [export(odd) for export in (exports.markdown, exports.claim_reviews, exports.json_lines)]
    markdown, linked_data, lines = map("".join, written)
    page = MarkdownIt().render(markdown)
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert 'href="javascript' not in page
    assert "<" not in linked_data
    assert "</script>" in json.loads(linked_data)[0]["claimReviewed"]
    assert "\x1b" not in markdown + linked_data + lines


@pytest.mark.parametrize(
    ("name", "export"),
    [("a.md", exports.markdown), ("a.csv", exports.comma_separated), ("a.jsonl", exports.json_lines)],
)
def test_an_export_is_never_evidence(odd, folder, name, export):
    (folder / name).write_text("".join(export(odd)))
    with pytest.raises(InputError, match="own reports"):
        list(read_sources(folder / name))
