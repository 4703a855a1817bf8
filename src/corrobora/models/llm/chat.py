"""One request to a chat model and its reply, whoever serves it."""

import base64
from dataclasses import dataclass
from typing import Any, Protocol

# Services count a picture in their own ways; most stay under this.
_IMAGE_TOKENS = 5_000
_CHAT_TEMPLATE_TOKENS = 100


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str
    """Such as `image/jpeg`."""

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


@dataclass(frozen=True)
class Message:
    role: str
    text: str
    images: tuple[Image, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        pictures = [{"type": "image_url", "image_url": {"url": image.url}} for image in self.images]
        content = [{"type": "text", "text": self.text}, *pictures] if pictures else self.text
        return {"role": self.role, "content": content}


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    schema: dict[str, Any] | None
    """None for free text."""
    reply_tokens: int
    temperature: float = 0.0
    seed: int | None = None

    @property
    def size(self) -> int:
        return sum(len(message.text.encode(errors="replace")) for message in self.messages)

    @property
    def most_input_tokens(self) -> int:
        """No tokenizer makes more tokens than there are bytes."""
        images = sum(len(message.images) for message in self.messages)
        return self.size + images * _IMAGE_TOKENS + _CHAT_TEMPLATE_TOKENS


@dataclass(frozen=True)
class Reply:
    text: str
    input_tokens: int | None = None
    output_tokens: int | None = None
    is_cut_off: bool = False


class RefusedError(Exception):
    """A request that failed. `status` is None when no answer came."""

    def __init__(
        self, message: str, status: int | None = None, *, pause: float = 0, may_be_billed: bool = False
    ) -> None:
        super().__init__(message)
        self.status, self.pause, self.may_be_billed = status, pause, may_be_billed


class Chat(Protocol):
    name: str
    """For reports."""
    identity: str
    """Differs between two models that may answer differently. Holds no key."""
    key_source: str
    """Where the user sets the key."""

    async def send(self, request: Request, without: frozenset[str]) -> Reply:
        """One attempt, leaving out the features in `without`. A failure raises `RefusedError`."""

    def fallback(self, request: Request, without: frozenset[str], refusal: str) -> str | None:
        """The feature to leave out next, when the service calls the request a bad one."""

    async def aclose(self) -> None: ...
