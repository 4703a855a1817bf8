import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.documents import Link
from corrobora.logic.references import find_citations
from corrobora.logic.references.names import surname

TITLE = "Depth and age of Lake Orva"


def parsed(text):
    return [
        (one.title, [surname(name) for name in one.authors], one.year)
        for one in find_citations(text).references
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "One paper is '{}' by Berg and Lee (2019).",
        'See the study "{}" by Ana Berg and Tom J. Lee, published in 2019.',
        "The paper “{},” by A. Berg & T. Lee, published in the Journal of Lakes in 2019, is short.",
        "A study by Berg and Lee (2019) titled '{}' discusses the authors' survey.",
        "A study by Berg and Lee(2019) titled '{}' measured it.",
        "A 2019 paper by Ana Berg and Tom Lee, entitled “{}”, was widely read.",
        "In their 2019 paper “{}”, Ana Berg and Tom Lee measure the lake.",
        "Berg and Lee's 2019 paper “{}” is the standard work.",
        "Berg and Lee (2019), in “{}”, measure the lake.",
        "The study '{}' (Berg & Lee, 2019) measured it.",
        "The paper *{}* by Berg AB and Lee T, published in 2019, measured it.",
        "The paper [{}](https://example.org/p) (2019) by Berg and Lee measured it.",
        "The paper '{}' was published in Nature in 2019 by Ana Berg and Tom Lee.",
        "A study titled '{}' by Berg and Lee measured it. The study was published in Nature in 2019.",
        "The paper '{}' by Berg and\nLee (2019) measured it.",
    ],
)
def test_references_in_prose(sentence):
    assert parsed(sentence.format(TITLE)) == [(TITLE, ["Berg", "Lee"], 2019)]


@pytest.mark.parametrize(
    "entry",
    [
        "Berg, A., & Lee, T. J. (2019). {}. *Journal of Lakes, 12*(3), 1990–2001.",
        "Berg, A. and Lee, T. (2019) '{}', Journal of Lakes, 12(3), pp. 1-9.",
        "Berg, Ana, and Tom Lee. 2019. “{}.” Journal of Lakes 12 (3): 1–9.",
        'Berg, Ana, and Tom Lee. "{}." Journal of Lakes, vol. 12, no. 3, 2019, pp. 1-9.',
        "1. Berg AB, Lee T. {}. J Lakes. 2019;12(3):1990-2001.",
        '[1] A. Berg and T. J. Lee, "{}," in Proc. Lakes, 2019, pp. 1990-2001.',
        "Ana Berg and Tom Lee. 2019. {}. In Proceedings of Lakes, pages 1–9.",
        "- Berg, A. & Lee, T. {}. Nature 12, 1990–2001 (2019).",
        "[1] Ana Berg and Tom Lee. {}. arXiv preprint arXiv:1904.00001, 2019.",
        "Berg, A., & Lee, T.\n(2019). {}. Journal of\nLakes, 12, 1-9. Retrieved May 2, 2024.",
    ],
)
def test_styles_of_reference_lists(entry):
    twice = f"Lakes are deep.\n\n## References\n\n{entry}\n{entry}".format(TITLE, TITLE)
    assert parsed(twice) == [(TITLE, ["Berg", "Lee"], 2019)] * 2
    assert len(find_citations(twice).bibliographic) == 2


def test_titles_keep_their_apostrophes_and_question_marks():
    text = (
        "Two papers are 'The Role of Founders' Capital in a Firm's Growth' by van der Berg et al. and "
        "'Who Pays? A Survey' by O'Neil, published in 1994 and 2003 respectively."
    )
    assert parsed(text) == [
        ("The Role of Founders' Capital in a Firm's Growth", ["Berg"], 1994),
        ("Who Pays? A Survey", ["O'Neil"], 2003),
    ]


