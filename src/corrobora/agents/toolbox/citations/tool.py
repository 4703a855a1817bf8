"""Each reference is a claim, and so is each statement that a work is cited for."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.toolbox.backing import judged_against, uses_web
from corrobora.agents.toolbox.citations.verdicts import firm, retracted, unverified, verdict_on
from corrobora.agents.toolbox.protocol import Additions
from corrobora.budget import note
from corrobora.documents import Document, Span
from corrobora.logic.references import Citations, Citing, Reference, find_citations
from corrobora.results import Claim, Evidence, Source, Stance, Verdict
from corrobora.settings import Settings
from corrobora.tools.catalogues import Catalogues, Lookup
from corrobora.tools.web import Web
from corrobora.tools.web.services import count_requests

NOT_LOOKED_UP = "Not looked up: the catalogues are on the web, which is used only with --web."
_WORTHINESS = 0.7
_CONTEXT = 200
_MAY_CITE = re.compile(r"[\"“'‘*_\[]|10\.\d{4}|arxiv", re.I)


class CitationTool:
    name = "citations"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._catalogues: WeakKeyDictionary[Web, Catalogues] = WeakKeyDictionary()

    async def find(self, article: Document) -> Additions:
        found, claims = await asyncio.to_thread(_read, article)
        # Without the web there is no abstract to compare with, and the references say so themselves.
        kinds = (Reference, Citing) if uses_web(self._settings) else (Reference,)
        wanted = [key for key, subject in claims.items() if isinstance(subject, kinds)]
        return Additions(
            [Claim(text=text, span=span, worthiness=_WORTHINESS, tool=self.name) for span, text in wanted],
            found.bibliographic,
        )

    async def check(self, inquiry: Inquiry) -> Decision | None:
        claim, article, web = inquiry.claim, inquiry.screen.article, inquiry.places.web
        if article is None:
            return await self._check_bare(inquiry) if _MAY_CITE.search(claim.text) else None
        if claim.tool != self.name or claim.span is None:
            return None
        subject = (await asyncio.to_thread(_read, article))[1].get((claim.span, claim.text))
        if web is None or subject is None:
            return unverified(NOT_LOOKED_UP)
        if isinstance(subject, Citing):
            return await self._check_backing(subject, inquiry, web)
        around = article.text[max(subject.span[0] - _CONTEXT, 0) : subject.span[1] + _CONTEXT]
        return await self._check_reference(
            subject, subject.wording if subject.is_entry else around, inquiry, web
        )

    async def aclose(self) -> None:
        self._catalogues.clear()

    async def _check_bare(self, inquiry: Inquiry) -> Decision | None:
        """A claim may say more than that a work exists, and then goes on to the search."""
        text, web = inquiry.claim.text, inquiry.places.web
        found = find_citations(text)
        only_cites = found.bibliographic == [(0, len(text))]
        if web is None:
            return unverified(NOT_LOOKED_UP) if only_cites and not inquiry.places.documents else None
        decisions = [await self._check_reference(one, text, inquiry, web) for one in found.references]
        order = [Verdict.REFUTED, Verdict.DISPUTED, Verdict.UNVERIFIED, Verdict.SUPPORTED]
        worst = min(decisions, key=lambda decision: order.index(decision.verdict), default=None)
        if worst is None or only_cites or worst.verdict in order[:2]:
            return worst
        if worst.verdict is Verdict.SUPPORTED and [one.span for one in found.citing] == [(0, len(text))]:
            backing = await self._check_backing(found.citing[0], inquiry, web)
            return None if backing.verdict is Verdict.UNVERIFIED else backing
        return None

    async def _check_reference(
        self, reference: Reference, around: str, inquiry: Inquiry, web: Web
    ) -> Decision:
        if not (reference.title or reference.identifier):
            return await _check_link(reference.url or "", web)
        (found,) = await self._look_up([reference], inquiry, web)
        decision = verdict_on(found, self._opened(web).labels, around)
        if reference.url and not reference.identifier:
            link = await _check_link(reference.url, web)
            return replace(decision, reason=f"{decision.reason} {link.reason}")
        return decision

    async def _check_backing(self, citing: Citing, inquiry: Inquiry, web: Web) -> Decision:
        named = [one for one in citing.references if one.title or one.identifier]
        lookups = await self._look_up(named, inquiry, web, with_abstract=True)
        abstracts = [abstract for found in lookups if (abstract := _abstract(found))]
        if abstracts:
            decision = await judged_against(citing.statement, abstracts, inquiry)
            # Of several cited works, one that was not read may be the one that says it.
            if decision.verdict is Verdict.SUPPORTED or (
                decision.verdict is not Verdict.UNVERIFIED and len(abstracts) == len(citing.references)
            ):
                return replace(decision, reason=decision.reason.replace("The source", "The abstract", 1))
        for found in lookups:
            if found.failure and not _abstract(found):
                raise found.failure
        if abstracts:
            shown = [quote.model_copy(update={"stance": Stance.NEUTRAL}) for quote in decision.evidence]
            return unverified("The abstract does not settle this. The full text was not read.", shown)
        if any(map(retracted, lookups)):
            return unverified("The cited work was retracted, so it backs nothing.")
        return unverified("No abstract of the cited work was found to compare this with.")

    async def _look_up(
        self, references: Sequence[Reference], inquiry: Inquiry, web: Web, *, with_abstract: bool = False
    ) -> list[Lookup]:
        catalogues = self._opened(web)
        with count_requests() as tally:
            found = await asyncio.gather(
                *(catalogues.look_up(one, with_abstract=with_abstract) for one in references)
            )
        inquiry.usage.searches += tally.requests
        for label, error in (failure for one in found for failure in one.failures.items()):
            note(f"A lookup in {label} failed: {error}")
        return found

    def _opened(self, web: Web) -> Catalogues:
        if web not in self._catalogues:
            self._catalogues[web] = Catalogues(web.services, self._settings.tools)
        return self._catalogues[web]


@lru_cache(maxsize=8)
def _read(article: Document) -> tuple[Citations, dict[tuple[Span, str], Reference | Citing]]:
    """With what each claim is about, by the claim's span and text."""
    found = find_citations(article.text, article.links)
    claims: dict[tuple[Span, str], Reference | Citing] = {
        (one.span, f"The cited work exists: {one}."): one for one in found.references
    }
    for citing in found.citing:
        if any(one.title or one.identifier for one in citing.references):
            claims[citing.span, f"The cited work backs this: {citing.statement}"] = citing
    return found, claims


def _abstract(found: Lookup) -> Document | None:
    match = found.match
    works = [work for work in match.versions if work.abstract and match.is_same_work]
    if not works or retracted(found):
        return None
    return Document(text=works[0].abstract, title=works[0].title, url=works[0].url)


async def _check_link(url: str, web: Web) -> Decision:
    read = await web.read_links([url])
    if not read.documents:
        return unverified(f"Its link could not be read: {' '.join(read.notes).removeprefix('left out ')}.")
    page = read.documents[0]
    source = Source(title=page.title, url=page.url, date=page.date)
    opening = Evidence(
        quote=page.text[:_CONTEXT], span=(0, len(page.text[:_CONTEXT])), stance=Stance.SUPPORTS, source=source
    )
    return firm(Verdict.SUPPORTED, "Its link leads to a page.", "The cited page can be read.", [opening])
