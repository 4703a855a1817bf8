"""Send requests within the budget, adapting to what the service accepts and retrying what may pass."""

import asyncio
from collections.abc import Callable

from corrobora.budget import Budget
from corrobora.errors import BudgetError, FatalError, ServiceError, UsageError
from corrobora.models.llm.chat import Chat, RefusedError, Reply, Request
from corrobora.models.llm.failures import TooLongError, diagnose
from corrobora.results import Usage
from corrobora.settings.llm import LLMSettings

_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 60
_USUAL_BYTES_A_TOKEN = 4
_MOST_BYTES_A_TOKEN = 7
"""Our prompts have 3 to 5. Far fewer tokens than this allows mean that the server dropped a part."""

Charge = Callable[[Usage], None]


class Caller:
    def __init__(self, chat: Chat, settings: LLMSettings, budget: Budget) -> None:
        self._chat, self._settings, self._budget = chat, settings, budget
        self._is_priced = settings.input_price is not None and settings.output_price is not None
        if budget.limits.dollars is not None and not self._is_priced:
            raise UsageError(
                f"A limit on money needs the prices of {chat.name}. Set llm.input_price and "
                "llm.output_price (dollars for a million tokens), or limit calls or tokens instead."
            )
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._first, self._reserving = asyncio.Lock(), asyncio.Lock()
        self._has_tried = False
        self._without: frozenset[str] = frozenset()
        self._fatal: list[FatalError] = []
        self._in_flight: set[asyncio.Future[None]] = set()

    async def call(self, request: Request, charge: Charge) -> Reply:
        """The first call goes alone, so that a bad key or an unknown field is met only once."""
        known_failures = len(self._fatal)
        async with self._first:
            if not self._has_tried:
                reply = await self._call(request, charge, known_failures)
                self._has_tried = True
                return reply
        async with self._slots:
            return await self._call(request, charge, known_failures)

    async def _call(self, request: Request, charge: Charge, known_failures: int) -> Reply:
        without, retries = self._without, 0
        while len(self._fatal) == known_failures:
            try:
                reply = await self._send(request, without, charge)
            except RefusedError as refusal:
                error = diagnose(refusal, self._chat)
                is_bad_request = isinstance(error, ServiceError) and refusal.status in (400, 422, 501)
                may_pass = isinstance(error, ServiceError) and error.retryable
                if isinstance(error, FatalError):
                    self._fatal.append(error)
                elif is_bad_request and (feature := self._chat.fallback(request, without, str(refusal))):
                    without |= {feature}
                elif may_pass and retries < self._settings.retries and refusal.pause <= _LONGEST_PAUSE:
                    await asyncio.sleep(max(refusal.pause, _FIRST_PAUSE * 2**retries))
                    retries += 1
                else:
                    self._has_tried = True
                    raise error from None
            else:
                # Only now is it known that the features left out were the cause.
                self._without |= without
                return self._whole(request, reply)
        raise self._fatal[-1]

    def _whole(self, request: Request, reply: Reply) -> Reply:
        if reply.input_tokens and reply.input_tokens * _MOST_BYTES_A_TOKEN < request.size:
            raise TooLongError(
                f"The server of {self._chat.name} read only {reply.input_tokens:,} tokens of a prompt of "
                f"{request.size:,} bytes. Give it a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH)."
            )
        return reply

    async def _send(self, request: Request, without: frozenset[str], charge: Charge) -> Reply:
        reserved = used = self._usage(request.most_input_tokens, request.reply_tokens)
        await self._reserve(reserved)
        settled: asyncio.Future[None] = asyncio.Future()
        self._in_flight.add(settled)
        try:
            reply = await self._chat.send(request, without)
            used = self._usage(
                reply.input_tokens or request.size // _USUAL_BYTES_A_TOKEN,
                reply.output_tokens or len(reply.text) // _USUAL_BYTES_A_TOKEN,
            )
            return reply
        except RefusedError as refusal:
            used = reserved if refusal.may_be_billed else self._usage(0, 0)
            raise
        finally:
            charge(used)
            try:
                await asyncio.shield(asyncio.to_thread(self._budget.settle, reserved, used))
            finally:
                self._in_flight.remove(settled)
                settled.set_result(None)

    async def _reserve(self, most: Usage) -> None:
        """Calls under way usually cost less than was set aside, so a refusal is final only after them."""
        async with self._reserving:
            while True:
                under_way = set(self._in_flight)
                try:
                    return await asyncio.to_thread(self._budget.reserve, most)
                except BudgetError:
                    if not under_way:
                        raise
                await asyncio.wait(under_way, return_when=asyncio.FIRST_COMPLETED)

    def _usage(self, input_tokens: int, output_tokens: int) -> Usage:
        prices = self._settings.input_price or 0, self._settings.output_price or 0
        dollars = (input_tokens * prices[0] + output_tokens * prices[1]) / 1e6 if self._is_priced else None
        return Usage(llm_calls=1, input_tokens=input_tokens, output_tokens=output_tokens, dollars=dollars)
