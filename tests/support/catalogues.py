"""The loopback web, with Crossref, OpenAlex, arXiv and Google Cloud Vision among its services.

with FakeCatalogues() as fake:
    fake.add(Paper("Depth of Lake Orva", ["Ana Berg"], 2019, doi="10.5555/orva.1"))
    Settings(web=True, search=fake.settings(), tools=fake.tools())
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit
from xml.sax.saxutils import escape

from support.web import KEY, FakeWeb, Response

from corrobora.settings.tools import ToolSettings


@dataclass
class Paper:
    title: str
    authors: list
    year: int | None
    doi: str | None = None
    arxiv: str | None = None
    held_by: tuple = ("crossref", "openalex")
    """arXiv holds whatever has an arXiv id."""
    venue: str = "Journal of Examples"
    type: str = "journal-article"
    abstract: str = ""
    """Crossref lacks it, as it often does."""
    cited: int = 3
    update: str | None = None
    """The type of a later notice, such as "retraction"."""


def _words(text):
    return set(re.findall(r"\w+", re.sub("<.*?>", "", text).lower()))


class FakeCatalogues(FakeWeb):
    def __init__(self):
        super().__init__()
        self._papers = []
        self.pages_with_picture = []

    def add(self, *papers):
        self._papers += papers

    def tools(self, **changes):
        base = f"http://{self._services.host}"
        urls = {f"{name}_url": f"{base}/{name}/works" for name in ("crossref", "openalex")}
        return ToolSettings(**urls, arxiv_url=f"{base}/arxiv", vision_url=f"{base}/vision", **changes)

    def _held(self, catalogue, request):
        """The catalogue's papers, and what the path names after /works/."""
        named = unquote(urlsplit(request.path).path.partition("/works/")[2])
        return [paper for paper in self._papers if catalogue in paper.held_by], named

    def _crossref(self, request):
        papers, doi = self._held("crossref", request)
        if doi.endswith("/agency") and any(f"{paper.doi}/agency" == doi for paper in self._papers):
            return Response(body={"status": "ok", "message": {"agency": {"id": "datacite"}}})
        if doi:
            found = [_crossref_record(paper) for paper in papers if paper.doi.lower() == doi.lower()]
            missing = Response(404, "Resource not found.", {"Content-Type": "text/plain"})
            return Response(body={"status": "ok", "message": found[0]}) if found else missing
        # Whatever is asked, there are hits.
        asked = _words(request.params["query.bibliographic"])
        papers.sort(key=lambda paper: -len(asked & _words(paper.title)))
        items = [_crossref_record(paper) for paper in papers[: int(request.params["rows"])]]
        return Response(body={"status": "ok", "message": {"total-results": len(papers), "items": items}})

    def _openalex(self, request):
        papers, name = self._held("openalex", request)
        if name:
            found = [_openalex_record(paper) for paper in papers if name in (f"doi:{paper.doi}", "W1")]
            return Response(body=found[0]) if found else Response(404, "<html><h1>Not Found</h1></html>")
        kind, _, words = request.params["filter"].partition(":")
        if kind != "title.search" or "," in words:
            return Response(400, {"error": "Invalid query parameters error.", "message": "Not a filter."})
        results = [_openalex_record(paper) for paper in papers if _words(words) <= _words(paper.title)]
        return Response(body={"meta": {"count": len(results)}, "results": results})

    def _arxiv(self, request):
        name, phrase = request.params.get("id_list"), request.params.get("search_query", "")[3:]
        found = [
            paper
            for paper in self._papers
            if paper.arxiv and (paper.arxiv == name if name else _words(phrase) <= _words(paper.title))
        ]
        entries = "".join(
            f"<entry><id>http://arxiv.org/abs/{paper.arxiv}v2</id><title>{escape(paper.title)}\n </title>"
            f"<published>{paper.year}-04-01T10:00:00Z</published><summary>{escape(paper.abstract)}</summary>"
            + "".join(f"<author><name>{escape(author)}</name></author>" for author in paper.authors)
            + "</entry>"
            for paper in found
        )
        feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>{entries}</feed>'
        return Response(body=feed, headers={"Content-Type": "application/atom+xml"})

    def _vision(self, request):
        if request.headers["X-Goog-Api-Key"] != KEY:
            return Response(400, {"error": {"code": 400, "message": "API key not valid."}})
        pages = [
            {"url": url, "fullMatchingImages": [{"url": f"{url}.jpg"}]} for url in self.pages_with_picture
        ]
        alike = {"visuallySimilarImages": [{"url": self.url("/alike.jpg")}]}
        return Response(body={"responses": [{"webDetection": alike | {"pagesWithMatchingImages": pages}}]})


def _crossref_record(paper):
    names = [name.rpartition(" ") for name in paper.authors]
    notice = {"DOI": "10.5555/notice.9", "type": paper.update, "updated": {"date-parts": [[2021, 2, 2]]}}
    return {
        "DOI": paper.doi,
        "type": paper.type,
        "score": 61.4,
        "title": [paper.title],
        "container-title": [paper.venue],
        "author": [{"given": given, "family": last} if given else {"name": last} for given, _, last in names],
        "issued": {"date-parts": [[paper.year]]},
        "is-referenced-by-count": paper.cited,
    } | ({"updated-by": [notice]} if paper.update else {})


def _openalex_record(paper):
    places = {}
    for place, word in enumerate(paper.abstract.split()):
        places.setdefault(word, []).append(place)
    return {
        "id": "https://openalex.example/W1",
        "doi": paper.doi and f"https://doi.org/{paper.doi}",
        "type": "book" if paper.type == "book" else "article",
        "display_name": paper.title,
        "publication_year": paper.year,
        "is_retracted": paper.update == "retraction",
        "cited_by_count": paper.cited,
        "authorships": [{"author": {"display_name": name}} for name in paper.authors],
        "primary_location": {"source": None},
        "abstract_inverted_index": places or None,
    }
