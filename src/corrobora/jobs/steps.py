"""The article graph's steps, cut where a worker may die. They run on the graphs' loop."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from corrobora.agents.inquiry import Places
from corrobora.agents.screening import Screen
from corrobora.agents.workshop import Workshop
from corrobora.budget import Setback, metered
from corrobora.documents import Document
from corrobora.errors import InputError
from corrobora.graphs.article import choose_claims, finish_report
from corrobora.graphs.claim import check_claim
from corrobora.jobs.inputs import Input
from corrobora.jobs.outcomes import Outcome
from corrobora.results import Claim, ClaimResult, Skipped, Usage


class Step(BaseModel):
    """What a step gives, besides its result. A failure is data: DBOS would make an exception final."""

    error: str | None = None
    usage: Usage = Usage()
    notes: list[str] = []
    setback: Setback = Setback.NONE


class Plan(Step):
    page: Document | None = None
    """The article, when the input only had its URL."""
    claims: list[Claim] = []
    """In the article's order."""
    skipped: list[Skipped] = []


class Checked(Step):
    result: ClaimResult | None = None
    missed_sources: list[str] = []


@dataclass
class Steps:
    given: Input
    date: dt.date | None
    workshop: Workshop
    places: Places
    _screen: asyncio.Future[Screen] | None = None

    async def plan(self) -> Plan:
        page = await self._read_page(self.given.url) if self.given.url else None
        with metered() as meter:
            chosen = await choose_claims(self._article(page), self.workshop)
        return Plan(
            page=page, claims=chosen.claims, skipped=chosen.skipped, usage=meter.usage, notes=meter.notes
        )

    async def check(self, plan: Plan, position: int) -> Checked:
        places = self.places
        if self.given.claims:
            row = self.given.claims[position]
            made_on, screen = row.date or self.date, self.workshop.screen()
            places = places if row.evidence is None else Places(documents=row.evidence)
        else:
            article = self._article(plan.page)
            self._screen = self._screen or asyncio.ensure_future(
                asyncio.to_thread(self.workshop.screen, article)
            )
            made_on, screen = self.date or article.date, await asyncio.shield(self._screen)
        inquiry = self.workshop.inquiry(plan.claims[position], made_on, places, screen)
        with metered() as meter:
            result = await check_claim(inquiry, self.workshop)
        if self.given.claims:
            result.notes += places.notes
        error = result.error if result.verdict is None else None
        return Checked(
            result=result, error=error, usage=meter.usage, notes=meter.notes, missed_sources=[*places.missed]
        )

    async def report(self, plan: Plan, checked: Sequence[Checked]) -> Outcome:
        article = self._article(plan.page)
        results = [result_of(claim, one) for claim, one in zip(plan.claims, checked, strict=True)]
        made_on = self.date or article.date
        with metered() as meter:
            report = await finish_report(article, made_on, results, plan.skipped, self.places, self.workshop)
        report.usage = sum((step.usage for step in (plan, *checked)), report.usage + meter.usage)
        report.notes += dict.fromkeys(
            [*(note for step in (plan, *checked) for note in step.notes), *meter.notes]
        )
        missed = dict.fromkeys(path for one in checked for path in one.missed_sources)
        return Outcome(name=self.given.name, report=report, missed_sources=[*missed])

    def _article(self, page: Document | None) -> Document:
        article = page or self.given.document
        assert article is not None
        return article

    async def _read_page(self, url: str) -> Document:
        stand_in, is_typed = self.given.document, self.given.is_typed
        try:
            with metered() as meter:
                return await self.workshop.web.read_article(url, is_typed=is_typed)
        except InputError as error:
            if stand_in is None or meter.setback >= (Setback.OUTAGE if is_typed else Setback.RATE_LIMIT):
                raise
            warning = f"Only the feed's own text was checked: {error}"
            return stand_in.model_copy(update={"warnings": (*stand_in.warnings, warning)})


def result_of(claim: Claim, checked: Checked) -> ClaimResult:
    return checked.result or ClaimResult(**dict(claim), error=checked.error)


def listed_outcomes(given: Input, checked: Sequence[Checked]) -> list[Outcome]:
    outcomes = []
    for row, one in zip(given.claims, checked, strict=True):
        result = result_of(Claim(text=row.text), one)
        whole = result.model_copy(
            update={"usage": result.usage + one.usage, "notes": result.notes + one.notes}
        )
        outcomes.append(Outcome(name=given.name, claim=whole, id=row.id, missed_sources=one.missed_sources))
    return outcomes
