import asyncio

import pytest

from corrobora.agents.extract import LocalExtractor
from corrobora.documents import Document, Link
from corrobora.models import Models
from corrobora.settings.models import ModelSettings


def extract(text, **known):
    return asyncio.run(LocalExtractor(Models(ModelSettings())).extract(Document(text=text, **known)))


def test_an_article_becomes_claims_and_skipped_sentences_with_their_spans():
    text = (
        "# Skarn ferry gets new owner\n\n"
        "The Skarn ferry began service in 1998. It carries 900 passengers and runs twice a day. "
        "The terminal is hideous. Who could object? The economy will collapse next year.\n\n"
        "| Town | Population |\n|---|---|\n| Brede | 4,000 |"
    )
    found = extract(text)
    assert [(claim.text, text[slice(*claim.span)]) for claim in found.claims[1:-1]] == [
        ("The Skarn ferry began service in 1998.", "The Skarn ferry began service in 1998."),
        ("The Skarn ferry carries 900 passengers.", "It carries 900 passengers and runs twice a day."),
        ("The Skarn ferry runs twice a day.", "It carries 900 passengers and runs twice a day."),
    ]
    assert found.claims[0].text == "Skarn ferry gets new owner"
    assert all(word in found.claims[-1].text for word in ("Brede", "Population", "4,000"))
    assert [(text[slice(*skipped.span)], skipped.reason) for skipped in found.skipped] == [
        ("The terminal is hideous.", "opinion"),
        ("Who could object?", "question"),
        ("The economy will collapse next year.", "prediction"),
        ("| Town | Population |", "not a statement"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The shed has a tin roof.",
        "The earth is flat.",
        "Nobody agreed.",
        "The ghastly terminal cost $4m.",
        "The mayor said the terminal is hideous.",
        "Economists predict that prices will double.",
        "The referendum will be held on 9 June.",
    ],
)
def test_dull_mixed_reported_and_scheduled_statements_are_claims(text):
    assert [claim.text for claim in extract(text).claims] == [text]


def test_a_statistic_outranks_small_talk():
    statistic, aside = extract("Unemployment rose by 40% last year. We walked home on Monday.").claims
    assert 0 <= aside.worthiness < 0.5 < statistic.worthiness <= 1


def test_each_claim_has_the_links_that_it_cites():
    text = (
        "Mill A employs 40 [a](https://a.example). Mill B employs 90. [b](https://b.example)\n\nMill C shut."
    )
    links = [
        Link(
            span=(text.index(f"[{name}]"), text.index(f"{name}.example") + 10), url=f"https://{name}.example"
        )
        for name in "ab"
    ]
    claims = extract(text, links=links).claims
    assert [claim.links for claim in claims] == [["https://a.example"], ["https://b.example"], []]


def test_an_article_without_claims_gives_none():
    assert extract("").claims == extract("Who knows?").claims == []
