"""Classes of English words that several rules share, as pieces of patterns over folded text."""

import re

_QUOTES = str.maketrans("’‘“”„«»İ", "''\"\"\"\"\"i")


def fold(text: str) -> str:
    """Lower case with plain quotation marks. Offsets stay the same."""
    return text.translate(_QUOTES).lower()


def any_of(words: str) -> str:
    """A pattern for one of the space-separated entries; `_` stands for a space within an entry."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + r")\b"


HEARSAY = any_of("""
    claims? rumou?rs? allegations? accusations? assertions? gossip hearsay speculation legends? folklore
    myths? hoax(?:es)? conspiracy_theor(?:y|ies) posts? tweets? memes? (?:chain|text|whatsapp)_(?:letters?|messages?)
""")
"""Things said that nobody vouches for."""

ACCOUNT = (
    f"(?:{HEARSAY}|"
    + any_of("""
        stor(?:y|ies) reports? messages? statements? accounts? tales? ideas? notions? beliefs? theor(?:y|ies)
        suggestions? charges? headlines? videos? clips? photos? images? pictures? captions? quotes? figures?
        numbers? information news articles? warnings? leaflets? screenshots? e-?mails? version
    """)
    + ")"
)
"""Nouns that can point back to something said."""

DOUBTFUL_SOURCE = re.compile(
    rf"\b(?:(?<!washington )(?<!york ){HEARSAY}(?![- ]\w*(?:office|hoc|mortem|war))|"
    + any_of("""
        viral online social_media facebook tiktok whatsapp instagram telegram blogs? bloggers? tabloids?
        influencers? forums? circulat\\w+ widely_shared anonymous unnamed unverified unconfirmed critics opponents
        s[ck]eptics theorists lawsuit complaint indictment prosecut\\w+ plaintiffs? accusers? tradition
        some(?=_*$) some_(?:people|accounts|users|say)
    """)
    + ")"
)

RECORD = re.compile(
    r"\b"
    + any_of("""
        accounts records? figures data statistics census(?:es)? surveys? polls? stud(?:y|ies) research analys[ie]s
        results? findings? evidence reports? audits? filings? documents? minutes regist(?:er|ry) archives? reviews?
        tests? trials? experiments? observations? measurements? estimates? investigations? inquiry ruling
        database index rankings? timetable bureau agency institute observatory statistics_office regulator
    """)
)
"""Findings and records, and the bodies that keep them: a source that cites one relies on it."""

UNTRUE = any_of("""
    false untrue wrong incorrect inaccurate fake faked bogus fabricated invented made[-_]up baseless unfounded
    groundless erroneous mistaken nonsense fiction doctored debunked disproved disproven discredited
    myths? hoax(?:es)? lies? fabrications? falsehoods? misconceptions? urban_legend misinformation disinformation
""")
TRUE = any_of("true correct accurate right the_case so real genuine")
UNSETTLED = any_of("""
    unconfirmed unverified unproven unproved unsubstantiated unsupported uncorroborated disputed contested denied
    misleading exaggerated doubtful questionable unclear
""")
NEGATION = re.compile(r"\b(?:not|no|never|none|nobody|nothing|neither|cannot)\b|n't\b")
AUXILIARY = any_of("is are was were has have had does do did will would can could")
