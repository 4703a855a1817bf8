"""The Wayback Machine's copy of a page that is gone."""

from pydantic import BaseModel

from corrobora.errors import ServiceError
from corrobora.tools.web.failures import one_line
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.services import JsonClient, Services


class _Capture(BaseModel):
    status: str = ""
    url: str = ""


class _Captures(BaseModel):
    closest: _Capture = _Capture()


class _WaybackReply(BaseModel):
    archived_snapshots: _Captures


class Wayback:
    def __init__(self, services: Services) -> None:
        self._url = services.settings.wayback_url
        self._client = JsonClient(services, Rate(20, 60.0), lambda reply, data: None)

    async def tell_of(self, url: str) -> str:
        """Words for a note. The service may deny a copy that it has, so they never say that none exists."""
        try:
            reply = await self._client.get(self._url, _WaybackReply, {"url": url})
        except ServiceError as error:
            return f"the search for an archived copy failed ({error})"
        copy = reply.archived_snapshots.closest
        if copy.status == "200" and copy.url.startswith(("http://", "https://")):
            return f"an archived copy is at {one_line(copy.url, 2000)}"
        return "no archived copy was found"
