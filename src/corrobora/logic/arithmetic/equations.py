"""Written calculations: "3 × $16.50 = $49.50", "15% of 80 is 12", and working carried over lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from corrobora.logic.arithmetic.doubts import is_complete, is_in_doubt
from corrobora.logic.arithmetic.equality import PLAIN, are_equal, may_be_equal
from corrobora.logic.arithmetic.expressions import MalformedError, evaluate
from corrobora.logic.arithmetic.intervals import UncomputableError
from corrobora.logic.arithmetic.sides import Side, find_sides
from corrobora.logic.arithmetic.sums import Sum, show
from corrobora.logic.arithmetic.tokens import Token, tokenize
from corrobora.logic.plain_text import BARE_URL, LINK_TARGET

_MAY_CALCULATE = re.compile(
    r"[=≈≅×÷√^]|\\approx|\d ?[+*] ?\d|\d [-−x/] \d|(?:%|cent|\d/\d+) of \W?\d"
    r"|\b(?:equals?|plus|minus|times|divided|multiplied|squared|cubed|root of|power of)\b"
)
_OPAQUE = re.compile(rf"`[^`\n]{{1,300}}`|{BARE_URL}|\]{LINK_TARGET}")
_EMPHASIS = re.compile(r"(?<![\w)*\\])(\*{1,3}|\$\$)(?=[^\s*])([^\n]{1,200}?)(?<=[^\s*])\1(?![\w(*])")
_INLINE_MATHS = re.compile(r"(\$)(?=\S)([^$\n]{1,200})(?<=[\d})%])\$(?!\d)")
_DELIMITER = re.compile(r"\\[()\[\]]|\$\$|\u00a0(?!\d{3})")
_FRACTION = re.compile(r"\\frac\{([^{}]{1,80})\}\{([^{}]{1,80})\}")
_BROKEN_LINE = re.compile(r"(?<=[-+*/×÷=])[ \r]*\n(?= *[\d($£€])|\n(?= *(?:[=≈×÷]|[-+*/] [\d($£€]))")
_REPEATED_NAME = re.compile(
    r"^ {0,3}(?P<name>[A-Za-z][^=\n]{0,100})=[^\n]{1,300}?(?P<again>\s*\n {0,3}(?P=name))"
    r"(?== *\W?[\d.,]+[a-z ().]*\r?$)",
    re.MULTILINE,
)
_HEDGED = re.compile(r"\b(?:approx\w*|round\w+|roughly|nearest|or so)\b", re.IGNORECASE)


def find_equations(text: str) -> Iterator[Sum]:
    """Those that plainly hold, are plainly wrong or cannot be computed. `text` may be light Markdown."""
    if not _MAY_CALCULATE.search(text):
        return
    for line in re.finditer(r"[^\n]+", _unmarked(text)):
        if _MAY_CALCULATE.search(line[0]):
            tokens = tokenize(line[0])
            for left, right in pairwise(find_sides(tokens)):
                is_linked = left.stop + 1 == right.first and tokens[left.stop].kind == "equals"
                if is_linked and (found := _check(left, right, tokens, line)):
                    yield found


def _unmarked(text: str) -> str:
    """One equation a line and no markup, with every character still at its offset."""
    text = _OPAQUE.sub(lambda match: "#" * len(match[0]), text)
    for paired in (_EMPHASIS, _INLINE_MATHS):
        text = paired.sub(lambda match: match[2].center(len(match[0])), text)
    text = _FRACTION.sub(lambda match: f"(({match[1]})/({match[2]}))".ljust(len(match[0])), text)
    for blank in (_DELIMITER, _BROKEN_LINE):
        text = blank.sub(lambda match: " " * len(match[0]), text)
    # "Total = 5 + 3" and then "Total = 8" are one chain.
    return _REPEATED_NAME.sub(lambda match: match[0][: -len(match["again"])].ljust(len(match[0])), text)


def _check(left: Side, right: Side, tokens: Sequence[Token], line: re.Match[str]) -> Sum | None:
    if (left.is_figure and right.is_figure) or not is_complete(left, right, tokens):
        return None
    start, end = left.tokens[0].start, right.tokens[-1].end
    span = line.start() + start, line.start() + end
    written = _written(line[0], start, tokens[left.stop - 1].end)
    stated = _written(line[0], right.tokens[0].start, end)
    hedged = "≈" in tokens[left.stop].text or bool(_HEDGED.search(line[0], end, end + 30))
    try:
        holds = are_equal(left, right, hedged=hedged)
        if not holds and (
            may_be_equal(left, right, hedged=hedged) or is_in_doubt(left, right, tokens, line[0])
        ):
            return None
    except MalformedError:
        return None
    except UncomputableError as error:
        return Sum(span, None, f"{written} cannot be compared with {stated}: {error}.", stands_alone=True)
    return Sum(span, holds, _working(left, right, written, stated, holds=holds), stands_alone=True)


def _written(line: str, start: int, end: int) -> str:
    text = " ".join(line[start:end].split())
    return text if len(text) <= 200 else f"{text[:200]}…"


def _working(left: Side, right: Side, written: str, stated: str, *, holds: bool) -> str:
    value, theirs = (evaluate(side.tokens, PLAIN).middle for side in (left, right))
    if not right.is_figure:
        return f"{written} = {show(value)}, {'and' if holds else 'but'} {stated} = {show(theirs)}."
    figure = right.numbers[0]
    result = show(value, figure.step)
    if figure.percent and abs(value * 100 - figure.digits) < abs(value - figure.digits):
        result = f"{show(value * 100, figure.step)}%"
    return f"{written} = {result}." if holds else f"{written} = {result}, not {stated}."
