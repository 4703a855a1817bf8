"""References inside sentences: a marked title, with the authors and year that stand around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from corrobora.logic.plain_text import plain_text
from corrobora.logic.references.identifiers import Identifier, find_identifiers
from corrobora.logic.references.names import PROSE_AUTHORS, split_authors
from corrobora.logic.references.titles import Marked, marked_titles
from corrobora.logic.references.works import Reference

YEAR = r"(?:1[6-9]|20)\d\d"
_WORK = r"(?:papers?|stud(?:y|ies)|articles?|preprints?|publications?|reviews?|surveys?|works?|research)"
# Songs, films and novels have titles, authors and years too.
_SCHOLARLY = re.compile(
    r"\b(?:papers?|stud(?:y|ies)|preprints?|publications?|research\w*|journal|proceedings|conference|doi"
    r"|et\.? al|colleagues|arxiv|literature|references?"
    r"|(?:scientific|scholarly|academic|review) articles?)\b",
    re.I,
)
_REACH = 250
_IN_VENUE = r"(?: in [^;'\"“‘]{4,80}?)"
_TITLED = r"(?:(?:en)?titled|called|named)"
_PUBLISHED = r"(?:published|appeared|presented|released)\b"
_AUTHORS_AFTER = re.compile(
    rf",?(?: \({YEAR}\),?)?(?:(?: (?:was|is|a {_WORK}))?"
    rf"(?: (?:co-?)?(?:written|authored|published){_IN_VENUE}?)? by (?P<by>{PROSE_AUTHORS})"
    rf"| \((?P<bracketed>{PROSE_AUTHORS})(?=,? {YEAR}))"
)
_THEIRS = re.compile(rf"\bIn (?:their|his|her) (?:\w+ ){{0,2}}{_WORK},? (?:{_TITLED} )?$")
_SUBJECT_AFTER = re.compile(rf",? (?P<by>{PROSE_AUTHORS})")
_AUTHORS_BEFORE = re.compile(
    rf"(?:\b[Bb]y (?P<by>{PROSE_AUTHORS})(?:,? ?\({YEAR}\))?(?:,?(?: published)?{_IN_VENUE})?,?(?: and)?"
    rf"|\b(?:(?:In|See|As) )?(?P<subject>{PROSE_AUTHORS})"
    rf"(?:['’]s?|,? ?\({YEAR}\),?(?: in)?| published| wrote)"
    rf"(?: (?:an?|the|their|his|her))?(?: {YEAR})?(?:(?: [a-z]+)? {_WORK})?,?)(?: {_TITLED})?[,:]? $"
)
_NAMED_AS_WORK = re.compile(rf"\b{_WORK},?(?: [^;'\"“‘]{{0,80}}?(?:en)?titled)?[,:]? $")
_VENUE_BEFORE = re.compile(r"\b(?:journal|magazine|(?:published|appeared|appearing) in(?: the)?) $", re.I)
_YEAR_AFTER = re.compile(
    rf",? ?\((?:[^()]{{0,80}}[ ,])?({YEAR})[a-z]?\)|(?:,| in| from)? ({YEAR})\b\)?"
    rf"|,? \(?(?:(?:which |and )?was )?(?:{_PUBLISHED}|in (?:the )?[A-Z*_])"
    # The venue's name ends where the sentence goes on.
    rf"(?:(?!, (?!in )[a-z]| (?:that|about|after|since|before) )[^;'\"“‘.\d]){{0,120}}?\b({YEAR})\b\)?"
)
_YEAR_BEFORE = re.compile(
    rf"\b({YEAR}) (?:[a-z]+ )?{_WORK}\b|{_WORK},? {_PUBLISHED} in (?:[^,]{{0,80}} in )?({YEAR})"
)
_YEAR_IN_NEXT = re.compile(rf"\s*(?:It|Th(?:e|is) {_WORK}) was {_PUBLISHED}[^.;]{{0,120}}?\b({YEAR})\b")
_SHARED_YEARS = re.compile(
    rf"\b(?:both|all) (?:\w+ ){{1,2}}({YEAR})|((?:{YEAR},? (?:and )?){{2,9}})respectively"
)
_BETWEEN_IDENTIFIER = re.compile(r"[\s,.;(<\[]*(?:[\w ]{0,20}:? ?)?")


def references_in(sentence: str, following: str = "") -> list[Reference]:
    """Spans count from the sentence's start. `following` is the next sentence, which may give the year."""
    titled = list(_titled(sentence)) if _SCHOLARLY.search(sentence) or re.search(YEAR, sentence) else []
    titled = _with_shared_years(titled, sentence)
    if len(titled) == 1 and not titled[0].year and (later := _YEAR_IN_NEXT.match(following)):
        titled = [replace(titled[0], year=int(later[1]))]
    for identifier in find_identifiers(sentence):
        _add_identifier(titled, identifier, sentence)
    return sorted(titled, key=lambda reference: reference.span)


