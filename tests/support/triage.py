"""Finished results, which fill a desk without a search."""

from corrobora.results import ClaimResult, Evidence, Source

FERRY = "The Skarn ferry carries 900 passengers."
DAM = "The Orla dam opened in 2011."
MILL = "The Ferrow mill employs 40 people."


def result(text, verdict="refuted", quote="The record says otherwise."):
    stance = {"refuted": "refutes", "supported": "supports"}.get(verdict, "neutral")
    source = Source(title="Records", url="https://records.example/1", date="2024-01-02")
    evidence = [Evidence(quote=quote, stance=stance, source=source, span=(0, len(quote)))]
    return ClaimResult(text=text, verdict=verdict, confidence=0.9, reason="See the quote.", evidence=evidence)


def put(desk, *arguments, **more):
    """Add one result, and return its item's id."""
    [item] = desk.add(result(*arguments, **more)).ids
    return str(item)
