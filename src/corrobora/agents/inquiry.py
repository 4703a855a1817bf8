"""The check of one claim as it goes: what was searched, found and read, and the result so far."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from corrobora.agents.decide import Decision, decide
from corrobora.agents.judge import Judge
from corrobora.agents.left_out import differing_copies, source_notes
from corrobora.agents.llm.judge import LLMJudge
from corrobora.agents.namesakes import Namesakes
from corrobora.agents.passages import Passage, Retrieved
from corrobora.agents.readings import Reading
from corrobora.agents.retrieve import Retriever
from corrobora.agents.screening import Screen, same_page
from corrobora.budget import note
from corrobora.documents import Document
from corrobora.errors import BudgetError, CheckError
from corrobora.logic.mentions import Terms, terms_of
from corrobora.logic.rules import RuleSet
from corrobora.models import Models
from corrobora.results import Claim, ClaimResult, Usage, Verdict
from corrobora.tools.index import Archive, Corpus, MemoryCorpus
from corrobora.tools.web import Query, Web

if TYPE_CHECKING:
    from corrobora.corrections.scope import Scope


@dataclass(frozen=True)
class Places:
    """Where to look."""

    archive: Archive | None = None
    web: Web | None = None
    documents: Sequence[Document] = ()
    notes: Sequence[str] = ()
    """Sources that could not be read."""
    missed: Sequence[str] = ()
    """The files among them that may hold evidence."""
    corrections: "Scope | None" = None
    """None when none stands."""
    failures: Sequence[str] = ()
    """Why the corrections could not be read."""


@dataclass
class Inquiry:
    claim: Claim
    made_on: date | None
    places: Places
    screen: Screen
    models: Models
    rules: RuleSet
    consultant: LLMJudge | None = None
    whole: str | None = None
    """The claim that this one is a step of."""
    queries: list[str] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    _searched_words: Terms = frozenset()
    _failures: list[str] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)
    _pages: dict[Document, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._retriever = Retriever(self.claim.text, self.models, self.screen)
        text, screen = self.claim.text, self.screen
        self._namesakes = Namesakes(text, self.models, self.whole or text, screen.article_sentences)
        self._judge = Judge(
            text, self.made_on, self.models, self._is_preferred, self._namesakes, screen.article_terms
        )
        self._pages = dict.fromkeys(self.places.documents)
        self._judged: list[Retrieved] = []

    async def retrieve(self, query: Query | None, *, reranked: bool = True) -> Retrieved | None:
        """Without a query, the web is asked only for the pages that the claim cites. None: nothing new."""
        wording = query.text if query else self.claim.text
        # An index ranks by all the words at once, so fewer of them would find it nothing better.
        has_new_words = bool(terms_of(wording) - self._searched_words)
        self._searched_words |= terms_of(wording)
        if query and (has_new_words or self.places.web or not self.queries):
            self.queries.append(query.text)
        pages = len(self._pages)
        if web := self.places.web:
            found = await (web.search(query) if query else web.read_links(self.claim.links))
            self.usage.searches += found.searches
            self._failures += found.failures
            self._notes += found.notes
            self._pages |= dict.fromkeys(found.documents)
        if not has_new_words and len(self._pages) == pages:
            return None
        corpora: list[Corpus] = [self.places.archive] if self.places.archive else []
        if self._pages:
            corpora.append(await asyncio.to_thread(MemoryCorpus, list(self._pages)))
        search = self._retriever.search if reranked else self._retriever.glance
        return await search(wording, corpora)

    async def judge(self, found: Retrieved | None) -> None:
        if found:
            self._judged.append(found)
            self.readings += await self._judge.read(found)

    async def consult(self) -> None:
        """Ask the LLM, if there is one, about what the local models left unsettled."""
        if self.consultant is None or not self._judged:
            return
        try:
            if reading := await self.consultant.read(
                self.claim.text, self.made_on, self._judged, self.readings
            ):
                self.readings += await self._namesakes.barred([reading])
        except BudgetError as error:
            note(f"Some claims were judged without the LLM. {error}")
        except CheckError as error:
            self.record_failure(error)

    def record_failure(self, error: CheckError) -> None:
        """It becomes the result's error, unless the evidence that did arrive settles the claim."""
        self._failures.append(str(error))

    def decide(self) -> Decision:
        return decide(
            self.claim.text, self.made_on or date.today(), self.readings, self.rules, self.screen.trusts
        )

    def result(self, decision: Decision) -> ClaimResult:
        barred = self._retriever.barred
        read = [reading.passages[0] for reading in self.readings]
        differences = list(differing_copies(self.claim.text, self.made_on, barred))
        failures = list(dict.fromkeys([*self.places.failures, *self._failures]))
        result = ClaimResult(
            **dict(self.claim) | {"tool": decision.tool},
            verdict=decision.verdict,
            confidence=decision.confidence,
            reason=" ".join([decision.reason, *(quote.note or "" for quote in differences[:1])]),
            calibrated=decision.calibrated and self.rules.nli_model == self.models.nli.name,
            rule=decision.rule,
            program=decision.program,
            steps=list(decision.steps),
            evidence=[*decision.evidence, *differences],
            usage=self.usage,
            queries=list(dict.fromkeys(self.queries)),
            notes=list(dict.fromkeys([*self._notes, *source_notes(barred, self._judge.planted, read)])),
        )
        if decision.verdict is Verdict.SUPPORTED:
            result.notes += dict.fromkeys(self._namesakes.notes)
        if failures and decision.verdict is Verdict.UNVERIFIED:
            return result.model_copy(
                update={"verdict": None, "confidence": None, "reason": "", "error": "; ".join(failures)}
            )
        result.notes += failures
        return result

    def part(self, text: str) -> "Inquiry":
        """An inquiry into one step of this claim, with the same places to look."""
        claim, whole = Claim(text=text, links=self.claim.links), self.whole or self.claim.text
        return replace(self, claim=claim, whole=whole, queries=[], readings=[], _searched_words=frozenset())

    def _is_preferred(self, passage: Passage) -> bool:
        cited = any(same_page(passage.document.url, link) for link in self.claim.links)
        return cited or self.screen.trusts(passage.document)
