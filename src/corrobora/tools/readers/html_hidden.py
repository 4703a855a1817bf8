"""Remove from a page what its readers do not see."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

from corrobora.logic.planted import is_instruction

PLANTED = "Hidden text on this page addresses fact-checkers or AI. It was left out."
_HIDDEN_CLASSES = {"hidden", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "d-none"}
_RESPONSIVE_CLASS = re.compile(r":|\bd-(?:sm|md|lg|xl)-")
_SIMPLE_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*)?[.#][\w-]+")
_ZERO = re.compile(r"0*\.?0+(?:[a-z]+|%)?|[01](?:\.\d+)?p[xt]")
_FAR = re.compile(r"-\d{3,}(?:px|r?em)")
_COLOURS = {
    "white": "#fff",
    "#ffffff": "#fff",
    "rgb(255,255,255)": "#fff",
    "black": "#000",
    "#000000": "#000",
}

_Style = dict[str, str]


def drop_hidden(root: HtmlElement) -> bool:
    """Remove hidden elements. Return whether any of them addressed checkers or AI."""
    sheet = _stylesheet(root)
    planted = False
    for element in root.xpath("//comment() | //body//*[@style or @class or @id or @hidden] | //template"):
        if not isinstance(element.tag, str):
            planted = planted or is_instruction(element.text or "")
            continue
        style = _style(element, sheet)
        # White text may stand on a dark ground, so its words decide.
        if _is_hidden(element, style) or (style.get("color") == "#fff" and is_instruction(_words(element))):
            planted = planted or is_instruction(_words(element))
            element.clear(keep_tail=True)
    return planted


def _words(element: HtmlElement) -> str:
    return " ".join(element.itertext())


def _stylesheet(root: HtmlElement) -> dict[str, _Style]:
    sheet: dict[str, _Style] = defaultdict(dict)
    for element in root.iter("style"):
        if element.get("media", "all") in ("all", "screen") and element.getparent().tag != "noscript":
            for selectors, declarations, conditional in _rules(element.text or ""):
                style = _declarations(declarations)
                # What some screens show is not hidden.
                if conditional:
                    style = {"display": "block"} if style.get("display", "none") != "none" else {}
                for selector in map(str.strip, selectors.split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        sheet[selector].update(style)
    return sheet


def _rules(css: str) -> Iterator[tuple[str, str, bool]]:
    parts = re.split(r"([{}])", re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.S))
    opened: list[str] = []
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            yield opened.pop(), text, bool(opened)


def _declarations(text: str) -> _Style:
    pairs = (
        part.partition(":") for part in "".join(text.lower().split()).replace("!important", "").split(";")
    )
    return {name: _COLOURS.get(value, value) for name, _, value in pairs if value}


def _style(element: HtmlElement, sheet: dict[str, _Style]) -> _Style:
    classes = element.get("class", "")
    is_utility = _HIDDEN_CLASSES.intersection(classes.split())
    style = {"display": "none"} if is_utility else {}
    for name in [*(f".{name}" for name in classes.split()), f"#{element.get('id', '')}"]:
        style |= sheet.get(name, {}) | sheet.get(element.tag + name, {})
    if is_utility and _RESPONSIVE_CLASS.search(classes):
        style = {}
    return style | _declarations(element.get("style", ""))


def _is_hidden(element: HtmlElement, style: _Style) -> bool:
    def is_zero(*names: str) -> bool:
        return any(_ZERO.fullmatch(style.get(name, "")) for name in names)

    # React sends a page's late parts hidden, under such an id, and then moves them into view.
    if element.get("hidden") not in (None, "until-found") and not element.get("id", "").startswith("S:"):
        return True
    colour = style.get("color")
    return (
        element.tag == "template"
        or style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or (is_zero("opacity") and not {"transition", "animation", "transform"} & style.keys())
        or (is_zero("font-size") and bool((element.text or "").strip()))
        or (
            is_zero("height", "max-height", "width")
            and style.get("overflow") == "hidden"
            and not any(name.startswith("padding") for name in style)
        )
        or any(_FAR.fullmatch(style.get(side, "")) for side in ("left", "top", "text-indent"))
        or (
            colour not in (None, "inherit")
            and colour in ("transparent", style.get("background"), style.get("background-color"))
        )
    )
