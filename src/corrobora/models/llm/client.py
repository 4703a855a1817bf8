"""Ask an LLM a typed question."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import TypeAdapter, ValidationError

from corrobora.budget import Budget, Ledger, Limits, MemoryBudget, current_ledger, note_setback
from corrobora.models.llm.caller import Caller
from corrobora.models.llm.chat import Chat, Image
from corrobora.models.llm.gathering import Gatherer
from corrobora.models.llm.langchain_chat import LangChainChat
from corrobora.models.llm.openai_chat import OpenAIChat
from corrobora.models.llm.questions import Asker, Manner, Question
from corrobora.prompts.templates import Input, Output, Prompt, Templates
from corrobora.settings.llm import LLMSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Store(Protocol):
    def get(self, key: object) -> Any: ...

    def put(self, key: object, value: object) -> None: ...


@dataclass(eq=False)
class _Question(Question):
    ledger: Ledger | None = field(default_factory=current_ledger.get)


class LLM:
    """Use it from one event loop."""

    def __init__(
        self,
        settings: LLMSettings,
        cache: Store,
        budget: Budget | None = None,
        model: "BaseChatModel | None" = None,
    ) -> None:
        """Without `model`, the settings name it. Without `budget`, their limits hold."""
        budget = budget or MemoryBudget(Limits(settings.max_calls, settings.max_tokens, settings.max_dollars))
        self._chat: Chat = (
            OpenAIChat(settings)
            if model is None
            else LangChainChat(model, settings.timeout_seconds, budget.limits)
        )
        self.name, self.settings, self._cache = self._chat.name, settings, cache
        self._asker = Asker(self.name, Caller(self._chat, settings, budget), Templates(settings.prompts))
        self._gatherer: Gatherer[_Question] = Gatherer(self._answer)
        self._open: dict[str, _Question] = {}

    async def ask(
        self,
        prompt: Prompt[Input, Output],
        given: Input,
        *,
        images: Sequence[Image] = (),
        temperature: float = 0.0,
        seed: int | None = None,
        reply_tokens: int | None = None,
    ) -> Output:
        """The validated answer, from the cache if it is there.

        For independent samples, give a temperature and a different seed for each; without a seed a
        sample is not cached. Raises `CheckError` (`BudgetError` at a limit) or `FatalError`.
        """
        manner = Manner(prompt, tuple(images), reply_tokens or self.settings.reply_tokens, temperature, seed)
        values = given.model_dump(mode="json", exclude_none=prompt.shared_by > 1)
        key = None if temperature and seed is None else self._key(manner, values)
        if key and key not in self._open and (stored := self._recall(key)) is not None:
            with suppress(ValidationError):
                return TypeAdapter(prompt.output).validate_python(stored)
        question = self._open.get(key or "")
        if question is None:
            question = _Question(manner, values, key)
            if key:
                self._open[key] = question
            self._gatherer.add(manner, question, prompt.shared_by)
        question.waiters += 1
        try:
            with self._gatherer.waiting():
                # One asker who is cancelled must not cancel the others.
                answer: Output | Exception = await asyncio.shield(question.answer)
        finally:
            question.waiters -= 1
        if isinstance(answer, Exception):
            note_setback(answer)
            raise answer
        return answer

    def sharing_calls(self) -> AbstractContextManager[None]:
        """Around the check of one claim: other claims' questions wait for its own."""
        return self._gatherer.asker()

    async def aclose(self) -> None:
        await self._gatherer.aclose()
        for question in self._open.values():
            question.answer.cancel()
        self._open.clear()
        await self._chat.aclose()

    def _key(self, manner: Manner, values: dict[str, Any]) -> str:
        """Of the question alone, so that it does not matter which others shared its call."""
        request = self._asker.request(manner, [values])
        length = manner.reply_tokens if request.schema is None else None
        asked = self._chat.identity, request.messages, manner.temperature, manner.seed, length
        return hashlib.sha256(ascii(asked).encode()).hexdigest()

    async def _answer(self, batch: list[_Question]) -> None:
        wanted = [question for question in batch if question.waiters]
        for question in batch:
            if not question.waiters:
                self._open.pop(question.key or "", None)
        answers = list(zip(wanted, await self._asker.answers(wanted) if wanted else [], strict=True))
        paid = {
            question.key: answer if isinstance(answer, str) else answer.model_dump(mode="json")
            for question, answer in answers
            if question.key and not isinstance(answer, Exception)
        }
        # Questions that share a call share a budget, and so a job.
        ledger = batch[0].ledger
        keeping = ledger.keep(paid, is_shared=True) if ledger and paid else None
        for key, value in paid.items():
            self._cache.put(key, value)
        if keeping:
            await keeping
        for question, answer in answers:
            self._open.pop(question.key or "", None)
            question.answer.set_result(answer)

    def _recall(self, key: str) -> Any:
        stored, ledger = self._cache.get(key), current_ledger.get()
        return ledger.recall(key) if stored is None and ledger else stored
