"""Read the labels of a fact-check: "Claim:", "Myth 3:", "Rating: Mostly false"."""

import re
from enum import Enum, auto

from corrobora.logic.voice.lexicon import UNSETTLED, UNTRUE, any_of, fold
from corrobora.logic.voice.voices import Voice


class Label(Enum):
    CLAIM = auto()
    MYTH = auto()
    RATING = auto()
    FACT = auto()


_NAMES = {
    Label.CLAIM: "claims?(?:_reviewed|_review|_checked)? rumou?rs? allegations? what(?:_was|_is|'s)_"
    "(?:being_)?claimed what_they_said",
    Label.MYTH: "myths? misconceptions? (?:hoax|scam|fake_news)_alert hoax(?:es)? fiction false(?:_claims?)? "
    "fake(?:_news)? debunked falsehoods? wrong lie",
    Label.RATING: "rating verdict ruling conclusion assessment status result fact[-_]?check"
    "(?:_result)? finding",
    Label.FACT: "facts? reality truth correction",
}
_LABEL = re.compile(
    r"\W*(?:\d+[.)] )?(?:(?:the|our|a|common|popular|viral|top|final|\w+'s) ){0,2}(?:"
    + "|".join(f"(?P<{label.name}>{any_of(names)})" for label, names in _NAMES.items())
    + r")(?: (?:no\.? ?|number |#)?(?:\d+|one|two|three|four|five))?(?: ?[:|\]—–] ?| - |(?<=\d)[.)] |\.?$)"
)
_MIXED = re.compile(
    rf"\b(?:{UNSETTLED}|(?:not|cannot be) (?:proven|verified|confirmed)|(?:one|two) pinocchio|"
    + any_of("half mixed mixture partly partially context outdated satire evidence cherry")
    + r")|(?:\bnot|n't) (?:\w+ly |quite )?(?:false|fake|wrong|an? )"
)
_FALSE = re.compile(
    rf"\b(?:{UNTRUE}|not (?:true|correct|accurate|real|supported)|no\b(?! \w)|"
    + any_of("pants_on_fire pinocchios refuted altered manipulated miscaptioned misattributed scam")
    + ")"
)
_TRUE = re.compile(r"\b" + any_of("true correct accurate confirmed verified supported genuine legit yes"))
_CLOSING_RATING = re.compile(
    r"[;:,.|] (?:rating|verdict|ruling)(?::| is) (?P<named>[^;|]{1,40})$"
    r"|(?: \(|: | [—–-] )(?P<bare>(?:mostly )?(?:false|untrue|not true|myth|hoax|debunked))[).!]*$"
)
_FIRST_CLAUSE = re.compile(r"[^.;:!—–]{0,80}")


def split_label(text: str) -> tuple[Label | None, str]:
    """The label that opens a sentence or makes up a heading, and the words after it."""
    found = _LABEL.match(fold(text[:80]))
    return (Label[found.lastgroup], text[found.end() :]) if found and found.lastgroup else (None, text)


def rating(text: str) -> Voice | None:
    """The voice that a free-text rating gives to its claim; None if it names no verdict."""
    clause = _FIRST_CLAUSE.match(fold(text))
    words = clause[0] if clause else ""
    false = _FALSE.search(words)
    true = _TRUE.search(_FALSE.sub("", words))
    if _MIXED.search(words) or (true and false):
        return Voice.ALLEGED
    if false:
        return Voice.DEBUNKED
    if true:
        return Voice.ALLEGED if re.search(r"\b(?:not|barely|hardly|but)\b|n't", words) else Voice.ASSERTED
    return None


def closing_rating(text: str) -> Voice | None:
    """The rating that ends a line or a table row: "... (false)", "...; Verdict: Misleading"."""
    found = _CLOSING_RATING.search(fold(text[-60:]))
    if not found or len(text[: len(text) - len(found[0])].split()) < 3:
        return None
    return rating(found["named"] or found["bare"])
