"""Classes of English words that several rules share, as pieces of patterns over folded text."""

import re

# The dotted capital I is the one letter whose lower case is longer.
_PLAIN = dict(zip("’‘“”„«»İ", '\'\'"""""i', strict=True))
_MARKS = re.compile(f"[{''.join(_PLAIN)}]")


def fold(text: str) -> str:
    """Lower case with plain quotation marks. Offsets stay the same."""
    return (text if text.isascii() else _MARKS.sub(lambda mark: _PLAIN[mark[0]], text)).lower()


def any_of(words: str) -> str:
    """A pattern for one of the space-separated entries; `_` stands for a space within an entry."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + r")\b"


HEARSAY = any_of("""
    claims? rumou?rs? allegations? accusations? assertions? gossip hearsay speculation legends? folklore
    myths? hoax(?:es)? conspiracy_theor(?:y|ies) posts? tweets? memes?
    (?:chain|text|whatsapp)_(?:letters?|messages?)
""")
"""Things said that nobody vouches for."""

ACCOUNT = (
    f"(?:{HEARSAY}|"
    + any_of("""
        stor(?:y|ies) reports? messages? statements? accounts? tales? ideas? notions? beliefs?
        theor(?:y|ies) suggestions? charges? headlines? videos? clips? photos? images? pictures? captions?
        quotes? figures? numbers? information news articles? warnings? leaflets? screenshots? e-?mails?
        version adverts? advertisements? releases?
    """)
    + ")"
)
"""Nouns that can point back to something said."""

UNTRUE = any_of("""
    false untrue wrong incorrect inaccurate fake faked bogus fabricated invented made[-_]up baseless
    unfounded groundless erroneous mistaken nonsense fiction doctored debunked disproved disproven
    discredited myths? hoax(?:es)? lies? fabrications? falsehoods? misconceptions? urban_legend
    misinformation disinformation old_wives'_tale rubbish retracted
""")
TRUE = any_of("true correct accurate right the_case so real genuine")
UNSETTLED = any_of("""
    unconfirmed unverified unproven unproved unsubstantiated unsupported uncorroborated disputed contested
    denied misleading exaggerated doubtful questionable unclear
""")
NEGATION = re.compile(r"\b(?:not|no|never|none|nobody|nothing|neither|cannot)\b|n't\b")
AUXILIARY = any_of("is are was were has have had does do did will would can could")
