"""Follow a claim from source to source: each search adds the names that the one before it found."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Group, Passage, Retrieved, words_of
from corrobora.agents.selection import LONG_SOURCE
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.mentions import Terms, mentions, names_in, terms_of
from corrobora.tools.web import Query

_HOPS = 2
_SENTENCES = 8
_WORDS = 240
_NEW_NAMES = 6
# What a link is worth, beside the share of the claim's words that a sentence adds.
_NAMED_BY_CLAIM = 0.2
_NAMED_BY_CHAIN = 0.15
_NAMES_THE_CHAIN = 0.1
_SAME_SOURCE = 0.05
_SAME_LONG_SOURCE = 0.001
_SHARED_NAME = 0.03
_LEAST_WORTH = 0.05


@dataclass(frozen=True)
class Trail:
    found: Retrieved
    """All that the searches found."""
    chain: Group
    """The asserted sentences among them that hang together by their names."""


async def follow(inquiry: Inquiry, found: Retrieved) -> Trail:
    claim = inquiry.claim.text
    chain = _chain(claim, found)
    followed: set[str] = set()
    for _ in range(_HOPS):
        names = [name for name in _new_names(claim, chain) if name not in followed][:_NEW_NAMES]
        missing = terms_of(claim) - words_of(chain)
        open_words = [token.text for token in tag(claim) if terms_of(token.text) & missing]
        if not chain or not open_words:
            break
        followed.update(names)
        hop = inquiry.part(" ".join([*names, *open_words]))
        more = await hop.retrieve(Query(hop.claim.text, (*names[:1], *open_words)), reranked=False)
        inquiry.queries += hop.queries
        known = set(found.passages)
        # They are read for the sake of the chain.
        relevance = found.passages[-1].relevance
        new = [replace(p, relevance=relevance) for p in (more.passages if more else ()) if p not in known]
        if not new:
            break
        found = replace(found, passages=[*found.passages, *new])
        chain = _chain(claim, found)
    return Trail(found, chain)


def _chain(claim: str, found: Retrieved) -> Group:
    asked = terms_of(claim)
    candidates = [passage for passage in found.passages if passage.asserts(claim)]
    chain, rest = candidates[:1], candidates[1:]
    while rest and len(chain) < _SENTENCES:
        missing = asked - words_of(chain)
        worth = {
            passage: link + found.share(asked, missing & terms_of(passage.titled))
            for passage in rest
            if (link := _link(passage, claim, chain))
            and sum(len(one.text.split()) for one in (*chain, passage)) <= _WORDS
        }
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < _LEAST_WORTH:
            break
        chain.append(best)
        rest.remove(best)
    return tuple(chain)


def _link(passage: Passage, claim: str, chain: Sequence[Passage]) -> float:
    if any(passage.key == other.key for other in chain):
        # In a long source, that a sentence stands in it says next to nothing.
        return _SAME_SOURCE if len(passage.source.segments) < LONG_SOURCE else _SAME_LONG_SOURCE
    topic, words = _topic(passage), terms_of(passage.titled)
    if topic and topic <= terms_of(claim):
        return _NAMED_BY_CLAIM
    if topic and any(topic <= terms_of(other.titled) for other in chain):
        return _NAMED_BY_CHAIN
    if any((theirs := _topic(other)) and theirs <= words for other in chain):
        return _NAMES_THE_CHAIN
    names = [*mentions(claim).names, *(name for other in chain for name in other.mentions.names)]
    return _SHARED_NAME if any(name <= words for name in names) else 0.0


def _topic(passage: Passage) -> Terms:
    """What a sentence is about: its source's title without a qualifier, or else its subject."""
    title = (passage.document.title or "").partition("(")[0].partition(",")[0]
    return terms_of(title) or next(iter(passage.mentions.subject_names), frozenset())


def _new_names(claim: str, chain: Sequence[Passage]) -> list[str]:
    """Names that neither the claim nor a source of the chain is about, full names first."""
    known = terms_of(claim).union(*map(_topic, chain))
    titles = [passage.document.title or "" for passage in chain]
    names = [*titles, *(name for passage in chain for name in names_in(tag(passage.text)))]
    new = [name for name in dict.fromkeys(names) if terms_of(name) - known]
    return sorted(new, key=lambda name: len(terms_of(name)) == 1)
