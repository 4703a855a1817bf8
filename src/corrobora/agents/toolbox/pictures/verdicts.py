"""Weigh a picture's other uses and its metadata, with no LLM.

Old pictures are rightly used again, and metadata is easily changed. So nothing here refutes: at most it
puts the caption in dispute.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.screening import Screen
from corrobora.agents.toolbox.backing import judged_against
from corrobora.agents.toolbox.protocol import working
from corrobora.documents import Document, Picture
from corrobora.logic.figures.periods import Anchor, find_periods
from corrobora.logic.words import terms
from corrobora.results import Evidence, Source, Stance, Verdict
from corrobora.tools.images.archive import Use
from corrobora.tools.images.examine import Examined

# Set by judgement: no labelled set has pictures with their earlier uses.
FIRM = 0.8
_OPEN = 0.5
_SAME_EVENT = dt.timedelta(days=7)
_SHOWN = 3
_OWNS_AGE = re.compile(
    r"\b(?:file|archiv\w+|stock|library|old|undated) (?:photo|picture|image)|\(file\)|^file\b", re.I
)
_OWNS_MAKING = re.compile(r"\bAI\b|(?i:generated|illustration|rendering|artist's impression|\bfake)")
_PRESENT = re.compile(r"\b(?:right now|happening now|breaking|just now)\b", re.I)


@dataclass(frozen=True)
class Case:
    picture: Picture
    examined: Examined
    uses: Sequence[Use]
    searched: Sequence[str]
    """Where uses were looked for, in words."""
    inquiry: Inquiry

    @property
    def as_of(self) -> dt.date:
        return self.inquiry.made_on or dt.date.today()

    @property
    def earliest(self) -> list[Use]:
        return sorted(self.uses, key=lambda use: use.document.date or dt.date.max)[:_SHOWN]


async def verdict_on(case: Case) -> Decision:
    caption, credentials = case.picture.caption, case.examined.credentials
    if credentials and credentials.is_generated and not _OWNS_MAKING.search(caption):
        reason = "Its Content Credentials say that generative AI made all or part of it."
        return _decision(case, Verdict.DISPUTED, reason)
    weighed = [(use, *await _weigh(use, case)) for use in case.earliest]
    for verdict, stance in ((Verdict.DISPUTED, Stance.REFUTES), (Verdict.SUPPORTED, Stance.SUPPORTS)):
        if reasons := [reason for _, found, reason in weighed if found is stance]:
            return _decision(case, verdict, reasons[0], [quote_of(use, found) for use, found, _ in weighed])
    quotes = [quote_of(use, Stance.NEUTRAL) for use in case.earliest]
    if (taken := case.examined.exif.taken) and (when := _later_time(case, taken)):
        reason = f"Its EXIF data says that it was taken on {taken}, but the caption says “{when}”."
        return _decision(case, Verdict.DISPUTED, reason, quotes)
    if weighed:
        return _decision(case, Verdict.UNVERIFIED, weighed[0][2], quotes)
    if case.searched:
        return _decision(case, Verdict.UNVERIFIED, f"No other use was found in {' or '.join(case.searched)}.")
    reason = "Other uses were not looked for: that needs --sources, or the setting tools.reverse_search."
    return _decision(case, Verdict.UNVERIFIED, reason)


def quote_of(use: Use, stance: Stance) -> Evidence:
    document, caption = use.document, use.picture.caption
    source = Source(title=document.title, url=document.url, path=document.path, date=document.date)
    start = document.text.find(caption, use.picture.span[0] if use.picture.span else 0) if caption else -1
    if start < 0:
        quote = (
            f"The same picture, described as: {caption}" if caption else "The same picture, with no caption."
        )
        return Evidence(quote=quote, stance=stance, source=source)
    span = start, start + len(caption)
    return Evidence(quote=caption, stance=stance, source=source, span=span, note="With the same picture.")


async def _weigh(use: Use, case: Case) -> tuple[Stance, str]:
    caption, theirs, date = case.picture.caption, use.picture.caption, use.document.date
    where = f"The same picture is in {use.document.name}" + (f", dated {date}" if date else "")
    if date and (when := _later_time(case, date)):
        return Stance.REFUTES, f"{where}, but the caption says “{when}”."
    if not (caption and theirs):
        return Stance.NEUTRAL, f"{where}."
    # Its document has been screened. Alone, a caption that agrees would pass for a copy of a short post.
    unscreened = replace(case.inquiry, screen=Screen((), ()))
    judged = await judged_against(caption, [Document(text=theirs, date=date)], unscreened)
    is_old = date is not None and date < case.as_of - _SAME_EVENT and not _admits_age(case, date)
    if judged.verdict is Verdict.SUPPORTED:
        # The same words may be said of this year's flood and of the last, or of a doctored copy.
        stance = Stance.SUPPORTS if use.is_unchanged and not is_old else Stance.NEUTRAL
        return stance, f"{where}, with a caption that agrees."
    own, other = set(terms(caption)), set(terms(theirs))
    is_unlike = 2 * len(own & other) <= min(len(own), len(other))
    # A camera's own words and a page's title are no captions.
    is_caption = use.picture.address != use.document.name
    is_contrary = judged.verdict is Verdict.REFUTED or (is_old and is_unlike and is_caption)
    return Stance.REFUTES if is_contrary else Stance.NEUTRAL, f"{where}, described as “{theirs}”."


def _later_time(case: Case, known: dt.date) -> str | None:
    """The caption's words for a time at which a picture that existed by `known` cannot have been taken."""
    if known >= case.as_of - _SAME_EVENT or _admits_age(case, known):
        return None
    later = (text for text, start in _times(case) if known + _SAME_EVENT < start <= case.as_of)
    present = _PRESENT.search(case.picture.caption)
    return next(later, present[0] if present else None)


def _admits_age(case: Case, known: dt.date) -> bool:
    is_dated_then = any(start <= known + _SAME_EVENT for _, start in _times(case))
    return is_dated_then or bool(_OWNS_AGE.search(case.picture.caption))


def _times(case: Case) -> Iterator[tuple[str, dt.date]]:
    """Each time that the caption names, with the earliest day that it can mean."""
    for period in find_periods(case.picture.caption, case.as_of):
        if period.days:
            is_yearless = period.anchor is Anchor.YEARLESS
            yield period.text, case.as_of - dt.timedelta(days=366) if is_yearless else period.days[0]


def _decision(case: Case, verdict: Verdict, reason: str, quotes: Sequence[Evidence] = ()) -> Decision:
    exif, credentials = case.examined.exif, case.examined.credentials
    evidence = list(quotes)
    if credentials:
        evidence.append(working(credentials.summary, Stance.NEUTRAL, "The picture's Content Credentials"))
    if str(exif):
        evidence.append(working(str(exif), Stance.NEUTRAL, "The picture's EXIF data, which anyone can edit"))
    confidence = _OPEN if verdict is Verdict.UNVERIFIED else FIRM
    return Decision(verdict, reason, confidence, evidence=evidence, calibrated=False)
