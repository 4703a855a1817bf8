"""Find the works that a text cites, and compare them with a catalogue's records."""

from corrobora.logic.references.citing import Citing
from corrobora.logic.references.finding import Citations, find_citations
from corrobora.logic.references.matching import Match, Outcome, match
from corrobora.logic.references.works import Author, Reference, Work

__all__ = [
    "Author",
    "Citations",
    "Citing",
    "Match",
    "Outcome",
    "Reference",
    "Work",
    "find_citations",
    "match",
]
