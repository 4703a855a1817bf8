"""A small web on loopback: one site, and every search service finding its pages by words.

with FakeWeb() as fake:
    url = fake.add_page("/dam", "The Orla dam opened in 2014.", title="About the dam")
    fake.add_wikipedia("Lake Orva", "Lake Orva is in Norland.", "== Depth ==\\nIt is 212 m deep.")
    fake.fail("duckduckgo", Response(202), after=2)
    run_something(fake.settings())          # or fake.environment() for a subprocess
    assert fake.queries("duckduckgo") == [...]
"""

import html
import json
import re
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

from corrobora.settings.web import WebSettings

KEY = "the-right-secret-key"
"""The key that every keyed service accepts."""
SERVICES = ("wikipedia", "duckduckgo", "factcheck", "searxng", "brave", "serper")


@dataclass
class Response:
    status: int = 200
    body: object = b""
    """Bytes, HTML text, or anything else as JSON."""
    headers: dict = field(default_factory=dict)
    stall: bool = False
    """Send the start of the body, then nothing until the server closes."""


@dataclass
class Request:
    service: str
    """One of SERVICES, "wayback" or "site"."""
    path: str
    """With its query string."""
    params: dict
    headers: Message

    @property
    def query(self):
        return next((self.params[name] for name in ("q", "query", "gsrsearch") if name in self.params), None)


def redirect(url):
    return Response(302, headers={"Location": url})


def rate_limited(seconds=0):
    return Response(429, "<h1>Too many requests</h1>", {"Retry-After": str(seconds)})


def article_html(text, title="A page", date=None):
    published = f'<meta property="article:published_time" content="{date}">' if date else ""
    paragraphs = "".join(f"<p>{html.escape(block)}</p>" for block in text.split("\n\n"))
    head = f'<meta charset="utf-8"><title>{html.escape(title)}</title>{published}'
    return f"<!doctype html><html><head>{head}</head><body><article>{paragraphs}</article></body></html>"


