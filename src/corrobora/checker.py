"""The Python interface."""

import asyncio
import datetime as dt
import os
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from corrobora.agents.inquiry import Places
from corrobora.agents.toolbox.arithmetic import needs_no_evidence
from corrobora.agents.workshop import Workshop
from corrobora.budget import Budget, metered
from corrobora.documents import Document
from corrobora.errors import UsageError
from corrobora.progress import ProgressHook, ignore_progress
from corrobora.requests import ArticleRequest, ClaimRequest, Sampling, require_one_article
from corrobora.results import Claim, ClaimResult, Report
from corrobora.running import in_order, start, wait
from corrobora.settings import Settings, load_settings
from corrobora.tools.readers import parse_date, parse_document, read_text

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Result = TypeVar("Result")
PathName = str | os.PathLike[str]
Date = dt.date | str | None
GivenDocument = Document | Mapping[str, object] | str


@dataclass(frozen=True)
class IndexSummary:
    documents: int
    embedded: int
    """Sentences that got a vector just now."""
    unreadable: list[str]


class Checker:
    """Keeps the models and indexes open from one check to the next. Safe to share between threads."""

    def __init__(
        self,
        sources: PathName | Sequence[PathName] | None = None,
        web: bool | None = None,
        llm: "str | BaseChatModel | None" = None,
        *,
        llm_url: str | None = None,
        origin: bool | None = None,
        budget: Budget | None = None,
        settings: Settings | None = None,
        progress: ProgressHook = ignore_progress,
    ) -> None:
        """`llm` is "provider:model", a bare name with `llm_url`, or a LangChain chat model.

        `origin` shows in each report whether the article reads as machine-written.
        The limits in `settings.llm` hold for this checker's whole life, unless `budget` takes their place.
        """
        settings = settings or load_settings()
        given: dict[str, object] = {
            key: value for key, value in (("web", web), ("origin", origin)) if value is not None
        }
        if sources is not None:
            given["sources"] = _paths(sources)
        self.settings = settings.with_llm(llm, llm_url).model_copy(update=given)
        self.workshop = Workshop(self.settings, progress, None if isinstance(llm, str) else llm, budget)

    def check(
        self,
        article: PathName | Document | None = None,
        *,
        text: str | None = None,
        date: Date = None,
        images: Sequence[PathName] = (),
        samples: Sequence[str] | None = None,
        prompt: str | None = None,
    ) -> Report:
        """Check an article given by path or URL, or as `text`. Claims are judged as of `date`, or its own.

        For an LLM's answer, `samples` are other answers to the same prompt; or the LLM draws them from
        `prompt`. Each unverified claim then has a `selfcheck` score.
        """
        return wait(self._check(article, text, date, images, self._sampling(samples, prompt)))

    async def acheck(
        self,
        article: PathName | Document | None = None,
        *,
        text: str | None = None,
        date: Date = None,
        images: Sequence[PathName] = (),
        samples: Sequence[str] | None = None,
        prompt: str | None = None,
    ) -> Report:
        return await asyncio.wrap_future(
            self._check(article, text, date, images, self._sampling(samples, prompt))
        )

    def verify(
        self, claim: str, *, date: Date = None, evidence: Sequence[GivenDocument] | None = None
    ) -> ClaimResult:
        """Check one claim as it stands. When `evidence` is given, nothing else is searched."""
        request = _claim_request(claim, date, evidence)
        return wait(self._start(lambda: self._verify(request, self.workshop.places)))

    async def averify(
        self, claim: str, *, date: Date = None, evidence: Sequence[GivenDocument] | None = None
    ) -> ClaimResult:
        request = _claim_request(claim, date, evidence)
        return await asyncio.wrap_future(self._start(lambda: self._verify(request, self.workshop.places)))

    def verify_many(self, requests: Iterable[ClaimRequest]) -> Iterator[ClaimResult]:
        """Check claims together, and give the results in the same order as they become ready."""
        places = cache(lambda: asyncio.ensure_future(self.workshop.places()))

        def begin(request: ClaimRequest) -> Future[ClaimResult]:
            return self._start(lambda: self._verify(request, lambda: asyncio.shield(places())))

        return in_order(begin, requests, 2 * self.settings.concurrency)

    def index(self) -> IndexSummary:
        """Add vectors to the sources' word index, which helps to find paraphrases."""
        archive, progress = self.workshop.archive, self.workshop.progress
        if archive is None:
            raise UsageError("There is nothing to index: name the sources.")
        refreshed = archive.refresh(progress)
        embedder = self.workshop.models.embedder
        embedder.forget_failure()
        embedded = archive.add_vectors(embedder.name, embedder.run, progress)
        return IndexSummary(refreshed.documents, embedded, refreshed.notes)

    def close(self) -> None:
        wait(self._start(self.workshop.aclose))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _sampling(self, samples: Sequence[str] | None, prompt: str | None) -> Sampling | None:
        if samples is None and prompt is None:
            return None
        many = isinstance(samples, Iterable) and not isinstance(samples, str)
        given: list[Any] = list(samples or ()) if many else [] if samples is None else [samples]
        sampling = Sampling(given, prompt)
        if prompt is not None and self.workshop.llm is None:
            raise UsageError("A prompt needs an LLM to draw samples. Name one with --llm (in Python, llm=).")
        return sampling

    def _check(
        self,
        article: PathName | Document | None,
        text: str | None,
        date: Date,
        images: Sequence[PathName],
        sampling: Sampling | None,
    ) -> Future[Report]:
        require_one_article(article, text)
        day, pictures = day_of(date), _paths(images)

        async def run() -> Report:
            from corrobora.graphs.article import article_graph

            given = read_text(text or "") if article is None else article
            request = ArticleRequest(
                given if isinstance(given, str | Document) else Path(given), day, pictures, sampling
            )
            with metered() as meter:
                state = await article_graph().ainvoke({"request": request}, context=self.workshop)
                report: Report = state["report"]
            report.usage += meter.usage
            report.notes += meter.notes
            return report

        return self._start(run)

    async def _verify(
        self, request: ClaimRequest, find_places: Callable[[], Awaitable[Places]]
    ) -> ClaimResult:
        evidence, has_places = request.evidence, bool(self.settings.sources or self.settings.web)
        if evidence is None and not has_places and await asyncio.to_thread(needs_no_evidence, request.claim):
            evidence = ()
        places = await find_places() if evidence is None else Places(documents=evidence)
        # Imported only now, while the models load.
        from corrobora.graphs.claim import check_claim

        claim = Claim(text=request.claim.strip())
        inquiry = self.workshop.inquiry(claim, request.date, places, self.workshop.screen())
        with metered() as meter:
            result = await check_claim(inquiry, self.workshop)
        result.usage += meter.usage
        result.notes += [*places.notes, *meter.notes]
        return result

    def _start(self, work: Callable[[], Coroutine[Any, Any, Result]]) -> Future[Result]:
        return start(work, tracing=self.settings.tracing)


