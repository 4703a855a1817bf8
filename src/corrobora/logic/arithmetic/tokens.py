"""Cut a line into the numbers, signs and words of written arithmetic."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from corrobora.logic.arithmetic.intervals import MOST_DIGITS
from corrobora.logic.figures.numerals import Form, find_numerals
from corrobora.logic.figures.words import any_of
from corrobora.logic.plain_text import SUPERSCRIPTS

Kind = Literal["number", "sign", "equals", "word", "stop", "unknown"]


@dataclass(frozen=True)
class Number:
    digits: Fraction
    step: Fraction
    """The last place written; 0 for a fraction."""
    scale: int = 1
    percent: bool = False
    currency: str = ""
    too_large: bool = False


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    """A sign has one spelling here, however it was written."""
    start: int
    end: int
    number: Number | None = None


_SIGNS = {
    spelling: sign
    for sign, spellings in {
        "+": "+,plus",
        "-": "-,−,–,minus",
        "*": r"*,\*,×,·,⋅,∗,✕,\times,\cdot,times,multiplied by",
        "/": r"/,÷,\div,divided by",
        "^": "^,**,to the power of,raised to the power of",
        "²": "squared",
        "³": "cubed",
        "√": r"√,sqrt,\sqrt,square root of,the square root of",
        "(": r"(,[,{,\left(",
        ")": r"),],},\right)",
        "π": r"π,\pi",
    }.items()
    for spelling in spellings.split(",")
}
_EQUALS = {
    spelling: sign
    for sign, spellings in {
        "=": "=,equals,is equal to,which equals",
        "≈": r"≈,≅,\approx,~=",
        "is": "is,makes,gives,comes to",
    }.items()
    for spelling in spellings.split(",")
}
_SCALES = {"thousand": 3, "k": 3, "million": 6, "m": 6, "billion": 9, "bn": 9, "b": 9, "trillion": 12}
_LOWERED = str.maketrans(SUPERSCRIPTS + "⁻−", "0123456789--")
_HEDGE = r"(?:\ ?~|\ (?:about|approximately|approx\.?|roughly|around|nearly|almost)(?![a-z]))"


def _spellings(table: dict[str, str]) -> str:
    return rf"{any_of(table)}(?:(?<![a-z])|(?![a-z]))"


_TOKEN = re.compile(
    rf"""(?P<currency>\\?[$£€¥₹]\ ?)?
        (?:(?:(?P<whole>\d{{1,9}})\ ?)?(?P<vulgar>[¼-¾⅐-⅞])
          |(?P<units>\d{{1,9}})\ (?P<above>\d\d?)/(?P<below>[1-9]\d?)(?![\d/])
          |(?P<digits>(?:\d{{1,3}}(?:,\d{{2,3}})*,\d{{3}}(?!\d)
                |\d{{1,3}}(?:[\ \u00a0\u202f\u2009]\d{{3}})+(?!\d)|\d++)
                (?:\.\d++)?+|\.\d++)
           (?:(?:e|\ ?[x×*]\ ?10(?:\^|(?=[⁻{SUPERSCRIPTS}])))
              (?P<exponent>[-+−]?\d++|⁻?[{SUPERSCRIPTS}]++)(?!\^))?)
        (?:\ (?P<scale>thousand|million|billion|trillion)\b|(?P<suffix>k|bn|(?(currency)[mb]|k))\b)?
        (?P<percent>\ ?\\?%(?!\ ?\d)|\ per\ ?cent\b)?
        (?![.,:]\d|[!'’_]|(?!x[\d$£€]|[{SUPERSCRIPTS}]|π)\w)
    |(?P<raised>⁻?[{SUPERSCRIPTS}]+)
    |(?P<cross>(?<=[1-9)%])x(?=[\d$£€])|(?<=\d0)x(?=[\d$£€])|(?<=\ )x(?=\ +[\d$£€(.]))
    |(?P<unknown>[<>!=]=+|=>|->|\\?[$£€]?\d[\w.,:]*\w|\d)
    |(?P<equals>{_spellings(_EQUALS)})(?P<hedge>{_HEDGE})?
    |(?P<sign>{_spellings(_SIGNS)})
    |(?P<word>[a-z]{{2,}}+(?:['’-][a-z]+)*+(?!\w)|a(?=\ [a-z]{{2}})|(?<=\d\ )[mg]\b)
    |(?P<stop>[.,;:?—"“”]|(?<=[a-z])!)
    |\\?\w+|\S""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def tokenize(line: str) -> list[Token]:
    worded = {
        numeral.start: numeral
        for numeral in find_numerals(line)
        if numeral.form is Form.CARDINAL and line[numeral.start].isalpha()
    }
    tokens: list[Token] = []
    position = 0
    while match := _TOKEN.search(line, position):
        if numeral := worded.get(match.start()):
            number = Number(numeral.value, numeral.step)
            tokens.append(
                Token("number", line[numeral.start : numeral.end], numeral.start, numeral.end, number)
            )
        else:
            tokens += _read(match, tokens[-3:])
        position = tokens[-1].end
    return tokens


def _read(match: re.Match[str], before: list[Token]) -> Iterator[Token]:
    text, span = match[0].lower(), match.span()
    if match["digits"] or match["vulgar"] or match["above"]:
        yield Token("number", text, *span, _number(match))
    elif match["raised"]:
        yield Token("sign", "^", span[0], span[0])
        yield Token("number", text, *span, _decimal(text.translate(_LOWERED), "0"))
    elif match["cross"] or (text == "of" and _ends_in_a_share(before)):
        yield Token("sign", "*", *span)
    elif match["equals"]:
        sign = _EQUALS[match["equals"].lower()]
        yield Token("equals", f"{sign}≈" if match["hedge"] else sign, *span)
    elif match["sign"]:
        yield Token("sign", _SIGNS[text], *span)
    else:
        yield Token("word" if match["word"] else "stop" if match["stop"] else "unknown", text, *span)


def _ends_in_a_share(tokens: list[Token]) -> bool:
    last = tokens[-1].number if tokens else None
    is_fraction = len(tokens) == 3 and tokens[1].text == "/" and tokens[0].end + 1 == tokens[2].start
    return last is not None and (last.percent or not last.step or is_fraction)


def _number(match: re.Match[str]) -> Number:
    if match["digits"]:
        read = _decimal(
            re.sub(r"[^\d.]", "", match["digits"]), (match["exponent"] or "0").translate(_LOWERED)
        )
    elif match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        read = Number(int(match["whole"] or 0) + part, Fraction(0))
    else:
        read = Number(int(match["units"]) + Fraction(int(match["above"]), int(match["below"])), Fraction(0))
    scale = 10 ** _SCALES.get((match["scale"] or match["suffix"] or "").lower(), 0)
    currency = (match["currency"] or "").strip("\\ ")
    return Number(read.digits, read.step, scale, bool(match["percent"]), currency, read.too_large)


def _decimal(digits: str, exponent: str) -> Number:
    if len(exponent) > 6 or len(digits) + abs(int(exponent)) > MOST_DIGITS:
        return Number(Fraction(1), Fraction(1), too_large=True)
    shift = Fraction(10) ** int(exponent)
    return Number(Fraction(digits) * shift, shift / 10 ** len(digits.partition(".")[2]))
