"""Find the web pages that show a picture, by uploading it to Google Cloud Vision."""

import base64
from typing import Any

from pydantic import BaseModel, SecretStr

from corrobora.errors import ServiceError
from corrobora.tools.web.failures import LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.services import JsonClient, Services, field

_PAGES = 5


class _Page(BaseModel):
    url: str = ""
    fullMatchingImages: list[Any] = []


class _Detection(BaseModel):
    pagesWithMatchingImages: list[_Page] = []


class _Answer(BaseModel):
    webDetection: _Detection = _Detection()


class _VisionReply(BaseModel):
    responses: list[_Answer]


class ReverseSearch:
    def __init__(self, services: Services, url: str, key: SecretStr) -> None:
        self._url = url
        self._client = JsonClient(services, Rate(2, 1.0), _diagnose, {"X-Goog-Api-Key": key})

    async def pages_showing(self, jpeg: bytes) -> list[str]:
        """The whole picture, at any size. Pictures that only look alike are no evidence."""
        feature = {"type": "WEB_DETECTION", "maxResults": 2 * _PAGES}
        request = {"image": {"content": base64.b64encode(jpeg).decode()}, "features": [feature]}
        reply = await self._client.post(self._url, _VisionReply, {"requests": [request]})
        pages = [page for answer in reply.responses for page in answer.webDetection.pagesWithMatchingImages]
        return [page.url for page in pages if page.url and page.fullMatchingImages][:_PAGES]


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    message = field(data, "error", "message")
    if reply.status in (401, 403) or (reply.status == 400 and "API key" in message):
        raise LockedOutError(f"it refused the key in tools.vision_key ({message or reply.status_line})")
    answers = data.get("responses")
    if isinstance(answers, list) and answers and (refusal := field(answers[0], "error", "message")):
        raise ServiceError(refusal)
