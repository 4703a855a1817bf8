"""DOIs and arXiv ids, however they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from corrobora.documents import Span

_IDENTIFIER = re.compile(
    r"(?:https?://(?:www\.|export\.)?)?(?:arxiv(?:\.org/(?:abs|pdf|html)/|:? ?| preprint )|10\.48550/arxiv\.)"
    r"(?P<arxiv>\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{4,8}(?:\.[a-z]{2})?/\d{7})(?:v\d{1,2})?(?!\d)"
    # A publisher's own address may hold a DOI, but runs on into its own path.
    r"|(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|\bdoi:? ?|(?<![\w./=-]))"
    r"(?!10\.48550/)(?P<doi>10\.\d{4,9}(?:/|%2F)(?:<[\w:.-]{1,40}>|[^\s\"“”<>\[\]|?#]){1,200})",
    re.I,
)


class Identifier(NamedTuple):
    span: Span
    doi: str | None
    arxiv: str | None


def find_identifiers(text: str) -> Iterator[Identifier]:
    for found in _IDENTIFIER.finditer(text):
        if found["arxiv"]:
            yield Identifier(found.span(), None, re.sub(r"\.[a-z]{2}/", "/", found["arxiv"].lower()))
            continue
        written = _trimmed(found["doi"])
        doi = unquote(written).replace("\\_", "_").lower()
        # "10.2500/100" is more likely a price or a ratio.
        is_marked = found.start("doi") > found.start() or re.search(r"[a-z].*\d|\d.*[a-z]|\.", doi[8:])
        if doi.partition("/")[2] and is_marked:
            yield Identifier((found.start(), found.start("doi") + len(written)), doi, None)


def _trimmed(doi: str) -> str:
    """Drop the sentence's punctuation, but not a bracket that the DOI opened."""
    while doi[-1] in ".,;:!'’*_`}" or (doi[-1] == ")" and doi.count(")") > doi.count("(")):
        doi = doi[:-1]
    return doi
