"""What both kinds of corpus promise."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.documents import Document
from corrobora.logic.segments import segment
from corrobora.tools.index import Archive, MemoryCorpus

DAM = """It opened in 2014. It holds 4,200 fish.

## Spillway

Cracks appeared last *spring*.

| Year | Output |
|---|---|
| 2020 | 3.5 |

```
secret_code = 1
```
"""
ROWS = [
    {"title": "Orla dam", "text": DAM},
    {"title": "Skarn ferry", "text": "It opened in 1999. It passes Orla daily. São Paulo built it."},
    {"title": "Notice", "text": "# Harbour closed"},
    {"title": "Log", "text": "Wind was calm.\n\n" * 50},
]


@pytest.fixture(scope="module", params=["memory", "archive"])
def corpus(request, tmp_path_factory):
    if request.param == "memory":
        return MemoryCorpus([Document(**row) for row in ROWS])
    folder = tmp_path_factory.mktemp("search")
    (folder / "all.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return Archive([folder / "all.jsonl"], folder / "indexes")


def wording(hits):
    return [hit.source.segments[hit.position].plain for hit in hits]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("The Orla dam opened", "It opened in 2014."),
        ("The Skarn ferry opened", "It opened in 1999."),
        ("4200", "It holds 4,200 fish."),
        ("sao", "São Paulo built it."),
        ("spillway", "Cracks appeared last spring."),
        ("Orla", "It passes Orla daily."),
        ("harbour", "Harbour closed"),
        ('fish: -holds AND "(*', "It holds 4,200 fish."),
    ],
)
def test_the_best_sentence_comes_first(corpus, query, best):
    assert wording(corpus.search(query, 1)) == [best]


def test_rows_are_found_but_not_code_or_headings(corpus):
    assert [hit.source.segments[hit.position].kind for hit in corpus.search("spillway output", 9)] == [
        "row",
        "sentence",
    ]
    assert corpus.search("secret_code", 9) == []


def test_a_hit_carries_its_whole_document(corpus):
    source = corpus.search("fish", 1)[0].source
    assert source.document.title == "Orla dam"
    assert list(source.segments) == source.segments[:] == segment(source.document.text)


def test_exclude_and_within_choose_documents(corpus):
    dam = corpus.search("fish", 1)[0].source.key
    assert wording(corpus.search("opened", 9, exclude={dam})) == ["It opened in 1999."]
    assert wording(corpus.search("opened", 9, within=dam)) == ["It opened in 2014."]
    assert corpus.search("opened", 9, within="another") == []
    assert corpus.search("unheard", 9, within=dam) == []


def test_ties_go_by_position(corpus):
    assert [hit.position for hit in corpus.search("wind", 3)] == [0, 1, 2]


def test_rarer_terms_weigh_more(corpus):
    assert corpus.rarity("unheard") > corpus.rarity("fish") > corpus.rarity("wind") > 0


def test_threads_get_the_same_results(corpus):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: wording(corpus.search("Orla opened", 4)), range(200)))
    assert results == [wording(corpus.search("Orla opened", 4))] * 200


@settings(derandomize=True, deadline=None)
@given(query=st.text(st.characters(exclude_categories=())), limit=st.integers(0, 5))
def test_any_text_is_just_words(corpus, query, limit):
    scores = [hit.score for hit in corpus.search(f"{query} wind", limit)]
    assert len(scores) == limit
    assert scores == sorted(scores, reverse=True)


def test_an_empty_corpus_finds_nothing_and_twins_have_their_own_keys():
    assert MemoryCorpus([]).search("dam", 3) == []
    assert len({source.key for source in MemoryCorpus([Document(text=DAM)] * 2).sources}) == 2
