"""The shape that every benchmark is brought into."""

import datetime as dt
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from corrobora.documents import Document, Span
from corrobora.results import Verdict

Split = Literal["fit", "report"]
SEED = 7


@dataclass(frozen=True)
class Case:
    id: str
    claim: str
    accept: frozenset[Verdict]
    """The verdicts that count as right."""
    evidence: tuple[Document, ...] | None = None
    """None when the claim is checked against the task's pool."""
    date: dt.date | None = None
    group: str | None = None
    """Figures are also given for each group: the kind of trap, the number of hops."""


@dataclass(frozen=True)
class LabelledArticle:
    id: str
    text: str
    sentences: tuple[tuple[Span, bool], ...]
    """Where each labelled sentence stands, and whether it is true."""


@dataclass(frozen=True)
class Task:
    credit: str
    cases: Sequence[Case] = ()
    articles: Sequence[LabelledArticle] = ()
    pool: Sequence[Document] = field(default=(), repr=False)

    def sample(self, size: int) -> "Task":
        """A seeded sample, of which every smaller one is a part."""
        cases, articles = list(self.cases), list(self.articles)
        random.Random(SEED).shuffle(cases)
        random.Random(SEED).shuffle(articles)
        return replace(self, cases=cases[:size], articles=articles[:size])
