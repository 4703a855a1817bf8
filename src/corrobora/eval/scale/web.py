"""A search engine and many sites on loopback, which take their time to answer."""

import html
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from corrobora.documents import Document
from corrobora.eval.loopback import Loopback
from corrobora.tools.index import MemoryCorpus

_PARAGRAPHS_A_PAGE = 8
_HITS = 20
_SITES = 32


@dataclass
class SlowWeb:
    paragraphs: Sequence[str]
    delay: float
    """For a page. A search takes a tenth of it, since searches go one at a time."""
    hosts: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        pages = [Document(text=text, path=str(number)) for number, text in enumerate(self.paragraphs)]
        self._corpus = MemoryCorpus(pages)

    @property
    def settings(self) -> dict[str, object]:
        """With no pauses between requests, so that only the servers' own slowness counts."""
        engine = f"http://{self.hosts[0]}"
        return {"providers": ["searxng"], "searxng_url": engine, "private_hosts": self.hosts, "pace": 0}

    def answer(self, target: str, body: bytes) -> tuple[str, str]:
        _, _, path, query, _ = urlsplit(target)
        self.waits.append(wait := self.delay / 10 if path == "/search" else self.delay)
        time.sleep(wait)
        if path == "/search":
            found = (
                int(hit.source.document.name) for hit in self._corpus.search(parse_qs(query)["q"][0], _HITS)
            )
            results = [{"url": f"http://{self.hosts[number % _SITES]}/{number}"} for number in found]
            return "application/json", json.dumps({"results": results})
        if not path[1:].isdigit():
            return "text/plain", ""
        paragraphs = self.paragraphs[int(path[1:]) :][:_PARAGRAPHS_A_PAGE]
        article = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
        return "text/html", f"<html><body><article>{article}</article></body></html>"


@contextmanager
def slow_web(paragraphs: Sequence[str], delay: float) -> Iterator[SlowWeb]:
    web = SlowWeb(paragraphs, delay)
    with ExitStack() as sites:
        web.hosts += [sites.enter_context(Loopback(web.answer)).host for _ in range(_SITES)]
        yield web