@pytest.mark.parametrize(
    ("sentence", "authors", "year"),
    [
        ("The paper '{}' by Ana Berg, Stanford, is new.", ["Berg"], None),
        ("The paper '{}' by Berg found that it froze in 1963.", ["Berg"], None),
        ("The paper '{}' by Berg, withdrawn in 2021, is gone.", ["Berg"], None),
        ("The paper '{}' by Berg, published in Nature, covers the flood of 1963.", ["Berg"], None),
        ("After the flood (1963), a paper titled '{}' by Berg appeared.", ["Berg"], None),
        ("The Guardian cited the paper '{}' last week.", None, None),
        ("Ana Berg criticised the 2019 paper '{}' last week.", None, None),
    ],
)
def test_other_names_and_years_are_not_taken_for_the_works(sentence, authors, year):
    found = [one[1:] for one in parsed(sentence.format(TITLE)) if one[1]]
    assert found == ([(authors, year)] if authors else [])


@pytest.mark.parametrize(
    "text",
    [
        '"Billie Jean" by Michael Jackson (1982) topped the charts.',
        '"This is a big step," said Ana Berg (2019), who led the study.',
        'Berg called the study "A Complete Waste Of Money" in 2019.',
        "The study was published in *Nature Medicine* by Ana Berg and Tom Lee in 2019.",
        "Ana Berg. 2019. That was the year of the flood.",
        "The rate was 10.2500/100 on Monday.",
        "```\ndoi = '10.5555/orva.1'\n```",
    ],
)
def test_what_is_no_reference(text):
    assert find_citations(text).references == []


@pytest.mark.parametrize(
    ("written", "identifier"),
    [
        ("(doi:10.5555/Orva.1).", "doi:10.5555/orva.1"),
        ("https://doi.org/10.1016/S0140-6736(97)11096-0.", "doi:10.1016/s0140-6736(97)11096-0"),
        ("[it](https://doi.org/10.5555%2Forva.1), too.", "doi:10.5555/orva.1"),
        ("arXiv:1904.00001v3.", "arXiv:1904.00001"),
        ("<https://arxiv.org/pdf/hep-th/9711200.pdf>", "arXiv:hep-th/9711200"),
        ("doi:10.48550/arXiv.1904.00001", "arXiv:1904.00001"),
    ],
)
def test_identifiers(written, identifier):
    assert [one.identifier for one in find_citations(f"It is deep, see {written}").references] == [identifier]


def test_a_pages_link_is_a_reference():
    found = find_citations(
        "The lake is 212 m deep.", [Link(span=(12, 17), url="https://doi.org/10.5555/a.1")]
    )
    assert [(one.statement, one.references[0].doi) for one in found.citing] == [
        ("The lake is 212 m deep.", "10.5555/a.1")
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The lake is 212 m deep [1].",
        "The lake is 212 m deep.[1-2]",
        "The lake is 212 m deep (Berg & Lee, 2019).",
        "Berg et al. (2019) found that the lake is 212 m deep.",
        f"According to the paper '{TITLE}' by Berg (2019), the lake is 212 m deep.",
    ],
)
def test_what_a_work_is_cited_for(sentence):
    (citing,) = find_citations(
        f"{sentence}\n\nReferences\n\n1. Berg A, Lee T. {TITLE}. Lakes. 2019;1:2."
    ).citing
    assert (citing.statement, citing.references[0].title) == ("The lake is 212 m deep.", TITLE)


PIECES = [
    *"'\"“”*[]()., \n",
    "\n\n",
    "References\n",
    " by ",
    "Berg",
    ", A.",
    "2019",
    "paper ",
    "10.5555/",
    TITLE,
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, f"paper '{TITLE}' by Berg", "Berg, A. (2019). "]), max_size=25))
def test_spans_lie_in_the_text(pieces):
    text = "".join(pieces)
    found = find_citations(text)
    for start, end in [*found.bibliographic, *(one.span for one in [*found.references, *found.citing])]:
        assert 0 <= start < end <= len(text)
