"""The details of a long claim that its evidence lacks. In a long claim, an NLI model overlooks them."""

from difflib import get_close_matches

from corrobora.logic.grammar.tagging import at, tag
from corrobora.logic.mentions import Terms, terms_of

_SAME_SPELLING = 0.8
_SHORTEST_STEM = 4


def absent_names(claim: str, words: Terms) -> list[str]:
    """A slip in spelling, another form ("Russia", "Russian") or an opening capital makes no other name."""
    tokens = tag(claim)
    return [
        token.text
        for index, token in enumerate(tokens)
        if token.is_name
        and at(tokens, index - 1).text not in ("", ".")
        and not token.text.isupper()
        and not all(_is_among(term, words) for term in terms_of(token.text))
    ]


def _is_among(term: str, words: Terms) -> bool:
    shares_stem = any(
        min(len(term), len(word)) >= _SHORTEST_STEM and (word.startswith(term) or term.startswith(word))
        for word in words
    )
    return term in words or shares_stem or bool(get_close_matches(term, words, 1, _SAME_SPELLING))
