"""Any endpoint that speaks OpenAI's chat completions."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from corrobora.errors import UsageError
from corrobora.models.llm.chat import RefusedError, Reply, Request
from corrobora.settings.llm import PROVIDERS, LLMSettings, split_provider

if TYPE_CHECKING:
    import httpx2
    from openai import AsyncOpenAI

_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_OPTIONAL_FIELDS = ("max_tokens", "temperature", "seed")
_SHOWN_CHARACTERS = 400


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Counts(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)
    total_tokens: int | None = None

    @property
    def output(self) -> int | None:
        """Some services count thinking only in the total."""
        if self.prompt_tokens and self.total_tokens:
            return max(self.completion_tokens or 0, self.total_tokens - self.prompt_tokens)
        return self.completion_tokens


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Counts | None = None


class OpenAIChat:
    def __init__(self, settings: LLMSettings) -> None:
        self.name = (settings.model or "").strip()
        provider, self._model = split_provider(self.name)
        own_url, variable = PROVIDERS[provider] if provider else (None, None)
        url = settings.url or own_url
        if not self._model or not url:
            raise UsageError(
                f"Name the LLM as provider:model, where the provider is one of {', '.join(PROVIDERS)}; "
                f"or give its server's address with --llm-url. '{self.name}' is not enough."
            )
        self._url, self._timeout = url.rstrip("/"), settings.timeout_seconds
        if "@" in urlsplit(url).netloc:
            raise UsageError("The LLM's URL must hold no user or password. Set CORROBORA_LLM__KEY instead.")
        self.identity = f"{self._url} {self._model}"
        self._key = settings.key.get_secret_value() if settings.key and settings.url else ""
        self.key_source = "CORROBORA_LLM__KEY, together with --llm-url"
        if variable and self._url == own_url and not self._key:
            self._key, self.key_source = os.environ.get(variable, "").strip(), variable
            if not (self._key and self._key.isascii() and self._key.isprintable()):
                raise UsageError(f"{self.name} needs a key: set {variable} to it.")

    async def send(self, request: Request, without: frozenset[str]) -> Reply:
        import openai

        try:
            response = await self._client.chat.completions.with_raw_response.create(
                **self._body(request, without)
            )
        except openai.APIStatusError as error:
            pause = error.response.headers.get("retry-after", "")
            raise RefusedError(
                self._shown(error.response.text),
                error.status_code,
                pause=int(pause) if pause.isdecimal() else 0,
            ) from None
        except openai.APITimeoutError:
            message = f"no answer within {self._timeout:g} s (llm.timeout_seconds)"
            raise RefusedError(message, may_be_billed=True) from None
        except openai.APIConnectionError:
            raise RefusedError(f"cannot reach {self._url}; is the server running?") from None
        try:
            # The library checks nothing: a proxy's page would come back as a string.
            completion = _Completion.model_validate_json(response.http_response.content)
        except ValidationError:
            raise RefusedError(f"not a chat reply: {self._shown(response.http_response.text)}", 200) from None
        choice, counts = completion.choices[0], completion.usage or _Counts()
        text = choice.message.content or ""
        return Reply(text, counts.prompt_tokens, counts.output, choice.finish_reason == "length")

    def fallback(self, request: Request, without: frozenset[str], refusal: str) -> str | None:
        sent = self._body(request, without)
        named = [field for field in _OPTIONAL_FIELDS if field in sent and field in refusal]
        return named[0] if named else sent.get("response_format", {}).get("type")

    async def aclose(self) -> None:
        if client := vars(self).pop("_client", None):
            await client.close()

    def _body(self, request: Request, without: frozenset[str]) -> dict[str, Any]:
        """As few fields as possible: some services refuse one that they do not know."""
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [message.as_dict() for message in request.messages],
            "max_completion_tokens" if "max_tokens" in without else "max_tokens": request.reply_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
        }
        if request.schema and "json_schema" not in without:
            described = {"name": "reply", "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        elif request.schema and "json_object" not in without:
            body["response_format"] = {"type": "json_object"}
        return {field: value for field, value in body.items() if value is not None and field not in without}

    def _shown(self, text: str) -> str:
        hidden = text.replace(self._key, "[key]") if self._key else text
        return " ".join(hidden.split())[:_SHOWN_CHARACTERS]

    async def _set_headers(self, request: "httpx2.Request") -> None:
        """The library adds headers from OPENAI_* variables, which are no other server's business."""
        if self._url != PROVIDERS["openai"][0]:
            for name in set(request.headers) - _PLAIN_HEADERS:
                if not name.startswith("x-stainless-"):
                    del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        import httpx2
        from openai import AsyncOpenAI

        from corrobora.proxy import is_this_machine, proxy_for

        # A redirect, or a proxy in front of a local server, would take the draft somewhere else.
        url = httpx2.URL(self._url)
        http = httpx2.AsyncClient(
            follow_redirects=False,
            transport=httpx2.AsyncHTTPTransport(proxy=None if is_this_machine(url.host) else proxy_for(url)),
            event_hooks={"request": [self._set_headers]},
        )
        timeout = httpx2.Timeout(self._timeout, connect=min(self._timeout, 10))
        return AsyncOpenAI(
            api_key="unused", base_url=self._url, timeout=timeout, max_retries=0, http_client=http
        )
