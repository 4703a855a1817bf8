"""The pictures of a page's article, with their captions."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from corrobora.documents import Picture
from corrobora.tools.readers.markdown import web_address
from corrobora.tools.readers.pictures import picture_at, span_of

_SMALLEST_SIDE = 100
_SAMPLE = 40
_FURNITURE = re.compile(r"(?<![a-z])(?:logo|avatar|icon|emoji)(?![a-z])", re.I)
# Scripts move the real address into `src` once the picture scrolls into view.
_ADDRESSES = ("data-src", "data-lazy-src", "data-original", "src", "srcset", "data-srcset")


def html_pictures(root: HtmlElement, text: str, base: str | None, *, is_saved: bool) -> list[Picture]:
    """`text` is the article's. A saved page's relative addresses name the files saved beside it."""
    found: dict[object, Picture] = {}
    for image in _in_article(root, text) if root.find(".//img") is not None else ():
        name = next((name for name in _ADDRESSES if image.get(name, "").strip()), None)
        if name is None or _is_decoration(image):
            continue
        address = image.get(name).strip()
        address = address.split()[0].rstrip(",") if name.endswith("srcset") else address
        if not (is_saved and not address.startswith("/")):
            address = web_address(address, base) or address
        caption = _caption(image)
        if picture := picture_at(address, caption, span_of(caption, text)):
            found.setdefault((picture.address, picture.content), picture)
    return list(found.values())


def _in_article(root: HtmlElement, text: str) -> Iterator[HtmlElement]:
    """Those in the element that holds the headline and the paragraphs, up to the last of them."""
    openings = {line.lstrip("#- ")[:_SAMPLE] for line in text.splitlines() if line}
    parts = [part for part in root.iter("h1", "p") if _words(part)[:_SAMPLE] in openings]
    if not parts:
        yield from root.iter("img")
        return
    around_last = set(parts[-1].iterancestors())
    holder = next(element for element in parts[0].iterancestors() if element in around_last)
    body, is_past = parts[-1].getparent(), False
    for element in holder.iter():
        is_past |= element is parts[-1]
        if element.tag == "img" and (not is_past or body in element.iterancestors()):
            yield element


def _is_decoration(image: HtmlElement) -> bool:
    """An icon, or a thumbnail that leads to another story."""
    sides = [int(side) for name in ("width", "height") if (side := image.get(name, "")[:5]).isdecimal()]
    if min(sides, default=_SMALLEST_SIDE) < _SMALLEST_SIDE:
        return True
    if _FURNITURE.search(f"{image.get('class', '')} {image.get('src', '')[-200:].rpartition('/')[2]}"):
        return True
    links = [link.get("href", "").partition("?")[0] for link in image.iterancestors("a")]
    leads_on = any(link and not link.lower().endswith((".jpg", ".jpeg", ".png", ".webp")) for link in links)
    return leads_on and not image.xpath("ancestor::figure[.//figcaption]")


def _caption(image: HtmlElement) -> str:
    figure = next(image.iterancestors("figure"), None)
    captions = [] if figure is None else figure.findall(".//figcaption")
    beside = image.xpath("(. | ..)/following-sibling::*[1][contains(@class, 'caption')]")
    return next(filter(None, map(_words, [*captions, *beside])), " ".join(image.get("alt", "").split()))


def _words(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())
