"""Sources about another bearer of the claim's name."""

import pytest

from corrobora import Checker
from corrobora.logic.introductions import Introduction, introductions
from corrobora.logic.mentions import terms_of
from corrobora.logic.namesakes import other_bearer

CHEMIST = {"title": "Anna Berg", "text": "Anna Berg is a Norwegian chemist. She was born in 1950."}
FOOTBALLER = {"title": "Anna Berg", "text": "Anna Berg is a Swedish footballer. She was born in 1982."}


@pytest.fixture(scope="module")
def checker():
    with Checker() as checker:
        yield checker


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The chemist Anna Berg was born in 1950.", FOOTBALLER),
        (
            "Tomas Reel, the mayor of Selm, is 61 years old.",
            "Tomas Reel, a striker for Holm, is 24 years old.",
        ),
        ("Ashby, Ohio has 58,000 residents.", "Ashby is a city in Illinois. Ashby has 114,000 residents."),
        ("Selm has 9,000 residents.", "New Selm has 41,000 residents."),
    ],
)
def test_a_namesake_does_not_refute(checker, claim, source):
    assert checker.verify(claim, evidence=[source]).verdict == "unverified"


@pytest.mark.parametrize("claim", ["The athlete Anna Berg was born in 1950.", "Anna Berg was born in 1950."])
def test_a_source_that_fits_the_introduction_still_refutes(checker, claim):
    assert checker.verify(claim, evidence=[FOOTBALLER]).verdict == "refuted"


def test_a_wrong_introduction_of_the_right_bearer_is_refuted(checker):
    source = "Millbrook, which is in Alabama, was incorporated in 1977."
    assert (
        checker.verify("Millbrook, Vermont was incorporated in 1977.", evidence=[source]).verdict == "refuted"
    )


def test_a_namesake_makes_no_dispute_and_is_mentioned(checker):
    result = checker.verify("Anna Berg was born in 1950.", evidence=[CHEMIST, FOOTBALLER])
    assert result.verdict == "supported"
    assert any("namesake" in note for note in result.notes)


@pytest.mark.parametrize(("role", "verdict"), [("chemist", "unverified"), ("athlete", "refuted")])
def test_the_article_says_who_is_meant(archive, role, verdict):
    text = f"The prize went to the {role} Anna Berg.\n\nAnna Berg was born in 1950."
    with Checker(sources=[archive(FOOTBALLER)]) as checker:
        assert checker.check(text=text).claims[-1].verdict == verdict


def test_a_pronoun_under_a_headline_can_disagree(checker):
    sources = [
        {"title": "Air news", "text": "Nordvia is an airline. It was founded in 1990."},
        {"title": "Register", "text": "Nordvia is a Norwegian company. It was founded in 1984."},
    ]
    assert checker.verify("Nordvia was founded in 1990.", evidence=sources).verdict == "disputed"


@pytest.mark.parametrize(
    ("sentence", "statement", "rest"),
    [
        ("The economist Anna Berg won.", "Anna Berg is an economist.", "Anna Berg won."),
        ("Governor Anna Berg won.", "Anna Berg has been a governor.", "Anna Berg won."),
        ("Anna Berg, the mayor of Selm, won.", "Anna Berg is the mayor of Selm.", "Anna Berg won."),
        ("Anna Berg, who leads the union, won.", "Anna Berg leads the union.", "Anna Berg won."),
        ("Anna Berg was a chemist, and won.", "Anna Berg was a chemist.", None),
    ],
)
def test_introductions(sentence, statement, rest):
    assert list(introductions(terms_of("Anna Berg"), sentence)) == [Introduction(statement, rest)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Anna Berg won.",
        "They met Anna Berg in Selm.",
        "Mrs Anna Berg won.",
        "Last year Anna Berg won.",
        "His wife Anna Berg won.",
        "Anna Berg, Inc. won.",
        "Anna Berg, Tomas Reel and I won.",
        "",
    ],
)
def test_other_words_beside_a_name_introduce_nobody(sentence):
    assert list(introductions(terms_of("Anna Berg"), sentence)) == []


@pytest.mark.parametrize(
    ("name", "text", "other"),
    [
        ("Selm", "New Selm grew.", "New Selm"),
        ("Selm", "Selm County grew.", "Selm County"),
        ("Selm", "Selm is the seat of Selm County.", None),
        ("Selm", "Selm Software grew.", None),
        ("Anna Berg", "New Selm Gov. Anna Berg won.", None),
        ("John Marr Jr.", "Marr won.", None),
        ("John Marr", "John Marr Jr. won.", "John Marr Jr."),
        ("East Lorne", "Lorne grew.", "Lorne"),
        ("Peter A. Lind", "Peter J. Lind won.", "Peter J. Lind"),
        ("Peter A. Lind", "Peter Lind won.", None),
    ],
)
def test_words_that_make_another_bearer(name, text, other):
    assert other_bearer(terms_of(name), f"{name} is known.", [text]) == other
