import pytest

from corrobora import Checker, Settings

ARTICLE = """\
# Harbour notes

Landings rose 50%, from 80 to 100.

Exports rose 25%, from 80 to 100.

12 × 12 = 144

9^9^9^9 = 7

The Orla dam cost $40 million. It is made of stone. The Orla dam cost $55 million.

```python
def double(n):
    return n * n

assert double(3) == 6
```

```python
print("hello")
```
"""


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    source = tmp_path_factory.mktemp("sources") / "note.txt"
    source.write_text("Gulls nest on the cliffs.")
    with Checker(source, settings=Settings(models={"nli": "cross-encoder/nli-deberta-v3-xsmall"})) as checker:
        yield checker


@pytest.fixture(scope="module")
def report(checker):
    return checker.check(text=ARTICLE)


def about(report, words):
    return [claim for claim in report.claims if words in report.article.text[slice(*claim.span)]]


def test_a_wrong_sum_is_refuted_once_with_its_working(report):
    (claim,) = about(report, "Landings")
    assert (claim.verdict, claim.tool) == ("refuted", "arithmetic")
    (evidence,) = claim.evidence
    assert evidence.quote == "From 80 to 100 is a rise of 20 / 80 = 25%, not a rise of 50%."
    assert (evidence.span, evidence.source.title) == (None, "Arithmetic")


def test_right_arithmetic_supports_only_a_pure_calculation(report):
    assert [(claim.verdict, claim.tool) for claim in about(report, "Exports")] == [("unverified", None)]
    assert [claim.verdict for claim in about(report, "144")] == ["supported"]


def test_a_huge_power_is_an_error_of_its_own_claim(report):
    (claim,) = about(report, "9^9")
    assert claim.verdict is None
    assert "3,000 digits" in claim.error


def test_two_values_are_disputed_with_both_sentences(report):
    claims = about(report, "Orla dam cost")
    assert [claim.verdict for claim in claims] == ["disputed", "disputed"]
    quotes = [report.article.text[slice(*one.span)] for one in claims[0].evidence]
    assert quotes == ["The Orla dam cost $40 million.", "The Orla dam cost $55 million."]


def test_only_code_that_nothing_is_said_of_stays_skipped(report):
    assert [(claim.verdict, claim.tool) for claim in about(report, "def double")] == [("refuted", "code")]
    skipped = " ".join(report.article.text[slice(*one.span)] for one in report.skipped)
    assert "hello" in skipped
    assert "def double" not in skipped
    assert "144" not in skipped


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("15% of 80 is 12.", "supported"),
        ("15% of 80 is 14.", "refuted"),
        ("5 May 2020 was a Tuesday.", "supported"),
        ("10 miles is 16 km.", "supported"),
        ("The dam opened on Tuesday, 5 May 2020.", "unverified"),
        ("The dam has 3 × 4 = 12 gates.", "unverified"),
        ("3 × 4 = 12. The dam is blue.", "unverified"),
    ],
)
def test_a_bare_claim_is_settled_only_by_what_arithmetic_can_show(checker, claim, verdict):
    assert checker.verify(claim, evidence=[]).verdict == verdict