def _titled(sentence: str) -> Iterator[Reference]:
    done = 0
    for marked in marked_titles(sentence):
        if marked.start >= done and (
            reference := _around(marked, sentence, max(done, marked.start - _REACH))
        ):
            done = reference.span[1]
            yield reference


def _around(marked: Marked, sentence: str, earliest: int) -> Reference | None:
    before, start, end = sentence[earliest : marked.start], marked.start, marked.end
    is_called_a_work = bool(_NAMED_AS_WORK.search(before))
    if " " not in marked.title or marked.title.islower() or _VENUE_BEFORE.search(before):
        return None
    after = _AUTHORS_AFTER.match(sentence, end) or (
        _THEIRS.search(before) and _SUBJECT_AFTER.match(sentence, end)
    )
    ahead = None if after or not marked.is_quoted else _AUTHORS_BEFORE.search(before)
    if after:
        names, end = after["by"] or after["bracketed"], after.end()
    # Without such a word, quotation marks after a name hold what that person said.
    elif ahead and (is_called_a_work or re.search(rf"\({YEAR}\),? in\b", ahead[0])):
        names, start = ahead["by"] or ahead["subject"], earliest + ahead.start()
    elif marked.is_quoted and is_called_a_work and re.search(rf"{_TITLED}[,:]? $", before):
        names = ""
    else:
        return None
    year = _first(re.search(rf"\b({YEAR})\b", sentence[start : marked.start] + sentence[marked.end : end]))
    if not year and (dated := _YEAR_AFTER.match(sentence, end)):
        year, end = _first(dated), dated.end()
    year = year or _first(_YEAR_BEFORE.search(before))
    authors, et_al = split_authors(names) if names else ((), False)
    if not (_SCHOLARLY.search(sentence) or (year and len(authors) > 1 and len(marked.title.split()) > 3)):
        return None
    return Reference((start, end), plain_text(sentence[start:end]), marked.title, authors, et_al, year)


def _first(found: re.Match[str] | None) -> int | None:
    return int(next(filter(None, found.groups()))) if found else None


def _with_shared_years(references: list[Reference], sentence: str) -> list[Reference]:
    shared = _SHARED_YEARS.search(sentence) if len(references) > 1 else None
    if not shared:
        return references
    years = [shared[1]] * len(references) if shared[1] else re.findall(YEAR, shared[2])
    if len(years) != len(references):
        return [*references[:-1], replace(references[-1], year=None)]
    return [replace(one, year=int(year)) for one, year in zip(references, years, strict=True)]


def _add_identifier(references: list[Reference], found: Identifier, sentence: str) -> None:
    """It belongs to a title only if it stands inside that reference or directly after it."""
    start, end = found.span
    for number, one in enumerate(references):
        follows = one.title and _BETWEEN_IDENTIFIER.fullmatch(sentence, one.span[1], start)
        repeats = (one.doi, one.arxiv) == (found.doi, found.arxiv)
        if repeats or ((follows or one.span[0] <= start < one.span[1]) and not one.identifier):
            span = one.span[0], one.span[1] if repeats else max(end, one.span[1])
            references[number] = replace(one, span=span, doi=found.doi, arxiv=found.arxiv)
            return
    references.append(Reference(found.span, sentence[start:end], doi=found.doi, arxiv=found.arxiv))
