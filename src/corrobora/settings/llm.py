"""Which LLM is used, where, and how much it may cost."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from corrobora.errors import UsageError
from corrobora.settings.web import Key, Url

PROVIDERS: dict[str, tuple[str, str | None]] = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "ollama": ("http://localhost:11434/v1", None),
    "llamacpp": ("http://localhost:8080/v1", None),
    "vllm": ("http://localhost:8000/v1", None),
}
"""Each provider's URL, and the variable that holds its key."""


def split_provider(model: str) -> tuple[str | None, str]:
    """A colon alone makes no provider: `llama3:8b` is a bare name."""
    provider, colon, name = model.strip().partition(":")
    return (provider.lower(), name) if colon and provider.lower() in PROVIDERS else (None, model.strip())


class LLMSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, allow_inf_nan=False)

    model: str | None = None
    """`provider:model`, or a bare name with `url`. Without it no LLM is used."""
    url: Url | None = None
    key: Key = None
    """Sent only to `url`. A provider's own key is read from its usual variable."""

    max_calls: int | None = Field(None, ge=0)
    max_tokens: int | None = Field(None, ge=0)
    max_dollars: float | None = Field(None, ge=0)
    input_price: float | None = Field(None, ge=0)
    """Dollars for a million tokens."""
    output_price: float | None = Field(None, ge=0)

    reply_tokens: int = Field(4096, ge=1)
    """The longest reply, thinking included."""
    concurrency: int = Field(8, ge=1)
    timeout_seconds: float = Field(180.0, gt=0)
    retries: int = Field(2, ge=0)
    cache_days: float = Field(30.0, ge=0)
    programs: int = Field(1, ge=0, le=5)
    """How many programs are written for a complex claim. Several vote."""
    article_questions: bool = False
    prompts: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    """A folder of templates that replace the shipped ones of the same name."""

    def naming(self, model: str | None, url: str | None) -> Self:
        """With another model or URL, less what belonged to the old one: its URL, key and prices."""
        values = dict(self)
        if model is not None:
            if self.model and model != self.model:
                values |= {"input_price": None, "output_price": None}
                provider = split_provider(model)[0]
                if provider and provider != split_provider(self.model)[0]:
                    values["url"] = None
            values["model"] = model
        try:
            changed = self.model_validate(values | ({"url": url} if url is not None else {}))
        except ValidationError:
            raise UsageError("The LLM's URL must be like http://localhost:8000/v1.") from None
        moved = self.url and (changed.url or "").rstrip("/") != self.url.rstrip("/")
        return changed.model_copy(update={"key": None}) if moved else changed