def _words(text):
    return set(re.findall(r"\w+", text.lower()))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        params = json.loads(sent) if sent else dict(parse_qsl(urlsplit(self.path).query))
        response = self.server.answer(self.path, params, self.headers)
        body, media_type = response.body, "text/html; charset=utf-8"
        if not isinstance(body, bytes | str):
            body, media_type = json.dumps(body), "application/json"
        body = body.encode() if isinstance(body, str) else body
        self.send_response(response.status)
        headers = {"Content-Type": media_type, "Content-Length": len(body) + response.stall}
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        if response.stall:
            self.server.closing.wait()

    do_POST = do_GET

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer = answer
        self.closing = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose, past a size or time limit."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class FakeWeb:
    """The site and the services have a port each, and `settings` allows links to the site only."""

    def __init__(self, tls=None):
        self._scheme = "https" if tls else "http"
        self._log = []
        self._responses = {}
        self._listings = {}
        self._articles = []
        self._fact_checks = []
        self._captures = set()
        self._faults = {}
        self._site = _Server(self._answer_site, tls)
        self._services = _Server(self._answer_service)
        self.host = self._site.host

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._site.close()
        self._services.close()

    def url(self, path):
        return f"{self._scheme}://{self.host}{path}"

    def serve(self, path, *responses):
        """Answer `path` with each response in turn, and the last for ever. No search finds it."""
        self._responses[path] = list(responses)
        return self.url(path)

    def list_hit(self, url, text):
        """Have the search engines find `url` by the words of `text`, which is also its snippet."""
        self._listings[url] = text

    def add_page(self, path, text, title="A page", date=None):
        """Serve an article that DuckDuckGo, SearXNG, Brave and Serper find."""
        self.list_hit(self.url(path), f"{title} {text}")
        return self.serve(path, Response(body=article_html(text, title, date)))

    def add_wikipedia(self, title, introduction, rest="", disambiguation=False):
        number = len(self._articles) + 1
        page = {
            "pageid": number,
            "ns": 0,
            "title": title,
            "fullurl": f"https://wikipedia.example/wiki/{quote(title.replace(' ', '_'))}",
            "lastrevid": 900000 + number,
            "touched": "2026-10-01T08:00:00Z",
        }
        if disambiguation:
            page["pageprops"] = {"disambiguation": ""}
        self._articles.append((page, introduction, f"{introduction}\n\n\n{rest}".strip()))

    def add_fact_check(
        self, claim, rating, title="A review", url="https://checks.example/1", date="2025-08-03"
    ):
        review = {"url": url, "title": title, "reviewDate": f"{date}T00:00:00Z", "textualRating": rating}
        review = {name: value for name, value in review.items() if value is not None}
        self._fact_checks.append({"text": claim, "claimReview": [review]})

    def add_capture(self, url):
        """Have the Wayback Machine hold a copy of `url`, and return the copy's address."""
        self._captures.add(url)
        return f"http://web.archive.example/web/20190403071326/{url}"

    def fail(self, service, response, after=0, times=10**9):
        """Let `after` more requests to the service pass, then answer `times` of them with `response`."""
        first = len(self.requests(service)) + after
        self._faults[service] = (range(first, first + times), response)

    def requests(self, service=None):
        return [request for request in self._log if service in (None, request.service)]

    def queries(self, service):
        return [request.query for request in self.requests(service) if request.query is not None]

    def paths(self):
        return [request.path for request in self.requests("site")]

    def settings(self, **changes):
        """The default providers, with no pauses. Pass `factcheck_key=KEY` and so on for the others."""
        return WebSettings(**self._options() | changes)

    def environment(self, **changes):
        """The same settings as environment variables."""
        return {
            f"CORROBORA_SEARCH__{name.upper()}": value if isinstance(value, str) else json.dumps(value)
            for name, value in (self._options() | changes).items()
        }

    def _options(self):
        urls = {
            f"{service}_url": f"http://{self._services.host}/{service}" for service in (*SERVICES, "wayback")
        }
        return urls | {"pace": 0, "private_hosts": [self.host]}

    def _answer_site(self, path, params, headers):
        self._log.append(Request("site", path, params, headers))
        responses = self._responses.get(path, [Response(404, "<h1>Not found</h1>")])
        return responses.pop(0) if len(responses) > 1 else responses[0]

    def _answer_service(self, path, params, headers):
        service = urlsplit(path).path.split("/")[1]
        numbers, fault = self._faults.get(service, ((), None))
        failing = len(self.requests(service)) in numbers
        request = Request(service, path, params, headers)
        self._log.append(request)
        return fault if failing else getattr(self, f"_{service}")(request)

    def _hits(self, request):
        """Pages that share a word of some length with the query, those with the most first."""
        wanted = {word for word in _words(request.query) if len(word) > 3}
        shared = {url: len(wanted & _words(text)) for url, text in self._listings.items()}
        ranked = sorted(filter(shared.get, shared), key=shared.get, reverse=True)
        return [(url, self._listings[url][:160]) for url in ranked[:10]]

    def _wikipedia(self, request):
        params = request.params
        if "pageids" in params:
            found = [self._articles[int(number) - 1] for number in params["pageids"].split("|")]
        elif len(request.query) > 300:
            return Response(body={"error": {"code": "cirrussearch-query-too-long", "info": "Too long."}})
        else:
            wanted = _words(request.query)
            found = [entry for entry in self._articles if wanted <= _words(f"{entry[0]['title']} {entry[2]}")]
            found.sort(key=lambda entry: -len(wanted & _words(entry[0]["title"])))
        pages = []
        for rank, (page, introduction, whole) in enumerate(found[: int(params.get("gsrlimit", 10))], 1):
            pages.append(page | {"index": rank})
            if "exintro" in params or rank == 1:
                pages[-1]["extract"] = introduction if "exintro" in params else whole
        # The real service does not list pages in rank order either.
        return Response(body={"batchcomplete": True} | ({"query": {"pages": pages[::-1]}} if pages else {}))

    def _duckduckgo(self, request):
        results = "".join(
            f'<div class="links_main result__body"><h2><a>A hit</a></h2>'
            f'<a href="//duckduckgo.com/l/?uddg={quote(url, safe="")}&amp;rut=1f">'
            f"{html.escape(snippet)}</a></div>"
            for url, snippet in self._hits(request)
        )
        nothing = '<div class="result result--no-result"><span class="no-results">No results.</span></div>'
        return Response(body=f"<html><body>{results or nothing}</body></html>")

    def _factcheck(self, request):
        key = request.headers["X-Goog-Api-Key"]
        if key != KEY:
            message = "API key not valid. Please pass a valid API key."
            return Response(400, {"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}})
        claims = [claim for claim in self._fact_checks if _words(request.query) <= _words(claim["text"])]
        return Response(body={"claims": claims} if claims else {})

    def _searxng(self, request):
        if urlsplit(request.path).path != "/searxng/search" or request.params.get("format") != "json":
            return Response(body="<html><body>SearXNG</body></html>")
        results = [{"url": url, "content": text, "publishedDate": None} for url, text in self._hits(request)]
        return Response(body={"query": request.query, "results": results, "unresponsive_engines": []})

    def _brave(self, request):
        if request.headers["X-Subscription-Token"] != KEY:
            error = {"status": 422, "code": "SUBSCRIPTION_TOKEN_INVALID", "detail": "Invalid token."}
            return Response(422, {"type": "ErrorResponse", "error": error})
        results = [{"url": url, "description": text} for url, text in self._hits(request)]
        return Response(body={"type": "search"} | ({"web": {"results": results}} if results else {}))

    def _wayback(self, request):
        url, found = request.params["url"], {}
        if url in self._captures:
            copy = {"available": True, "status": "200", "timestamp": "20190403071326"}
            found = {"closest": copy | {"url": self.add_capture(url)}}
        return Response(body={"url": url, "archived_snapshots": found})

    def _serper(self, request):
        if request.headers["X-API-KEY"] != KEY:
            return Response(403, {"message": "Unauthorized.", "statusCode": 403})
        return Response(
            body={"organic": [{"link": url, "snippet": text} for url, text in self._hits(request)]}
        )
