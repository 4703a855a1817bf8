"""DuckDuckGo, through the engine in ddgs.

`DDGS.text` is of no use here: it reports a block as "no results", and falls back to other engines,
Grokipedia among them.
"""

import asyncio
import math
import re
from urllib.parse import unquote

from pydantic import BaseModel

from corrobora.tools.web.failures import BusyError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Rate
from corrobora.tools.web.providers.protocol import Hits
from corrobora.tools.web.query import Query, wording
from corrobora.tools.web.services import Service, Services

_WRAPPED_LINK = re.compile(r"(?:https:)?//duckduckgo\.com/l/\?uddg=([^&]*)")
_ADVERT = "https://duckduckgo.com/y.js"
_NOTHING_FOUND = re.compile(r"""class=["'][^"']*\bno-results?\b""")


class _DuckDuckGoReply(BaseModel):
    urls: list[str]


class DuckDuckGo:
    label = "DuckDuckGo"

    def __init__(self, services: Services) -> None:
        self._url = services.settings.duckduckgo_url
        self._timeout = math.ceil(services.settings.timeout_seconds)
        self._service = Service(services, Rate(1, 2.0))

    async def search(self, query: Query) -> Hits:
        words = wording(query)
        reply = await self._service.ask(
            [self._url, words], _DuckDuckGoReply, lambda: asyncio.to_thread(self._request, words)
        )
        return Hits(urls=reply.urls)

    def _request(self, words: str) -> _DuckDuckGoReply:
        from ddgs.engines.duckduckgo import Duckduckgo
        from ddgs.exceptions import DDGSException, TimeoutException
        from httpx2 import URL
        from lxml.etree import ParserError

        from corrobora.proxy import proxy_for

        engine = Duckduckgo(proxy=proxy_for(URL(self._url)), timeout=self._timeout)
        payload = engine.build_payload(words, region="us-en", safesearch="moderate", timelimit=None)
        content = {"params" if engine.search_method == "GET" else "data": payload}
        try:
            answer = engine.http_client.request(engine.search_method, self._url, **content)
        except TimeoutException as error:
            raise BusyError(f"no complete answer within {self._timeout} seconds") from error
        except DDGSException as error:
            raise BusyError("the connection failed") from error
        if answer.status_code != 200:
            # ddgs does not pass on the headers, and Retry-After is among them.
            reply = Reply(answer.status_code, answer._resp.headers, answer.content)
            cause = "it is limiting or blocking requests" if reply.status < 500 else "it is out of order"
            raise BusyError(
                f"{cause} ({reply.status_line})", reply.retry_after, is_rate_limit=reply.status < 500
            )
        try:
            # The engine's own results unquote a link twice and cut it at "&", which leads to another page.
            items = engine.extract_tree(answer.text).xpath(engine.items_xpath)
            links = [_unwrapped(link) for item in items for link in item.xpath(engine.elements_xpath["href"])]
        except (ParserError, ValueError):
            links = []
        links = [link for link in links if link.startswith("http")]
        if not links and not _NOTHING_FOUND.search(answer.text):
            raise BusyError("it sent a bot check or another page that is no list of results")
        return _DuckDuckGoReply(urls=[link for link in links if not link.startswith(_ADVERT)])


def _unwrapped(link: str) -> str:
    found = _WRAPPED_LINK.match(link)
    return unquote(found[1]) if found else str(link)
