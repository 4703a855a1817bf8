"""Find a page's title, address and date of first publication."""

import datetime as dt
import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from corrobora.tools.readers.dates import certain_date
from corrobora.tools.readers.markdown import web_address

_PUBLISHED = re.compile(
    r"(?:.*[.:_-])?(?:date[_-]?published|publish(?:ed)?[_-]?(?:time|date|at)?|pub(?:lication)?[_-]?date|issued)"
)
_PLAIN_DATE = re.compile(r"(?:(?:dc|dcterms|sailthru)[.:])?(?:date|created|date\.created)|citation_date")
_JSON_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_REVIEWED = re.compile(r'"itemReviewed"\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}')
_EDITED = re.compile(r"updat|modif|edited|revis|reviewed", re.I)
_DATED = re.compile(r"date|publish|posted|byline|timestamp", re.I)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)? [A-Za-z]{3,9},? \d{4}"
    r"|[A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}"
)
_URL_DATE = re.compile(r"/(\d{4}[/-]\d\d[/-]\d\d)/")


def page_title(root: HtmlElement) -> str | None:
    """Prefer the headline to a title that adds the site's name to it."""
    titles = [*root.xpath("//meta[@property='og:title']/@content"), root.findtext(".//title") or ""]
    title = next(filter(None, (" ".join(title.split()) for title in titles)), "")
    headlines = [" ".join(element.text_content().split()) for element in root.iter("h1")]
    fitting = (
        line for line in headlines if line and (not title or (line in title and 2 * len(line) > len(title)))
    )
    return next(fitting, title or None)


def canonical_url(root: HtmlElement) -> str | None:
    found = root.xpath("//link[@rel='canonical']/@href") + root.xpath("//meta[@property='og:url']/@content")
    return next(filter(None, map(web_address, found)), None)


def declared_date(root: HtmlElement) -> dt.date | None:
    """Return the date of publication that the page gives to programs."""
    metas = [
        (
            (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(),
            meta.get("content", ""),
        )
        for meta in root.xpath("//meta[not(ancestor::*[@itemprop='itemReviewed' or @itemprop='comment'])]")
    ]
    # A fact-check's markup also dates the claim that it reviews.
    scripts = [
        _REVIEWED.sub("", script.text or "") for script in root.xpath("//script[@type='application/ld+json']")
    ]
    values = [
        *(value for name, value in metas if _PUBLISHED.fullmatch(name)),
        *(value for script in scripts for value in _JSON_PUBLISHED.findall(script)),
        *(value for name, value in metas if _PLAIN_DATE.fullmatch(name)),
    ]
    return next(filter(None, map(certain_date, values)), None)


def shown_date(root: HtmlElement, url: str | None) -> dt.date | None:
    """Return the date in the address or the byline of a page whose footer and side columns are gone."""
    return next(filter(None, map(certain_date, [*_URL_DATE.findall(url or ""), *_bylines(root)])), None)


def _bylines(root: HtmlElement) -> Iterator[str]:
    for element in root.xpath("//body//*[self::time or @class or @itemprop][count(*) < 6]"):
        names = f"{element.get('class', '')} {element.get('itemprop', '')}"
        if element.tag != "time" and not _DATED.search(names):
            continue
        if _EDITED.search(names) and "publish" not in names.lower():
            continue
        text = " ".join(element.text_content().split())
        previous = element.getprevious()
        label = element.getparent().text if previous is None else previous.tail or previous.text
        label = (label or "").strip()
        # A <time> deep in a sentence dates an event, not the page.
        in_prose = (
            len(label) > 60 or len((element.tail or "").strip()) > 40 or (element.tail or "").strip() == "."
        )
        if (
            len(text) < 200
            and not _EDITED.search(label[-25:])
            and not (in_prose and not re.search("publish|posted", label, re.I))
        ):
            before_edit = _EDITED.split(text)[0]
            if before_edit == text or _DATE.search(before_edit):
                yield element.get("datetime") or element.get("content") or ""
                yield from _DATE.findall(before_edit)
