"""The check of one claim as it goes: what was searched, found and read, and the result so far."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from corrobora.agents.decide import Decision, decide
from corrobora.agents.judge import Judge
from corrobora.agents.left_out import differing_copies, source_notes
from corrobora.agents.passages import Passage, Retrieved
from corrobora.agents.readings import Reading
from corrobora.agents.retrieve import Retriever
from corrobora.agents.screening import Screen, same_page
from corrobora.documents import Document
from corrobora.logic.rules import RuleSet
from corrobora.models import Models
from corrobora.results import Claim, ClaimResult, Usage, Verdict
from corrobora.tools.index import Archive, Corpus, MemoryCorpus
from corrobora.tools.web import Query, Web


@dataclass(frozen=True)
class Places:
    """Where to look."""

    archive: Archive | None = None
    web: Web | None = None
    documents: Sequence[Document] = ()
    notes: Sequence[str] = ()
    """Sources that could not be read."""


@dataclass
class Inquiry:
    claim: Claim
    made_on: date | None
    places: Places
    screen: Screen
    models: Models
    rules: RuleSet
    queries: list[str] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    _failures: list[str] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)
    _pages: dict[Document, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._retriever = Retriever(self.claim.text, self.models, self.screen)
        self._judge = Judge(self.claim.text, self.made_on, self.models, self._is_preferred)
        self._pages = dict.fromkeys(self.places.documents)

    async def retrieve(self, query: Query | None) -> Retrieved:
        """Without a query, the web is asked only for the pages that the claim cites."""
        if query:
            self.queries.append(query.text)
        if web := self.places.web:
            found = await (web.search(query) if query else web.read_links(self.claim.links))
            self.usage.searches += found.searches
            self._failures += found.failures
            self._notes += found.notes
            self._pages |= dict.fromkeys(found.documents)
        corpora: list[Corpus] = [self.places.archive] if self.places.archive else []
        if self._pages:
            corpora.append(await asyncio.to_thread(MemoryCorpus, list(self._pages)))
        return await self._retriever.search(query.text if query else self.claim.text, corpora)

    async def judge(self, found: Retrieved) -> None:
        self.readings += await self._judge.read(found)

    def decide(self) -> Decision:
        return decide(
            self.claim.text, self.made_on or date.today(), self.readings, self.rules, self.screen.trusts
        )

    def result(self, decision: Decision) -> ClaimResult:
        barred = self._retriever.barred
        read = [reading.passages[0] for reading in self.readings]
        differences = list(differing_copies(self.claim.text, self.made_on, barred))
        failures = list(dict.fromkeys(self._failures))
        result = ClaimResult(
            **dict(self.claim),
            verdict=decision.verdict,
            confidence=decision.confidence,
            reason=" ".join([decision.reason, *(quote.note or "" for quote in differences[:1])]),
            rule=decision.rule,
            evidence=[*decision.evidence, *differences],
            usage=self.usage,
            queries=list(dict.fromkeys(self.queries)),
            notes=list(dict.fromkeys([*self._notes, *source_notes(barred, self._judge.planted, read)])),
        )
        if failures and decision.verdict is Verdict.UNVERIFIED:
            return result.model_copy(update={"verdict": None, "reason": "", "error": "; ".join(failures)})
        result.notes += failures
        return result

    def _is_preferred(self, passage: Passage) -> bool:
        cited = any(same_page(passage.document.url, link) for link in self.claim.links)
        return cited or self.screen.trusts(passage.document)