def check(
    article: PathName | Document | None = None,
    *,
    text: str | None = None,
    sources: PathName | Sequence[PathName] | None = None,
    web: bool | None = None,
    llm: "str | BaseChatModel | None" = None,
    llm_url: str | None = None,
    date: Date = None,
    images: Sequence[PathName] = (),
    samples: Sequence[str] | None = None,
    prompt: str | None = None,
    origin: bool | None = None,
    settings: Settings | None = None,
) -> Report:
    """Check one article. For several, keep a `Checker`."""
    with Checker(sources, web, llm, llm_url=llm_url, origin=origin, settings=settings) as checker:
        return checker.check(article, text=text, date=date, images=images, samples=samples, prompt=prompt)


def _claim_request(claim: str, date: Date, evidence: Sequence[GivenDocument] | None) -> ClaimRequest:
    if evidence is None:
        return ClaimRequest(claim, day_of(date))
    given = [evidence] if isinstance(evidence, str | Mapping | Document) else evidence
    documents = [one if isinstance(one, Document) else parse_document(one) for one in given]
    return ClaimRequest(claim, day_of(date), documents)


def _paths(given: PathName | Sequence[PathName]) -> list[Path]:
    return [Path(path).expanduser() for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def day_of(date: Date) -> dt.date | None:
    return None if date is None else parse_date(date)
