"""Go through a text for its references, and for the sentences that cite them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from corrobora.documents import Link, Span
from corrobora.logic.blocks import find_blocks, without_hidden
from corrobora.logic.plain_text import plain_text
from corrobora.logic.references.citing import Citing, Entries, only_names_works, statement
from corrobora.logic.references.entries import entry_spans, parse_entry
from corrobora.logic.references.identifiers import find_identifiers
from corrobora.logic.references.prose import references_in
from corrobora.logic.references.titles import marked_titles
from corrobora.logic.references.works import Reference
from corrobora.logic.segments import segment

_LIST_HEADING = re.compile(
    r"[\W\d]*(?:references?(?: list)?|bibliography|(?:works|literature) cited|sources|citations"
    r"|further reading|(?:foot|end)?notes)\W*",
    re.I,
)
_LABEL = re.compile(r"\W*?(?:\[\^?([\w-]{1,40})\]|(\d{1,3})[.)])")
_LONGEST_LINK_ENTRY = 25


@dataclass
class Citations:
    references: list[Reference] = field(default_factory=list)
    citing: list[Citing] = field(default_factory=list)
    bibliographic: list[Span] = field(default_factory=list)
    """Entries, and sentences that do nothing but name works."""


def find_citations(text: str, links: Sequence[Link] = ()) -> Citations:
    visible = without_hidden(text)
    entries = list(_entries(visible, links))
    found = Citations(list(entries), [], [entry.span for entry in entries])
    listed, starts = Entries(entries), [entry.span[0] for entry in entries]
    spans = list(_sentences(visible))
    for (start, end), following in zip(spans, [*spans[1:], (0, 0)], strict=False):
        if (at := bisect_right(starts, end - 1)) and start < entries[at - 1].span[1]:
            continue
        sentence = re.sub(r"\s", " ", visible[start:end])
        inside = references_in(sentence, visible[slice(*following)])
        placed = [replace(one, span=(start + one.span[0], start + one.span[1])) for one in inside]
        # A page's links are not in its text.
        placed += [
            one
            for one in _linked(_within(links, (start, end)))
            if one.identifier not in {other.identifier for other in placed}
        ]
        found.references += placed
        cited = tuple(dict.fromkeys([*placed, *(listed.cited_in(sentence) if entries else ())]))
        if inside and only_names_works(sentence, inside):
            found.bibliographic.append((start, end))
        elif cited and (said := statement(sentence, inside)):
            found.citing.append(Citing((start, end), said, cited))
    found.references.sort(key=lambda reference: reference.span)
    return found


def _entries(text: str, links: Sequence[Link]) -> Iterator[Reference]:
    in_list = False
    for kind, lines in find_blocks(text):
        is_heading = bool(_LIST_HEADING.fullmatch(text[slice(*lines[0])][:60]))
        if is_heading or kind == "heading":
            in_list, lines = is_heading, lines[1:]
        if kind not in ("paragraph", "item") or not lines:
            continue
        for start, end in entry_spans(text, lines):
            marker = text[max(text.rfind("\n", 0, start) + 1, start - 50) : start + 6]
            label = _LABEL.match(marker)
            is_note = marker.startswith("[")
            own_links = _within(links, (start, end))
            entry = parse_entry(text[start:end], (start, end), in_list=in_list or is_note)
            if entry is None and in_list and own_links and not references_in(text[start:end]):
                entry = _link_entry(text[start:end], (start, end))
            if entry:
                known = entry if entry.identifier else next(_linked(own_links), entry)
                yield replace(
                    entry,
                    doi=known.doi,
                    arxiv=known.arxiv,
                    url=own_links[0].url if own_links else None,
                    label=label[1] or label[2] if label else None,
                )


def _link_entry(written: str, span: Span) -> Reference | None:
    """A longer note says something of its own, and is checked like any sentence."""
    wording = plain_text(written)
    is_sentence = len(wording.split()) > _LONGEST_LINK_ENTRY or re.search(r"(?: [a-z]+){3}.*\. *$", wording)
    return None if is_sentence else Reference(span, wording, is_entry=True)


def _sentences(text: str) -> Iterator[Span]:
    """A question mark inside a title ends no sentence."""
    held: Span | None = None
    block = -1
    for part in (part for part in segment(text) if part.kind != "code"):
        if held and part.block == block and _title_crosses(text, held, part.end):
            held = held[0], part.end
            continue
        if held:
            yield held
        held, block = (part.start, part.end), part.block
    if held:
        yield held


def _title_crosses(text: str, first: Span, end: int) -> bool:
    start, cut = max(first[0], first[1] - 300), first[1]
    if text[cut - 1] not in "?!":
        return False
    return any(one.start < cut - start < one.end for one in marked_titles(text[start:end]))


def _within(links: Sequence[Link], span: Span) -> Sequence[Link]:
    first, last = (bisect_left(links, at, key=lambda link: link.span[0]) for at in span)
    return links[first:last]


def _linked(links: Sequence[Link]) -> Iterator[Reference]:
    for link in links:
        # A numbered mark links to its note, which is an entry itself.
        for found in find_identifiers(link.url):
            yield Reference(link.span, link.url, doi=found.doi, arxiv=found.arxiv)
