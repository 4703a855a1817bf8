"""The entries of reference lists: APA, Harvard, Chicago, MLA, Vancouver, IEEE, ACM and Nature styles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corrobora.documents import Span
from corrobora.logic.plain_text import BARE_URL, plain_text
from corrobora.logic.references.identifiers import find_identifiers
from corrobora.logic.references.names import ENTRY_AUTHORS, has_initials, split_authors
from corrobora.logic.references.prose import YEAR
from corrobora.logic.references.titles import marked_titles
from corrobora.logic.references.works import Reference

_LONGEST = 2000
_LONGEST_HEAD = 600
_NUMBER = r"\[\d{1,3}\]:? "
_DATE = rf"\((?P<bracketed>{YEAR})[a-z]?(?:, [\w .]{{3,20}})?\)[.,:]?|(?P<plain>{YEAR})[a-z]?[.,:]"
_HEADS = [
    re.compile(
        rf"(?P<authors>{style})(?: \(Eds?\.\))?(?:[.,]? (?:{_DATE})|[.:]|(?<=\.)|,(?= [\"“'‘]))"
        r" (?=\S)(?![a-z&]+ )"
    )
    for style in ENTRY_AUTHORS
]
_SURNAME_FIRST = _HEADS[2]
_TITLE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bvs)(?<!\bSt)\.(?= |$)|(?<=[?!])(?= [^.?!]*\d)| \(\d|, (?=\d{4}\b)"
)
# Pages and volumes look like years too.
_LATER_YEAR = re.compile(rf"\((?:[^()]*[ ,])?({YEAR})\)|(?<![\d:–/-])(?<!pp\. )\b({YEAR})(?=[;.,]| [A-Z]|$)")
_ACCESSED = re.compile(r"\b(?:accessed|retrieved|cited|viewed)\b.*", re.I)


def entry_spans(text: str, lines: Sequence[Span]) -> Iterator[Span]:
    """Part a block whose entries have no blank lines between them."""
    start, previous = lines[0]
    for begin, end in lines[1:]:
        line, last_word = (
            " ".join(text[begin : begin + _LONGEST_HEAD].split()),
            text[max(start, previous - 200) : previous].rpartition(" ")[2],
        )
        is_closed = re.search(r"(?:[^\W_]{2}|[)*_])\.$|[/\d]", last_word) and not last_word.endswith(
            (",", "al.")
        )
        if re.match(_NUMBER, line) or (is_closed and _starts_entry(line)):
            yield start, previous
            start = begin
        previous = end
    yield start, previous


def parse_entry(written: str, span: Span, *, in_list: bool) -> Reference | None:
    """Outside a list of references, only what cannot be a sentence counts as an entry."""
    if len(written) > _LONGEST:
        return None
    wording = plain_text(re.sub(rf"^{_NUMBER}", "", written))
    entry = Reference(span, wording, is_entry=True)
    identifiers = list(find_identifiers(written))
    entry = replace(
        entry,
        doi=next((found.doi for found in identifiers if found.doi), None),
        arxiv=next((found.arxiv for found in identifiers if found.arxiv), None),
    )
    heads = filter(None, (pattern.match(wording) for pattern in _HEADS))
    # "Andres M. Bran, Sam Cox" also reads as one author, Andres M., with a title.
    for head in sorted(heads, key=lambda head: (not _year(head), _runs_on(wording[head.end() :]))):
        authors, et_al = split_authors(head["authors"], surname_first=head.re is _SURNAME_FIRST)
        title, rest = _title(wording[head.end() :])
        year = _year(head) or _later_year(rest)
        is_formal = year and has_initials(authors[0]) and (rest.strip(" .") or head["bracketed"])
        is_formal = (
            is_formal and title[:1].isupper() and (head["bracketed"] or re.search(r"\d[;(:,] ?\d", rest))
        )
        if " " in title and (is_formal or (in_list and (year or entry.identifier))):
            return replace(entry, title=title, authors=authors, et_al=et_al, year=int(year) if year else None)
    return None


def _year(head: re.Match[str]) -> str | None:
    return head["bracketed"] or head["plain"]


def _runs_on(rest: str) -> bool:
    more = _HEADS[-1].match(rest)
    return bool(more and re.search(",| and ", more["authors"]))


def _starts_entry(line: str) -> bool:
    heads = filter(None, (pattern.match(line) for pattern in _HEADS))
    return any(
        _year(head) or has_initials(split_authors(head["authors"])[0][0]) or ", " in head["authors"]
        for head in heads
    )


def _title(text: str) -> tuple[str, str]:
    """The title at the start of the text, and what follows it."""
    quoted = next(marked_titles(text), None)
    if quoted and quoted.start == 0 and re.search(r"[.,?!]", text[quoted.end - 2 : quoted.end + 1] + "."):
        return quoted.title, text[quoted.end :]
    text = re.sub(BARE_URL, "", text)
    end = _TITLE_END.search(text)
    return (text[: end.start()], text[end.start() :]) if end else (text.strip(), "")


def _later_year(rest: str) -> str | None:
    rest = _ACCESSED.sub("", re.sub(rf"{BARE_URL}|(?i:doi|arxiv): ?\S+", "", rest)).strip()
    found = _LATER_YEAR.findall(rest)
    years = {bracketed for bracketed, _ in found if bracketed} or {plain for _, plain in found}
    return years.pop() if len(years) == 1 else None
