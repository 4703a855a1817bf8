"""What the steps of every check share: settings, models, rules, the archive and the web."""

import asyncio
import datetime as dt
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from corrobora.agents.extract import Extractor, LocalExtractor
from corrobora.agents.inquiry import Inquiry, Places
from corrobora.agents.llm.extract import LLMExtractor
from corrobora.agents.llm.judge import LLMJudge
from corrobora.agents.llm.plan import LLMPlanner
from corrobora.agents.llm.rewrite import LLMRewriter
from corrobora.agents.llm.tools import LLMToolbox
from corrobora.agents.origin import OriginReader
from corrobora.agents.programs import LocalPlanner, Planner
from corrobora.agents.rewrite import LocalRewriter, Rewriter
from corrobora.agents.screening import Screen, is_in_folder
from corrobora.agents.toolbox import Toolbox
from corrobora.budget import Budget
from corrobora.corrections.stored import StoredCorrections
from corrobora.documents import Document
from corrobora.errors import StoreError, UsageError
from corrobora.logic.rules import RuleSet
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.models.scores import Scores
from corrobora.progress import ProgressHook
from corrobora.requests import ArticleRequest
from corrobora.results import Claim
from corrobora.settings import Settings
from corrobora.tools.cache import reply_cache
from corrobora.tools.images import with_images
from corrobora.tools.index import Archive
from corrobora.tools.readers import read_article
from corrobora.tools.web import Web

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


@dataclass(init=False, eq=False, repr=False)  # LangGraph types a context as a dataclass.
class Workshop:
    """The graphs' runtime context. Use it from one event loop."""

    def __init__(
        self,
        settings: Settings,
        progress: ProgressHook,
        chat_model: "BaseChatModel | None" = None,
        budget: Budget | None = None,
    ) -> None:
        self.settings, self.progress = settings, progress
        has_llm = settings.llm.model is not None or chat_model is not None
        self.llm = LLM(settings.llm, reply_cache(settings), budget, chat_model) if has_llm else None
        self.rules = RuleSet.load(settings.rules).for_llm(self.llm.name if self.llm else None)
        self.models = Models(settings.models, progress, Scores(settings.cache_folder))
        self.extractor: Extractor = LocalExtractor(self.models)
        self.rewriter: Rewriter = LocalRewriter()
        self.planner: Planner = LocalPlanner()
        self.toolbox = (LLMToolbox if self.llm else Toolbox)(settings, self.models, self.llm)
        self._consultant = None
        if llm := self.llm:
            self.extractor = LLMExtractor(llm, self.extractor, self.models, settings.max_claims)
            self.rewriter = LLMRewriter(llm, self.rewriter)
            self.planner = LLMPlanner(llm, self.planner, self.models)
            self._consultant = LLMJudge(llm, self.models)
        self.origin = OriginReader(settings, progress)
        self._corrections = StoredCorrections(settings, self.models)
        self._slots = asyncio.Semaphore(settings.concurrency)
        self.archive = Archive(settings.sources, settings.index_folder) if settings.sources else None

    @property
    def slots(self) -> AbstractAsyncContextManager[None]:
        """To hold while one claim is checked. The claims that hold one share their LLM calls."""
        return self._slot()

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        async with self._slots:
            with self.llm.sharing_calls() if self.llm else nullcontext():
                yield

    @cached_property
    def web(self) -> Web:
        return Web(self.settings.search, self.settings.cache_folder)

    def warm_up(self) -> None:
        """Load the models while documents are read and indexed."""
        self.models.forget_failures()
        self.origin.forget_failure()
        self.models.preload()

    async def read(self, request: ArticleRequest) -> Document:
        return await asyncio.to_thread(with_images, await self._read_text(request), request.images)

    async def _read_text(self, request: ArticleRequest) -> Document:
        if isinstance(request.article, Document):
            return request.article
        if request.url:
            return await self.web.read_article(request.url)
        return await asyncio.to_thread(read_article, Path(request.article))

    async def places(self, *, for_url: bool = False) -> Places:
        """Where the settings say to look, with the archive and the corrections brought up to date."""
        use_web = self.settings.web if self.settings.web is not None else for_url and not self.archive
        if not use_web and not self.archive:
            raise UsageError(
                "There is nowhere to look for evidence. Name your documents with --sources, or allow a "
                "search of the web with --web (in Python, sources=[...] or web=True)."
            )
        self.warm_up()
        notes = (await asyncio.to_thread(self.archive.refresh, self.progress)).notes if self.archive else []
        places = Places(self.archive, self.web if use_web else None, notes=notes, missed=self.missed_sources)
        try:
            return replace(places, corrections=await asyncio.to_thread(self._corrections.scope))
        except (StoreError, UsageError) as error:
            return replace(places, failures=[f"Standing corrections could not be read. {error}"])

    @property
    def missed_sources(self) -> list[str]:
        """Files that may hold evidence and could not be read when the archive was last looked at."""
        missed, exclude = self.archive.missed if self.archive else [], self.settings.exclude
        return [str(path) for path in missed if not any(is_in_folder(path, place) for place in exclude)]

    def screen(self, article: Document | None = None) -> Screen:
        return Screen(self.settings.trust, self.settings.exclude, article)

    def inquiry(self, claim: Claim, made_on: dt.date | None, places: Places, screen: Screen) -> Inquiry:
        return Inquiry(claim, made_on, places, screen, self.models, self.rules, self._consultant)

    async def aclose(self) -> None:
        await self.toolbox.aclose()
        self._corrections.close()
        if self.llm:
            await self.llm.aclose()
        if self.archive:
            self.archive.close()
        if web := vars(self).pop("web", None):
            await web.aclose()
