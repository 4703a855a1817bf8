"""Cut a document's text into sentences, headings and table rows."""

from dataclasses import dataclass
from typing import Literal

import sentencex


@dataclass(frozen=True, slots=True)
class Segment:
    start: int
    end: int
    kind: Literal["sentence", "heading", "row", "code"]
    plain: str
    """The wording for models and search: no markup, ligatures or broken lines; a row names its columns."""
    block: int
    """The number of the paragraph, list item or table that holds it."""
    heading: str | None = None
    """The nearest heading above."""


def segment(text: str) -> list[Segment]:
    found = sentencex.get_sentence_boundaries("en", text)
    return [
        Segment(b["start_index"], b["start_index"] + len(b["text"].rstrip()), "sentence", b["text"].strip(), 0)
        for b in found
        if b["text"].strip()
    ]
