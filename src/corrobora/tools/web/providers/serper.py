"""Google's results, through Serper."""

from typing import Any

from pydantic import BaseModel

from corrobora.tools.web.failures import LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.providers.protocol import Hits, required
from corrobora.tools.web.query import Query, wording
from corrobora.tools.web.services import JsonClient, Services, field


class _Result(BaseModel):
    link: str | None = None


class _SerperReply(BaseModel):
    organic: list[_Result]


class Serper:
    label = "Serper"

    def __init__(self, services: Services) -> None:
        self._url = services.settings.serper_url
        keys = {"X-API-KEY": required(services.settings.serper_key, "serper_key")}
        self._client = JsonClient(services, Rate(5, 1.0), _diagnose, keys)

    async def search(self, query: Query) -> Hits:
        reply = await self._client.post(self._url, _SerperReply, {"q": wording(query)})
        return Hits(urls=[result.link for result in reply.organic if result.link])


def _diagnose(reply: Reply, data: dict[str, Any]) -> None:
    if reply.status in (401, 403):
        raise LockedOutError(f"it refused the key in search.serper_key ({reply.status_line})")
    if reply.status == 400 and "credits" in field(data, "message").lower():
        raise LockedOutError("the credit of the key in search.serper_key is spent")
