"""Any LangChain chat model. Its own settings hold, unless a sample or a budget needs others."""

import asyncio
import uuid
from typing import TYPE_CHECKING

from corrobora.budget import Limits
from corrobora.errors import UsageError
from corrobora.models.llm.chat import RefusedError, Reply, Request

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_CUT_OFF = {"length", "max_tokens"}
_LENGTH_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")
"""LangChain has no common name for it: these are most providers', Google's and Ollama's."""


class LangChainChat:
    key_source = "the chat model's own settings"

    def __init__(self, model: "BaseChatModel", timeout_seconds: float, limits: Limits) -> None:
        from langchain_core.language_models import BaseChatModel

        if not isinstance(model, BaseChatModel):
            raise UsageError(
                f"llm= takes 'provider:model' or a LangChain chat model, not {type(model).__name__}."
            )
        self._model, self._timeout = model, timeout_seconds
        field = next((name for name in _LENGTH_FIELDS if name in type(model).model_fields), None)
        self._length_field = None if limits.tokens is None and limits.dollars is None else field
        named = getattr(model, "model_name", None) or getattr(model, "model", None)
        self.name = f"{type(model).__name__}:{named}" if isinstance(named, str) else type(model).__name__
        # A model that does not say what it is must not be given another's cached replies.
        details = sorted(model._identifying_params.items()) if isinstance(named, str) else uuid.uuid4()
        self.identity = f"{self.name} {details}"

    async def send(self, request: Request, without: frozenset[str]) -> Reply:
        model = self._model
        # The budget has set aside only so much. Ollama's "no limit" is negative.
        if (field := self._length_field) and not 0 < (getattr(model, field) or 0) <= request.reply_tokens:
            model = model.model_copy(update={field: request.reply_tokens})
        if request.temperature:
            wanted = {"temperature": request.temperature, "seed": request.seed}
            known = {name: value for name, value in wanted.items() if name in type(model).model_fields}
            model = model.model_copy(update=known)
        try:
            async with asyncio.timeout(self._timeout):
                answer = await model.ainvoke([message.as_dict() for message in request.messages])
        except Exception as error:  # Each provider's package raises its own.
            status = getattr(error, "status_code", None)
            raise RefusedError(
                f"{type(error).__name__}: {error}",
                status if isinstance(status, int) else None,
                may_be_billed=isinstance(error, TimeoutError),
            ) from error
        counts = answer.usage_metadata
        ends = {str(value).lower() for key, value in answer.response_metadata.items() if "reason" in key}
        return Reply(
            str(answer.text),
            counts["input_tokens"] if counts else None,
            counts["output_tokens"] if counts else None,
            bool(ends & _CUT_OFF),
        )

    def fallback(self, request: Request, without: frozenset[str], refusal: str) -> str | None:
        return None

    async def aclose(self) -> None:
        """The model is the caller's."""
